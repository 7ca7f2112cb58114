"""SDLXLIFF: Trados gives each segment of a unit its own state, origin and lock."""

import re
import uuid
from dataclasses import replace
from datetime import UTC, datetime
from xml.etree.ElementTree import Element

from qeeditor.formats.document import Origin, ReadOptions, State
from qeeditor.formats.xliff.common import Scope, Status, origin_named
from qeeditor.formats.xliff.version1 import Xliff1
from qeeditor.formats.xml.bilingual import Change, Slot, whole_number
from qeeditor.formats.xml.elements import Tags, local_name, text_of
from qeeditor.formats.xml.inline import Codes, Content, Inline, Role
from qeeditor.formats.xml.parsing import XmlFile
from qeeditor.formats.xml.patch import Patch
from qeeditor.formats.xml.tags import Tag
from qeeditor.text.markup import TagKind

NAMESPACE = "http://sdl.com/FileTypes/SdlXliff/1.0"
SDL = Tags(NAMESPACE)

LOCKED_UNIT = "lockTU_"
_LOCK_REFERENCE = re.compile(rf"""(?<=\bxid=["']){LOCKED_UNIT}[^"'<>]*(?=["'][^<>]*>)""")
_HALF = re.compile(r"""\s+[\w.-]+:(?:start|end)\s*=\s*["']false["']""")
_CONFIRMED = frozenset({"Translated", "ApprovedTranslation", "ApprovedSignOff"})
_WRITTEN = {State.NEW: None, State.DRAFT: "Draft", State.CONFIRMED: "Translated"}
_ORIGINS = {
    "interactive": Origin.HUMAN,
    "auto-propagated": Origin.PROPAGATED,
    "source": Origin.SOURCE,
    "automatic-translation": Origin.MT,
    "automated-translation": Origin.MT,
}


class _Inline(Inline):
    def role(self, element: Element, name: str) -> Role:
        mtype = element.get("mtype", "")
        if mtype.startswith("x-sdl-"):
            return Role.HIDDEN if mtype.endswith("deleted") else Role.TRANSPARENT
        return super().role(element, name)

    def code(self, element: Element, kind: TagKind, codes: Codes) -> str:
        closing = "/" if kind is TagKind.CLOSE else ""
        return codes.get(element.get("xid", "")) or codes.get(closing + element.get("id", ""), "")

    def add_element(self, content: Content, element: Element) -> None:
        """Join up a `<g>` that a tracked change or a comment has cut into parts."""
        first = len(content)
        super().add_element(content, element)
        if local_name(element) != "g":
            return
        start, end = content[first], content[-1]
        assert isinstance(start, Tag) and isinstance(end, Tag)
        start.identity = end.identity = ("g", start.id, element.get("xid"))
        if element.get(SDL["end"]) == "false":
            del content[-1]
        if element.get(SDL["start"]) == "false":
            del content[first]

    def markup(self, patch: Patch, tag: Tag) -> str:
        markup = super().markup(patch, tag)
        return _HALF.sub("", markup) if tag.wraps else markup


