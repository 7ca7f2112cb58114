"""Words that should have been translated, or translated as the glossary says."""

from collections.abc import Iterable, Iterator

from qeeditor.assist.checks.finding import Bitext, Fault, Finding
from qeeditor.assist.glossary.matching import TermHit, locate, uses
from qeeditor.assist.words import is_character, unit_texts, units
from qeeditor.text.languages import primary_language
from qeeditor.text.spans import Span

# Names and titles are copied on purpose, so a copied run counts only its uncapitalised words.
COPIED_WORDS = 4
COPIED_CHARACTERS = 12


def check_copied(text: Bitext) -> Iterator[Finding]:
    pair = text.pair
    if pair.known and primary_language(pair.source) == primary_language(pair.target):
        return
    source, target = unit_texts(text.source), unit_texts(text.target)
    if source == target:
        prose = [word for word in units(text.target) if word.text.isalpha()]
        if sum(not text.target[word.start].isupper() for word in prose) >= 1 and len(prose) > 1:
            yield Finding(Fault.COPIED, target=(prose[0].start, prose[-1].end))
        return
    trigrams = set(zip(source, source[1:], source[2:], strict=False))
    if trigrams.isdisjoint(zip(target, target[1:], target[2:], strict=False)):
        return
    words = units(text.target)
    first = 0
    while first < len(words):
        last = first
        while tuple(word.text for word in words[last : last + 3]) in trigrams:
            last += 1
        run = words[first : last + 2] if last > first else []
        if (
            sum(text.target[word.start].islower() for word in run) >= COPIED_WORDS
            or sum(is_character(word.text) for word in run) >= COPIED_CHARACTERS
        ):
            subject = " ".join(word.text for word in run)
            yield Finding(Fault.COPIED, subject, target=(run[0].start, run[-1].end))
        first += len(run) or 1


def check_terms(target: str, hits: Iterable[TermHit]) -> Iterator[Finding]:
    for hit in {hit.terms: hit for hit in hits}.values():
        source = hit.start, hit.end
        allowed = [term for term in hit.terms if not term.forbidden]
        wanted = allowed[0].target if allowed else ""
        unwanted = [
            Finding(Fault.FORBIDDEN_TERM, term.target, wanted, source, span)
            for term in hit.terms
            if term.forbidden
            and (span := locate(target, term.target))
            and not any(_covers(locate(target, other.target), span) for other in allowed)
        ]
        yield from unwanted
        if allowed and not unwanted and not any(uses(target, term.target) for term in allowed):
            yield Finding(Fault.MISSING_TERM, allowed[0].source, wanted, source)


def _covers(outer: Span | None, inner: Span) -> bool:
    return outer is not None and outer[0] <= inner[0] and inner[1] <= outer[1]
