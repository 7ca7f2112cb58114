"""Fit the end of the pipeline, the learner and the marking, to labelled phrases."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from qeeditor.labels.metrics import Metric, mcc
from qeeditor.labels.phrases import Labelling, label_phrases
from qeeditor.models.encoder.runtime import Encoder
from qeeditor.models.logistic import Array
from qeeditor.models.marking import Marking
from qeeditor.models.model import Model, per_word
from qeeditor.models.parts import Bitext, Learner, Scorer, WordScores
from qeeditor.models.phrase_crf import PhraseCrf
from qeeditor.models.scored_phrases import ScoreFeatures, ScoreSegmenter
from qeeditor.phrases.cuts import Cut

type Trainer = Callable[[Sequence[Array], Sequence[Sequence[bool]]], Learner]


@dataclass(frozen=True, slots=True)
class Row:
    """One labelled segment, cut and described."""

    cuts: Sequence[Cut]
    features: Array
    word_tags: Sequence[bool]


def fit_learner(
    rows: Sequence[Row], labelling: Labelling, train: Trainer = PhraseCrf.train
) -> Learner:
    labels = [label_phrases((cut.mt for cut in row.cuts), row.word_tags, labelling) for row in rows]
    return train([row.features for row in rows], labels)


def fit_marking(learner: Learner, rows: Sequence[Row], metric: Metric = mcc) -> Marking:
    """Calibrate and choose thresholds. A learner that can overfit needs rows it has not seen."""
    p_bad = learner.p_bad([row.features for row in rows])
    by_word = [per_word(row.cuts, p) for row, p in zip(rows, p_bad, strict=True)]
    return Marking.fit(np.concatenate(by_word), np.concatenate([r.word_tags for r in rows]), metric)


def fit_over_scores(
    encoder: Encoder | None,
    scorer: Scorer,
    segments: Sequence[tuple[Bitext, WordScores, Sequence[bool]]],
    *,
    labelling: Labelling = Labelling.OPTIMISTIC,
    metric: Metric = mcc,
) -> Model:
    """Build the editor's pipeline on a scorer, from its out-of-fold scores and the word tags."""
    segmenter, features = ScoreSegmenter(), ScoreFeatures()
    rows = [
        Row(cuts := segmenter.cut(bitext, scores), features.describe(bitext, scores, cuts), tags)
        for bitext, scores, tags in segments
    ]
    learner = fit_learner(rows, labelling)
    return Model(
        encoder, scorer, segmenter, [features], learner, fit_marking(learner, rows, metric)
    )
