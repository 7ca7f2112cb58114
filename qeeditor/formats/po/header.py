"""What a PO file's header says: its encoding, its languages and its plural forms."""

import codecs
import gettext
import re
from contextlib import suppress

from qeeditor.formats.po.entries import MAX_PLURAL_FORMS
from qeeditor.formats.tables.columns import language_of
from qeeditor.text.languages import LanguagePair, primary_language

_CHARSET = re.compile(
    rb'^(?:msgstr\s*)?"[^"\n]*Content-Type:[^"\n]*?charset=([\w.:-]+)', re.IGNORECASE | re.MULTILINE
)
_CODE = re.compile(r"[a-z]{2,3}(?:[-_]\w+)*(?=$|\.|@\w+$)")
_PLURAL_FORMS = re.compile(r"nplurals\s*=\s*(\d{1,9})(?:\s*;\s*plural\s*=([^;]*))?")
_HEADER_BYTES = 100_000


def declared_encoding(data: bytes) -> str | None:
    """Return None where a byte-order mark decides, or the header still has `charset=CHARSET`."""
    if not data.startswith(codecs.BOM_UTF8) and (found := _CHARSET.search(data[:_HEADER_BYTES])):
        with suppress(LookupError):
            return codecs.lookup(found[1].decode()).name
    return None


class Header:
    def __init__(self, text: str) -> None:
        pairs = (line.partition(":") for line in text.split("\n"))
        self._fields = {key.strip().lower(): value.strip() for key, _, value in pairs}

    def languages(self) -> LanguagePair:
        target = self._language("language", "x-language", "x-poedit-language", "language-team")
        # gettext's sources are English by convention, and its header has no field for them.
        usual = "" if primary_language(target) == "en" else "en"
        return LanguagePair(self._language("x-source-language") or usual, target)

    def plural_examples(self) -> list[str]:
        """Return, for each plural form, a few of the numbers that take it."""
        found = _PLURAL_FORMS.search(self._fields.get("plural-forms", ""))
        if not found:
            return []
        numbers: list[list[str]] = [[] for _ in range(min(int(found[1]), MAX_PLURAL_FORMS))]
        with suppress(ValueError, ArithmeticError, IndexError):
            form_of = gettext.c2py(found[2] or "")
            for number in (*range(1, 120), 0):
                numbers[form_of(number)].append(str(number))
        return [", ".join(some[:3]) + "…" * (len(some) > 3) for some in numbers]

    def _language(self, *keys: str) -> str:
        for key in keys:
            value = self._fields.get(key, "").partition("<")[0].strip()
            code, named = _CODE.match(value), value.partition("@")[0]
            if language := code[0].replace("_", "-") if code else language_of(named):
                return language
        return ""
