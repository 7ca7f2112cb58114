"""References to control characters, such as `&#x1F;`, which XML forbids and CAT tools write.

Trados spells Word's optional and non-breaking hyphens so. The parser is shown a noncharacter in
place of each such `&`, which moves no line or column.
"""

import re
from collections.abc import Iterable, Iterator
from xml.etree.ElementTree import Element

_MASK = "\ufdef"
_NUMBER = "#(x0{0,8}(?:[1-8BCEFbcef]|1[0-9A-Fa-f])|0{0,8}(?:[1-8]|1[124-9]|2[0-9]|3[01]));"
_LONGEST = 16
_REFERENCE = re.compile(f"&{_NUMBER}")
_MASKED = re.compile(f"{_MASK}{_NUMBER}")
_LITERAL_OR_REFERENCE = re.compile(
    rf"<!--.*?(?:-->|\Z)|<!\[CDATA\[.*?(?:\]\]>|\Z)|&{_NUMBER}", re.DOTALL
)


def referred_to(text: str) -> frozenset[str]:
    """Return the control characters that this XML has references to."""
    if not _REFERENCE.search(text):
        return frozenset()
    return frozenset(_meant(found) for found in _LITERAL_OR_REFERENCE.finditer(text) if found[1])


def mask(text: str) -> str:
    """Return XML that a parser accepts. `unmask` gives its tree the characters back."""
    if not _REFERENCE.search(text):
        return text
    return _LITERAL_OR_REFERENCE.sub(
        lambda found: _MASK + found[0][1:] if found[1] else found[0], text
    )


def masked_chunks(chunks: Iterable[str]) -> Iterator[str]:
    """Mask a stream, whose chunks may cut a reference in two."""
    rest = ""
    for chunk in chunks:
        text = rest + chunk
        cut = text.rfind("&", -_LONGEST)
        text, rest = (text, "") if cut < 0 else (text[:cut], text[cut:])
        yield mask(text)
    yield mask(rest)


def unmask(root: Element) -> None:
    for element in root.iter():
        if _MASK in (element.text or ""):
            element.text = _MASKED.sub(_meant, element.text or "")
        if _MASK in (element.tail or ""):
            element.tail = _MASKED.sub(_meant, element.tail or "")
        for name, value in element.items():
            if _MASK in value:
                element.set(name, _MASKED.sub(_meant, value))


def _meant(reference: re.Match[str]) -> str:
    number = reference[1]
    return chr(int(number[1:], 16) if number[0] == "x" else int(number))
