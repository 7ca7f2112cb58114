"""Word, phrase and sentence metrics, with bootstrap intervals and a paired test.

A `…_statistics` function gives a row of counts for each segment. A metric turns the sum of such
rows into a score, `mcc(statistics.sum(axis=0))`, and does so for many sums at once, which is what
makes resampling cheap. A score that is undefined is 0.
"""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

type Array = NDArray[np.float64]
type Metric = Callable[[Array], Array]
type Phrases = Sequence[Collection[int]]
"""The token indexes of each phrase of one segment. A reordering need not be continuous."""

RESAMPLES = 1000


def word_statistics(
    reference: Iterable[Sequence[bool]], predicted: Iterable[Sequence[bool]]
) -> Array:
    """Count true BAD, false BAD, false OK and true OK tags."""
    rows = []
    for truth, tags in zip(reference, predicted, strict=True):
        hits = sum(bool(one and other) for one, other in zip(truth, tags, strict=True))
        marked, bad = sum(tags), sum(truth)
        rows.append((hits, marked - hits, bad - hits, len(truth) - marked - bad + hits))
    return _table(rows, 4)


def all_bad(statistics: Array) -> Array:
    """Return the word statistics of the baseline that tags every word BAD."""
    true_bad, false_bad, false_ok, true_ok = statistics.T
    none = np.zeros_like(true_bad)
    return np.stack([true_bad + false_ok, false_bad + true_ok, none, none], axis=-1)


def precision(totals: Array) -> Array:
    true_bad, false_bad, _, _ = totals.T
    return _ratio(true_bad, true_bad + false_bad)


def recall(totals: Array) -> Array:
    true_bad, _, false_ok, _ = totals.T
    return _ratio(true_bad, true_bad + false_ok)


def f1_bad(totals: Array) -> Array:
    return _harmonic_mean(precision(totals), recall(totals))


def f1_ok(totals: Array) -> Array:
    return f1_bad(totals[..., ::-1])


def weighted_f1(totals: Array) -> Array:
    """The two F1 scores, weighted by the reference's shares of BAD and OK."""
    true_bad, false_bad, false_ok, true_ok = totals.T
    bad, ok = true_bad + false_ok, false_bad + true_ok
    return _ratio(bad * f1_bad(totals) + ok * f1_ok(totals), bad + ok)


def mcc(totals: Array) -> Array:
    tp, fp, fn, tn = totals.T
    return _ratio(tp * tn - fp * fn, np.sqrt((tp + fp) * (tp + fn) * (tn + fp) * (tn + fn)))


def phrase_statistics(reference: Iterable[Phrases], predicted: Iterable[Phrases]) -> Array:
    """Match the BAD phrases of each segment as Blain et al. 2016 do (section 4).

    The columns are strict matches, relaxed matches, relaxed matches towards precision, reference
    phrases and predicted phrases. An overlap is worth its share of the reference phrase. Towards
    precision a predicted phrase earns at most 1, or one that spans two errors would exceed 100%.
    """
    rows = []
    for truth, phrases in zip(reference, predicted, strict=True):
        credits = [0.0] * len(phrases)
        for shares in _overlaps(truth, phrases):
            for index, share in shares.items():
                credits[index] += share
        capped = sum(min(1.0, credit) for credit in credits)
        rows.append((_exact(truth, phrases), sum(credits), capped, len(truth), len(phrases)))
    return _table(rows, 5)


def segmentation_statistics(reference: Iterable[Phrases], cuts: Iterable[Phrases]) -> Array:
    """Match BAD reference phrases with unlabelled phrases, for the two kinds of recall.

    These cover every word, so only the one that overlaps a reference phrase most earns credit.
    """
    rows = []
    for truth, phrases in zip(reference, cuts, strict=True):
        best = sum(max(shares.values(), default=0.0) for shares in _overlaps(truth, phrases))
        rows.append((_exact(truth, phrases), best, best, len(truth), len(phrases)))
    return _table(rows, 5)


def strict_precision(totals: Array) -> Array:
    return _ratio(totals[..., 0], totals[..., 4])


def strict_recall(totals: Array) -> Array:
    return _ratio(totals[..., 0], totals[..., 3])


def strict_f1(totals: Array) -> Array:
    return _harmonic_mean(strict_precision(totals), strict_recall(totals))


