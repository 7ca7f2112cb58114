"""Word translation probabilities and word alignment, after fast_align (Dyer et al. 2013).

The model is IBM 2 with a fixed pull towards the diagonal, trained in both directions at once.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Self

import numpy as np
from numpy.typing import NDArray

from qeeditor.corpus.arrays import load_arrays, pack_words, save_arrays, unpack_words
from qeeditor.text.spans import Link, Words

# A pair costs the product of its lengths, so longer ones are taken in proportional windows.
MAX_WORDS = 120
MAX_CELLS = 25_000_000  # Bounds memory. Past about 50,000 sentences, an even sample is used.
ITERATIONS = 5
TENSION = 4.0
_SMOOTHING = 0.5  # Added to each word's count, so that one sighting proves little.
MIN_PROBABILITY = 0.005
_UNLISTED = 1e-5
_SAME_SPELLING = 0.5
_NEIGHBOURS = ((-1, 0), (0, -1), (1, 0), (0, 1), (-1, -1), (-1, 1), (1, -1), (1, 1))


@dataclass(frozen=True, slots=True)
class Alignment:
    links: list[Link]
    forward: NDArray[np.float64]
    """For each target word, its highest probability given any source word."""
    backward: NDArray[np.float64]
    """For each target word, the highest probability of any source word given it."""
    coverage: NDArray[np.float64]
    """For each source word, its highest probability given any target word."""
    origins: list[int]
    """For each target word, its likeliest source word, linked or not. -1 if there is no source."""


@dataclass(frozen=True)
class Lexicon:
    """Words are taken as they come, so fold their case first if it should not count."""

    source_ids: dict[str, int]
    target_ids: dict[str, int]
    keys: NDArray[np.int64]
    """Sorted. Each is a source id in the high half and a target id in the low half."""
    probabilities: NDArray[np.float32]
    """For each key: target given source, and source given target."""

    @classmethod
    def train(cls, pairs: Iterable[tuple[Words, Words]]) -> Self:
        text = list(pairs)
        size = sum(min(len(s), len(t), MAX_WORDS) * max(len(s), len(t)) for s, t in text)
        source_ids: dict[str, int] = {}
        target_ids: dict[str, int] = {}
        cells, priors, shapes = [np.zeros(0, np.int64)], [np.zeros(0, np.float32)], []
        for source, target in text[:: size // MAX_CELLS + 1]:
            for rows, columns in _windows(len(source), len(target)):
                left = [source_ids.setdefault(word, len(source_ids)) for word in source[rows]]
                right = [target_ids.setdefault(word, len(target_ids)) for word in target[columns]]
                cells.append(_keys(left, right).ravel())
                priors.append(_diagonal(len(left), len(right)).ravel())
                shapes.append((len(left), len(right)))
        keys, entries = np.unique(np.concatenate(cells), return_inverse=True)
        probabilities = _maximise(keys, entries, np.concatenate(priors), shapes)
        kept = probabilities.max(axis=1) >= MIN_PROBABILITY
        return cls(source_ids, target_ids, keys[kept], probabilities[kept])

    @classmethod
    def load(cls, path: Path) -> Self:
        arrays = load_arrays(path)
        source_ids, target_ids = unpack_words(arrays["source"]), unpack_words(arrays["target"])
        return cls(source_ids, target_ids, arrays["keys"], arrays["probabilities"])

    def save(self, path: Path) -> None:
        source, target = pack_words(self.source_ids), pack_words(self.target_ids)
        save_arrays(
            path, source=source, target=target, keys=self.keys, probabilities=self.probabilities
        )

    def translation_counts(self, thresholds: Sequence[float]) -> NDArray[np.int64]:
        """Count each source word's translations above each probability: a row for each id."""
        likely = (self.keys[self.probabilities[:, 0] > least] >> 32 for least in thresholds)
        return np.column_stack([np.bincount(ids, minlength=len(self.source_ids)) for ids in likely])

    def align(self, source: Words, target: Words) -> Alignment:
        """Link the words in each direction, and join the two by grow-diag-final-and."""
        forward, backward = np.full((2, len(target)), _UNLISTED)
        coverage = np.full(len(source), _UNLISTED)
        links: list[Link] = []
        origins = [-1] * len(target)
        for rows, columns in _windows(len(source), len(target)):
            table = self._look_up(source[rows], target[columns])
            forward[columns], backward[columns] = table.max(axis=0).T
            coverage[rows] = table[..., 1].max(axis=1)
            table *= _diagonal(*table.shape[:2])[..., None]
            best_rows, best_columns = table[..., 0].argmax(axis=0), table[..., 1].argmax(axis=1)
            origins[columns] = (best_rows + rows.start).tolist()
            links += _symmetrise(
                set(zip(origins[columns], range(columns.start, columns.stop), strict=True)),
                set(enumerate((best_columns + columns.start).tolist(), rows.start)),
            )
        return Alignment(links, forward, backward, coverage, origins)

    def _look_up(self, source: Words, target: Words) -> NDArray[np.float32]:
        wanted = _keys(
            [self.source_ids.get(word, -1) for word in source],
            [self.target_ids.get(word, -1) for word in target],
        )
        table = np.full((*wanted.shape, 2), _UNLISTED, np.float32)
        if len(self.keys):
            places = np.minimum(self.keys.searchsorted(wanted), len(self.keys) - 1)
            found = self.keys[places] == wanted
            table[found] = np.maximum(self.probabilities[places[found]], _UNLISTED)
        # Names and numbers that the training text lacked.
        for word in set(source).intersection(target):
            if word not in self.source_ids or word not in self.target_ids:
                table[np.ix_([w == word for w in source], [w == word for w in target])] = (
                    _SAME_SPELLING
                )
        return table


