"""The part of reading and writing that is the same for every bilingual XML format."""

import re
from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from xml.etree.ElementTree import Element

from qeeditor.formats.collector import collector_paused
from qeeditor.formats.document import (
    NO_TAGS,
    Edit,
    ReadOptions,
    Refusal,
    State,
    Unit,
    Written,
    sort_edits,
)
from qeeditor.formats.plain import UniqueIds
from qeeditor.formats.xml.elements import Tags, namespace_of
from qeeditor.formats.xml.inline import Codes, Inline
from qeeditor.formats.xml.parsing import XmlFile
from qeeditor.formats.xml.patch import Patch
from qeeditor.text.languages import LanguagePair

_CDATA = re.compile(r"<!\[CDATA\[(?:(?!\]\]>).)*\]\]>", re.DOTALL)
_NOT_FOR_CDATA = re.compile("\\]\\]>|[\0-\x08\x0b-\x1f\ufdd0\ufffe\uffff]")


@dataclass(slots=True)
class Slot:
    """Where a segment is in the tree."""

    holder: Element
    """The translation unit, which may hold other segments too."""
    source: Element
    target: Element | None
    status: Element | None = None
    """The element that has the segment's state, where that is not its holder or target."""
    codes: Codes = NO_TAGS
    keeps_space: bool = False


@dataclass(slots=True)
class Change:
    """An edit that the format can hold."""

    slot: Slot
    unit: Unit
    state: State
    text: str
    markup: str | None
    """The target's new content, or None if only the state or the comment is new."""
    comment: str
    """Escaped."""

    @property
    def restates(self) -> bool:
        return self.markup is not None or self.state != self.unit.state


class BilingualXml(ABC):
    """A `Document`. A subclass fills `units` and `slots` in step, and places the changes."""

    inline = Inline()

    def __init__(self, file: XmlFile, options: ReadOptions) -> None:
        self.file = file
        self.tags = Tags(namespace_of(file.root))
        self.options = options
        self.stated_languages = LanguagePair()
        self.units: list[Unit] = []
        self.slots: list[Slot] = []
        self.ids = UniqueIds()

    @cached_property
    def languages(self) -> LanguagePair:
        return self.options.languages_or(self.stated_languages)

    @collector_paused()
    def write(self, edits: Mapping[str, Edit]) -> Written:
        wanted, refused = sort_edits(self.units, edits)
        patch = Patch(self.file)
        changes = []
        for index, edit in wanted.items():
            try:
                changes.append(self._prepare(patch, self.slots[index], self.units[index], edit))
            except Refusal as refusal:
                refused[self.units[index].id] = str(refusal)
        self.place_all(patch, changes)
        return Written(patch.apply(), refused)

    def place_all(self, patch: Patch, changes: list[Change]) -> None:
        for holder, group in groupby(changes, lambda change: change.slot.holder):
            self.place(patch, holder, list(group))

    @abstractmethod
    def place(self, patch: Patch, holder: Element, changes: list[Change]) -> None:
        """Put the changes to one translation unit into the patch."""

    def _prepare(self, patch: Patch, slot: Slot, unit: Unit, edit: Edit) -> Change:
        markup = None
        if edit.target != unit.target:
            markup = self.inline.render(patch, edit.target, slot.source, slot.target, slot.codes)
            if self._has_cdata and self._suits_cdata(patch, slot, edit.target):
                markup = f"<![CDATA[{edit.target}]]>"
        is_new = edit.comment and edit.comment.strip() not in unit.notes
        comment = patch.escape(edit.comment) if is_new else ""
        return Change(slot, unit, edit.state, edit.target, markup, comment)

    @cached_property
    def _has_cdata(self) -> bool:
        return "<![CDATA[" in self.file.text

    def _suits_cdata(self, patch: Patch, slot: Slot, text: str) -> bool:
        """A target that was one CDATA section stays one, if that can hold the text."""
        return (
            slot.target is not None
            and _CDATA.fullmatch(patch.content(slot.target)) is not None
            and not _NOT_FOR_CDATA.search(text)
            and (text.isascii() or self.file.encoding.startswith("utf"))
        )


def whole_number(text: str | None) -> int | None:
    """Return a positive limit or percentage. Files write 0, -1, `*` or nothing for none."""
    found = re.fullmatch(r"\s*([0-9]{1,9})(?:\.[0-9]*)?%?\s*", text) if text else None
    return (int(found[1]) or None) if found else None
