"""Keep a change of spacing from counting as a change of words.

`z.B.` and `z. B.`, or `10km` and `10 km`, are cut into different tokens, and so is Chinese
once a space is typed into it. Joining or parting two letters (`Daten bank`) does make other words.
"""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate

import regex
from rapidfuzz.distance import LCSseq

from qeeditor.text.tokens import UNSPACED_SCRIPTS, Token

_TWO_LETTERS = regex.compile(rf"[[\p{{L}}\p{{M}}]--[{UNSPACED_SCRIPTS}]]{{2}}", regex.V1)


def cut_alike(mt: Sequence[Token], post_edit: Sequence[Token]) -> list[Token]:
    """Return the post-edit's tokens, cut as the MT's are wherever only the cuts differ."""
    before, after = [token.text for token in mt], [token.text for token in post_edit]
    tokens = list(post_edit)
    for i, i_end, j, j_end in reversed(_changed_stretches(before, after)):
        tail = _same_letters(before[i:i_end], after[j:j_end], from_end=True)
        if tail:
            tokens[j_end - tail[1] : j_end] = _recut(
                post_edit[j_end - tail[1] : j_end], before[i_end - tail[0] : i_end]
            )
            i_end, j_end = i_end - tail[0], j_end - tail[1]
        if head := _same_letters(before[i:i_end], after[j:j_end], from_end=False):
            tokens[j : j + head[1]] = _recut(post_edit[j : j + head[1]], before[i : i + head[0]])
    return tokens


def _changed_stretches(before: list[str], after: list[str]) -> list[tuple[int, int, int, int]]:
    stretches, i, j = [], 0, 0
    for block in LCSseq.editops(before, after).as_matching_blocks():
        if block.a > i and block.b > j:
            stretches.append((i, block.a, j, block.b))
        i, j = block.a + block.size, block.b + block.size
    return stretches


def _same_letters(before: list[str], after: list[str], *, from_end: bool) -> tuple[int, int] | None:
    """Return how many words at one end of each side spell the same, apart from their spacing."""
    if from_end:
        before, after = ([word[::-1] for word in reversed(words)] for words in (before, after))
    text, other = "".join(before), "".join(after)
    if text[:1] != other[:1]:
        return None
    cuts, other_cuts = (list(accumulate(map(len, words))) for words in (before, after))
    found, ours, theirs, start = None, set(cuts), set(other_cuts), 0
    for cut in sorted(ours | theirs):
        if text[start:cut] != other[start:cut]:
            break
        if cut in ours and cut in theirs:
            found = bisect_right(cuts, cut), bisect_right(other_cuts, cut)
        elif _TWO_LETTERS.match(text, cut - 1) or _TWO_LETTERS.match(other, cut - 1):
            break
        start = cut
    return found


def _recut(tokens: Sequence[Token], words: list[str]) -> list[Token]:
    offsets = [offset for token in tokens for offset in range(token.start, token.end)]
    ends = accumulate(map(len, words))
    return [
        Token(word, offsets[end - len(word)], offsets[end - 1] + 1)
        for word, end in zip(words, ends, strict=True)
    ]
