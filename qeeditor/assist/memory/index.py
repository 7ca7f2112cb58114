"""An inverted index that is one sorted array of numbers, and holds no text.

A posting is 24 bits of a term's hash, 8 bits of its entry's length and 32 bits of the entry's id.
So one binary search finds the entries that have a term and are about as long as the query.
"""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from qeeditor.assist.words import is_character

type Postings = NDArray[np.uint64]

POSTING = np.dtype("<u8")
LONGEST = 255
# Candidates come from the query's rarest terms, up to about this many postings.
POSTINGS_READ = 30_000
SHORTLIST = 300
SHORTEST_RATIO = 0.5

_ENTRY = (1 << 40) - 1
_ID = (1 << 32) - 1


def postings(entries: Iterable[tuple[int, Sequence[str]]]) -> Postings:
    """Return the unsorted postings of entries, each an id and its source's units."""
    hashes: list[int] = []
    tails, sizes = [], []
    for entry, words in entries:
        terms = _hashes(words)
        hashes += terms
        sizes.append(len(terms))
        tails.append(min(len(terms), LONGEST) << 32 | entry)
    return np.array(hashes, POSTING) << 40 | np.repeat(np.array(tails, POSTING), sizes)


class Index:
    def __init__(self, packed: Postings | None = None) -> None:
        self._sorted = np.empty(0, POSTING) if packed is None else packed
        self._sorted.sort()

    def __bool__(self) -> bool:
        return bool(self._sorted.size)

    def add(self, new: Postings) -> None:
        new = np.sort(new)
        self._sorted = np.insert(self._sorted, self._sorted.searchsorted(new), new)

    def candidates(self, words: Sequence[str], count: int, least_share: float) -> list[int]:
        """Return the ids of the entries that share most terms with `words`, best first."""
        if not self or not (hashes := _hashes(words)):
            return []
        terms = np.array(list(hashes), POSTING) << 40
        size = min(len(terms), LONGEST)
        shortest, longest = int(size * SHORTEST_RATIO), min(int(size / SHORTEST_RATIO), LONGEST)
        starts = self._sorted.searchsorted(terms | shortest << 32)
        ends = self._sorted.searchsorted(terms | longest << 32 | _ID, "right")
        order = np.argsort(ends - starts)
        rare = max(
            np.count_nonzero(ends == starts) + 1,
            np.count_nonzero(np.cumsum((ends - starts)[order]) <= POSTINGS_READ),
        )
        read = np.concatenate([self._sorted[starts[i] : ends[i]] for i in order[:rare]])
        entries, shared = np.unique(read & _ENTRY, return_counts=True)
        lengths = np.maximum(entries >> 32, size)
        if len(entries) > SHORTLIST:
            hopes = (shared + len(order[rare:]) / 2) / lengths
            best = np.sort(np.argpartition(-hopes, SHORTLIST)[:SHORTLIST])
            entries, shared, lengths = entries[best], shared[best], lengths[best]
        # The common terms are then looked up for the shortlist alone.
        wanted = terms[order[rare:], None] | entries
        places = np.minimum(self._sorted.searchsorted(wanted), len(self._sorted) - 1)
        shares = (shared + (self._sorted[places] == wanted).sum(axis=0)) / lengths
        best = np.lexsort((entries & _ID, shares))[::-1][:count]
        ids: list[int] = (entries[best[shares[best] >= least_share]] & _ID).tolist()
        return ids


def _hashes(words: Sequence[str]) -> set[int]:
    """Hash each word's first letters, which its inflected forms share, and pairs of characters."""
    terms = [word[:6] for word in words]
    if is_character(max(words, default="")):
        terms += [one + next_ for one, next_ in pairwise(words) if len(one) == len(next_) == 1]
    return {crc32(term.encode()) >> 8 for term in terms}
