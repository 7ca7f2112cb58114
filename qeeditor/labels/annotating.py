"""Turn what a person selects, in the MT or in the post-edit, into annotations of the MT."""

from collections.abc import Sequence
from typing import NamedTuple, Self

from qeeditor.errors import UserError
from qeeditor.labels.example import Annotation, AnnotationKind
from qeeditor.labels.tags import Labels, gap_at, tokens_in
from qeeditor.text.spans import Span
from qeeditor.text.tokens import Token


class Place(NamedTuple):
    """What a selection or a caret points at in the MT: some words, and a gap."""

    words: range
    """Those selected or, failing that, the one at the caret."""
    gap: int
    selected: bool

    @classmethod
    def in_mt(cls, labels: Labels, span: Span) -> Self:
        return cls(_pointed_at(labels.mt_tokens, span), labels.gap_at(span[0]), span[0] < span[1])

    @classmethod
    def in_post_edit(cls, labels: Labels, span: Span) -> Self:
        """Retyped words stand for those that they replaced, and added ones for their gap."""
        tokens = labels.post_edit_tokens
        chosen, after = _pointed_at(tokens, span), gap_at(tokens, span[0])
        words, gap, passed = [], 0, 0
        for _, mt, post_edit in labels.alignment.edits:
            if mt is not None:
                passed = mt + 1
                if post_edit in chosen:
                    words.append(mt)
            if post_edit == after - 1:
                gap = passed
        return cls(range(words[0], words[-1] + 1) if words else range(0), gap, span[0] < span[1])


def marked_bad(labels: Labels, place: Place) -> list[Annotation]:
    """Return the example's annotations with this one more, as do the functions below."""
    return _with(labels, Annotation(AnnotationKind.BAD, (selected_words(labels, place),)))


def marked_ok(labels: Labels, place: Place) -> list[Annotation]:
    """Clear the words' labels, or that of the gap if the caret is in a BAD one."""
    in_gap = not place.words or (not place.selected and labels.gap_tags[place.gap])
    span = _gap(labels, place) if in_gap else selected_words(labels, place)
    return _with(labels, Annotation(AnnotationKind.OK, (span,)))


def marked_missing(labels: Labels, place: Place, text: str) -> list[Annotation]:
    omission = Annotation(AnnotationKind.OMISSION, (_gap(labels, place),), text.strip())
    return _with(labels, omission)


def marked_moved(labels: Labels, phrase: Place, destination: Place) -> list[Annotation]:
    """Mark a phrase and where it belongs: the 2016 paper's discontinuous span."""
    words = selected_words(labels, phrase)
    if phrase.words.start <= destination.gap <= phrase.words.stop:
        raise UserError("The words are there already. Put the caret where they belong.")
    spans = tuple(sorted([words, _gap(labels, destination)]))
    return _with(labels, Annotation(AnnotationKind.REORDERING, spans))


def _with(labels: Labels, new: Annotation) -> list[Annotation]:
    """Add an annotation, and drop those that it leaves nothing of."""

    def is_covered(span: Span) -> bool:
        if span[0] == span[1] and new.kind is not AnnotationKind.OK:
            return span in new.spans
        return any(
            span == (start, end)
            or (start < span[1] and span[0] < end and _within(span, start, end))
            for start, end in new.spans
        )

    def is_superseded(old: Annotation) -> bool:
        words = [span for span in old.spans if span[0] < span[1]]
        return all(map(is_covered, words or old.spans))

    return [old for old in labels.example.annotations if not is_superseded(old)] + [new]


def _within(span: Span, start: int, end: int) -> bool:
    return start <= span[0] and span[1] <= end


def selected_words(labels: Labels, place: Place) -> Span:
    if not place.words:
        raise UserError("Select some words of the MT, or the words that replaced them.")
    return labels.span_of(place.words)


def _gap(labels: Labels, place: Place) -> Span:
    return labels.offset_of(place.gap), labels.offset_of(place.gap)


def _pointed_at(tokens: Sequence[Token], span: Span) -> range:
    start, end = span
    if start < end:
        return tokens_in(tokens, start, end)
    return tokens_in(tokens, start, start + 1) or tokens_in(tokens, start - 1, start)
