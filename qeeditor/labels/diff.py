"""The differences between two texts, word by word, with character offsets into both."""

from collections.abc import Iterator
from enum import StrEnum
from typing import NamedTuple

from qeeditor.labels.example import Example
from qeeditor.labels.tags import Labels
from qeeditor.labels.ter import MAX_WORDS
from qeeditor.text.languages import LanguagePair
from qeeditor.text.spans import Span


class PieceKind(StrEnum):
    SAME = "same"
    SPACING = "spacing"
    """The same words, spaced otherwise: no error."""
    CHANGED = "changed"
    """Words were deleted (`after` is empty), inserted (`before` is) or replaced."""


class Piece(NamedTuple):
    kind: PieceKind
    before: str
    after: str
    before_span: Span
    after_span: Span


def diff(before: str, after: str, language: str = "", *, tokenized: bool = False) -> list[Piece]:
    """Return pieces whose `before` texts join to `before`, and whose `after` texts to `after`.

    The texts hold no inline tags. The changed words are those that the word tags call BAD.
    A deletion or an insertion includes the space that came or went with it.
    """
    return pieces_of(Labels(Example("", before, after, LanguagePair(target=language), tokenized)))


def pieces_of(labels: Labels) -> list[Piece]:
    """Return the `diff` of an example's MT and post-edit, from the alignment that it has."""
    before, after = labels.example.mt, labels.example.post_edit or ""
    pieces: list[Piece] = []
    for kind, (start, end), (new_start, new_end) in _merged(_stretches(labels)):
        texts = before[start:end], after[new_start:new_end]
        pieces.append(Piece(kind, *texts, (start, end), (new_start, new_end)))
    return pieces


def _merged(
    stretches: Iterator[tuple[PieceKind, Span, Span]],
) -> list[tuple[PieceKind, Span, Span]]:
    merged: list[tuple[PieceKind, Span, Span]] = []
    for kind, old, new in stretches:
        if old[0] == old[1] and new[0] == new[1]:
            continue
        if merged and merged[-1][0] is kind:
            _, (start, _), (new_start, _) = merged.pop()
            old, new = (start, old[1]), (new_start, new[1])
        merged.append((kind, old, new))
    return merged


def _stretches(labels: Labels) -> Iterator[tuple[PieceKind, Span, Span]]:
    """Yield each kept word and what lies between kept words."""
    before, after = labels.example.mt, labels.example.post_edit or ""
    if before == after:
        yield PieceKind.SAME, (0, len(before)), (0, len(after))
        return
    old_tokens, new_tokens = labels.mt_tokens, labels.post_edit_tokens
    if max(len(old_tokens), len(new_tokens)) > MAX_WORDS:
        yield PieceKind.CHANGED, (0, len(before)), (0, len(after))
        return
    start = new_start = 0
    changed = False
    for _, i, j in labels.alignment.edits:
        if i is None or j is None or (old := old_tokens[i]).text != (new := new_tokens[j]).text:
            changed = True
            continue
        yield from _between(before, after, (start, old.start), (new_start, new.start), changed)
        yield from _between(before, after, (old.start, old.end), (new.start, new.end), False)
        start, new_start, changed = old.end, new.end, False
    yield from _between(before, after, (start, len(before)), (new_start, len(after)), changed)


def _between(
    before: str, after: str, old: Span, new: Span, changed: bool
) -> Iterator[tuple[PieceKind, Span, Span]]:
    old_text, new_text = before[slice(*old)], after[slice(*new)]
    if not changed:
        yield PieceKind.SAME if old_text == new_text else PieceKind.SPACING, old, new
        return
    head = _shared_spaces(old_text, new_text)
    tail = _shared_spaces(old_text[head:][::-1], new_text[head:][::-1])
    yield PieceKind.SAME, (old[0], old[0] + head), (new[0], new[0] + head)
    yield PieceKind.CHANGED, (old[0] + head, old[1] - tail), (new[0] + head, new[1] - tail)
    yield PieceKind.SAME, (old[1] - tail, old[1]), (new[1] - tail, new[1])


def _shared_spaces(one: str, other: str) -> int:
    count = 0
    while one[count : count + 1].isspace() and one[count] == other[count : count + 1]:
        count += 1
    return count
