"""Fit a personal model to lessons: the word scorer first, then its thresholds."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate, chain
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from qeeditor.models.logistic import Array, fit_logistic, logit
from qeeditor.models.marking import Marking, choose_thresholds
from qeeditor.models.model import Model
from qeeditor.models.parts import WordScores
from qeeditor.models.personal.evidence import FOLDS, Evidence, Fluency
from qeeditor.models.personal.features import Testimony, describe, stacked, trust
from qeeditor.models.personal.holdout import source_folds
from qeeditor.models.personal.lessons import Lesson
from qeeditor.models.personal.network import MEMBERS, Matrix, Network
from qeeditor.models.personal.scorer import PersonalScorer, corrected, hter_features

# The evidence comes from all the lessons, but the weights from the latest, which bounds memory.
NETWORK_WORDS = 300_000
MARKING_SEGMENTS = 3_000
_IMAGINED_WORDS = 100_000
_WORTH_RIDGE = 20.0

type Fitted = tuple[Model, list[WordScores]]
"""A model, and its out-of-fold scores for as many of the latest lessons."""


def fit_full(
    base: Model, lessons: Sequence[Lesson], memory: Fluency, scratch: Path, *, typical: int = 0
) -> Fitted:
    """The model needs the files that it leaves in `scratch` until it is saved.

    If only the latest lessons are scored as new text will be, `typical` says how many.
    """
    return _fit(base, lessons, *Evidence.gather(lessons, _folds(lessons), memory, scratch), typical)


def fit_wordless(base: Model, lessons: Sequence[Lesson]) -> Fitted:
    """Fit a model that may leave the client's wall, if `base` may."""
    return _fit(base, lessons, None, [None] * len(lessons))


def _fit(
    base: Model,
    lessons: Sequence[Lesson],
    evidence: Evidence | None,
    said: Sequence[Testimony | None],
    typical: int = 0,
) -> Fitted:
    assert base.scorer
    later = accumulate((len(lesson.tags) for lesson in reversed(lessons)), initial=0)
    first = max(0, len(lessons) - sum(words < NETWORK_WORDS for words in later))
    lessons, said = lessons[first:], said[first:]
    network, by_lesson = _train(lessons, said, typical)
    lessons, said = lessons[-typical:], said[-typical:]
    tags = np.concatenate([lesson.tags for lesson in lessons])
    scores = [
        corrected(lesson.bitext, lesson.base, testimony, correction)
        for lesson, testimony, correction in zip(lessons, said, by_lesson, strict=True)
    ]
    p_bad = np.concatenate([each.mt for each in scores])
    threshold = choose_thresholds(*_padded(p_bad, p_bad, tags)).weak
    scores = [replace(each, threshold=threshold) for each in scores]
    hter_weights = fit_logistic(
        list(map(hter_features, scores)), [e.hter for e in lessons], prior=[1.0, 0.0, 0.0]
    )
    scorer = PersonalScorer(base.scorer, network, hter_weights, threshold, evidence)
    marking = _marking(base, lessons[-MARKING_SEGMENTS:], scores[-MARKING_SEGMENTS:])
    return replace(base, scorer=scorer, marking=marking, id=""), scores


def _train(
    lessons: Sequence[Lesson], said: Sequence[Testimony | None], typical: int
) -> tuple[Network, list[Array]]:
    """Return the network, and its out-of-fold corrections to the typical lessons.

    They count for what they prove to be worth, since much of what little text teaches is chance.
    """
    lengths = [len(lesson.tags) for lesson in lessons]
    tags = np.concatenate([lesson.tags for lesson in lessons])
    odds = logit(np.concatenate([lesson.base.mt for lesson in lessons]))
    folds = np.repeat(_folds(lessons), lengths) * MEMBERS // FOLDS
    network, corrections = Network.train(*_table(lessons, said), odds, tags, folds)
    lengths = lengths[-typical:]
    terms = np.column_stack([np.ones(len(odds)), odds, corrections])[-sum(lengths) :]
    weights = fit_logistic(terms, tags[-len(terms) :], ridge=_WORTH_RIDGE, prior=[0, 1, 1])
    weights[1] -= 1  # A correction is added to the odds.
    by_lesson = np.split(terms @ weights, np.cumsum(lengths)[:-1])
    return network.rescaled(*weights.tolist()), by_lesson


def _marking(base: Model, lessons: Sequence[Lesson], scores: Sequence[WordScores]) -> Marking:
    """Recalibrate the base's CRF. Refitting it on little data would undo much of the gain."""
    uncalibrated = replace(base, marking=Marking(base.marking.default))
    judgements = uncalibrated.judge([lesson.bitext for lesson in lessons], scores)
    marking = Marking.fit(
        *_padded(
            np.concatenate([each.word_p_bad for each in judgements]),
            np.concatenate([each.mt for each in scores]),
            np.concatenate([lesson.tags for lesson in lessons]),
        )
    )
    # Omissions are still scored by the base, so they keep its threshold.
    gap = base.marking.thresholds(lessons[0].bitext.pair, 0.0).gap
    return marking.with_thresholds(replace(marking.default, gap=gap))


def _padded(scores: Array, p_bad: Array, tags: NDArray[np.bool]) -> tuple[Array, NDArray[np.bool]]:
    """The best threshold for a few words is mostly luck, so add words edited as `p_bad` says."""
    random = np.random.default_rng(0)
    imagined = random.integers(len(tags), size=_IMAGINED_WORDS)
    edited = random.random(_IMAGINED_WORDS) < p_bad[imagined]
    return np.r_[scores, scores[imagined]], np.r_[tags, edited]


def _folds(lessons: Sequence[Lesson]) -> list[int]:
    return source_folds([lesson.source_key for lesson in lessons], FOLDS)


def _table(lessons: Sequence[Lesson], said: Sequence[Testimony | None]) -> tuple[Matrix, Matrix]:
    """Return a row of features for each word, and the trust in each column."""
    described = (
        describe(lesson.bitext, lesson.base, testimony)
        for lesson, testimony in zip(lessons, said, strict=True)
    )
    first = next(described)
    columns = trust(first)
    rows = (row for blocks in chain([first], described) for row in stacked(blocks))
    words = sum(len(lesson.tags) for lesson in lessons)
    return np.fromiter(rows, (np.float32, len(columns)), words), columns
