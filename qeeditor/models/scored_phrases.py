"""The editor's phrases: cut by the word scores, and described by them."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from qeeditor.models.logistic import Array, logit
from qeeditor.models.parts import Bitext, WordScores
from qeeditor.phrases.cuts import Cut, with_sources
from qeeditor.phrases.score import score_phrases

THRESHOLD_STEP = 0.1  # A change of score matters most where it decides whether a word is marked.


class ScoreSegmenter:
    kind = "score"

    def cut(self, bitext: Bitext, scores: WordScores | None) -> list[Cut]:
        scores = _needed(scores)
        # Good MT has only low scores. On this scale 5% is as far from 20% as 40% is from 64%.
        stretched = np.arcsin(np.sqrt(scores.mt))
        if scores.threshold is not None:
            stretched += THRESHOLD_STEP * (scores.mt >= scores.threshold)
        return with_sources(score_phrases(stretched.tolist()), scores.links)

    def save(self, folder: Path) -> None:
        """It has no files."""


class ScoreFeatures:
    kind = "score"

    def describe(self, bitext: Bitext, scores: WordScores | None, cuts: Sequence[Cut]) -> Array:
        p = _needed(scores).mt
        starts = [cut.mt.start for cut in cuts]
        lengths = np.diff([*starts, len(p)])
        mean = logit(np.add.reduceat(p, starts) / lengths)
        around = np.concatenate([mean[:1], mean, mean[-1:]])
        # No length: the CRF would learn from it the labelling's bias, and lose on words.
        return np.column_stack([mean, around[:-2], around[2:]])

    def save(self, folder: Path) -> None:
        """It has no files."""


def _needed(scores: WordScores | None) -> WordScores:
    if scores is None:
        raise ValueError("This part of the model needs a word scorer.")
    return scores
