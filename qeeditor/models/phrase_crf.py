"""The learner that labels a segment's phrases together."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np

from qeeditor.corpus.arrays import load_arrays, save_arrays
from qeeditor.corpus.crf import Crf, Item
from qeeditor.labels.tags import tag_names
from qeeditor.models.logistic import Array

FARTHEST = 8.0  # standard deviations: a feature far outside the training range must not decide


@dataclass(frozen=True, slots=True)
class PhraseCrf:
    """A CRF multiplies a number by its weight, so the features are standardised first."""

    crf: Crf
    mean: Array
    spread: Array

    kind = "crf"

    @classmethod
    def train(
        cls,
        segments: Sequence[Array],
        labels: Sequence[Sequence[bool]],
        *,
        c2: float = 1.0,
        iterations: int = 60,
    ) -> Self:
        rows = np.concatenate(segments)
        mean, spread = rows.mean(axis=0), rows.std(axis=0)
        spread[spread < 1e-9] = 1.0
        sequences = (
            (_items(features, mean, spread), tag_names(tags))
            for features, tags in zip(segments, labels, strict=True)
        )
        return cls(Crf.train(sequences, c2=c2, iterations=iterations), mean, spread)

    def p_bad(self, segments: Sequence[Array]) -> list[Array]:
        return [
            np.array(self.crf.marginals(_items(features, self.mean, self.spread), "BAD"))
            for features in segments
        ]

    def save(self, folder: Path) -> None:
        (folder / "phrases.crf").write_bytes(self.crf.data)
        save_arrays(folder / "scaling.npz", mean=self.mean, spread=self.spread)

    @classmethod
    def load(cls, folder: Path) -> Self:
        return cls(
            Crf((folder / "phrases.crf").read_bytes()), **load_arrays(folder / "scaling.npz")
        )


def _items(features: Array, mean: Array, spread: Array) -> list[Item]:
    names = [*map(str, range(len(mean))), "bias"]
    rows = ((features - mean) / spread).clip(-FARTHEST, FARTHEST).tolist()
    return [dict(zip(names, (*row, 1.0), strict=True)) for row in rows]
