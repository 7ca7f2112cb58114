"""What the assistant says about a segment. Spans are code points into the tagged texts."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from qeeditor.assist.checks.finding import Finding
from qeeditor.assist.glossary.matching import TermHit
from qeeditor.jobs.history import difference
from qeeditor.jobs.segment import Segment
from qeeditor.text.spans import Span
from qeeditor.text.tokens import Token

_WORK = "target", "state", "provenance", "confirmed_at", "marks"


@dataclass(frozen=True, slots=True)
class Checked:
    """The findings in a segment when it had this target, ignored ones too."""

    target: str
    findings: list[Finding]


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

    def following(self, target: str) -> Advice:
        """Return what still holds for a later target, where it now lies."""
        if target == self.target:
            return self

        def now(start: int, end: int) -> Span | None:
            return moved((start, end), self.target, target)

        return Advice(
            target,
            self.terms,
            [Token(w.text, *span) for w in self.misspelled if (span := now(w.start, w.end))],
            [
                replace(each, start=span[0], end=span[1])
                for each in self.suggestions
                if (span := now(each.start, each.end))
            ],
            {span: history for old, history in self.histories.items() if (span := now(*old))},
        )


def work_on(segment: Segment) -> dict[str, Any]:
    """Return the fields that editing changes, as `Assistant.update` takes them."""
    return {name: getattr(segment, name) for name in _WORK}


def moved(span: Span, old: str, new: str) -> Span | None:
    """Return where a span of `old` lies in `new`, unless the typing in between touched it."""
    if old == new:
        return span
    start, old_end, new_end = difference(old, new)
    if span[1] < start:
        return span
    return (span[0] + new_end - old_end, span[1] + new_end - old_end) if span[0] > old_end else None
