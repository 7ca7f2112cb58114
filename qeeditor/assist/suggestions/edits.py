"""What one post-edit did to each run of the MT's words."""

import sys
from collections import defaultdict
from dataclasses import dataclass
from typing import NamedTuple

from qeeditor.labels.diff import Piece, PieceKind, diff
from qeeditor.text.tokens import Token, tokenize

LONGEST_RULE = 4

type Run = tuple[int, int]
"""Word numbers, the end excluded."""


class Rewrite(NamedTuple):
    new: str
    space_before: bool = False
    """Whether the space before the old words goes with them."""
    space_after: bool = False


@dataclass(slots=True, eq=False)
class Edit:
    words: tuple[str, ...]
    keys: tuple[str, ...]
    """The words in lower case."""
    rewrites: dict[Run, list[Rewrite]]
    """What a run became, where that is clear. An insertion counts for both its neighbours."""
    changed: dict[int, str]
    """For each changed word, all the new words of its stretch, with a space around each."""
    withdrawn: bool = False


def read_edit(mt: str, post_edit: str, language: str) -> Edit:
    tokens = tokenize(mt, language)
    words = tuple(sys.intern(token.text) for token in tokens)
    rewrites = defaultdict[Run, list[Rewrite]](list)
    changed: dict[int, str] = {}
    end = 0
    for piece in diff(mt, post_edit, language) if mt != post_edit else ():
        start = end
        while end < len(tokens) and tokens[end].start < piece.before_span[1]:
            end += 1
        if piece.kind is PieceKind.CHANGED:
            new = [token.text for token in tokenize(piece.after, language)]
            changed |= dict.fromkeys(range(start, end), f" {' '.join(new)} ")
            for run, rewrite in _rewrites(piece, (start, end), tokens, new, post_edit):
                rewrites[run].append(rewrite)
    keys = tuple(sys.intern(word.lower()) for word in words)
    return Edit(words, keys, dict(rewrites), changed)


def _rewrites(
    piece: Piece, run: Run, tokens: list[Token], new: list[str], post_edit: str
) -> list[tuple[Run, Rewrite]]:
    start, end = run
    found = []
    if max(end - start, len(new)) <= LONGEST_RULE:
        if start < end:
            spaces = piece.before[0].isspace(), piece.before[-1].isspace()
            found.append((run, Rewrite(piece.after, *spaces)))
        else:
            head, tail = post_edit[: piece.after_span[0]], post_edit[piece.after_span[1] :]
            inserted = piece.after.strip()
            left = post_edit[len(head.rstrip()) : piece.after_span[1]].rstrip()
            right = (piece.after + tail[: len(tail) - len(tail.lstrip())]).lstrip()
            if inserted and start:
                found.append(((start - 1, start), Rewrite(tokens[start - 1].text + left)))
            if inserted and start < len(tokens):
                found.append(((start, start + 1), Rewrite(right + tokens[start].text)))
    # "die Schaltfläche" to "den Button" also says what became of each word.
    if 1 < end - start == len(new) <= 2 * LONGEST_RULE:
        found += [
            ((place, place + 1), Rewrite(word))
            for place, word in enumerate(new, start)
            if word[0].isalnum() and tokens[place].text[0].isalnum()
        ]
    return found
