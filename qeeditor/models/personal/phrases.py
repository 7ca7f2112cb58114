"""A personal model's phrases: cut by the word scores, and as likely to be edited as their words.

The word scores already weigh each word's neighbours. A CRF over them counts those twice, and one
fitted to a few hundred segments undoes much of what was learned.
"""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from qeeditor.models.logistic import Array
from qeeditor.models.parts import Bitext, Cut, WordScores
from qeeditor.models.scored_phrases import with_sources
from qeeditor.phrases.score import score_phrases

_PHRASE_COST = 0.006


class PersonalPhrases:
    """The pipeline's segmenter, phrase features and learner in one."""

    kind = "personal"

    def cut(self, bitext: Bitext, scores: WordScores | None) -> list[Cut]:
        assert scores
        # Good MT has only low scores. On this scale 5% is as far from 20% as 40% is from 64%.
        stretched = np.arcsin(np.sqrt(scores.mt))
        return with_sources(score_phrases(stretched.tolist(), _PHRASE_COST), scores.links)

    def describe(self, bitext: Bitext, scores: WordScores | None, cuts: Sequence[Cut]) -> Array:
        assert scores
        sums = np.add.reduceat(scores.mt, [cut.mt.start for cut in cuts])
        return (sums / [len(cut.mt) for cut in cuts])[:, None]

    def p_bad(self, segments: Sequence[Array]) -> list[Array]:
        return [features[:, 0] for features in segments]

    def save(self, folder: Path) -> None:
        """It has no files."""
