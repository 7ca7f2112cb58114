"""MXLIFF: Phrase spells tags as text, and confirms a segment for one step of a workflow."""

import re
from xml.etree.ElementTree import Element

from qeeditor.formats.document import Origin, Refusal, State
from qeeditor.formats.xliff.common import Scope, Status, origin_named
from qeeditor.formats.xliff.version1 import Xliff1
from qeeditor.formats.xml.bilingual import Change, Slot, whole_number
from qeeditor.formats.xml.elements import Tags
from qeeditor.formats.xml.inline import Codes, Content, Inline
from qeeditor.formats.xml.patch import Patch
from qeeditor.formats.xml.tags import Tag
from qeeditor.text.markup import TagKind

NAMESPACE = "http://www.memsource.com/mxlf/2.0"
M = Tags(NAMESPACE)

# A numbered tag, formatting (bold, italic, underline, superscript, subscript), or a join.
_NAME = "[0-9]+|[biu^_]{1,4}"
_TAG = re.compile(rf"(\{{(?:[0-9]+|j)\}}|\{{(?:{_NAME})>|<(?:{_NAME})\}})")
_ORIGINS = {"nt": Origin.SOURCE, "source": Origin.SOURCE, "repetition": Origin.PROPAGATED}


class _Inline(Inline):
    def is_plain(self, element: Element) -> bool:
        return not len(element) and not _TAG.search(element.text or "")

    def add_text(self, content: Content, text: str) -> None:
        for index, part in enumerate(_TAG.split(text)):
            content.append(_tag(part, content.codes) if index % 2 else part)

    def escape(self, patch: Patch, text: str, source: Element) -> str:
        if lookalike := _TAG.search(text):
            raise Refusal(f"Phrase would take the typed text {lookalike[0]} for a tag.")
        return patch.escape(text)


def _tag(spelling: str, codes: Codes) -> Tag:
    name = spelling[1:-1]
    kind = {"{>": TagKind.OPEN, "<}": TagKind.CLOSE}.get(spelling[0] + spelling[-1], TagKind.EMPTY)
    code = "" if kind is TagKind.CLOSE else codes.get(name, "")
    return Tag(kind, (name, kind is TagKind.EMPTY), spelling, spelling, code)


class PhraseXliff(Xliff1):
    vendor = NAMESPACE
    inline = _Inline()

    @staticmethod
    def is_used_in(root: Element) -> bool:
        return any(M["confirmed"] in element.attrib for element in root.iter())

    @property
    def _level(self) -> int:
        return whole_number(self.file.root.get(M["level"])) or 1

    def annotate(self, element: Element, scope: Scope) -> Scope:
        return super().annotate(element, scope).noting(element.findall(M["comment"]))

    def codes_of(self, holder: Element) -> Codes:
        marks = (mark for group in holder.findall(M["tunit-metadata"]) for mark in group)
        return {mark.get("id", ""): mark.findtext(M["content"], "") for mark in marks}

    def status(self, slot: Slot) -> Status:
        get = slot.holder.get
        if (confirmed := get(M["confirmed"])) is None:
            state = super().status(slot).state
        else:
            # What an earlier step of the workflow confirmed is still to do in this one.
            is_done = confirmed == "true" or (whole_number(confirmed) or 0) >= self._level
            state = State.CONFIRMED if is_done else None
        name = get(M["trans-origin"], "")
        origin = _ORIGINS.get(name) or origin_named(name)
        rate = _percent(get(M["score"], "")) if origin is Origin.MEMORY else None
        return Status(state, origin, rate, get(M["locked"]) == "true")

    def place_states(self, patch: Patch, holder: Element, changes: list[Change]) -> dict[str, str]:
        level = self._level if self.unit_state(holder, changes) == State.CONFIRMED else 0
        patch.set_attribute(holder, patch.prefix(NAMESPACE) + "confirmed", str(level))
        return {}


def _percent(score: str) -> int | None:
    return round(float(score) * 100) or None if re.fullmatch(r"[0-9](\.[0-9]+)?", score) else None
