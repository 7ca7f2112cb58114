"""Phrase features that combine the vectors of a phrase's words."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np
from numpy.typing import NDArray

from qeeditor.corpus.word2vec import WordVectors
from qeeditor.models.logistic import Array
from qeeditor.models.parts import Bitext, WordScores
from qeeditor.phrases.cuts import Cut
from qeeditor.phrases.decoded import ParallelText
from qeeditor.phrases.segmentation import folded

_SOURCE, _TARGET = "source-vectors.npz", "target-vectors.npz"


@dataclass(frozen=True, slots=True)
class SummedVectors:
    """word2vec for each side, summed, since the paper found sums better than means (section 3)."""

    source: WordVectors
    target: WordVectors

    kind = "word2vec"

    @classmethod
    def train(cls, text: ParallelText) -> Self:
        return cls(
            *(WordVectors.train(list(map(folded, side))) for side in zip(*text, strict=True))
        )

    def describe(self, bitext: Bitext, scores: WordScores | None, cuts: Sequence[Cut]) -> Array:
        source, mt = self.source.of(folded(bitext.source)), self.target.of(folded(bitext.mt))
        return np.hstack(
            [[source[cut.source_range].sum(axis=0) for cut in cuts], _sums(mt, cuts)], dtype=float
        )

    def save(self, folder: Path) -> None:
        self.source.save(folder / _SOURCE)
        self.target.save(folder / _TARGET)

    @classmethod
    def load(cls, folder: Path) -> Self:
        return cls(WordVectors.load(folder / _SOURCE), WordVectors.load(folder / _TARGET))


class EncoderVectors:
    """The mean of the encoder's logits and vectors over the phrase, and its length."""

    kind = "encoder"

    def describe(self, bitext: Bitext, scores: WordScores | None, cuts: Sequence[Cut]) -> Array:
        words = np.hstack([bitext.encoded.mt, bitext.encoded.vectors])
        lengths = np.array([[len(cut.mt)] for cut in cuts])
        return np.hstack([_sums(words, cuts) / lengths, np.log(lengths)])

    def save(self, folder: Path) -> None:
        """It has no files."""


def _sums(words: NDArray[np.float32], cuts: Sequence[Cut]) -> NDArray[np.float32]:
    return np.add.reduceat(words, [cut.mt.start for cut in cuts])
