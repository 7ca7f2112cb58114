"""What the start of an XML file says: its encoding, its entities, and its root's name."""

import codecs
import re
from contextlib import suppress
from xml.parsers import expat

from qeeditor.errors import UserError
from qeeditor.formats.xml.syntax import OPAQUE

_HEAD = 1 << 16
_DECLARED = re.compile(rb"""\s*<\?xml[^>]*?encoding\s*=\s*["']([\w.:-]+)["']""")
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


def root_name(data: bytes) -> str:
    """Return the root element's local name, or nothing if these bytes do not start as XML does."""
    with suppress(LookupError, UnicodeError):
        head = data[:_HEAD].decode(encoding_of(data), errors="replace")
        if root := _ROOT.match(head):
            return root[1]
    return ""


def encoding_of(data: bytes) -> str:
    for signature, encoding in _SIGNATURES.items():
        if data.startswith(signature):
            return encoding
    declared = match[1].decode().lower() if (match := _DECLARED.match(data[:_HEAD])) else "utf-8"
    # .NET declares UTF-16 in strings that are then saved as UTF-8. This one was read as ASCII.
    return "utf-8" if declared.startswith(("utf-16", "utf-32")) else declared


class _RootReached(Exception):
    pass


def read_prolog(name: str, text: str) -> dict[str, str]:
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