def relaxed_precision(totals: Array) -> Array:
    return _ratio(totals[..., 2], totals[..., 4])


def relaxed_recall(totals: Array) -> Array:
    return _ratio(totals[..., 1], totals[..., 3])


def relaxed_f1(totals: Array) -> Array:
    return _harmonic_mean(relaxed_precision(totals), relaxed_recall(totals))


def sentence_statistics(reference: ArrayLike, predicted: ArrayLike) -> Array:
    """Give the sums that `pearson` needs, from a score such as HTER for each segment."""
    x, y = np.asarray(reference, dtype=np.float64), np.asarray(predicted, dtype=np.float64)
    # Measured from the first segment, a constant score has a variance of exactly 0.
    x, y = x - x[:1], y - y[:1]
    return np.stack([np.ones_like(x), x, y, x * x, y * y, x * y], axis=-1)


def pearson(totals: Array) -> Array:
    n, x, y, xx, yy, xy = totals.T
    spread = np.sqrt(np.maximum((n * xx - x * x) * (n * yy - y * y), 0))
    return np.clip(_ratio(n * xy - x * y, spread), -1.0, 1.0)


def score(metric: Metric, statistics: Array) -> float:
    """Return a metric over all the segments."""
    return float(metric(statistics.sum(axis=0)))


class Estimate(NamedTuple):
    """A score and its 95% interval."""

    value: float
    low: float
    high: float


class Comparison(NamedTuple):
    gain: Estimate
    """The first system's score less the second's."""
    p_value: float
    """One-sided: the share of resamples in which the first system is not the better."""


def estimate(
    metric: Metric, statistics: Array, *, resamples: int = RESAMPLES, seed: int = 0
) -> Estimate:
    """Return a metric with its interval, from resampling the segments."""
    return estimates([metric], statistics, resamples=resamples, seed=seed)[0]


def estimates(
    metrics: Iterable[Metric], statistics: Array, *, resamples: int = RESAMPLES, seed: int = 0
) -> list[Estimate]:
    """As `estimate`, for several metrics at the price of one."""
    totals = _resampled(statistics, resamples, seed)
    return [_interval(score(metric, statistics), metric(totals)) for metric in metrics]


def compare(
    metric: Metric, first: Array, second: Array, *, resamples: int = RESAMPLES, seed: int = 0
) -> Comparison:
    """Test two systems on the same segments by paired bootstrap (Koehn 2004)."""
    totals = _resampled(np.hstack([first, second]), resamples, seed)
    ours, theirs = np.hsplit(totals, 2)
    gains = metric(ours) - metric(theirs)
    gain = _interval(score(metric, first) - score(metric, second), gains)
    return Comparison(gain, (int(np.sum(gains <= 1e-12)) + 1) / (resamples + 1))


def _resampled(statistics: Array, resamples: int, seed: int) -> Array:
    random, size = np.random.default_rng(seed), len(statistics)
    draws = (random.integers(size or 1, size=size) for _ in range(resamples))
    return np.array([np.bincount(drawn, minlength=size) @ statistics for drawn in draws])


def _interval(value: float, samples: Array) -> Estimate:
    low, high = np.percentile(samples, [2.5, 97.5])
    return Estimate(value, float(low), float(high))


def _exact(truth: Phrases, phrases: Phrases) -> int:
    return len(set(map(frozenset, truth)) & set(map(frozenset, phrases)))


def _overlaps(truth: Phrases, phrases: Phrases) -> Iterator[dict[int, float]]:
    """Yield for each reference phrase the share of it that lies in each other phrase."""
    owner = {word: index for index, phrase in enumerate(phrases) for word in phrase}
    for wanted in truth:
        counts = Counter(owner[word] for word in wanted if word in owner)
        yield {index: count / len(wanted) for index, count in counts.items()}


def _table(rows: Sequence[Sequence[float]], columns: int) -> Array:
    return np.array(rows, dtype=np.float64).reshape(-1, columns)


def _ratio(part: Array, whole: Array) -> Array:
    return np.asarray(part / np.where(whole > 0, whole, np.inf))


def _harmonic_mean(one: Array, other: Array) -> Array:
    return _ratio(2 * one * other, one + other)
