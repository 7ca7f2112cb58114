"""Inline elements to placeholders and back, for XLIFF 1.2, XLIFF 2 and TMX."""

from collections.abc import Iterator, Mapping, Sequence
from enum import Enum, auto
from xml.etree.ElementTree import Element

from qeeditor.formats.document import NO_TAGS, Refusal
from qeeditor.formats.xml.parsing import local_name, text_of
from qeeditor.formats.xml.patch import Patch, escape
from qeeditor.formats.xml.tags import Piece, Tag, check_order, check_unrepeated, number_tags
from qeeditor.text.markup import TAG, TagKind, readable, tags_in

type Codes = Mapping[str, str]
"""The original document's markup, where a file keeps it apart from the tags that refer to it."""
type Started = dict[tuple[str, str], Tag]
"""The first halves that wait for their second, by element name and id."""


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
        if unknown := next((key for key in used if key not in tags), None):
            raise Refusal(f"The tag {readable(unknown)} is not one of this segment's. Delete it.")
        known = [tags_in(source_text), tags_in(target_text)]
        check_order(used, tags, known)
        if self.unique_tags:
            check_unrepeated(used, known)
        runs = [self.escape(patch, run, source) for run in TAG.split(text)]
        markup = [self.markup(patch, tags[key]) for key in used]
        return "".join(run + tag for run, tag in zip(runs, [*markup, ""], strict=True))

    def is_plain(self, element: Element) -> bool:
        return not len(element)

    def role(self, element: Element, name: str) -> Role:
        if role := _ROLES.get(name):
            return role
        return Role.WRAPPER if element.text or len(element) else Role.STANDALONE

    def code(self, element: Element, kind: TagKind, codes: Codes) -> str:
        """Return the original markup that a tag refers to, apart from any that it holds."""
        return element.get("equiv-text", "")

    def split(self, text: str, codes: Codes) -> Sequence[Piece]:
        return (text,)

    def escape(self, patch: Patch, text: str, source: Element) -> str:
        return escape(text)

    def markup(self, patch: Patch, tag: Tag) -> str:
        if tag.element is None:
            return escape(tag.id)
        if not tag.wraps:
            return patch.markup(tag.element)
        return (patch.start_tag if tag.kind is TagKind.OPEN else patch.end_tag)(tag.element)

    def pieces(self, element: Element, codes: Codes, started: Started) -> Iterator[Piece]:
        """Yield what one inline element becomes."""
        name = local_name(element)
        match self.role(element, name):
            case Role.WRAPPER:
                start = self._tag(element, name, TagKind.OPEN, codes, wraps=True)
                yield start
                yield from self._content(element, codes, started)
                code = self.code(element, TagKind.CLOSE, codes)
                yield Tag(TagKind.CLOSE, start.identity, name, start.id, code, element, True)
            case Role.STANDALONE:
                yield self._tag(element, name, TagKind.EMPTY, codes)
            case Role.START:
                start = self._tag(element, name, TagKind.OPEN, codes)
                started[name, _pair_id(element)] = start
                yield start
            case Role.END:
                end = self._tag(element, _STARTS[name], TagKind.CLOSE, codes)
                end.identity = started.pop((end.name, _pair_id(element)), end).identity
                yield end
            case Role.TRANSPARENT:
                yield from self._content(element, codes, started)

    def _tag(
        self, element: Element, name: str, kind: TagKind, codes: Codes, *, wraps: bool = False
    ) -> Tag:
        held = "" if wraps else text_of(element)
        identity = (name, held, *sorted(element.items()))
        id = element.get("x") or _pair_id(element)
        return Tag(
            kind, identity, name, id, held or self.code(element, kind, codes), element, wraps
        )

    def _content(self, parent: Element, codes: Codes, started: Started) -> Iterator[Piece]:
        if parent.text:
            yield from self.split(parent.text, codes)
        for child in parent:
            yield from self.pieces(child, codes, started)
            if child.tail:
                yield from self.split(child.tail, codes)

    def _flatten(self, element: Element | None, codes: Codes) -> list[Piece]:
        return [] if element is None else list(self._content(element, codes, {}))

    def _number(
        self, source: Element, target: Element | None, codes: Codes
    ) -> tuple[str, str, dict[str, Tag]]:
        return number_tags(self._flatten(source, codes), self._flatten(target, codes))


def _pair_id(element: Element) -> str:
    get = element.get
    return get("rid") or get("startRef") or get("i") or get("id") or ""
