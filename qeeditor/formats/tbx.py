"""Terms from a TBX termbase: TBX 2 (`martif`) and TBX 3, in either of its styles."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from xml.etree.ElementTree import Element

from qeeditor.formats.pairs import find_sides, nothing_in
from qeeditor.formats.xml.elements import XML_LANG, local_name, text_of
from qeeditor.formats.xml.parsing import stream
from qeeditor.text.languages import LanguagePair

_STATUSES = frozenset(
    {"administrativestatus", "normativeauthorization", "usagestatus", "termstatus", "status"}
)
_FORBIDDING = ("deprecated", "superseded", "forbidden", "notrecommended", "obsolete", "rejected")
_NOTES = ("usagenote", "definition", "note")  # The most useful first.
_LANGUAGES = frozenset({"langSet", "langSec"})
_TERMS = frozenset({"tig", "ntig", "termSec"})


@dataclass(frozen=True, slots=True)
class Term:
    source: str
    target: str
    forbidden: bool = False
    """The target is one that the termbase says not to use."""
    note: str = ""


def read_terms(path: Path, languages: LanguagePair) -> list[Term]:
    """Return each source term with each of its concept's target terms, the preferred first."""
    terms: list[Term] = []
    seen: set[str] = set()
    for concept in stream(path, ["martif", "tbx", "TBX"], ["termEntry", "conceptEntry", "entry"]):
        sections: dict[str, list[Element]] = {}
        for section in concept.iter():
            if local_name(section) in _LANGUAGES:
                code = section.get(XML_LANG) or section.get("lang", "")
                sections.setdefault(code, []).append(section)
        seen.update(sections)
        source, target = find_sides(tuple(sections), languages)
        if source is not None and target is not None:
            sides = list(sections.values())
            terms += _pair_up(concept, sides[source], sides[target])
    if not terms:
        raise nothing_in(path.name, languages, seen)
    return terms


def _pair_up(concept: Element, sources: list[Element], targets: list[Element]) -> Iterator[Term]:
    shared_note = _note(concept, *sources, *targets)
    ranked = sorted(_terms(targets), key=lambda term: "preferred" not in _status(term[1]))
    translations = [
        (text, any(word in _status(group) for word in _FORBIDDING), _note(group) or shared_note)
        for text, group in ranked
    ]
    for source, _ in _terms(sources):
        for target, forbidden, note in translations:
            yield Term(source, target, forbidden, note)


def _terms(sections: list[Element]) -> Iterator[tuple[str, Element]]:
    for group in (child for section in sections for child in section):
        if local_name(group) in _TERMS:
            texts = (text for category, text in _fields(group) if category == "term")
            if text := next(texts, ""):
                yield text, group


def _fields(owner: Element) -> Iterator[tuple[str, str]]:
    """Yield an element's own data categories, whether they are `type` attributes or tags."""
    for child in owner:
        name = local_name(child)
        if name.endswith("Grp"):
            yield from _fields(child)
        elif name not in _LANGUAGES and name not in _TERMS:
            category = name if name in ("term", "note") else child.get("type", name)
            yield category.lower(), " ".join(text_of(child).split())


def _status(group: Element) -> str:
    values = (text for category, text in _fields(group) if category in _STATUSES)
    return "".join(values).lower().replace(" ", "")


def _note(*owners: Element) -> str:
    fields = [field for owner in owners for field in _fields(owner)]
    return next((text for kind in _NOTES for name, text in fields if name == kind and text), "")
