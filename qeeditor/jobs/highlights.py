"""Where the model's marks lie in a target that is being edited.

Nothing is tracked from key to key. The text that the model read is compared with the present one,
so undo, paste, propagation and reopening a job all come out the same as typing.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import batched

import regex
from rapidfuzz.distance import LCSseq

from qeeditor.jobs.segment import Segment
from qeeditor.labels.example import Highlight
from qeeditor.models.prediction import Level, Prediction
from qeeditor.text.markup import TAG, TagOffsets, strip_tags
from qeeditor.text.spans import Span
from qeeditor.text.tokens import UNSPACED_SCRIPTS

# Coarser rules than the model's tokens, which would load its abbreviations on the typing path.
_PIECE = regex.compile(rf"[\w--[{UNSPACED_SCRIPTS}]]+|(?=\S)\X", regex.V1)
_TRIMMED = regex.compile(r"\S(?:.*\S)?", regex.DOTALL)


@dataclass(frozen=True, slots=True)
class LiveHighlight:
    """Offsets are into the tagged target and source. An omission is an empty span."""

    start: int
    end: int
    level: Level
    p_bad: float
    source: tuple[Span, ...]
    in_read: Span
    """Its place in the text that the model read."""
    in_mt: Span | None
    """Its place in the MT without tags, unless it marks words that the translator wrote."""

    @property
    def span(self) -> Span:
        return self.start, self.end

    @property
    def is_omission(self) -> bool:
        return self.start == self.end


def live_highlights(
    segment: Segment, prediction: Prediction, *, sensitivity: float = 0, read: str | None = None
) -> list[LiveHighlight]:
    """Return, in order, the marks whose words still stand and that were not dismissed.

    `read` is the text without tags that the prediction is about, if that is not the MT.
    """
    marked = list(_marked(prediction, sensitivity))
    if not marked:
        return []
    mt = strip_tags(segment.mt)
    to_target = Follower(mt if read is None else read, strip_tags(segment.target))
    to_mt = Follower(mt if read is None else read, mt)
    in_target, in_source = TagOffsets(segment.target), TagOffsets(segment.source)
    live = []
    for span, level, p_bad, source in marked:
        now, in_mt = to_target.follow(span), to_mt.follow(span)
        if now and in_mt not in segment.marks.dismissed:
            aligned = tuple(in_source.to_tagged(*each) for each in source)
            live.append(
                LiveHighlight(*in_target.to_tagged(*now), level, p_bad, aligned, span, in_mt)
            )
    return sorted(live, key=lambda each: each.span)


def between_tags(live: Iterable[LiveHighlight], target: str) -> list[LiveHighlight]:
    """Return the marks cut at their inline tags, so that typing over one deletes no tag."""
    parts = []
    for each in live:
        tags = (edge for tag in TAG.finditer(target, *each.span) for edge in tag.span())
        edges = [each.start, *tags, each.end]
        for start, end in batched(edges, 2, strict=True):
            if words := _TRIMMED.search(target, start, end):
                parts.append(replace(each, start=words.start(), end=words.end()))
        if each.is_omission:
            parts.append(each)
    return sorted(parts, key=lambda each: each.span)


def as_shown(live: Sequence[LiveHighlight]) -> list[Highlight]:
    """Return the record of these marks that is kept with the post-edit."""
    return [Highlight(*each.in_mt, each.level.value, each.p_bad) for each in live if each.in_mt]


def without(prediction: Prediction, highlight: LiveHighlight) -> Prediction:
    """Return the prediction with this mark taken off."""
    cleared = (
        replace(each, level=Level.OK, p_bad=0)
        if (each.start, each.end) == highlight.in_read
        else each
        for each in prediction.phrases
    )
    gaps = (gap for gap in prediction.gaps if (gap.at, gap.at) != highlight.in_read)
    return replace(prediction, phrases=tuple(cleared), gaps=tuple(gaps))


def _marked(
    prediction: Prediction, sensitivity: float
) -> Iterator[tuple[Span, Level, float, tuple[Span, ...]]]:
    thresholds = prediction.thresholds.shifted(sensitivity)
    for phrase in prediction.phrases:
        level = thresholds.level(phrase.p_bad) if sensitivity else phrase.level
        if level is not Level.OK:
            yield (phrase.start, phrase.end), level, phrase.p_bad, phrase.source
    for gap in prediction.gaps:
        if sensitivity >= 0 or gap.p_bad >= thresholds.gap:
            yield (gap.at, gap.at), Level.WEAK, gap.p_bad, gap.source


class Follower:
    """Finds spans of an old text in a new one, as long as their words are untouched."""

    def __init__(self, old: str, new: str) -> None:
        self._unchanged = old == new
        if self._unchanged:
            return
        (old_words, self._old), (new_words, self._new) = _pieces(old), _pieces(new)
        # Where a word repeats, reading from the left and from the right pair it differently.
        backwards = _pairs(old_words[::-1], new_words[::-1]).items()
        self._readings = (
            _pairs(old_words, new_words),
            {len(old_words) - 1 - i: len(new_words) - 1 - j for i, j in backwards},
        )

    def follow(self, span: Span) -> Span | None:
        """Return the span's new place. An empty one lasts while its neighbours stay together."""
        if self._unchanged:
            return span
        start, end = span
        first = bisect_right(self._old, start, key=lambda piece: piece[1])
        last = bisect_left(self._old, end, key=lambda piece: piece[0]) - 1
        if first > last:
            first, last = max(last, 0), min(first, len(self._old) - 1)
        pieces = range(first, last + 1)
        if not all(piece in pairs for pairs in self._readings for piece in pieces):
            return None
        for pairs in self._readings:
            if pairs[last] - pairs[first] == last - first:
                moved_start = start + self._new[pairs[first]][0] - self._old[first][0]
                moved_end = end + self._new[pairs[last]][1] - self._old[last][1]
                if start < end:
                    return moved_start, moved_end
                at = moved_start if start <= self._old[first][1] else moved_end
                at = max(0, self._new[pairs[first]][0], min(at, self._new[pairs[last]][1]))
                return at, at
        return None


def _pieces(text: str) -> tuple[list[str], list[Span]]:
    """Return the words and their spans, between two empty ones that stand for the text's ends."""
    found = list(_PIECE.finditer(text))
    return (
        ["", *(piece[0] for piece in found), ""],
        [(0, 0), *(piece.span() for piece in found), (len(text), len(text))],
    )


def _pairs(old: list[str], new: list[str]) -> dict[int, int]:
    blocks = LCSseq.editops(old, new).as_matching_blocks()
    return {block.a + i: block.b + i for block in blocks for i in range(block.size)}
