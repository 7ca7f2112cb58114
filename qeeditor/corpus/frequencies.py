"""How often each short n-gram occurs in a text, and in which quartile of frequency it lies."""

from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Self

import numpy as np
from numpy.typing import NDArray

from qeeditor.corpus.arrays import load_arrays, pack_words, save_arrays, unpack_words

LONGEST = 3


class Frequencies:
    def __init__(self, counts: Sequence[dict[str, int]]) -> None:
        """Take the counts of the words, then of the bigrams, then of the trigrams."""
        self._counts = counts
        self._cut_offs = [_cut_offs(list(grams.values())) for grams in counts]

    @classmethod
    def count(cls, sentences: Sequence[Sequence[str]]) -> Self:
        return cls(
            [
                Counter(gram for words in sentences for gram in _grams(words, n))
                for n in range(1, LONGEST + 1)
            ]
        )

    @classmethod
    def load(cls, path: Path) -> Self:
        arrays = load_arrays(path)
        return cls(
            [
                dict(
                    zip(
                        unpack_words(arrays[f"grams{n}"]),
                        arrays[f"counts{n}"].tolist(),
                        strict=True,
                    )
                )
                for n in range(LONGEST)
            ]
        )

    def save(self, path: Path) -> None:
        grams = {f"grams{n}": pack_words(counts) for n, counts in enumerate(self._counts)}
        counts = {f"counts{n}": list(counts.values()) for n, counts in enumerate(self._counts)}
        save_arrays(path, **grams, **counts)

    def of(self, words: Sequence[str], n: int) -> NDArray[np.int64]:
        """Return the count of each n-gram in `words`."""
        counts = self._counts[n - 1]
        return np.array([counts.get(gram, 0) for gram in _grams(words, n)], np.int64)

    def quartiles(self, counts: NDArray[np.int64], n: int) -> NDArray[np.int64]:
        """Return 0 for the rarest n-grams up to 3 for the commonest, and -1 for unseen ones."""
        return self._cut_offs[n - 1].searchsorted(counts) - 1


def _grams(words: Sequence[str], n: int) -> Iterable[str]:
    return map(" ".join, zip(*(words[start:] for start in range(n)), strict=False))


def _cut_offs(counts: list[int]) -> NDArray[np.int64]:
    """Each quartile holds a quarter of the running text, as in QuEst."""
    ordered = np.sort([0, *counts])
    mass = ordered.cumsum()
    return ordered[mass.searchsorted(mass[-1] * np.arange(4) / 4)]
