"""What a feature can have the grid draw: marks on text, and badges beside a row."""

from dataclasses import dataclass
from enum import Enum, auto

from qeeditor.jobs.segment import Segment


class Side(Enum):
    SOURCE = auto()
    TARGET = auto()

    def of(self, segment: Segment) -> str:
        return segment.source if self is Side.SOURCE else segment.target


class Style(Enum):
    """Each has a shape of its own, so that none is told by colour alone."""

    STRONG = auto()
    WEAK = auto()
    QUIET = auto()
    """A highlight in a segment that is mostly bad."""
    OMISSION = auto()
    """A caret between two words: an empty span."""
    UNTRANSLATED = auto()
    ALIGNED = auto()
    """The source words of the selected highlight."""
    CHECK = auto()
    SPELLING = auto()
    TERM = auto()
    SUGGESTION = auto()
    FOUND = auto()


@dataclass(frozen=True, slots=True)
class Mark:
    """Offsets are code points into the segment's source or target, tag placeholders included."""

    start: int
    end: int
    style: Style
    tip: str = ""
    """Plain text for the tooltip."""


@dataclass(frozen=True, slots=True)
class Badge:
    icon: str
    tip: str
    color: str = "muted"
    """The name of one of the theme's colours."""
