"""TMX: as a job to post-edit, and as a stream of pairs for a translation memory."""

from collections import Counter
from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from statistics import mode
from xml.etree.ElementTree import Element

from qeeditor.formats.document import Origin, ReadOptions, State, Unit
from qeeditor.formats.pairs import closest_language, find_sides, nothing_in, rival_variants
from qeeditor.formats.xml.bilingual import BilingualXml, Change, Slot
from qeeditor.formats.xml.elements import XML_LANG, Tags, namespace_of, text_of
from qeeditor.formats.xml.inline import Inline
from qeeditor.formats.xml.parsing import XmlFile, check_root, parse, stream
from qeeditor.formats.xml.patch import Patch, quote
from qeeditor.text.languages import LanguagePair


def read(name: str, data: bytes, options: ReadOptions) -> Tmx:
    file = parse(name, data)
    check_root(name, file.root, ["tmx"])
    return Tmx(file, options)


def read_pairs(path: Path, languages: LanguagePair) -> Iterator[tuple[str, str]]:
    """Yield each entry's source and target without their tags, in constant memory.

    A memory that has nothing in these languages raises `UserError`, which names those it has.
    """
    inline = Inline()
    seen: set[str] = set()
    tags = None
    found = False
    for entry in stream(path, ["tmx"], ["tu"]):
        tags = tags or Tags(namespace_of(entry))
        variants = entry.findall(tags["tuv"])
        codes = tuple(map(_language, variants))
        seen.update(codes)
        source, target = find_sides(codes, languages)
        if source is None or target is None:
            continue
        segments = (
            variants[source].find(tags["seg"]),
            variants[target].find(tags["seg"]),
        )
        source_text, target_text = (
            "" if seg is None else inline.plain_text(seg) for seg in segments
        )
        if source_text.strip() and target_text.strip():
            found = True
            yield source_text, target_text
    if not found:
        raise nothing_in(path.name, languages, seen)


class Tmx(BilingualXml):
    """TMX has no states, so only text and comments are written."""

    def __init__(self, file: XmlFile, options: ReadOptions) -> None:
        super().__init__(file, options)
        entries = list(file.root.iter(self.tags["tu"]))
        codes = [tuple(map(_language, entry.findall(self.tags["tuv"]))) for entry in entries]
        counts = Counter(chain.from_iterable(codes))
        self.stated_languages = self._choose_languages(entries, counts)
        # An edit to fr-CA must not replace the fr-FR of an entry that has no fr-CA yet.
        self._rivals = rival_variants(self.languages.target, codes)
        for position, entry in enumerate(entries, 1):
            self._read_entry(entry, self.ids.claim(entry.get("tuid") or str(position)))
        if entries and not self.units:
            raise nothing_in(file.name, self.languages, counts)

    def _choose_languages(self, entries: list[Element], counts: Counter[str]) -> LanguagePair:
        header = self.file.root.find(self.tags["header"])
        codes = [code for code in counts if code]
        source = self.options.languages.source
        if not source:
            default = "" if header is None else header.get("srclang", "")
            stated = mode([entry.get("srclang", default) for entry in entries] or [default])
            in_use = closest_language(stated, codes) is not None
            source = stated if in_use else next(iter(codes), "")
        if (index := closest_language(source, codes)) is not None:
            del codes[index]
        commonest = max(codes, key=counts.__getitem__, default="")
        return LanguagePair(source, self.options.languages.target or commonest)

    def _read_entry(self, entry: Element, id: str) -> None:
        variants = [
            tuv for tuv in entry.findall(self.tags["tuv"]) if tuv.find(self.tags["seg"]) is not None
        ]
        source_index, target_index = find_sides(tuple(map(_language, variants)), self.languages)
        if source_index is None:
            return
        source = variants[source_index].findall(self.tags["seg"])[0]
        variant = None if target_index is None else variants[target_index]
        if variant is not None and _language(variant) in self._rivals:
            variant = None
        target = None if variant is None else variant.find(self.tags["seg"])
        source_text, target_text, tags = self.inline.read(source, target)
        owners = [entry, variants[source_index], *([] if variant is None else [variant])]
        notes = [note for owner in owners for note in owner.findall(self.tags["note"])]
        by_machine = any(owner.get("creationid", "").upper() in ("MT!", "MT") for owner in owners)
        # An exported corpus keeps the raw MT beside each finished translation.
        properties = {prop.get("type"): prop.text for prop in entry.findall(self.tags["prop"])}
        mt = properties.get("x-mt")
        state = State.NEW if not target_text else State.CONFIRMED if mt else State.DRAFT
        self.slots.append(Slot(entry, source, target))
        self.units.append(
            Unit(
                id,
                source_text,
                target_text,
                state,
                mt,
                origin=Origin.MT if by_machine or mt else Origin.UNKNOWN,
                notes=tuple(text_of(note).strip() for note in notes),
                tags=tags,
            )
        )

    def place(self, patch: Patch, holder: Element, changes: list[Change]) -> None:
        (change,) = changes
        variants = holder.findall(self.tags["tuv"])
        if change.comment:
            note = patch.element_like(holder, "note", change.comment)
            patch.insert_before(variants[0], note + patch.indent(variants[0]))
        if change.markup is None:
            return
        if change.slot.target is not None:
            patch.set_content(change.slot.target, change.markup)
            return
        attribute = "lang" if variants[0].get(XML_LANG) is None else "xml:lang"
        language = f" {attribute}={quote(self.languages.target or 'und')}"
        segment = patch.element_like(holder, "seg", change.markup)
        variant = patch.element_like(holder, "tuv", segment, language)
        patch.insert_after(variants[-1], patch.indent(variants[-1]) + variant)


def _language(variant: Element) -> str:
    return variant.get(XML_LANG) or variant.get("lang", "")
