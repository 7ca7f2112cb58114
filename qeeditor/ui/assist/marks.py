"""What the assistant has the grid draw: terms, failed checks, misspellings and suggestions."""

from collections.abc import Iterator

from qeeditor.jobs.segment import Segment
from qeeditor.text.spans import Span
from qeeditor.ui.assist import wording
from qeeditor.ui.assist.desk import Desk
from qeeditor.ui.marks import Badge, Mark, Side, Style
from qeeditor.ui.strings import tr


def marks(desk: Desk, segment: Segment, side: Side) -> Iterator[Mark]:
    for finding in desk.findings(segment):
        span = finding.source if side is Side.SOURCE else finding.target
        if span and span[0] < span[1]:
            yield Mark(*span, Style.CHECK, wording.describe_finding(finding))
    if not (advice := desk.advice(segment)):
        return
    if side is Side.SOURCE:
        for hit in advice.terms:
            tip = "\n".join(map(wording.describe_term, hit.terms))
            yield Mark(hit.start, hit.end, Style.TERM, tip)
        return
    for word in advice.misspelled:
        yield Mark(word.start, word.end, Style.SPELLING, tr("Not in the dictionary"))
    for each in advice.suggestions:
        yield Mark(each.start, each.end, Style.SUGGESTION, wording.describe_suggestion(each))


def badges(desk: Desk, segment: Segment) -> Iterator[Badge]:
    if findings := desk.findings(segment):
        yield Badge("circle-alert", "\n".join(map(wording.describe_finding, findings)), "check")


def history(desk: Desk, segment: Segment, span: Span) -> Iterator[str]:
    if (advice := desk.advice(segment)) and (found := advice.histories.get(span)):
        yield wording.describe_history(found)
