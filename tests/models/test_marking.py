import numpy as np
import pytest

from qeeditor.models.logistic import logit, sigmoid
from qeeditor.models.marking import STRONG_COVERAGE, UNSURE_COVERAGE, Marking, choose_thresholds


def test_an_overconfident_learner_is_calibrated_and_gets_sensible_thresholds():
    random = np.random.default_rng(0)
    truth = random.uniform(0.02, 0.98, 20_000)
    tags = random.random(len(truth)) < truth
    overconfident = sigmoid(3 * logit(truth) + 1)
    marking = Marking.fit(overconfident, tags)
    p_bad = marking.calibrated(overconfident)
    assert p_bad == pytest.approx(truth, abs=0.02)
    assert marking.default.weak == pytest.approx(0.5, abs=0.07)
    assert (p_bad[tags] >= marking.default.strong).mean() == pytest.approx(
        STRONG_COVERAGE, abs=0.01
    )


def test_the_strong_level_takes_fewer_errors_where_few_are_sure():
    random = np.random.default_rng(0)
    p_bad = random.uniform(0.02, 0.5, 20_000)
    tags = random.random(len(p_bad)) < p_bad
    covered = (p_bad[tags] >= choose_thresholds(p_bad, tags).strong).mean()
    assert covered == pytest.approx(UNSURE_COVERAGE, abs=0.01)
