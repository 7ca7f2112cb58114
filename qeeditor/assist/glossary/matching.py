"""Terms, and where they occur in a text, allowing for inflection."""

import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from qeeditor.assist.words import is_character, mask_tags, unit_texts, units
from qeeditor.formats.tbx import Term
from qeeditor.text.languages import LanguagePair, primary_language
from qeeditor.text.spans import Span

LONGEST_ENDING = 3
SHORTEST_STEM = 4
_BREAKS = frozenset(".,;:!?。，、；：！？")
_VOWELS = "aeiouyаеиоуыэюяьйіїє"
_ENGLISH_ENDINGS = {
    "s": [""], "es": [""], "ies": ["y"], "ed": ["", "e"], "ied": ["y"], "ing": ["", "e"],
}  # fmt: skip


@dataclass(frozen=True, slots=True)
class TermHit:
    """A place in the tagged source, and the entries for the term there, allowed ones first."""

    start: int
    end: int
    terms: tuple[Term, ...]


class Glossary:
    """Finding terms takes time in proportion to the text, whatever the glossary's size."""

    def __init__(self, terms: Iterable[Term], pair: LanguagePair) -> None:
        self._english = primary_language(pair.source) == "en"
        self._terms = defaultdict[tuple[str, ...], list[Term]](list)
        self._beginnings: set[tuple[str, ...]] = set()
        for term in sorted(dict.fromkeys(terms), key=lambda term: term.forbidden):
            words = unit_texts(term.source)
            key = tuple(words if self._english else map(_stem, words))
            self._terms[key].append(term)
            self._beginnings.update(key[: size + 1] for size in range(len(key)))

    def find(self, source: str) -> list[TermHit]:
        """Return the terms in `source` from left to right. Of two that overlap, the longer wins."""
        if not self._terms:
            return []
        words = units(mask_tags(source))
        forms = [list(self._base_forms(word.text)) for word in words]
        hits: list[TermHit] = []
        first = 0
        while first < len(words):
            hit, after = None, first + 1
            keys: list[tuple[str, ...]] = [()]
            for last in range(first, len(words)):
                longer = ((*key, form) for key in keys for form in forms[last])
                if not (keys := [key for key in longer if key in self._beginnings]):
                    break
                found = (
                    self._hit(key, source, words[first].start, words[last].end) for key in keys
                )
                if whole := next(filter(None, found), None):
                    hit, after = whole, last + 1
            if hit:
                hits.append(hit)
            first = after
        return hits

    def _hit(self, key: tuple[str, ...], source: str, start: int, end: int) -> TermHit | None:
        terms = []
        for term in self._terms.get(key, ()):
            if _BREAKS.intersection(source[start:end]).difference(term.source):
                continue
            # "IT" is not "it", and "C++" is not "C".
            if term.source.isupper() and len(term.source) <= 4:
                if not source.startswith(term.source, start):
                    continue
                end = max(end, start + len(term.source))
            terms.append(term)
        return TermHit(start, end, tuple(terms)) if terms else None

    def _base_forms(self, word: str) -> Iterator[str]:
        if self._english:
            yield word
            for ending, bases in _ENGLISH_ENDINGS.items():
                if word.endswith(ending) and len(stem := word.removesuffix(ending)) >= 2:
                    yield from (stem + base for base in bases if len(stem + base) >= 3)
        else:
            bare = _unaccented(word) if len(word) >= SHORTEST_STEM else word
            yield bare
            shortest = max(SHORTEST_STEM, len(bare) - LONGEST_ENDING)
            yield from (bare[:size] for size in range(len(bare) - 1, shortest - 1, -1))
            if len(bare) == SHORTEST_STEM and bare[-1] in _VOWELS + "s":
                yield bare[:-1]


def uses(target: str, translation: str) -> bool:
    """Whether `target` holds some form of each word of `translation`, even inside a compound."""
    wanted, present = unit_texts(translation), unit_texts(mask_tags(target))
    if any(map(is_character, wanted)):
        return "".join(wanted) in "".join(present)
    text = " " + _unaccented(" ".join(present))
    # Long words may also lose a final consonant: "Datum" and "Daten", "красный" and "красного".
    stems = (_unaccented(word[: max(3, len(word) - 2)]) for word in wanted)
    return all(
        (stem if len(word) > 3 else " " + stem) in text
        for stem, word in zip(stems, wanted, strict=True)
    )


def locate(target: str, translation: str) -> Span | None:
    """Return where `translation` stands in `target` as whole words, perhaps inflected."""
    hits = Glossary([Term(translation, "")], LanguagePair()).find(target)
    return (hits[0].start, hits[0].end) if hits else None


def _stem(word: str) -> str:
    if len(word) < SHORTEST_STEM:
        return word
    word = _unaccented(word)
    return word[:SHORTEST_STEM] + word[SHORTEST_STEM:].rstrip(_VOWELS)


def _unaccented(text: str) -> str:
    if text.isascii():
        return text
    return "".join(c for c in unicodedata.normalize("NFD", text) if not "\u0300" <= c <= "\u036f")
