import numpy as np
import pytest
from sklearn.ensemble import RandomForestClassifier

from qeeditor.models.papers.forest import SMALLEST_LEAF, TREES_PER_SEED, Forest

ROWS = np.random.default_rng(0).normal(size=(300, 6))
TAGS = ROWS[:, 0] * ROWS[:, 1] > 0


def test_the_stored_arrays_give_scikit_learns_mean_over_seeds(tmp_path):
    Forest.train([ROWS[:200]], [TAGS[:200]], seeds=3).save(tmp_path)
    expected = [
        RandomForestClassifier(TREES_PER_SEED, min_samples_leaf=SMALLEST_LEAF, random_state=seed)
        .fit(ROWS[:200], TAGS[:200])
        .predict_proba(ROWS[200:])[:, 1]
        for seed in range(3)
    ]
    [p_bad] = Forest.load(tmp_path).p_bad([ROWS[200:]])
    assert p_bad == pytest.approx(np.mean(expected, axis=0))


@pytest.mark.parametrize("tag", [False, True])
def test_phrases_of_one_label_give_that_label(tag):
    [p_bad] = Forest.train([ROWS], [[tag] * 300], seeds=1).p_bad([ROWS[:2]])
    assert p_bad.tolist() == [tag, tag]
