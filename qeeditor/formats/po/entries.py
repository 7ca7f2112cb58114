"""Cut a PO file into entries that know where each of their parts stands in the text."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from qeeditor.errors import UserError
from qeeditor.formats.po.strings import unescape

MAX_PLURAL_FORMS = 20
_INSIDE = r'[^"\\\n]*+(?:\\.[^"\\\n]*+)*+'
_STRING = re.compile(f'"({_INSIDE})"')
_TOKEN = re.compile(
    rf"""(?P<comment>\#[^\r\n]*)
    | (?P<keyword>msgctxt|msgid_plural|msgid|msgstr)(?:\s*+\[\s*(?P<form>\d{{1,9}})\s*\])?
      \s*+(?P<strings>"(?P<first>{_INSIDE})"(?P<more>(?:\s*+"{_INSIDE}")*+))
    | (?P<domain>domain[ \t][^\r\n]*)
    | [^\s\x1a]""",
    re.VERBOSE,
)
_FUZZY = re.compile(r"#(?=,).*,\s*fuzzy\s*(?:,|$)")


class Part(NamedTuple):
    """A comment line as written, or the meaning of a keyword's strings."""

    text: str
    start: int
    end: int


@dataclass(slots=True)
class Entry:
    start: int
    """Of the first keyword, below the comments."""
    comments: list[Part]
    end: int = 0
    fields: dict[str, str] = field(default_factory=dict)
    """`msgid`, and perhaps `msgctxt` and `msgid_plural`."""
    forms: dict[int, Part] = field(default_factory=dict)

    @property
    def flag_lines(self) -> list[Part]:
        return [comment for comment in self.comments if comment.text.startswith("#,")]

    @property
    def fuzzy(self) -> bool:
        return any(_FUZZY.match(comment.text) for comment in self.comments)

    def translation(self, form: int) -> str:
        return self.forms[form].text if form in self.forms else ""


def flags_of(line: Part) -> list[str]:
    return [flag.strip() for flag in line.text[2:].split(",") if flag.strip()]


def read_entries(name: str, text: str, codec: str) -> Iterator[Entry]:
    """Yield the entries, the header among them, but not the obsolete ones."""
    entry: Entry | None = None
    comments: list[Part] = []

    def fault(position: int, cause: str) -> UserError:
        return UserError(f"{name}, line {text.count('\n', 0, position) + 1}: {cause}.")

    for token in _TOKEN.finditer(text):
        comment, keyword, number, _, first, more, domain = token.groups()
        if comment:
            comments.append(Part(comment, *token.span()))
            if comment.startswith("#~"):
                comments = []
            continue
        if domain:
            continue
        if not keyword:
            raise fault(token.start(), "expected a comment, or msgid or msgstr with quoted text")
        if keyword in {"msgctxt", "msgid"} and (entry is None or "msgid" in entry.fields):
            if entry:
                yield entry
            entry, comments = Entry(token.start(), comments), []
        if entry is None or (keyword not in {"msgctxt", "msgid"} and "msgid" not in entry.fields):
            raise fault(token.start(), f"{keyword} has no msgid before it")
        value = unescape(first + "".join(_STRING.findall(more)) if more else first, codec)
        form = int(number or 0)
        if keyword in entry.fields or form in entry.forms:
            raise fault(token.start(), f"{keyword} comes twice, or out of order")
        if form >= (MAX_PLURAL_FORMS if "msgid_plural" in entry.fields else 1):
            raise fault(token.start(), f"the entry cannot have a plural form {form}")
        if keyword == "msgstr":
            entry.forms[form] = Part(value, *token.span("strings"))
        else:
            entry.fields[keyword] = value
        entry.end = token.end()
    if entry:
        if "msgid" not in entry.fields:
            raise fault(entry.start, "msgctxt has no msgid after it")
        yield entry
