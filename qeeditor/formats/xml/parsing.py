"""XML bytes to an element tree, within the stated limits and without loading anything else."""

import codecs
import re
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import chain
from operator import itemgetter
from pathlib import Path
from xml.etree.ElementTree import Element, ParseError, TreeBuilder, XMLParser, XMLPullParser
from xml.parsers import expat

from qeeditor.errors import UserError
from qeeditor.formats.limits import MAX_MEMORY_BYTES, MAX_NESTING, check_size
from qeeditor.formats.xml import controls
from qeeditor.formats.xml.elements import local_name
from qeeditor.formats.xml.prolog import encoding_of, read_prolog
from qeeditor.formats.xml.syntax import OPAQUE, TAG_BODY

_CHUNK = 1 << 16
_children = itemgetter(slice(None))  # Iterating an element itself ends in a costly IndexError.
_ANY_TAG = re.compile(rf"<(?:{OPAQUE}|(?P<end>/)|(?!!){TAG_BODY}(?P<start>>))", re.DOTALL)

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
    controls: frozenset[str]
    """The control characters that it has references to."""


def parse(name: str, data: bytes, excerpt: Callable[[str], Ranges] | None = None) -> XmlFile:
    """Check all of a file, and build the tree of all of it or of what `excerpt` leaves."""
    encoding = encoding_of(data)
    with _explaining(name, encoding):
        text = data.decode(encoding)
        referred = controls.referred_to(text)
        legal = controls.mask(text) if referred else text
        utf8 = data if encoding == "utf-8" and not referred else legal.encode()
        prefixes = read_prolog(name, legal)
        ranges = [(0, len(text))]
        if excerpt:
            check_syntax(utf8)
            ranges = excerpt(text)
            utf8 = "".join(legal[start:end] for start, end in ranges).encode()
        root = _build_tree(name, text, utf8)
    level = [root]
    for _ in range(MAX_NESTING):
        level = list(chain.from_iterable(map(_children, filter(len, level))))
    if level:
        raise _too_deep(name, text)
    if referred:
        controls.unmask(root)
    return XmlFile(name, data, encoding, text, root, prefixes, ranges, referred)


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
            controls.unmask(element)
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
            encoding = encoding_of(file.peek())
            with _explaining(path.name, encoding, lambda: lines):
                chunks = codecs.iterdecode(iter(lambda: file.read(_CHUNK), b""), encoding)
                for number, text in enumerate(controls.masked_chunks(chunks)):
                    if number == 0:
                        read_prolog(path.name, text)
                    lines += text.count("\n")
                    parser.feed(text)
                    yield from parser.read_events()  # type: ignore[misc]
                parser.close()
                yield from parser.read_events()  # type: ignore[misc]
    except OSError as error:
        raise UserError(f"Could not read {path}: {error.strerror or error}.") from error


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
    expat.errors.XML_ERROR_MISPLACED_XML_PI: "a blank line or other text stands before <?xml",
    expat.errors.XML_ERROR_SYNTAX: "this is not XML",
}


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
