"""Align MT with its post-edit as TER does (Snover et al. 2006), with or without shifts.

Case is ignored. Ties are broken as Tercom breaks them, since the field's tags depend on it.
Each distinct word becomes one character, so that a shift is a few string slices and its edit
distance one call into RapidFuzz.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

from rapidfuzz.distance import LCSseq, Levenshtein

from qeeditor.errors import UserError

MAX_WORDS = 10_000
MAX_SHIFT_SIZE = 10
MAX_SHIFT_DISTANCE = 50
SEARCH_BUDGET = 400_000
"""Roughly microseconds. Sentences never spend it; longer texts keep the shifts found so far."""


class Operation(StrEnum):
    MATCH = "match"
    SUBSTITUTE = "substitute"
    DELETE = "delete"
    """An MT word that the post-edit lacks."""
    INSERT = "insert"
    """A post-edit word that the MT lacks."""


class Edit(NamedTuple):
    """An operation and the index of its word on each side, or None where it has none."""

    operation: Operation
    mt: int | None
    post_edit: int | None


type _Step = tuple[Operation, int | None, int | None]
"""An `Edit` as a plain tuple, which is several times as fast to make."""


@dataclass(frozen=True)
class Alignment:
    _hypothesis: str
    """After the shifts."""
    _reference: str
    _order: Sequence[int]
    """The index in the MT of each word of the hypothesis."""
    shifts: tuple[tuple[int, ...], ...] = ()
    """The MT words that each shift moved."""

    @cached_property
    def edits(self) -> tuple[Edit, ...]:
        """In the post-edit's order. MT indexes are those from before any shift."""
        steps, order = _trace(self._hypothesis, self._reference), self._order
        return tuple([Edit(kind, i if i is None else order[i], j) for kind, i, j in steps])

    @property
    def cost(self) -> int:
        return len(self.shifts) + Levenshtein.distance(self._hypothesis, self._reference)

    @property
    def hter(self) -> float:
        """Edits over the post-edit's length, capped at 1."""
        return min(1.0, self.cost / max(1, len(self._reference)))


class _Shift(NamedTuple):
    start: int
    size: int
    target: int

    def apply(self, text: str) -> str:
        start, size, target = self
        rest = text[:start] + text[start + size :]
        place = target - size if target > start + size else target
        return rest[:place] + text[start : start + size] + rest[place:]


def align(mt: Sequence[str], post_edit: Sequence[str], *, shifts: bool = False) -> Alignment:
    """Return the cheapest edits from `mt` to `post_edit`, each of at most `MAX_WORDS` words."""
    if (longest := max(len(mt), len(post_edit))) > MAX_WORDS:
        raise UserError(
            f"A segment has {longest:,} words, and at most {MAX_WORDS:,} can be aligned. "
            "Split it into sentences or paragraphs."
        )
    letters: dict[str, str] = {}
    hypothesis, reference = (
        "".join([letters.setdefault(word.lower(), chr(len(letters))) for word in words])
        for words in (mt, post_edit)
    )
    if shifts:
        return _search_shifts(hypothesis, reference)
    return Alignment(hypothesis, reference, range(len(hypothesis)))


def _trace(hypothesis: str, reference: str) -> list[_Step]:
    """Return the Levenshtein path, from a table that holds each row as bits (Hyyrö 2004)."""
    places: dict[str, int] = {}
    for index, letter in enumerate(reference):
        places[letter] = places.get(letter, 0) | 1 << index
    rising = row = (1 << len(reference)) - 1
    falling = 0
    as_diagonal, over_above = [], []
    for letter in hypothesis:
        equal = places.get(letter, 0)
        same = (((equal & rising) + rising) ^ rising | equal | falling) & row
        more = falling | row ^ (same | rising)
        as_diagonal.append(same)
        over_above.append(more)
        more = more << 1 | 1
        rising = ((same & rising) << 1 | ~(same | more)) & row
        falling = same & more

    edits: list[_Step] = []
    i, j = len(hypothesis) - 1, len(reference) - 1
    while i >= 0 or j >= 0:
        both = i >= 0 and j >= 0
        if both and ((matches := hypothesis[i] == reference[j]) or not as_diagonal[i] >> j & 1):
            edits.append((Operation.MATCH if matches else Operation.SUBSTITUTE, i, j))
            i, j = i - 1, j - 1
        elif j < 0 or (both and over_above[i] >> j & 1):
            edits.append((Operation.DELETE, i, None))
            i -= 1
        else:
            edits.append((Operation.INSERT, None, j))
            j -= 1
    return edits[::-1]


