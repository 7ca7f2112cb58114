"""XML bytes to an element tree, within the stated limits and without loading anything else."""

import codecs
import gc
import re
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from xml.etree.ElementTree import Element, ParseError, TreeBuilder, XMLParser, XMLPullParser
from xml.parsers import expat

from qeeditor.errors import UserError
from qeeditor.formats.limits import MAX_MEMORY_BYTES, MAX_NESTING, check_size

XML_LANG = "{http://www.w3.org/XML/1998/namespace}lang"
XML_SPACE = "{http://www.w3.org/XML/1998/namespace}space"

OPAQUE = r"!--.*?-->|!\[CDATA\[.*?\]\]>|\?.*?\?>"
"""After a `<`: the constructs in which another `<` does not start a tag."""
TAG_BODY = r"""(?:[^>"'/]++|"[^"]*+"|'[^']*+')*+"""

_CHUNK = 1 << 20
_HEAD = 1 << 16
_DECLARED = re.compile(rb"""\s*<\?xml[^>]*?encoding\s*=\s*["']([\w.:-]+)["']""")
_ANY_TAG = re.compile(rf"<(?:{OPAQUE}|(?P<end>/)|(?!!){TAG_BODY}(?P<start>>))", re.DOTALL)
_ROOT = re.compile(
    rf"\ufeff?(?:\s|<(?:{OPAQUE}|!DOCTYPE[^\[>]*+(?:\[.*?\]\s*)?>))*+<(?:[\w.-]+:)?([\w.-]+)",
    re.DOTALL,
)
# XML 1.0, appendix F. A byte order mark is decoded as a character, so it is encoded again.
_SIGNATURES = {
    codecs.BOM_UTF32_LE: "utf-32-le",
    codecs.BOM_UTF32_BE: "utf-32-be",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
    codecs.BOM_UTF8: "utf-8",
    b"<\0": "utf-16-le",
    b"\0<": "utf-16-be",
}


type Ranges = list[tuple[int, int]]


@dataclass(frozen=True, slots=True)
class XmlFile:
    name: str
    data: bytes
    encoding: str
    text: str
    root: Element
    prefixes: Mapping[str, str]
    """By namespace, the prefixes that the root element declares."""
    ranges: Ranges
    """The parts of the text that the tree is made of."""


class Tags(dict[str, str]):
    """By local name, the full names of the elements or attributes in a namespace."""

    def __init__(self, namespace: str) -> None:
        self._prefix = f"{{{namespace}}}" if namespace else ""

    def __missing__(self, name: str) -> str:
        return self.setdefault(name, self._prefix + name)


def local_name(element: Element) -> str:
    return element.tag.rpartition("}")[2]


def namespace_of(element: Element) -> str:
    return element.tag.rpartition("}")[0][1:]


def text_of(element: Element) -> str:
    return "".join(element.itertext()) if len(element) else element.text or ""


def root_name(data: bytes) -> str:
    """Return the root element's local name, or nothing if these bytes do not start as XML does."""
    with suppress(LookupError, UnicodeError):
        head = data[:_HEAD].decode(_encoding_of(data), errors="replace")
        if root := _ROOT.match(head):
            return root[1]
    return ""


