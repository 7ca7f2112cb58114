"""From a learner's output to calibrated probabilities, and from those to marks."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from qeeditor.labels.metrics import Metric, mcc
from qeeditor.models.logistic import Array, fit_logistic, logit, sigmoid
from qeeditor.models.prediction import Thresholds
from qeeditor.text.languages import LanguagePair

# The strong level is for precision: it takes the surest errors, and fewer where few are sure.
STRONG_COVERAGE, UNSURE_COVERAGE, SURE_PRECISION = 0.2, 0.16, 0.75
_CANDIDATES = np.linspace(0.01, 0.99, 197)
_SMOOTHING = np.hanning(17)  # The best of many thresholds is partly luck; its neighbours are not.


@dataclass(frozen=True, slots=True)
class Marking:
    default: Thresholds
    by_pair: Mapping[str, Thresholds] = field(default_factory=dict)
    drift: float = 0.0
    """For a pair without thresholds of its own: how far the weak one follows the segment's mean
    probability, which stands in for the pair's unknown share of errors."""
    scale: float = 1.0
    """With `shift`, turns the learner's log odds into those of an edit to one of the words."""
    shift: float = 0.0

    def calibrated(self, p_bad: Array) -> Array:
        return sigmoid(self.scale * logit(p_bad) + self.shift)

    def thresholds(self, pair: LanguagePair, mean_p_bad: float) -> Thresholds:
        if own := self.by_pair.get(pair.key):
            return own
        weak = self.default.weak + self.drift * (mean_p_bad - self.default.weak)
        return replace(self.default, weak=min(weak, self.default.strong))

    def with_thresholds(self, thresholds: Thresholds) -> Self:
        """Return the same calibration, with these thresholds for every pair."""
        return replace(self, default=thresholds, by_pair={}, drift=0.0)

    @classmethod
    def fit(cls, word_p_bad: ArrayLike, word_tags: ArrayLike, metric: Metric = mcc) -> Self:
        """`word_p_bad` is what the learner said of each word's phrase."""
        odds = logit(word_p_bad)
        features = np.column_stack([odds, np.ones_like(odds)])
        scale, shift = fit_logistic(features, word_tags, prior=[1.0, 0.0]).tolist()
        scale = max(scale, 0.05)  # Calibrating never reverses the ranking.
        thresholds = choose_thresholds(sigmoid(scale * odds + shift), word_tags, metric)
        return cls(thresholds, scale=scale, shift=shift)

    @classmethod
    def from_json(cls, fields: Mapping[str, Any]) -> Self:
        def thresholds(values: Mapping[str, float]) -> Thresholds:
            return Thresholds(**{name: float(value) for name, value in values.items()})

        return cls(
            thresholds(fields["default"]),
            {pair: thresholds(values) for pair, values in fields["by_pair"].items()},
            *(float(fields[name]) for name in ("drift", "scale", "shift")),
        )


def choose_thresholds(
    word_p_bad: ArrayLike, word_tags: ArrayLike, metric: Metric = mcc
) -> Thresholds:
    """Return the weak threshold that is best for `metric`, and a strong one above it."""
    p, tags = np.asarray(word_p_bad), np.asarray(word_tags, bool)
    scores = np.convolve(metric(confusion(p, tags, _CANDIDATES)), _SMOOTHING, "same")
    weak = float(_CANDIDATES[scores.argmax()]) if tags.any() and not tags.all() else 0.5
    return Thresholds(weak, max(weak, _strong_threshold(p, tags)))


def _strong_threshold(p_bad: Array, tags: NDArray[np.bool]) -> float:
    if not tags.any():
        return 1.0
    usual, higher = np.quantile(p_bad[tags], [1 - STRONG_COVERAGE, 1 - UNSURE_COVERAGE])
    return float(usual if tags[p_bad >= usual].mean() >= SURE_PRECISION else higher)


def confusion(p_bad: Array, word_tags: ArrayLike, thresholds: ArrayLike) -> Array:
    """Return the totals that a word metric takes, a row for each threshold."""
    tags, at = np.asarray(word_tags, bool), np.asarray(thresholds, float)
    bad, ok = np.sort(p_bad[tags]), np.sort(p_bad[~tags])
    missed, passed = bad.searchsorted(at), ok.searchsorted(at)
    return np.column_stack([len(bad) - missed, len(ok) - passed, missed, passed]).astype(float)
