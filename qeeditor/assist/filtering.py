"""Choose the segments that the grid shows."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from types import MappingProxyType

from qeeditor.assist.checks.finding import CheckKind
from qeeditor.formats.document import Origin, State
from qeeditor.jobs.segment import Segment
from qeeditor.text.markup import strip_tags

_NOTHING = MappingProxyType[int, frozenset[CheckKind]]({})


class Status(StrEnum):
    UNCONFIRMED = "unconfirmed"
    """Still to do: neither confirmed nor locked."""
    CONFIRMED = "confirmed"
    EDITED = "edited"
    UNEDITED = "unedited"
    EMPTY = "empty"
    LOCKED = "locked"
    COMMENTED = "commented"


@dataclass(frozen=True, slots=True)
class Filter:
    """A segment must meet every condition that is set. The default lets all through."""

    text: str = ""
    """Part of the source or the target, in any letter case, whatever tags lie within it."""
    status: Status | None = None
    origin: Origin | None = None
    min_risk: float | None = None
    checks: frozenset[CheckKind] = frozenset()
    """At least one of these failed."""


def matching(
    segments: Sequence[Segment],
    wanted: Filter,
    *,
    risks: Mapping[int, float] = MappingProxyType({}),
    failed_checks: Mapping[int, frozenset[CheckKind]] = _NOTHING,
) -> list[int]:
    """Return the indexes that pass, in order. Both mappings are by index, and may have gaps."""
    kept = _with_status(segments, wanted.status)
    if wanted.origin:
        kept = [each for each in kept if each.origin is wanted.origin]
    if (least := wanted.min_risk) is not None:
        kept = [each for each in kept if risks.get(each.index, -1) >= least]
    if kinds := wanted.checks:
        kept = [each for each in kept if not kinds.isdisjoint(failed_checks.get(each.index, ()))]
    if text := _searchable(wanted.text):
        kept = [
            each
            for each in kept
            if text in _searchable(each.target) or text in _searchable(each.unit.source)
        ]
    return [each.index for each in kept]


def _with_status(segments: Sequence[Segment], status: Status | None) -> Sequence[Segment]:
    match status:
        case None:
            return segments
        case Status.UNCONFIRMED:
            return [each for each in segments if not each.done]
        case Status.CONFIRMED:
            return [each for each in segments if each.state is State.CONFIRMED]
        case Status.EDITED:
            return [each for each in segments if each.edited]
        case Status.UNEDITED:
            return [each for each in segments if not each.edited]
        case Status.EMPTY:
            return [each for each in segments if not strip_tags(each.target).strip()]
        case Status.LOCKED:
            return [each for each in segments if each.unit.locked]
        case Status.COMMENTED:
            return [each for each in segments if each.marks.comment or each.unit.notes]


def _searchable(text: str) -> str:
    return text.lower() if text.isascii() else strip_tags(text).lower().replace("\u00a0", " ")
