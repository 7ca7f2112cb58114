import numpy as np

from qeeditor.models.personal.network import MEMBERS, Network


def train(features, tags):
    folds, trust = np.arange(len(tags)) % MEMBERS, np.ones(features.shape[1], np.float32)
    return Network.train(features.copy(), trust, np.zeros(len(tags)), tags, folds)


def test_it_learns_what_no_linear_model_can():
    features = np.random.default_rng(0).normal(5, 3, (9000, 2)).astype(np.float32)
    tags = (features[:, 0] > 5) ^ (features[:, 1] > 5)
    network, _ = train(features[:8000], tags[:8000])
    assert np.mean((network.correction(features[8000:]) > 0) == tags[8000:]) > 0.9


def test_out_of_fold_corrections_know_nothing_of_random_tags():
    random = np.random.default_rng(0)
    features, tags = random.normal(size=(600, 300)).astype(np.float32), random.random(600) < 0.5
    network, unseen = train(features, tags)
    assert np.corrcoef(network.correction(features), tags)[0, 1] > 0.5
    assert abs(np.corrcoef(unseen, tags)[0, 1]) < 0.15


def test_a_rescaled_network_says_the_weighted_sum():
    features = np.random.default_rng(0).normal(size=(300, 4)).astype(np.float32)
    network, _ = train(features, features[:, 1] > 0)
    rescaled = network.rescaled(0.3, -0.2, 0.7).correction(features)
    expected = 0.3 - 0.2 * features[:, 0] + 0.7 * network.correction(features)
    assert np.allclose(rescaled, expected, atol=1e-5)
