"""What the assistant says about a segment. Spans are code points into the tagged texts."""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from typing import Any

from qeeditor.assist.glossary.matching import TermHit
from qeeditor.jobs.segment import Segment
from qeeditor.models.prediction import Span
from qeeditor.text.tokens import Token


@dataclass(frozen=True, slots=True)
class Entry:
    source: str
    target: str
    origin: str
    """The name of its job, or of the imported file."""


@dataclass(frozen=True, slots=True)
class Match:
    score: int
    """In per cent. Only an identical source, tags included, has 100."""
    source: str
    target: str
    """Ready to use: it holds no tag that the query lacks."""
    origin: str


@dataclass(frozen=True, slots=True)
class Suggestion:
    start: int
    end: int
    replacement: str
    """What to put in the place of the span, spaces included."""
    old: str
    new: str
    """Empty if the words are to be deleted."""
    made: int
    seen: int
    key: str


@dataclass(frozen=True, slots=True)
class History:
    """What became of some words when the MT had them before."""

    text: str
    changed: int
    seen: int
    usually: str | None
    """What most of the changes made of them."""


@dataclass(frozen=True, slots=True)
class Advice:
    target: str
    """The text that this is about. The translator may have typed on since."""
    terms: list[TermHit]
    misspelled: list[Token]
    suggestions: list[Suggestion]
    histories: Mapping[Span, History]
    """For the model's phrases that are still in the target."""


def work_on(segment: Segment) -> dict[str, Any]:
    """Return the fields that `Assistant.update` takes: all but what the file says."""
    return {
        each.name: getattr(segment, each.name) for each in fields(segment) if each.name != "unit"
    }
