"""Check a segment among the others of its job."""

from collections import defaultdict
from collections.abc import Sequence

from qeeditor.assist.checks.finding import Fault, Finding
from qeeditor.assist.checks.segment import check_segment
from qeeditor.assist.glossary.matching import Glossary
from qeeditor.jobs.segment import Segment
from qeeditor.text.languages import LanguagePair
from qeeditor.text.markup import strip_tags

type _Source = tuple[str, str]


class JobChecks:
    """`segments` is read as it is now: call `affected_by` after changing one."""

    def __init__(self, segments: Sequence[Segment], pair: LanguagePair) -> None:
        self.glossary = Glossary((), pair)
        self._segments, self._pair = segments, pair
        self._repeats = defaultdict[_Source, list[int]](list)
        self._settled: dict[_Source, list[str]] = {}
        for segment in segments:
            self._repeats[_source(segment)].append(segment.index)

    def check(self, index: int) -> list[Finding]:
        """Return the findings, ignored ones too. A locked segment has none: it cannot be fixed."""
        segment = self._segments[index]
        if segment.locked:
            return []
        findings = check_segment(
            segment.source,
            segment.target,
            self._pair,
            terms=self.glossary.find(segment.source),
            max_length=segment.unit.max_length,
        )
        if len(self._repeats[source := _source(segment)]) > 1 and (own := _wording(segment)):
            others = [other for other in self._translations(source) if other != own]
            findings += [Finding(Fault.INCONSISTENT, other) for other in others[:1]]
        return findings

    def affected_by(self, indexes: Sequence[int]) -> list[int]:
        """Return these changed segments, and the repeats that must be checked again with them."""
        affected = dict.fromkeys(indexes)
        for source in {_source(self._segments[index]) for index in indexes}:
            before = self._settled.pop(source, None)
            if before is not None and before != self._translations(source):
                affected |= dict.fromkeys(self._repeats[source])
        return list(affected)

    def _translations(self, source: _Source) -> list[str]:
        """Return what the others should agree with: the confirmed targets, or else the first."""
        if source not in self._settled:
            repeats = [self._segments[index] for index in self._repeats[source]]
            done = dict.fromkeys(filter(None, (_wording(each) for each in repeats if each.done)))
            first = next(filter(None, map(_wording, repeats)), None)
            self._settled[source] = list(done)[:2] or ([first] if first else [])
        return self._settled[source]


def _source(segment: Segment) -> _Source:
    return segment.source, segment.unit.context


def _wording(segment: Segment) -> str:
    return strip_tags(segment.target).strip()
