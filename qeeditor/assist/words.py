"""The units that memory, glossary and checks compare, and a view of tagged text to find them in.

These are not the model's tokens. Scripts without spaces, and Korean with its attached particles,
are compared character by character, so that a match never depends on where a word was cut.
"""

import hashlib
import re
import unicodedata

import regex

from qeeditor.text.markup import TAG, strip_tags
from qeeditor.text.tokens import UNSPACED_SCRIPTS, Token

PAIRED_MASK = "\u2060"
STANDALONE_MASK = "\ufffc"

_BY_CHARACTER = rf"[[{UNSPACED_SCRIPTS}\p{{Hangul}}]&&\p{{L}}]"
LETTER = rf"[[\p{{L}}\p{{M}}]--[{UNSPACED_SCRIPTS}\p{{Hangul}}]]"
"""A letter of a script that is compared word by word. Needs `regex.V1`."""
_PART = rf"[{LETTER}\p{{N}}]+"
_UNIT = regex.compile(
    rf"{_PART}(?:[\u00ad\u200c\u200d{PAIRED_MASK}]+{_PART})*|{_BY_CHARACTER}\p{{M}}*", regex.V1
)
_ASCII_SEPARATORS = {code: " " for code in range(128) if not chr(code).isalnum()}
_CHARACTER = regex.compile(_BY_CHARACTER, regex.V1)


def mask_tags(text: str) -> str:
    """Return text of the same length, where paired tags are invisible and the others are objects.

    Offsets into it are offsets into the tagged text, and no tag's number looks like a number.
    """
    if "\ufdd0" not in text:
        return text
    return TAG.sub(
        lambda tag: (STANDALONE_MASK if tag[0][-3] == "/" else PAIRED_MASK) * len(tag[0]), text
    )


def fold(text: str) -> str:
    """Return a form in which letter case, composition and invisible characters do not count."""
    if text.isascii():
        return text.lower()
    text = unicodedata.normalize("NFKC", text).casefold()
    return text.replace(PAIRED_MASK, "").replace("\u00ad", "").replace("\u0307", "")


def units(masked: str) -> list[Token]:
    """Return the folded words, or characters, with their places. Punctuation is left out."""
    return [Token(fold(found[0]), *found.span()) for found in _UNIT.finditer(masked)]


def unit_texts(masked: str) -> list[str]:
    """Return what `units` finds, without the places and several times faster."""
    if masked.isascii():
        return masked.lower().translate(_ASCII_SEPARATORS).split()
    return _UNIT.findall(fold(masked))


def is_character(unit: str) -> bool:
    """Whether the unit is one character of a script that is compared character by character."""
    return unit >= "\u0e00" and _CHARACTER.match(unit) is not None


def phrase_pattern(phrase: str) -> re.Pattern[str]:
    """Return a pattern for the phrase in any letter case and spacing."""
    return re.compile(r"\s+".join(map(re.escape, strip_tags(phrase).split())), re.IGNORECASE)


def digest(*parts: str) -> str:
    """Return a key that stands for some text in the store without holding it."""
    data = "\0".join(parts).encode(errors="surrogatepass")
    return hashlib.blake2b(data, digest_size=12).hexdigest()