def _search_shifts(hypothesis: str, reference: str) -> Alignment:
    """Take the shift that saves the most, again and again, until none saves anything."""
    order = "".join(map(chr, range(len(hypothesis))))
    moved: list[tuple[int, ...]] = []
    budget = SEARCH_BUDGET
    price = 2 + len(hypothesis) * len(reference) // 10_000
    # In any order, the words that the two sides do not share must be edited.
    shared = LCSseq.similarity("".join(sorted(hypothesis)), "".join(sorted(reference)))
    least = max(len(hypothesis), len(reference)) - shared
    while budget > 0:
        distance = Levenshtein.distance(hypothesis, reference)
        if distance == least:
            break
        edits = _trace(hypothesis, reference)
        budget -= 10 * len(edits)
        best, best_rank = None, (0, MAX_SHIFT_SIZE + 1, 0, 0)
        for shift in _candidates(hypothesis, reference, edits):
            budget -= price
            if budget <= 0:
                break
            if 2 * shift.size < best_rank[0]:
                continue  # Moving a word saves at most its deletion and its insertion.
            saving = distance - Levenshtein.distance(shift.apply(hypothesis), reference)
            if (rank := (saving, shift.size, -shift.start, -shift.target)) > best_rank:
                best, best_rank = shift, rank
        if best is None:
            break
        moved.append(tuple(map(ord, order[best.start : best.start + best.size])))
        hypothesis, order = best.apply(hypothesis), best.apply(order)
    return Alignment(hypothesis, reference, tuple(map(ord, order)), tuple(moved))


def _candidates(hypothesis: str, reference: str, edits: list[_Step]) -> Iterator[_Shift]:
    """Yield the moves of a block with an error to where the reference has it, also with one."""
    wrong_here, wrong_there, targets = [], [], [0]
    for operation, i, j in edits:
        if i is not None:
            wrong_here.append(operation is not Operation.MATCH)
        if j is not None:
            wrong_there.append(operation is not Operation.MATCH)
            targets.append(len(wrong_here))
    if not (any(wrong_here) and any(wrong_there)):
        return
    errors_here, errors_there = [0, *accumulate(wrong_here)], [0, *accumulate(wrong_there)]
    places: dict[str, list[int]] = {}
    for index, letter in enumerate(reference):
        places.setdefault(letter, []).append(index)

    for start, letter in enumerate(hypothesis):
        found = places.get(letter, [])
        first = bisect_left(found, start - MAX_SHIFT_DISTANCE)
        for there in found[first : bisect_right(found, start + MAX_SHIFT_DISTANCE)]:
            if targets[there + 1] == start + 1:
                continue
            longest = min(MAX_SHIFT_SIZE, len(hypothesis) - start, len(reference) - there)
            for size in range(1, longest + 1):
                if hypothesis[start + size - 1] != reference[there + size - 1]:
                    break
                if start < targets[there + 1] <= start + size:
                    break  # The block is already there.
                if (
                    errors_here[start + size] > errors_here[start]
                    and errors_there[there + size] > errors_there[there]
                ):
                    for target in dict.fromkeys(targets[there : there + size + 1]):
                        yield _Shift(start, size, target)
