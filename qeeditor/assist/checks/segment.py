"""Run every check that needs only one segment."""

from collections.abc import Iterable

from qeeditor.assist.checks.finding import Bitext, Fault, Finding
from qeeditor.assist.checks.numbers import check_numbers
from qeeditor.assist.checks.typography import check_ending, check_repeats, check_spacing
from qeeditor.assist.checks.verbatim import check_code, check_tags, prose_of
from qeeditor.assist.checks.wording import check_copied, check_terms
from qeeditor.assist.glossary.matching import TermHit
from qeeditor.assist.words import mask_tags
from qeeditor.text.languages import LanguagePair
from qeeditor.text.markup import TagOffsets, strip_tags


def check_segment(
    source: str,
    target: str,
    pair: LanguagePair,
    *,
    terms: Iterable[TermHit] = (),
    max_length: int | None = None,
) -> list[Finding]:
    """Return the faults of a tagged target, gravest kinds first. `terms` are the source's."""
    plain = strip_tags(target)
    if not plain.strip() and strip_tags(source).strip():
        return [Finding(Fault.EMPTY)]
    masked = Bitext(mask_tags(source), mask_tags(target), pair)
    prose = prose_of(masked)
    findings = [*check_tags(source, target), *check_code(masked), *check_numbers(prose)]
    if max_length and len(plain) > max_length:
        excess = TagOffsets(target).to_tagged(max_length, len(plain))
        findings.append(Finding(Fault.TOO_LONG, str(len(plain)), str(max_length), target=excess))
    findings += check_terms(target, terms)
    for check in check_copied, check_repeats, check_spacing, check_ending:
        findings += check(prose)
    return findings
