import numpy as np
import pytest

from qeeditor.models.logistic import logit, sigmoid
from qeeditor.models.marking import STRONG_COVERAGE, Marking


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
