"""What a column's heading says: the column's role, and its language."""

import re
import unicodedata
from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from qeeditor.formats.tables.languagenames import CODES_BY_NAME, ENGLISH_NAMES


class Role(StrEnum):
    SOURCE = "source"
    MT = "mt"
    POST_EDIT = "post_edit"
    ID = "id"
    CONTEXT = "context"
    LIMIT = "limit"
    NOTE = "note"


TARGET = "target"  # The MT, unless another column is.
SOURCE_LANGUAGE, TARGET_LANGUAGE, PAIR = "source language", "target language", "language pair"
NEW_HEADING = "post_edit"  # Of a column that is added for post-edits.
LONGEST_HEADING = 60

_MEANINGS = {
    Role.SOURCE: "source src original orig quelle quelltext ausgangstext origen fuente origine "
    "sorgente origem bron źródło оригинал исходный 原文 원문",
    Role.MT: "mt machine machinetranslation machinetranslated mttranslation nmt hypothesis hyp "
    "systemoutput systemtranslation pretranslation mü maschinelleübersetzung deepl google "
    "traductionautomatique "
    "traducciónautomática машинныйперевод 机器翻译 机翻 機械翻訳",
    Role.POST_EDIT: "pe postedit postedits postedited postediting postedition posteditedmt mtpe "
    "pemt posteditedtranslation posteditedtarget edited corrected correction revised "
    "final finaltranslation",
    TARGET: "target tgt trg translation translated translations übersetzung ziel zieltext cible "
    "traduction traducción destino traduzione tradução vertaling tłumaczenie перевод "
    "译文 訳文 번역",
    Role.ID: "id key index idx no nr number # name identifier segid uid resourceid",
    Role.CONTEXT: "context kontext contexte contexto description location",
    Role.LIMIT: "limit maxlength maxlen maxchars maxcharacters maximumlength lengthlimit charlimit "
    "characterlimit max",
    Role.NOTE: "note notes comment comments kommentar remarks instructions",
    SOURCE_LANGUAGE: "sourcelang sourcelanguage sourcelocale srclang",
    TARGET_LANGUAGE: "targetlang targetlanguage targetlocale tgtlang trglang",
    PAIR: "lp langpair languagepair",
}
_BY_WORD = {word: meaning for meaning, words in _MEANINGS.items() for word in words.split()}
_FILLERS = frozenset(
    {"text", "texte", "texto", "текст", "segment", "sentence", "string", "phrase", "raw", "output"}
)
# These leave an MT or a post-edit what it is: `Target (MT)`, `Human post-edit`.
_QUALIFIERS = frozenset(
    {"target", "translation", "translate", "suggestion", "version", "human", "deepl", "google"}
)
_VARIETY = re.compile(
    r"^(?:simplified|traditional|brazilian|european|canadian|british|american|swiss|mexican) "
    r"| (?:simplified|traditional)$",
    re.IGNORECASE,
)
_WORD = re.compile(r"[^\s_\-‐–.,:;/()\[\]*]+")
_CAMEL_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z][a-z])")
_LOCALE = re.compile(
    r"(?<![^\W_])([a-z]{2,3})[-_](hans|hant|latn|cyrl|arab|[a-z]{2}|\d{3})(?![^\W_])",
    re.IGNORECASE,
)
_QUALIFIED_NAME = re.compile(r"(\w+) ?\([^()]*\)")


class Heading(NamedTuple):
    """Either part is empty where the heading does not give it."""

    meaning: str = ""
    language: str = ""


def read_heading(text: str) -> Heading:
    """Understand `Source`, `mt_output`, `de-DE`, `German` and `Target (pt-BR)`."""
    if len(text) > LONGEST_HEADING:
        return Heading()
    text = unicodedata.normalize("NFC", text).strip()
    language, text = _take_locale(text)
    words = _WORD.findall(_CAMEL_HUMP.sub(" ", _VARIETY.sub("", text)).casefold())
    if meaning := _meaning_of(words):
        return Heading(meaning, language)
    for word in words:
        if code := _language_named(word):
            rest = [other for other in words if other != word]
            if (meaning := _meaning_of(rest)) or _FILLERS.issuperset(rest):
                return Heading(meaning, language or code)
    words = [word for word in words if word not in _FILLERS]
    if qualified := _QUALIFIED_NAME.fullmatch(text):
        return Heading("", language or CODES_BY_NAME.get(qualified[1].casefold(), ""))
    return Heading("", language if all(map(_language_named, words)) else "")


def language_of(heading: str) -> str:
    """Return the code of the language that a heading names, or the empty string."""
    return read_heading(heading).language


def _meaning_of(words: Sequence[str]) -> str:
    telling = [word for word in words if word not in _FILLERS]
    if meaning := _BY_WORD.get("".join(words)) or _BY_WORD.get("".join(telling)):
        return meaning
    core = "".join(word for word in telling if word not in _QUALIFIERS)
    meanings = {_BY_WORD.get(word) for word in ([core] if core else telling)}
    return next((role for role in (Role.MT, Role.POST_EDIT) if role in meanings), "")


def _take_locale(text: str) -> tuple[str, str]:
    """Return a code with a region, and the rest of the text. `mt_de` has none, but `id-ID` does."""
    if not (found := _LOCALE.search(text)):
        return "", text
    language, region = found[1].lower(), found[2].lower()
    has_role = language in _BY_WORD or (
        region in _BY_WORD and found[0] != f"{language}-{region.upper()}"
    )
    if language not in ENGLISH_NAMES or (has_role and language != region):
        return "", text
    return f"{language}-{region.title() if region[3:] else region.upper()}", text.replace(
        found[0], " "
    )


def _language_named(word: str) -> str:
    is_code = word in ENGLISH_NAMES and word not in _BY_WORD
    return word if is_code else CODES_BY_NAME.get(word, "")
