"""A linear-chain CRF, on python-crfsuite."""

import tempfile
import threading
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Self

import pycrfsuite

type Item = Mapping[str, float] | Sequence[str]
"""The features of one place in a sequence: names with values, or just the names that apply."""


class Crf:
    """`data` is the model file. CRFsuite can crash on a damaged one, so check its hash first."""

    def __init__(self, data: bytes) -> None:
        self.data = data  # The tagger reads from this memory and does not copy it.
        self._tagger = pycrfsuite.Tagger()
        self._tagger.open_inmemory(data)
        self._labels = frozenset(self._tagger.labels())
        self._lock = threading.Lock()  # A tagger holds the sequence that it was last given.

    @classmethod
    def train(
        cls,
        sequences: Iterable[tuple[Sequence[Item], Sequence[str]]],
        *,
        c1: float = 0.0,
        c2: float = 1.0,
        iterations: int = 100,
    ) -> Self:
        """Train by L-BFGS. This holds the GIL throughout."""
        settings = {"c1": c1, "c2": c2, "max_iterations": iterations, "feature.minfreq": -1e30}
        trainer = pycrfsuite.Trainer(params=settings, verbose=False)
        for items, labels in sequences:
            trainer.append(items, labels)
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "model.crf")
            trainer.train(str(path))
            return cls(path.read_bytes())

    def tag(self, items: Sequence[Item]) -> list[str]:
        with self._lock:
            return list(self._tagger.tag(items))

    def marginals(self, items: Sequence[Item], label: str) -> list[float]:
        """Return the probability of `label` at each place."""
        if label not in self._labels:
            return [0.0] * len(items)
        with self._lock:
            self._tagger.set(items)
            return [self._tagger.marginal(label, place) for place in range(len(items))]