@contextmanager
def collector_paused() -> Iterator[None]:
    """Build a large tree without the cycle collector, whose passes would double the time."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        # What was built is old from the start, or the next passes would go over all of it.
        gc.freeze()
        gc.unfreeze()
        if was_enabled:
            gc.enable()


def parse(name: str, data: bytes, excerpt: Callable[[str], Ranges] | None = None) -> XmlFile:
    """Check all of a file, and build the tree of all of it or of what `excerpt` leaves."""
    encoding = _encoding_of(data)
    with _explaining(name, encoding):
        text = data.decode(encoding)
        utf8 = data if encoding == "utf-8" else text.encode()
        prefixes = _read_prolog(name, text)
        ranges = [(0, len(text))]
        if excerpt:
            check_syntax(utf8)
            ranges = excerpt(text)
            utf8 = "".join(text[start:end] for start, end in ranges).encode()
        root = _build_tree(name, text, utf8)
    level = [root]
    for _ in range(MAX_NESTING):
        level = [child for element in level if len(element) for child in element[:]]
    if level:
        raise _too_deep(name, text)
    return XmlFile(name, data, encoding, text, root, prefixes, ranges)


def check_syntax(utf8: bytes) -> None:
    expat.ParserCreate("utf-8", " ").Parse(utf8, True)


def stream(path: Path, roots: Collection[str], names: Collection[str]) -> Iterator[Element]:
    """Yield the elements with these local names, in constant memory, from a file of any size."""
    endings = tuple(f"}}{name}" for name in names)
    wanted = frozenset(names)
    ancestors: list[Element] = []
    for event, element in _events(path):
        if event == "start":
            if not ancestors:
                check_root(path.name, element, roots)
            elif len(ancestors) >= MAX_NESTING:
                raise UserError(f"{path.name}: {_TOO_DEEP}")
            ancestors.append(element)
            continue
        ancestors.pop()
        if element.tag in wanted or element.tag.endswith(endings):
            yield element
            del ancestors[-1][:]


def check_root(name: str, root: Element, expected: Collection[str]) -> None:
    if local_name(root) not in expected:
        wanted = " or ".join(f"<{tag}>" for tag in expected)
        raise UserError(f"{name} starts with <{local_name(root)}>, where {wanted} was expected.")


def _events(path: Path) -> Iterator[tuple[str, Element]]:
    parser: XMLPullParser[Element] = XMLPullParser(("start", "end"))
    lines = 0
    try:
        check_size(path.name, path.stat().st_size, MAX_MEMORY_BYTES)
        with path.open("rb") as file:
            encoding = _encoding_of(file.peek())
            with _explaining(path.name, encoding, lambda: lines):
                for text in codecs.iterdecode(iter(lambda: file.read(_HEAD), b""), encoding):
                    if file.tell() <= _HEAD:
                        _read_prolog(path.name, text)
                    lines += text.count("\n")
                    parser.feed(text)
                    yield from parser.read_events()  # type: ignore[misc]
                parser.close()
                yield from parser.read_events()  # type: ignore[misc]
    except OSError as error:
        raise UserError(f"Could not read {path}: {error.strerror or error}.") from error


def _encoding_of(data: bytes) -> str:
    for signature, encoding in _SIGNATURES.items():
        if data.startswith(signature):
            return encoding
    declared = match[1].decode().lower() if (match := _DECLARED.match(data[:_HEAD])) else "utf-8"
    # .NET declares UTF-16 in strings that are then saved as UTF-8. This one was read as ASCII.
    return "utf-8" if declared.startswith(("utf-16", "utf-32")) else declared


@contextmanager
def _explaining(name: str, encoding: str, lines_read: Callable[[], int] = int) -> Iterator[None]:
    try:
        yield
    except LookupError as error:
        raise UserError(f"{name}, line 1: the encoding “{encoding}” is unknown.") from error
    except UnicodeDecodeError as error:
        line = lines_read() + error.object[: error.start].decode(encoding).count("\n") + 1
        raise UserError(
            f"{name}, line {line}: the text is not in {encoding.upper()}, as the file says it is."
        ) from error
    except (ParseError, expat.ExpatError) as error:
        at = error.position if isinstance(error, ParseError) else (error.lineno, error.offset)
        raise UserError(
            f"{name}, line {at[0]}, column {at[1] + 1}: the XML is damaged "
            f"({_CAUSES.get(cause := expat.errors.messages[error.code], cause)}). "
            "Ask for the file to be exported again."
        ) from error


_TOO_DEEP = f"elements are nested deeper than the limit of {MAX_NESTING}."
_CAUSES = {
    expat.errors.XML_ERROR_INVALID_TOKEN: "a stray & or <, or a character that XML forbids",
    expat.errors.XML_ERROR_NO_ELEMENTS: "the file ends too early",
    expat.errors.XML_ERROR_UNCLOSED_TOKEN: "the file ends inside a tag",
    expat.errors.XML_ERROR_SYNTAX: "this is not XML",
}


class _RootReached(Exception):
    pass


def _read_prolog(name: str, text: str) -> dict[str, str]:
    """Refuse entities that are not plain text, and return the root's prefixes by namespace."""
    parser = expat.ParserCreate()
    prefixes: dict[str, str] = {}

    def check_entity(entity: str, is_parameter: bool, value: str | None, *_: object) -> None:
        if not is_parameter and (value is None or "<" in value):
            cause = "is external, and those are never loaded" if value is None else "holds markup"
            line = parser.CurrentLineNumber
            raise UserError(f"{name}, line {line}: the entity “{entity}” {cause}.")

    def stop(_: str, attributes: dict[str, str]) -> None:
        for key, value in attributes.items():
            if key.startswith("xmlns:"):
                prefixes[value] = key.removeprefix("xmlns:")
        raise _RootReached

    parser.EntityDeclHandler = check_entity
    parser.StartElementHandler = stop
    with suppress(_RootReached):
        for start in range(0, len(text), _HEAD):
            parser.Parse(text[start : start + _HEAD])
    return prefixes


def _build_tree(name: str, text: str, utf8: bytes) -> Element:
    builder = TreeBuilder()
    top = builder.start("top", {})  # A handle on the tree while it grows.
    parser = XMLParser(target=builder, encoding="utf-8")
    for start in range(0, len(utf8), _CHUNK):
        parser.feed(utf8[start : start + _CHUNK])
        newest, depth = top, 0
        while len(newest):
            newest, depth = newest[-1], depth + 1
        if depth > MAX_NESTING:
            raise _too_deep(name, text)
    parser.close()
    return top[0]


def _too_deep(name: str, text: str) -> UserError:
    depth = position = 0
    for tag in _ANY_TAG.finditer(text):
        depth += (tag.lastgroup == "start") - (tag.lastgroup == "end")
        position = tag.start()
        if depth >= MAX_NESTING:
            break
    return UserError(f"{name}, line {text.count('\n', 0, position) + 1}: {_TOO_DEEP}")