class TradosXliff(Xliff1):
    vendor = NAMESPACE
    inline = _Inline()

    def __init__(self, file: XmlFile, options: ReadOptions) -> None:
        self._codes: dict[str, str] = {}
        self._locked_units: dict[str, Element] = {}
        self._comments = {
            definition.get("id"): definition.findall(".//{*}Comment")
            for definition in file.root.iterfind(f"{SDL['doc-info']}/*/{SDL['cmt-def']}")
        }
        super().__init__(file, options)

    @staticmethod
    def is_used_in(root: Element) -> bool:
        return next(root.iter(SDL["seg-defs"]), None) is not None

    def start_file(self, part: Element) -> None:
        self._codes = {}
        for tag in part.iter(SDL["tag"]):
            for half in tag:
                if (name := local_name(half)) in ("bpt", "ept", "ph", "st"):
                    self._codes[("/" if name == "ept" else "") + tag.get("id", "")] = text_of(half)
        for holder in part.iter(self.tags["trans-unit"]):
            if (id := holder.get("id", "")).startswith(LOCKED_UNIT):
                self._locked_units[id] = holder
                self._codes[id] = text_of(self.source_of(holder, id))

    def codes_of(self, holder: Element) -> Codes:
        return self._codes

    def read_unit(self, holder: Element, scope: Scope) -> None:
        """Leave out the units that only hold the document's structure, or a tag's locked text."""
        id = holder.get("id", "")
        has_segments = holder.find(SDL["seg-defs"]) is not None
        if id not in self._locked_units and (
            has_segments or text_of(self.source_of(holder, id)).strip()
        ):
            super().read_unit(holder, scope)

    def add(
        self, id: str, slot: Slot, scope: Scope, status: Status, mt: Element | None = None
    ) -> None:
        if self._comments:
            ids = dict.fromkeys(
                marker.get(SDL["cid"])
                for side in (slot.source, slot.target)
                for marker in self._comment_markers(side)
            )
            scope = scope.noting([note for id in ids for note in self._comments.get(id, [])])
        super().add(id, slot, scope, status, mt)

    def status_elements(self, holder: Element) -> dict[str, Element]:
        # The halves of a split segment are `1 a` here, and `1_x0020_a` as a `mid`.
        segments = (seg for group in holder.findall(SDL["seg-defs"]) for seg in group)
        return {seg.get("id", "").replace(" ", "_x0020_"): seg for seg in segments}

    def status(self, slot: Slot) -> Status:
        if (segment := slot.status) is None:
            return super().status(slot)
        level = segment.get("conf", "Unspecified")
        state = State.NEW if level == "Unspecified" else State.DRAFT
        name = segment.get("origin", "")
        return Status(
            State.CONFIRMED if level in _CONFIRMED else state,
            _ORIGINS.get(name) or origin_named(name),
            whole_number(segment.get("percent")),
            segment.get("locked", "").lower() == "true",
        )

    def place_states(self, patch: Patch, holder: Element, changes: list[Change]) -> dict[str, str]:
        for change in changes:
            if change.slot.status is not None:
                patch.set_attribute(change.slot.status, "conf", _WRITTEN[change.state])
        # A file that was never segmented has only XLIFF's own state.
        plain = [change for change in changes if change.slot.status is None]
        return super().place_states(patch, holder, plain) if plain else {}

    def place_all(self, patch: Patch, changes: list[Change]) -> None:
        definitions: list[str] = []
        super().place_all(patch, [self._complete(patch, change, definitions) for change in changes])
        if definitions:
            self._define_comments(patch, "".join(definitions))

    def _complete(self, patch: Patch, change: Change, definitions: list[str]) -> Change:
        """Put the target inside the comments that it had, and inside a new one."""
        target, markup = change.slot.target, change.markup
        if markup is not None:
            if self._locked_units:
                markup = self._copy_locked_text(patch, change.slot, markup)
            markers = {marker.get(SDL["cid"]): marker for marker in self._comment_markers(target)}
            for marker in markers.values():
                markup = patch.start_tag(marker) + markup + patch.end_tag(marker)
            change.markup = markup
        if not change.comment or NAMESPACE not in self.file.prefixes:
            return change
        id, name = uuid.uuid4(), patch.name_like(change.slot.source, "mrk")
        start = f'<{name} mtype="x-sdl-comment" {patch.prefix(NAMESPACE)}cid="{id}">'
        if markup is None and target is not None:
            patch.prepend(target, start)
            patch.append(target, f"</{name}>")
        else:
            change.markup = f"{start}{markup or ''}</{name}>"
        definitions.append(
            f'<cmt-def id="{id}"><Comments xmlns=""><Comment severity="Low" user="translator" '
            f'date="{datetime.now(UTC).isoformat()}" version="1.0">{change.comment}</Comment>'
            "</Comments></cmt-def>"
        )
        return replace(change, comment="")

    def _copy_locked_text(self, patch: Patch, slot: Slot, markup: str) -> str:
        """Give a tag from the source its own unit of locked text, since Trados shares none."""
        own = set() if slot.target is None else {tag.get("xid") for tag in slot.target.iter()}

        def copy(reference: re.Match[str]) -> str:
            if (id := reference[0]) in own or id not in self._locked_units:
                own.discard(id)
                return id
            fresh, unit = f"{LOCKED_UNIT}{uuid.uuid4()}", self._locked_units[id]
            patch.insert_after(unit, patch.markup(unit).replace(id, fresh, 1))
            return fresh

        return _LOCK_REFERENCE.sub(copy, markup)

    def _define_comments(self, patch: Patch, markup: str) -> None:
        root, declaration = self.file.root, f' xmlns="{NAMESPACE}"'
        if (info := root.find(SDL["doc-info"])) is None:
            patch.prepend(root, f"<doc-info{declaration}><cmt-defs>{markup}</cmt-defs></doc-info>")
        elif (existing := info.find(SDL["cmt-defs"])) is None:
            patch.append(info, f"<cmt-defs{declaration}>{markup}</cmt-defs>")
        else:
            is_default = patch.name_like(existing, "") == ""
            patch.append(
                existing,
                markup if is_default else markup.replace("<cmt-def ", f"<cmt-def{declaration} "),
            )

    def _comment_markers(self, segment: Element | None) -> list[Element]:
        markers = () if segment is None else segment.iter(self.tags["mrk"])
        return [marker for marker in markers if SDL["cid"] in marker.attrib]
