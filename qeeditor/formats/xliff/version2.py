"""XLIFF 2.x, with its modules for matches, metadata and size restrictions."""

import re
from xml.etree.ElementTree import Element

from qeeditor.formats.document import NO_TAGS, Origin, State
from qeeditor.formats.xliff.common import (
    Scope,
    Status,
    Xliff,
    inherit,
    origin_named,
    stated_language,
)
from qeeditor.formats.xml.bilingual import Change, Slot, whole_number
from qeeditor.formats.xml.elements import Tags, local_name, text_of
from qeeditor.formats.xml.inline import Codes, Content, Inline
from qeeditor.formats.xml.patch import Patch, escape
from qeeditor.text.languages import LanguagePair
from qeeditor.text.markup import TagKind

MATCHES = Tags("urn:oasis:names:tc:xliff:matches:2.0")
METADATA = Tags("urn:oasis:names:tc:xliff:metadata:2.0")
SIZES = Tags("urn:oasis:names:tc:xliff:sizerestriction:2.0")

_CONFIRMED = frozenset({"translated", "reviewed", "final"})
_CONTROL = re.compile("([\0-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff])")
_CODE_POINT = re.compile("0*(?:[0-9a-f]{1,3}|[1-9a-ce-f][0-9a-f]{3})", re.IGNORECASE)


class _Inline(Inline):
    unique_tags = True

    def code(self, element: Element, kind: TagKind, codes: Codes) -> str:
        half = "" if local_name(element) != "pc" else "Start" if kind is TagKind.OPEN else "End"
        get = element.get
        stated = codes.get(get(f"dataRef{half}", ""))
        return stated or get(f"disp{half}") or get(f"equiv{half}", "")

    def add_element(self, content: Content, element: Element) -> None:
        if (hex := element.get("hex")) and _CODE_POINT.fullmatch(hex):
            content.append(chr(int(hex, 16)))
        else:
            super().add_element(content, element)

    def escape(self, patch: Patch, text: str, source: Element) -> str:
        """Spell the characters that XML forbids as `<cp>`, which this format has for them."""
        runs = _CONTROL.split(text)
        runs[::2] = map(escape, runs[::2])
        if len(runs) > 1:
            name = patch.name_like(source, "cp")
            runs[1::2] = [f'<{name} hex="{ord(control):04X}"/>' for control in runs[1::2]]
        return "".join(runs)


class Xliff2(Xliff):
    unit_name = "unit"
    inline = _Inline()

    def languages_of(self, part: Element) -> LanguagePair:
        get = self.file.root.get
        return LanguagePair(stated_language(get("srcLang")), stated_language(get("trgLang")))

    def annotate(self, element: Element, scope: Scope) -> Scope:
        scope = inherit(element, scope)
        if restriction := element.get(SIZES["sizeRestriction"]):
            scope = scope._replace(max_length=whole_number(restriction.rpartition(",")[2]))
        if name := element.get("name"):
            scope = scope._replace(context=name)
        if (metadata := element.find(METADATA["metadata"])) is not None:
            fields = {meta.get("type"): meta for meta in metadata.iter(METADATA["meta"])}
            if "key" in fields:
                scope = scope._replace(context=text_of(fields["key"]).strip() or scope.context)
            if "key-note" in fields:
                scope = scope.noting([fields["key-note"]])
        notes = element.find(self.tags["notes"])
        return scope if notes is None else scope.noting(list(notes))

    def read_unit(self, holder: Element, scope: Scope) -> None:
        id = holder.get("id") or "unit"
        scope = self.annotate(holder, scope)
        data = holder.find(self.tags["originalData"])
        codes = (
            NO_TAGS if data is None else {d.get("id", ""): self.inline.plain_text(d) for d in data}
        )
        segments = holder.findall(self.tags["segment"])
        mts = self._raw_mts(holder)
        for position, segment in enumerate(segments, 1):
            source, target = self.source_of(segment, id), segment.find(self.tags["target"])
            slot = Slot(holder, source, target, segment, codes, scope.keeps_space)
            state = State.CONFIRMED if segment.get("state") in _CONFIRMED else None
            sub_state = segment.get("subState")
            origin = origin_named(sub_state) if sub_state else Origin.UNKNOWN
            marker = _whole_marker(source) if len(source) else None
            translate = None if marker is None else marker.get("translate")
            mt = mts.get(segment.get("id"), mts.get(None if marker is None else marker.get("id")))
            self.add(
                id if len(segments) == 1 else f"{id}:{segment.get('id', position)}",
                slot,
                scope._replace(locked=translate == "no") if translate else scope,
                Status(state, origin),
                mt,
            )

    def place_all(self, patch: Patch, changes: list[Change]) -> None:
        super().place_all(patch, changes)
        # The standard requires a target language of a file that has targets.
        adds_text = any(change.markup is not None for change in changes)
        if adds_text and "trgLang" not in self.file.root.attrib:
            patch.set_attribute(self.file.root, "trgLang", self.languages.target or "und")

    def place(self, patch: Patch, holder: Element, changes: list[Change]) -> None:
        for change in changes:
            if not change.restates:
                continue
            segment = change.slot.status
            assert segment is not None
            state = "translated" if change.state == State.CONFIRMED else "initial"
            # A state past `initial` needs a target, be it empty.
            if change.markup is not None or (change.slot.target is None and state != "initial"):
                self.place_target(patch, change, change.slot.source, {})
            if state != segment.get("state", "initial"):
                patch.set_attribute(segment, "state", state)
                if "subState" in segment.attrib:  # It qualified the old state.
                    patch.set_attribute(segment, "subState", None)
        if comments := [change.comment for change in changes if change.comment]:
            self._place_notes(patch, holder, comments)

    def _place_notes(self, patch: Patch, holder: Element, comments: list[str]) -> None:
        target = ' appliesTo="target"'
        markup = "".join(patch.element_like(holder, "note", text, target) for text in comments)
        if (notes := holder.find(self.tags["notes"])) is not None:
            patch.append(notes, markup)
            return
        later = {self.tags[name] for name in ("originalData", "segment", "ignorable")}
        first = next(child for child in holder if child.tag in later)
        patch.insert_before(
            first, patch.element_like(holder, "notes", markup) + patch.indent(first)
        )

    def _raw_mts(self, holder: Element) -> dict[str | None, Element]:
        """Return the machine's translations by the id of the segment or marker that they are of."""
        found: dict[str | None, Element] = {}
        for matches in holder.findall(MATCHES["matches"]):
            for match in matches:
                target = match.find(self.tags["target"])
                if match.get("type") == "mt" and target is not None:
                    found.setdefault(match.get("ref", "").rpartition("/")[2].lstrip("#"), target)
        return found


def _whole_marker(source: Element) -> Element | None:
    """Return the annotation that spans all of a segment's source, if there is one."""
    first = source[0]
    alone = len(source) == 1 and not (source.text or "").strip() and not (first.tail or "").strip()
    return first if alone and local_name(first) == "mrk" else None
