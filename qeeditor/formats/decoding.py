"""Turn a user's bytes into text, and remember how to turn it back."""

import codecs
import math
import re
from dataclasses import dataclass
from typing import Self

from qeeditor.errors import UserError
from qeeditor.formats.document import Refusal
from qeeditor.text.languages import LanguagePair, primary_language

BOM = "\ufeff"
# The code page in which Excel and Notepad save each language.
CODE_PAGES = {
    "cp1252": "af ca da de es eu fi fr ga gl id is it ms nb nl nn no pt sv sw",
    "cp1250": "bs cs hr hu pl ro sk sl sq sr",
    "cp1251": "be bg kk mk ru sr uk",
    "cp1253": "el",
    "cp1254": "az tr",
    "cp1255": "he",
    "cp1256": "ar fa ur",
    "cp1257": "et lt lv",
    "cp1258": "vi",
    "cp874": "th",
    "cp932": "ja",
    "cp949": "ko",
    "cp950": "zh",
    "gb18030": "zh",
}
_CONTROL = re.compile("[\x00-\x08\x0e-\x1a]")
_BINARY_SHARE = 0.04
_SOUND_PER_BAD_BYTE = 3


class WrongEncoding(UserError):
    """The file may well be text, but the user must name its encoding."""

    @classmethod
    def at(cls, name: str, line: int, codec: str) -> Self:
        return cls(
            f"{name}, line {line}: the text is not in {codec}. Name its encoding (--encoding)."
        )


@dataclass(frozen=True, slots=True)
class TextEncoding:
    """A Python codec that neither reads nor writes a byte-order mark, and the file's own mark."""

    codec: str = "utf-8"
    bom: bytes = b""

    def encode(self, text: str) -> bytes:
        return self.bom + text.encode(self.codec)

    def require(self, text: str) -> None:
        """Raise `Refusal` unless a file in this encoding can hold `text`."""
        refuse_controls(text)
        try:
            encoded = text.encode(self.codec)
        except UnicodeEncodeError as error:
            letter = ord(text[error.start])
            raise Refusal(
                f"It holds a character (U+{letter:04X}) that the file's encoding, {self.codec}, "
                "lacks."
            ) from error
        if encoded.decode(self.codec) != text:
            raise Refusal(f"The file's encoding, {self.codec}, would change one of its characters.")


def decode(
    data: bytes, name: str, encoding: str | None = None, pair: LanguagePair | None = None
) -> tuple[str, TextEncoding]:
    """Return the text of the file called `name`, without its byte-order mark.

    `encoding` is the one that the user named. Otherwise it is detected, among Unicode and the
    code pages of `pair`. An empty or binary file raises UserError.
    """
    codec = _codec(encoding or _detect(data, name, pair or LanguagePair()), data)
    try:
        text = data.decode(codec)
    except UnicodeDecodeError as error:
        line = data[: error.start].decode(codec, "replace").count("\n") + 1
        if codec == "utf-8" and not encoding:
            raise WrongEncoding(
                f"{name}, line {line}: a character that is not UTF-8, though the rest is. The file "
                "is damaged or mixes encodings. Mend that line, or name the encoding (--encoding)."
            ) from error
        raise WrongEncoding.at(name, line, codec) from error
    bom = BOM.encode(codec) if text.startswith(BOM) else b""
    text = text.removeprefix(BOM)
    if not text:
        raise UserError(f"{name} is empty.")
    opening = text[:4096]
    if len(_CONTROL.findall(opening)) > 1 + _BINARY_SHARE * len(opening):
        raise _binary(name)
    if (nul := text.find("\0")) >= 0:
        line = text.count("\n", 0, nul) + 1
        raise UserError(f"{name}, line {line}: a NUL character, so the file is binary or damaged.")
    return text, TextEncoding(codec, bom)


def refuse_controls(text: str) -> None:
    """Raise `Refusal` for the characters that no text file holds."""
    if found := _CONTROL.search(text):
        raise Refusal(f"It holds a control character (U+{ord(found[0]):04X}).")


def _detect(data: bytes, name: str, pair: LanguagePair) -> str:
    from charset_normalizer import from_bytes

    languages = {primary_language(pair.source), primary_language(pair.target)}
    pages = [page for page, users in CODE_PAGES.items() if languages & set(users.split())]
    matches = from_bytes(
        data,
        cp_isolation=["utf_8", "utf_16", "utf_32", *(pages or CODE_PAGES)],
        preemptive_behaviour=False,
        threshold=math.inf,
    )
    # Valid UTF-8 is no accident, however odd its text looks.
    best = min(matches, key=lambda match: match.encoding != "utf_8", default=None)
    if best is not None and best.encoding.startswith("utf"):
        return best.encoding
    if _is_mostly_utf8(data):
        return "utf_8"
    if best is None:
        raise _binary(name)
    return best.encoding


def _is_mostly_utf8(data: bytes) -> bool:
    """A code page reads almost any bytes, so one bad byte would garble all the other letters."""
    sound = data.decode("utf-8", "ignore")
    size = len(sound.encode())
    return size - len(sound.encode("ascii", "ignore")) >= _SOUND_PER_BAD_BYTE * (len(data) - size)


def _codec(encoding: str, data: bytes) -> str:
    try:
        "".encode(encoding)
        codec = codecs.lookup(encoding).name.removesuffix("-sig")
    except (LookupError, ValueError) as error:
        raise UserError(f"“{encoding}” is not an encoding. Try utf-8, utf-16 or cp1252.") from error
    if codec in {"utf-16", "utf-32"}:
        return f"{codec}-be" if data.startswith(BOM.encode(f"{codec}-be")) else f"{codec}-le"
    return codec


def _binary(name: str) -> UserError:
    return UserError(
        f"{name} is a binary file, not text. If it is text, name its encoding (--encoding)."
    )
