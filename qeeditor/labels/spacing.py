"""Keep a change of spacing from counting as a change of words.

`z.B.` and `z. B.`, or `10km` and `10 km`, are cut into different tokens, and so is Chinese
once a space is typed into it. Joining or parting two letters (`Daten bank`) does make other words.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise

import regex
from rapidfuzz.distance import Levenshtein

from qeeditor.text.tokens import UNSPACED_SCRIPTS, Token

_MAX_CHARACTERS = 100_000
_TWO_LETTERS = regex.compile(rf"[[\p{{L}}\p{{M}}]--[{UNSPACED_SCRIPTS}]]{{2}}", regex.V1)


def cut_alike(mt: Sequence[Token], post_edit: list[Token]) -> list[Token]:
    """Return the post-edit's tokens, cut as the MT's are wherever only the cuts differ."""
    (before, mt_cuts), (after, cuts) = _squeezed(mt), _squeezed(post_edit)
    if max(len(before), len(after)) > _MAX_CHARACTERS:
        return post_edit
    changed: set[int] = set()
    for same in Levenshtein.editops(before, after).as_matching_blocks():
        wanted = {cut - same.a + same.b for cut in _between(mt_cuts, same.a, same.a + same.size)}
        present = set(_between(cuts, same.b, same.b + same.size))
        if wanted != present:
            changed.update(_harmless(wanted, present, after))
    if not changed:
        return post_edit
    offsets = [offset for token in post_edit for offset in range(token.start, token.end)]
    return [
        Token(after[start:end], offsets[start], offsets[end - 1] + 1)
        for start, end in pairwise(sorted(changed.symmetric_difference(cuts)))
    ]


def _squeezed(tokens: Sequence[Token]) -> tuple[str, list[int]]:
    """Return the text without its spaces, and where the tokens border in it."""
    words = [token.text for token in tokens]
    return "".join(words), [0, *accumulate(map(len, words))]


def _between(cuts: list[int], start: int, end: int) -> list[int]:
    return cuts[bisect_left(cuts, start) : bisect_right(cuts, end)]


def _harmless(wanted: set[int], present: set[int], text: str) -> Iterator[int]:
    """Yield the cuts that only one side has, in each stretch where none parts two letters."""
    differing = sorted(wanted ^ present)
    for start, end in pairwise(sorted(wanted & present)):
        cuts = _between(differing, start, end)
        if not any(_TWO_LETTERS.match(text, cut - 1) for cut in cuts):
            yield from cuts
