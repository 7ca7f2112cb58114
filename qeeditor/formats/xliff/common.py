"""What XLIFF 1.2 and 2.x have in common: files of nested groups of units."""

import re
from abc import abstractmethod
from functools import lru_cache
from typing import ClassVar, NamedTuple
from xml.etree.ElementTree import Element

from qeeditor.errors import UserError
from qeeditor.formats.document import Origin, ReadOptions, State, Unit
from qeeditor.formats.pairs import choose_parts
from qeeditor.formats.xml.bilingual import BilingualXml, Change, Slot
from qeeditor.formats.xml.elements import XML_SPACE, text_of
from qeeditor.formats.xml.parsing import XmlFile
from qeeditor.formats.xml.patch import Patch, quote
from qeeditor.text.languages import LanguagePair
from qeeditor.text.markup import TAG

_MACHINE = re.compile(r"(?<![a-z])[na]?mt(?![a-z])|machine|deepl|google|translator$", re.IGNORECASE)
_MEMORY = re.compile(r"(?<![a-z])tm(?![a-z])|match|memory|leveraged|aligned", re.IGNORECASE)


class Scope(NamedTuple):
    """What a file, a group or a unit passes on to the segments inside it."""

    locked: bool = False
    keeps_space: bool = False
    max_length: int | None = None
    notes: tuple[str, ...] = ()
    context: str = ""

    def noting(self, notes: list[Element]) -> Scope:
        texts = (text_of(note).strip() for note in notes)
        return self._replace(notes=(*self.notes, *filter(None, texts))) if notes else self


class Status(NamedTuple):
    """What the file says of one segment. With no state, that follows from having a target."""

    state: State | None = None
    origin: Origin = Origin.UNKNOWN
    match_rate: int | None = None
    locked: bool = False


class Xliff(BilingualXml):
    unit_name: ClassVar[str]

    def __init__(self, file: XmlFile, options: ReadOptions) -> None:
        super().__init__(file, options)
        parts = file.root.findall(self.tags["file"])
        stated = [self.languages_of(part) for part in parts]
        self.stated_languages, chosen = choose_parts(stated, options.languages)
        for part, is_chosen in zip(parts, chosen, strict=True):
            # Parts that are left out are read too, so that no id depends on the choice.
            first = len(self.units)
            self.start_file(part)
            self._read_group(part, inherit(part, inherit(file.root, Scope())))
            if not is_chosen:
                del self.units[first:], self.slots[first:]

    @abstractmethod
    def languages_of(self, part: Element) -> LanguagePair: ...

    def start_file(self, part: Element) -> None:
        """Read what a `<file>` defines for its units."""

    @abstractmethod
    def annotate(self, element: Element, scope: Scope) -> Scope:
        """Add what a group or a unit says: lock, notes, context and length limit."""

    @abstractmethod
    def read_unit(self, holder: Element, scope: Scope) -> None: ...

    def add(
        self, id: str, slot: Slot, scope: Scope, status: Status, mt: Element | None = None
    ) -> None:
        source, target, tags = self.inline.read(slot.source, slot.target, slot.codes)
        state, origin, match_rate, locked = status
        raw = None
        if mt is not None:
            raw = self.inline.read(slot.source, mt, slot.codes)[1]
            raw = TAG.sub(lambda tag: tag[0] if tag[0] in tags else "", raw) or None
            if origin is Origin.UNKNOWN and raw == target:
                origin = Origin.MT
        self.slots.append(slot)
        self.units.append(
            Unit(
                self.ids.claim(id),
                source,
                target,
                state or (State.DRAFT if target else State.NEW),
                raw,
                locked or scope.locked,
                origin,
                match_rate,
                scope.notes,
                scope.context,
                scope.max_length,
                tags,
            )
        )

    def source_of(self, holder: Element, id: str) -> Element:
        if (source := holder.find(self.tags["source"])) is None:
            line = Patch(self.file).line_of(holder)
            raise UserError(f"{self.file.name}, line {line}: the unit “{id}” has no <source>.")
        return source

    def place_target(
        self, patch: Patch, change: Change, after: Element, attributes: dict[str, str]
    ) -> None:
        """Write a whole `<target>`, which goes `after` an element if there is none yet."""
        slot = change.slot
        # Unless told not to, other tools collapse whitespace that the translator typed.
        if not slot.keeps_space and _is_loose(change.text) and not _is_loose(change.unit.target):
            attributes = attributes | {"xml:space": "preserve"}
        if slot.target is None:
            add_target(patch, after, change.markup or "", attributes)
            return
        for name, value in attributes.items():
            patch.set_attribute(slot.target, name, value)
        if change.markup is not None:
            patch.set_content(slot.target, change.markup)

    def _read_group(self, group: Element, scope: Scope) -> None:
        unit = self.tags[self.unit_name]
        containers = self.tags["group"], self.tags["body"], self.tags["bin-unit"]
        for child in group:
            if child.tag == unit:
                self.read_unit(child, scope)
            elif child.tag in containers:
                self._read_group(child, self.annotate(child, scope))


def inherit(element: Element, scope: Scope) -> Scope:
    if translate := element.get("translate"):
        scope = scope._replace(locked=translate.lower() in ("no", "false"))
    if space := element.get(XML_SPACE):
        scope = Scope(scope.locked, space == "preserve", *scope[2:])
    return scope


def add_target(patch: Patch, after: Element, markup: str, attributes: dict[str, str]) -> None:
    spelled = "".join(f" {name}={quote(value)}" for name, value in attributes.items())
    target = patch.element_like(after, "target", markup, spelled)
    patch.insert_after(after, patch.indent(after) + target)


@lru_cache(maxsize=256)
def origin_named(name: str) -> Origin:
    """Read the free text in which tools say where a translation came from."""
    if _MACHINE.search(name):
        return Origin.MT
    return Origin.MEMORY if _MEMORY.search(name) else Origin.UNKNOWN


def stated_language(code: str | None) -> str:
    return "" if code is None or code.lower() in ("und", "x-unknown") else code.strip()


def _is_loose(text: str) -> bool:
    return "  " in text or "\n" in text or "\t" in text or "\r" in text or text != text.strip(" ")
