"""What the translator did with each word and phrase before: how often it came up in the MT, how
often it was edited, and how often it stands in an approved translation.

A context is a word together with some of its neighbours and source words, hashed to 64 bits, so
that a whole job is counted and looked up in a few array operations.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from hashlib import blake2b
from itertools import product
from typing import Self

import numpy as np
from numpy.typing import NDArray

type Keys = NDArray[np.uint64]
type Counts = NDArray[np.uint16]
"""The last axis is: seen in the MT, edited there, approved."""

# `w` is a word, `e` its ending, `k` its kind and `s` the source word that it translates. `a` is
# the source word of a neighbouring word. Stored models depend on every letter of these.
_TARGET_CONTEXTS = (
    "w0", "w-1 w0", "w0 w1", "w-1 w0 w1", "w-2 w-1 w0", "w0 w1 w2", "w-3 w-2 w-1 w0",
    "w0 w1 w2 w3", "w-2 w0", "w0 w2", "w-1 w1", "e0", "e-1 e0 e1", "k-1 w0 k1", "w-1 k0 w1",
)  # fmt: skip
_SOURCE_CONTEXTS = (
    "s0", "s0 w0", "s-1 s0", "s0 s1", "s-1 s0 w0", "s0 s1 w0", "s-1 s0 s1 w0", "a-1 s0 a1",
    "w0 a1", "a-1 w0",
)  # fmt: skip
_CONTEXTS = _TARGET_CONTEXTS + _SOURCE_CONTEXTS
_REACH = 3
_PRIOR_WEIGHT = 3  # A context's edit rate starts as this many occurrences at the overall rate.
_MOST = np.iinfo(np.uint16).max


def contexts(
    words: Sequence[str], source: Sequence[str] = (), links: Iterable[tuple[int, int]] = ()
) -> Keys:
    """Return a row of keys for each word. A link is a source word's index and a word's."""
    own = np.array([_hashes(word) for word in words], np.uint64).reshape(-1, 3)
    theirs = np.array([_hashes(word.lower())[0] for word in source], np.uint64)
    around_source = np.vstack([_windows(theirs[:, None])[:, 0], np.ones(2 * _REACH + 1, np.uint64)])
    aligned = np.full(len(words), -1)
    for source_index, index in links:
        aligned[index] = source_index
    sources = around_source[aligned]
    atoms = np.hstack([_windows(np.c_[own, sources[:, _REACH]]), sources[:, None]])
    keys: Keys = atoms.reshape(len(words), len(_MIXER)) @ _MIXER
    return keys >> np.uint64(5) | _TAGS


@dataclass(frozen=True, slots=True)
class History:
    keys: Keys
    """Sorted."""
    counts: Counts

    @classmethod
    def count(
        cls,
        mt: Keys,
        edited: NDArray[np.bool],
        mt_folds: NDArray[np.int64],
        approved: Keys,
        approved_folds: NDArray[np.int64],
    ) -> tuple[Self, Counts]:
        """Return the history of all the words, and each MT word's counts from the other folds."""
        folds = int(mt_folds.max(initial=0)) + 1
        keys, totals = [], []
        out_of_fold = np.zeros((*mt.shape, 3), np.uint16)
        for column in range(len(_CONTEXTS)):
            kept = len(approved) if column < len(_TARGET_CONTEXTS) else 0
            distinct, places = np.unique_inverse(np.r_[mt[:, column], approved[:kept, column]])
            in_mt, in_approved = places[: len(mt)], places[len(mt) :]
            cells = in_mt * folds + mt_folds
            tallies = (cells, cells[edited], in_approved * folds + approved_folds[:kept])
            total = np.empty((len(distinct), 3), np.int64)
            for kind, tally in enumerate(tallies):
                total[:, kind] = np.bincount(tally // folds, minlength=len(distinct))
                own_fold = np.bincount(tally, minlength=len(distinct) * folds)[cells]
                out_of_fold[:, column, kind] = np.minimum(total[in_mt, kind] - own_fold, _MOST)
            keys.append(distinct)
            totals.append(np.minimum(total, _MOST).astype(np.uint16))
        return cls(np.concatenate(keys), np.concatenate(totals)), out_of_fold

    def look_up(self, keys: Keys) -> Counts:
        places = np.searchsorted(self.keys, keys).clip(max=len(self.keys) - 1)
        counts: Counts = self.counts[places] * (self.keys[places] == keys)[..., None]
        return counts


def history_features(counts: Counts, edit_rate: float) -> NDArray[np.float32]:
    """Say for each context how familiar it is, how often edited, and how often it survives."""
    seen, edited, approved = np.moveaxis(counts.astype(np.float32), -1, 0)
    odds = (edited / edit_rate + _PRIOR_WEIGHT) / (
        (seen - edited) / (1 - edit_rate) + _PRIOR_WEIGHT
    )
    target = np.s_[:, : len(_TARGET_CONTEXTS)]
    survival = (approved[target] + 1) / (seen[target] + 1)
    features = [np.log1p(seen), np.log(odds), np.log(survival), approved[target] == 0]
    return np.hstack(features, dtype=np.float32)


def let_stand(counts: Counts) -> NDArray[np.bool]:
    """Whether each word has come up for its source word before, and was mostly left as it was."""
    seen, edited, _ = counts[:, _CONTEXTS.index("s0 w0")].T
    return np.asarray((seen > 0) & (edited <= seen / 3))


def stable_hash(text: str) -> int:
    """Return 64 bits that are the same in every process and on every system."""
    return int.from_bytes(blake2b(text.encode(errors="replace"), digest_size=8).digest())


def word_kind(word: str) -> str:
    if not word[0].isalpha():
        return "number" if word[0].isdigit() else word[0]
    return "capitals" if word.isupper() else "capital" if word[0].isupper() else "plain"


@lru_cache(maxsize=100_000)
def _hashes(word: str) -> tuple[int, int, int]:
    kind = word_kind(word)
    return stable_hash(word), stable_hash(f"{kind} {word[-2:]}"), stable_hash(kind)


def _windows(rows: Keys) -> Keys:
    """Give each value those above and below it, as a last axis. Beyond the ends there is 0."""
    padded = np.zeros((len(rows) + 2 * _REACH, rows.shape[1]), np.uint64)
    padded[_REACH:-_REACH] = rows
    return padded[np.arange(len(rows))[:, None] + np.arange(2 * _REACH + 1)].swapaxes(1, 2)


# A key is a sum of hashes, each times an odd number of its own, with the context's number on top.
_MIXER = np.array(
    [
        [
            stable_hash(f"{context}: {kind}{offset}") | 1
            if f"{kind}{offset}" in context.split()
            else 0
            for context in _CONTEXTS
        ]
        for kind, offset in product("wekas", range(-_REACH, _REACH + 1))
    ],
    np.uint64,
)
_TAGS = np.arange(len(_CONTEXTS), dtype=np.uint64) << np.uint64(59)
