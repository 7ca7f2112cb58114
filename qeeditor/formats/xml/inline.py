"""Inline elements to placeholders and back, for XLIFF 1.2, XLIFF 2 and TMX."""

from collections.abc import Mapping
from enum import Enum, auto
from xml.etree.ElementTree import Element

from qeeditor.formats.document import NO_TAGS, Refusal
from qeeditor.formats.xml.elements import local_name, text_of
from qeeditor.formats.xml.patch import Patch
from qeeditor.formats.xml.tags import Piece, Tag, check_order, check_unrepeated, number_tags
from qeeditor.text.markup import TAG, TagKind, readable, tags_in

type Codes = Mapping[str, str]
"""The original document's markup, where a file keeps it apart from the tags that refer to it."""


class Role(Enum):
    WRAPPER = auto()  # Holds text, as <g> does.
    STANDALONE = auto()
    START = auto()  # Half of a pair that may overlap others, as <bpt> is.
    END = auto()
    TRANSPARENT = auto()  # Only its content is shown.
    HIDDEN = auto()


_ROLES = {
    **dict.fromkeys(("g", "pc", "mrk", "hi"), Role.WRAPPER),
    **dict.fromkeys(("x", "ph", "it", "ut"), Role.STANDALONE),
    **dict.fromkeys(("bpt", "bx", "sc", "sm"), Role.START),
    **dict.fromkeys(("ept", "ex", "ec", "em"), Role.END),
}
_STARTS = {"ept": "bpt", "ex": "bx", "ec": "sc", "em": "sm"}


class Content(list[Piece]):
    """A source or a target while it is read: runs of text, and tags."""

    __slots__ = ("codes", "started")

    def __init__(self, codes: Codes) -> None:
        self.codes = codes
        self.started: dict[tuple[str, str], Tag] = {}
        """The first halves that wait for their second, by element name and id."""


class Inline:
    """Reads and writes a segment's content. Dialects override what they do differently."""

    unique_tags = False

    def read(
        self, source: Element, target: Element | None, codes: Codes = NO_TAGS
    ) -> tuple[str, str, Mapping[str, str]]:
        """Return the source, the target, and what their placeholders stand for."""
        if self.is_plain(source) and (target is None or self.is_plain(target)):
            return source.text or "", "" if target is None else target.text or "", NO_TAGS
        source_text, target_text, tags = self._number(source, target, codes)
        return source_text, target_text, {key: tag.description() for key, tag in tags.items()}

    def plain_text(self, element: Element) -> str:
        if self.is_plain(element):
            return element.text or ""
        return "".join(piece for piece in self._flatten(element, NO_TAGS) if isinstance(piece, str))

    def render(
        self, patch: Patch, text: str, source: Element, target: Element | None, codes: Codes
    ) -> str:
        """Return the markup for a new target, or raise `Refusal`."""
        if not (used := tags_in(text)):
            return self.escape(patch, text, source)
        source_text, target_text, tags = self._number(source, target, codes)
        known = [tags_in(source_text), tags_in(target_text)]
        if unknown := next((key for key in used if key not in tags), None):
            raise Refusal(f"The tag {readable(unknown)} is not this segment's. Delete it.")
        check_order(used, tags, known)
        if self.unique_tags and used not in known:
            check_unrepeated(used, known)
        parts = [""] * (2 * len(used) + 1)
        parts[::2] = [self.escape(patch, run, source) for run in TAG.split(text)]
        parts[1::2] = [self.markup(patch, tags[key]) for key in used]
        return "".join(parts)

    def is_plain(self, element: Element) -> bool:
        return not len(element)

    def role(self, element: Element, name: str) -> Role:
        if role := _ROLES.get(name):
            return role
        return Role.WRAPPER if element.text or len(element) else Role.STANDALONE

    def code(self, element: Element, kind: TagKind, codes: Codes) -> str:
        """Return the original markup that a tag refers to, apart from any that it holds."""
        return element.get("equiv-text", "")

    def add_text(self, content: Content, text: str) -> None:
        content.append(text)

    def add_element(self, content: Content, element: Element) -> None:
        name = local_name(element)
        role = self.role(element, name)
        if role is Role.WRAPPER:
            identity, id = (name, "", *element.items()), _pair_id(element)
            code = self.code(element, TagKind.OPEN, content.codes)
            content.append(Tag(TagKind.OPEN, identity, name, id, code, element, True))
            self._add_children(content, element)
            code = self.code(element, TagKind.CLOSE, content.codes)
            content.append(Tag(TagKind.CLOSE, identity, name, id, code, element, True))
        elif role is Role.STANDALONE:
            content.append(self._tag(element, name, TagKind.EMPTY, content.codes))
        elif role is Role.START:
            content.append(start := self._tag(element, name, TagKind.OPEN, content.codes))
            content.started[name, _pair_id(element)] = start
        elif role is Role.END:
            content.append(end := self._tag(element, _STARTS[name], TagKind.CLOSE, content.codes))
            end.identity = content.started.pop((end.name, _pair_id(element)), end).identity
        elif role is Role.TRANSPARENT:
            self._add_children(content, element)

    def escape(self, patch: Patch, text: str, source: Element) -> str:
        return patch.escape(text)

    def markup(self, patch: Patch, tag: Tag) -> str:
        if tag.element is None:
            return patch.escape(tag.id)
        if not tag.wraps:
            return patch.markup(tag.element)
        return (patch.start_tag if tag.kind is TagKind.OPEN else patch.end_tag)(tag.element)

    def _tag(self, element: Element, name: str, kind: TagKind, codes: Codes) -> Tag:
        held = text_of(element)
        id = element.get("x") or _pair_id(element)
        code = held or self.code(element, kind, codes)
        return Tag(kind, (name, held, *element.items()), name, id, code, element)

    def _add_children(self, content: Content, parent: Element) -> None:
        if text := parent.text:
            self.add_text(content, text)
        for child in parent[:]:  # Quicker than iterating the element itself.
            self.add_element(content, child)
            if text := child.tail:
                self.add_text(content, text)

    def _flatten(self, element: Element | None, codes: Codes) -> Content:
        content = Content(codes)
        if element is not None:
            self._add_children(content, element)
        return content

    def _number(
        self, source: Element, target: Element | None, codes: Codes
    ) -> tuple[str, str, dict[str, Tag]]:
        return number_tags(self._flatten(source, codes), self._flatten(target, codes))


def _pair_id(element: Element) -> str:
    get = element.get
    return get("rid") or get("startRef") or get("i") or get("id") or ""
