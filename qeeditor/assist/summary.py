"""How much work a job is: its words by repeats and matches, and by estimated effort."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from itertools import batched

from qeeditor.formats.document import Origin
from qeeditor.jobs.segment import Segment
from qeeditor.jobs.word_count import count_words
from qeeditor.text.markup import strip_tags

LOWEST_MATCH = 75
LIGHT_BELOW, HEAVY_FROM = 0.2, 0.4
STEP = 50


class Band(Enum):
    LOCKED = auto()
    REPEAT = auto()
    EXACT = auto()
    FROM_95 = auto()
    FROM_85 = auto()
    FROM_75 = auto()
    NEW = auto()


_BANDS = {100: Band.EXACT, 95: Band.FROM_95, 85: Band.FROM_85, LOWEST_MATCH: Band.FROM_75}


@dataclass(slots=True)
class Summary:
    segments: Counter[Band] = field(default_factory=Counter)
    words: Counter[Band] = field(default_factory=Counter)
    to_edit: dict[int, int] = field(default_factory=dict)
    """The words of each segment that is neither locked nor a repeat."""


def summarise(
    segments: Sequence[Segment], best_match: Callable[[str], int]
) -> Iterator[int | Summary]:
    """Yield how many segments are counted so far, and at last the summary."""
    summary, seen = Summary(), set[str]()
    for batch in batched(segments, STEP, strict=False):
        for segment in batch:
            band = _band(segment, seen, best_match)
            count = count_words(strip_tags(segment.source))
            summary.segments[band] += 1
            summary.words[band] += count
            if band not in {Band.LOCKED, Band.REPEAT}:
                seen.add(segment.source)
                summary.to_edit[segment.index] = count
        yield summary.segments.total()
    yield summary


def effort_band(hter: float) -> int:
    """Return 0 for a light edit, 1 for a medium one and 2 for a heavy one."""
    return (hter >= LIGHT_BELOW) + (hter >= HEAVY_FROM)


def effort_shares(summary: Summary, hters: Mapping[int, float]) -> tuple[float, ...]:
    """Return the shares of words in light, medium and heavy segments, or () if none is known."""
    counts = [0, 0, 0]
    for index, count in summary.to_edit.items():
        if (hter := hters.get(index)) is not None:
            counts[effort_band(hter)] += count
    return tuple(count / total for count in counts) if (total := sum(counts)) else ()


def _band(segment: Segment, seen: set[str], best_match: Callable[[str], int]) -> Band:
    if segment.locked:
        return Band.LOCKED
    if segment.source in seen:
        return Band.REPEAT
    stated = segment.unit.match_rate if segment.origin is Origin.MEMORY else None
    score = max(stated or 0, best_match(segment.source))
    return next((band for least, band in _BANDS.items() if score >= least), Band.NEW)