def _keys(source_ids: list[int], target_ids: list[int]) -> NDArray[np.int64]:
    return np.array(source_ids, np.int64)[:, None] << 32 | np.array(target_ids, np.int64)


def _windows(rows: int, columns: int) -> list[tuple[slice, slice]]:
    count = min(-(-max(rows, columns) // MAX_WORDS), rows, columns)
    return [
        (
            slice(rows * n // count, rows * (n + 1) // count),
            slice(columns * n // count, columns * (n + 1) // count),
        )
        for n in range(count)
    ]


@lru_cache(maxsize=2048)
def _diagonal(rows: int, columns: int) -> NDArray[np.float32]:
    """Return a prior over the cells whose mean is 1."""
    distance = (np.arange(rows)[:, None] + 0.5) / rows - (np.arange(columns) + 0.5) / columns
    prior = np.exp(-TENSION * np.abs(distance), dtype=np.float32)
    prior /= prior.mean()
    return prior


def _maximise(
    keys: NDArray[np.int64],
    entries: NDArray[np.int64],
    prior: NDArray[np.float32],
    shapes: list[tuple[int, int]],
) -> NDArray[np.float32]:
    """Run EM over every pair's cells at once. Cell `c` is the word pair `keys[entries[c]]`."""
    heights, widths = np.array(shapes, np.int64).reshape(-1, 2).T
    row_widths = np.repeat(widths, heights)
    rows = np.repeat(np.arange(len(row_widths)), row_widths)
    row_shifts = np.repeat(widths.cumsum() - widths, heights) - (row_widths.cumsum() - row_widths)
    columns = np.arange(len(rows)) + row_shifts[rows]
    given = keys >> 32, keys & 0xFFFFFFFF
    probabilities = np.ones((2, len(keys)), np.float32)
    for _ in range(ITERATIONS):
        posteriors = []
        for table, words in zip(probabilities, (columns, rows), strict=True):
            weights = table[entries] * prior
            weights /= (np.bincount(words, weights) + _UNLISTED).astype(np.float32)[words]
            posteriors.append(weights)
        # Counting only what both directions agree on stops rare words from collecting
        # every neighbour (Liang et al. 2006).
        counts = np.bincount(entries, np.sqrt(posteriors[0] * posteriors[1]), len(keys))
        for table, words in zip(probabilities, given, strict=True):
            table[:] = counts / (np.bincount(words, counts)[words] + _SMOOTHING)
    return probabilities.T.copy()


def _symmetrise(forward: set[Link], backward: set[Link]) -> list[Link]:
    links = sorted(forward & backward)
    candidates = forward ^ backward
    linked_rows, linked_columns = {i for i, _ in links}, {j for _, j in links}

    def add(i: int, j: int) -> None:
        links.append((i, j))
        linked_rows.add(i)
        linked_columns.add(j)

    for row, column in links:  # The list grows while it is read.
        for down, across in _NEIGHBOURS:
            i, j = row + down, column + across
            if (i, j) in candidates and not (i in linked_rows and j in linked_columns):
                add(i, j)
    for i, j in sorted(candidates):
        if i not in linked_rows and j not in linked_columns:
            add(i, j)
    return sorted(links)
