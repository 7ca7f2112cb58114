"""Changes to an XML file as splices into its original bytes, so that nothing else can differ."""

import io
import re
from bisect import bisect
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from operator import itemgetter
from xml.etree.ElementTree import Element
from xml.parsers import expat

from qeeditor.errors import UserError
from qeeditor.formats.document import Refusal
from qeeditor.formats.xml import controls
from qeeditor.formats.xml.parsing import XmlFile, check_syntax
from qeeditor.formats.xml.syntax import OPAQUE, TAG_BODY

_FORBIDDEN = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")

_OPAQUE = re.compile(rf"<(?=[!?])(?:{OPAQUE})", re.DOTALL)
_START = re.compile("<[^/!]")
_START_TAG = re.compile(rf"<([^ \t\r\n/>]++){TAG_BODY}(/?)>")
_END_TAG = re.compile(rf"(?:[^<]++|<(?:{OPAQUE}))*+(</[^>]*+>)", re.DOTALL)
_LINE_END = re.compile(r"\r?\n")
_ATTRIBUTE = re.compile(r"""\s+([^\s=]+)\s*=\s*("[^"]*"|'[^']*')""")


@dataclass(slots=True)
class Span:
    """Where an element is in the text. In `<a/>`, the content is between `/` and `>`."""

    name: str
    start: int
    attributes_end: int
    content_start: int
    content_end: int
    end: int
    self_closing: bool


def escape(text: str, allowed: Collection[str] = ()) -> str:
    """Raise `Refusal` for a character that XML forbids, unless it is `allowed` as a reference."""
    text = text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
    if text.isprintable():
        return text
    for forbidden in dict.fromkeys(_FORBIDDEN.findall(text)):
        if forbidden not in allowed:
            raise Refusal(f"XML cannot hold the character U+{ord(forbidden):04X}. Delete it.")
        text = text.replace(forbidden, f"&#x{ord(forbidden):X};")
    return text.replace("\r", "&#13;")


@lru_cache(maxsize=64)
def quote(value: str) -> str:
    return '"' + escape(value).replace('"', "&quot;").replace("'", "&apos;") + '"'


