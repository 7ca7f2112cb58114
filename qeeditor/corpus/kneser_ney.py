"""Estimate an interpolated, modified Kneser-Ney model (Chen and Goodman 1998) as ARPA text."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import starmap

import numpy as np
from numpy.typing import NDArray

UNKNOWN, START, END = MARKERS = ("<unk>", "<s>", "</s>")
# For counts of 0, 1, 2 and more, where the text is too small to estimate them.
_FALLBACK_DISCOUNTS = np.array([0.0, 0.5, 1.0, 1.5])


@dataclass(frozen=True, slots=True)
class _Grams:
    """The distinct n-grams of one length. Prefixes and suffixes index the next shorter ones."""

    names: list[str]
    counts: NDArray[np.int64]
    prefixes: NDArray[np.int64]
    suffixes: NDArray[np.int64]


def arpa_lines(sentences: Iterable[Sequence[str]], order: int) -> Iterator[str]:
    """Yield the model's lines. No word may hold a space or be one of the markers."""
    levels = _count(sentences, order)
    probabilities, backoffs = [], []
    lower = np.array([1 / (len(levels[0].names) - 1)])
    for grams, longer in zip(levels, [*levels[1:], None], strict=True):
        counts = grams.counts
        if longer:
            # Only an n-gram that opens a sentence has no word before it. It keeps its own count.
            contexts = np.bincount(longer.suffixes, minlength=len(counts))
            counts = np.where(contexts > 0, contexts, counts)
        discounts = _discounts(counts)[np.minimum(counts, 3)]
        totals = np.bincount(grams.prefixes, counts, len(lower))
        freed = np.bincount(grams.prefixes, discounts, len(lower))
        backoff = np.divide(freed, totals, out=np.ones(len(lower)), where=totals > 0)
        kept = (counts - discounts) / np.maximum(totals, 1)[grams.prefixes]
        lower = kept + backoff[grams.prefixes] * lower[grams.suffixes]
        probabilities.append(np.minimum(np.log10(lower), 0).tolist())
        backoffs.append(np.log10(backoff).tolist())

    yield "\\data\\\n"
    yield from (f"ngram {n}={len(grams.names)}\n" for n, grams in enumerate(levels, 1))
    for n, grams in enumerate(levels, 1):
        yield f"\n\\{n}-grams:\n"
        columns: list[Sequence[object]] = [probabilities[n - 1], grams.names, *backoffs[n : n + 1]]
        layout = "{:.4f}\t{}\t{:.4f}\n" if n < order else "{:.4f}\t{}\n"
        yield from starmap(layout.format, zip(*columns, strict=True))
    yield "\n\\end\\\n"


def _count(sentences: Iterable[Sequence[str]], order: int) -> list[_Grams]:
    ids = {marker: index for index, marker in enumerate(MARKERS)}
    text = np.array(
        [ids.setdefault(word, len(ids)) for words in sentences for word in (START, *words, END)],
        np.int64,
    )
    vocabulary = list(ids)
    inside = text != ids[START]
    nothing = np.zeros(len(ids), np.int64)
    levels = [_Grams(vocabulary, np.bincount(text[inside], minlength=len(ids)), nothing, nothing)]
    ending_here = text
    for _ in range(1, order):
        ends = np.flatnonzero(inside & (np.roll(ending_here, 1) >= 0))
        keys, first, inverse, counts = np.unique_all(ending_here[ends - 1] * len(ids) + text[ends])
        prefixes, last_words = np.divmod(keys, len(ids))
        shorter = levels[-1].names
        names = [
            f"{shorter[prefix]} {vocabulary[word]}"
            for prefix, word in zip(prefixes.tolist(), last_words.tolist(), strict=True)
        ]
        levels.append(_Grams(names, counts, prefixes, ending_here[ends[first]]))
        ending_here = np.full(len(text), -1)
        ending_here[ends] = inverse
    return levels


def _discounts(counts: NDArray[np.int64]) -> NDArray[np.float64]:
    seen = np.bincount(np.minimum(counts, 5), minlength=6)[1:5]
    if not seen.all():
        return _FALLBACK_DISCOUNTS
    times = np.arange(1, 4)
    discounts = times - (times + 1) * seen[0] / (seen[0] + 2 * seen[1]) * seen[1:] / seen[:-1]
    return np.r_[0.0, discounts] if (discounts > 0).all() else _FALLBACK_DISCOUNTS
