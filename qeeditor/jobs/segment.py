"""A segment of a job: what the file says of it, and what the translator has made of it."""

import time
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Self

from qeeditor.formats.document import Origin, State, Unit
from qeeditor.labels.example import Annotation
from qeeditor.text.markup import strip_tags, tags_in


class Provenance(StrEnum):
    """How the present target arose."""

    FILE = "file"
    TYPED = "typed"
    MEMORY = "memory"
    """Also after further typing: the text still does not descend from the MT."""
    PROPAGATED = "propagated"


@dataclass(frozen=True, slots=True)
class Marks:
    """What the translator has said about a segment."""

    comment: str = ""
    annotations: tuple[Annotation, ...] = ()
    dismissed: frozenset[tuple[int, int]] = frozenset()
    """Highlights, in code points into the MT without its tags. A gap is an empty span."""
    ignored_checks: frozenset[str] = frozenset()


NO_MARKS = Marks()


@dataclass(frozen=True, slots=True)
class Segment:
    """Texts hold inline tags as placeholders."""

    index: int
    unit: Unit
    """As the client's file has it: notes, context, length limit, tags and so on."""
    mt: str
    """The target that the work started from. It outlives delivery and changed files."""
    origin: Origin
    """Where `mt` came from."""
    target: str
    state: State
    """The file's own, until the segment is edited or confirmed here."""
    provenance: Provenance = Provenance.FILE
    confirmed_at: float | None = None
    """When it was confirmed here, in seconds since the epoch."""
    marks: Marks = NO_MARKS

    @classmethod
    def untouched(cls, index: int, unit: Unit) -> Self:
        if not unit.mt:
            return cls(index, unit, unit.target, unit.origin, unit.target, unit.state)
        reused = unit.origin in {Origin.MEMORY, Origin.PROPAGATED}
        origin = unit.origin if reused else Origin.MT
        return cls(index, unit, unit.mt, origin, unit.target, unit.state)

    @property
    def id(self) -> str:
        return self.unit.id

    @property
    def source(self) -> str:
        return self.unit.source

    @property
    def locked(self) -> bool:
        return self.unit.locked

    @property
    def confirmed(self) -> bool:
        """Here or in the file."""
        return self.state is State.CONFIRMED

    @property
    def confirmed_here(self) -> bool:
        return self.confirmed_at is not None

    @property
    def done(self) -> bool:
        return self.state is State.CONFIRMED or self.unit.locked

    @property
    def edited(self) -> bool:
        return self.target != self.mt

    @property
    def differs_from_file(self) -> bool:
        return self.target != self.unit.target or self.state is not self.unit.state


def retargeted(segment: Segment, target: str, provenance: Provenance) -> Segment:
    """Return the segment as a draft with this target, or as it is if it has that already."""
    # Half of a surrogate pair, as a clipboard can hold, is not text and cannot be stored.
    target = target.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    if target == segment.target:
        return segment
    if provenance is Provenance.TYPED:
        if target == segment.mt:
            provenance = Provenance.FILE
        elif segment.provenance is Provenance.MEMORY:
            provenance = Provenance.MEMORY
    return as_draft(replace(segment, target=target, provenance=provenance))


def as_draft(segment: Segment) -> Segment:
    still_new = not segment.target and segment.unit.state is State.NEW
    return replace(segment, state=State.NEW if still_new else State.DRAFT, confirmed_at=None)


def confirmed(segment: Segment) -> Segment:
    if segment.confirmed_here:
        return segment
    return replace(segment, state=State.CONFIRMED, confirmed_at=time.time())


def propagated(model: Segment, repeat: Segment) -> Segment:
    """Return a segment with the same source as `model`, filled from it where that is safe."""
    by_hand = repeat.provenance in {Provenance.TYPED, Provenance.MEMORY} or (
        repeat.provenance is Provenance.FILE and repeat.target not in {repeat.mt, ""}
    )
    if repeat.done or by_hand or repeat.unit.context != model.unit.context:
        return repeat
    has_its_tags = set(tags_in(model.target)) <= set(tags_in(repeat.source + repeat.unit.target))
    if not has_its_tags or not strip_tags(model.target).strip():
        return repeat
    return retargeted(repeat, model.target, Provenance.PROPAGATED)
