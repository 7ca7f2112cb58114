"""PO's quoted strings, which follow C."""

import re

_ESCAPES = {"n": "\n", "t": "\t", "r": "\r", "a": "\a", "b": "\b", "f": "\f", "v": "\v"}
_ESCAPES |= {mark: mark for mark in '"\\'}
_ESCAPING = str.maketrans({meant: f"\\{letter}" for letter, meant in _ESCAPES.items()})
_BYTE = r"\\([0-7]{1,3})|\\x([0-9A-Fa-f]{1,2})"
_ESCAPE = re.compile(rf"(?:{_BYTE})+|\\(?P<letter>.)")


def unescape(written: str, codec: str) -> str:
    def meant(found: re.Match[str]) -> str:
        if letter := found["letter"]:
            return _ESCAPES.get(letter, found[0])
        numbers = re.findall(_BYTE, found[0])
        data = bytes(int(octal, 8) % 256 if octal else int(hexa, 16) for octal, hexa in numbers)
        return data.decode(codec, "replace")

    return _ESCAPE.sub(meant, written) if "\\" in written else written


def quote(text: str, newline: str) -> str:
    """Return `text` as gettext lays it out: a line of the file for each of its lines."""
    lines = re.findall("[^\n]*\n|[^\n]+", text)
    if len(lines) != 1:
        lines.insert(0, "")
    return newline.join(f'"{line.translate(_ESCAPING)}"' for line in lines)