class Patch:
    """Collects splices. Those at one position keep the order in which they were made."""

    def __init__(self, file: XmlFile) -> None:
        self._file = file
        self._text = file.text
        self._spans: dict[Element, Span] = {}
        self._prefixes = dict(file.prefixes)
        self._opened: set[Element] = set()
        self._splices: list[tuple[int, int, str]] = []

    def escape(self, text: str) -> str:
        """The tool that wrote a reference to a control character can read another."""
        return escape(text, self._file.controls)

    def line_of(self, element: Element) -> int:
        return self._text.count("\n", 0, self._starts[element]) + 1

    def markup(self, element: Element) -> str:
        span = self._span(element)
        return self._text[span.start : span.end]

    def content(self, element: Element) -> str:
        span = self._span(element)
        return self._text[span.content_start : span.content_end]

    def start_tag(self, element: Element) -> str:
        span = self._span(element)
        return self._text[span.start : span.attributes_end] + ">"

    def end_tag(self, element: Element) -> str:
        return f"</{self._span(element).name}>"

    def name_like(self, model: Element, name: str) -> str:
        """Return a name with the prefix that `model` has."""
        prefix, colon, _ = self._span(model).name.rpartition(":")
        return prefix + colon + name

    def element_like(self, model: Element, name: str, content: str, attributes: str = "") -> str:
        name = self.name_like(model, name)
        return f"<{name}{attributes}>{content}</{name}>"

    def indent(self, element: Element) -> str:
        """Return the line break and the spaces before an element that starts its line."""
        start = end = self._span(element).start
        while self._text[start - 1] in " \t":
            start -= 1
        return "\n" + self._text[start:end] if self._text[start - 1] == "\n" else ""

    def prefix(self, namespace: str) -> str:
        """Return `mq:`, or however the file spells a namespace that it uses."""
        if namespace not in self._prefixes:
            declared = re.search(
                rf"""xmlns:([\w.-]+)\s*=\s*["']{re.escape(namespace)}["']""", self._text
            )
            self._prefixes[namespace] = declared[1] if declared else ""
        return self._prefixes[namespace] + ":"

    def set_content(self, element: Element, markup: str) -> None:
        span = self._open(element)
        self._splices.append((span.content_start, span.content_end, markup))

    def prepend(self, element: Element, markup: str) -> None:
        self._insert(self._open(element).content_start, markup)

    def append(self, element: Element, markup: str) -> None:
        self._insert(self._open(element).content_end, markup)

    def insert_before(self, element: Element, markup: str) -> None:
        self._insert(self._span(element).start, markup)

    def insert_after(self, element: Element, markup: str) -> None:
        self._insert(self._span(element).end, markup)

    def set_attribute(self, element: Element, name: str, value: str | None) -> None:
        """Set the attribute that the file spells `name`, or remove it."""
        span = self._span(element)
        position = span.start + len(span.name) + 1
        while found := _ATTRIBUTE.match(self._text, position, span.attributes_end):
            position = found.end()
            if found[1] != name:
                continue
            if value is None:
                self._splices.append((found.start(), position, ""))
            elif found[2][1:-1] != value:
                self._splices.append((found.start(2) + 1, position - 1, quote(value)[1:-1]))
            return
        if value is not None:
            self._insert(position, f" {name}={quote(value)}")

    def apply(self) -> bytes:
        if not self._splices:
            return self._file.data
        encoding = self._file.encoding
        output = io.BytesIO()
        output.writelines(map(str.encode, self._pieces()))
        utf8 = output.getvalue()
        try:
            # Markup is only copied and moved, which is safe unless prefixes change along the way.
            if self._text.find("xmlns", self._span(self._file.root).attributes_end) >= 0:
                check_syntax(controls.mask(utf8.decode()).encode() if self._file.controls else utf8)
        except expat.ExpatError as error:
            raise UserError(
                f"{self._file.name} was not written, as the edits would damage it: {error}."
            ) from error
        if encoding == "utf-8":
            return utf8
        pieces = list(self._pieces())
        return self._splice_bytes(pieces) or "".join(pieces).encode(encoding, "xmlcharrefreplace")

    def _pieces(self) -> Iterator[str]:
        """Yield what is kept and what is new, in turns."""
        self._splices.sort(key=itemgetter(0, 1))
        line_end = "\r\n" if self._text[self._text.find("\n") - 1] == "\r" else "\n"
        position = 0
        for start, end, markup in self._splices:
            yield self._text[position:start]
            yield _LINE_END.sub(line_end, markup) if "\n" in markup else markup
            position = end
        yield self._text[position:]

    def _splice_bytes(self, pieces: list[str]) -> bytes | None:
        """Copy the kept bytes, since code pages such as 932 spell some characters in two ways."""
        data, encoding = self._file.data, self._file.encoding
        output: list[bytes] = []
        position = 0
        for (start, end, _), kept, new in zip(self._splices, pieces[::2], pieces[1::2]):  # noqa: B905
            size = len(kept.encode(encoding))
            output += data[position : position + size], new.encode(encoding, "xmlcharrefreplace")
            position += size + len(self._text[start:end].encode(encoding))
        in_step = position + len(pieces[-1].encode(encoding)) == len(data)
        return b"".join([*output, data[position:]]) if in_step else None

    def _insert(self, position: int, markup: str) -> None:
        self._splices.append((position, position, markup))

    def _open(self, element: Element) -> Span:
        """Turn `<a/>` into `<a></a>`, once."""
        span = self._span(element)
        if span.self_closing and element not in self._opened:
            self._opened.add(element)
            self._splices.append((span.attributes_end, span.content_start, ">"))
            self._splices.append((span.content_end, span.end, f"</{span.name}>"))
        return span

    @cached_property
    def _starts(self) -> dict[Element, int]:
        """The file is well-formed, so its nth start tag is the tree's nth element."""
        starts: list[int] = []
        for position, end in self._file.ranges:
            gaps = [found.span() for found in _OPAQUE.finditer(self._text, position, end)]
            for gap_start, gap_end in [*gaps, (end, end)]:
                starts += map(re.Match.start, _START.finditer(self._text, position, gap_start))
                position = gap_end
        return dict(zip(self._file.root.iter(), starts, strict=True))

    def _span(self, element: Element) -> Span:
        if span := self._spans.get(element):
            return span
        start = self._starts[element]
        tag = _START_TAG.match(self._text, start)
        assert tag
        inside = tag.end()
        attributes_end = start + len(tag[0].rstrip("/> \t\r\n"))
        if tag[2]:
            span = Span(tag[1], start, attributes_end, inside - 1, inside - 1, inside, True)
        else:
            last = self._span(element[-1]).end if len(element) else inside
            while not (end_tag := _END_TAG.match(self._text, last)):
                # Next is an element that the tree leaves out.
                last = self._file.ranges[bisect(self._file.ranges, last, key=itemgetter(0))][0]
            span = Span(tag[1], start, attributes_end, inside, *end_tag.span(1), False)
        self._spans[element] = span
        return span
