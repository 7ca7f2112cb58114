"""What a check is given, and what it reports."""

from dataclasses import dataclass
from enum import Enum, StrEnum

from qeeditor.assist.words import digest
from qeeditor.text.languages import LanguagePair
from qeeditor.text.spans import Span


class CheckKind(StrEnum):
    NUMBER = "number"
    TAG = "tag"
    PLACEHOLDER = "placeholder"
    URL = "url"
    TERM = "term"
    UNTRANSLATED = "untranslated"
    REPEATED_WORD = "repeated word"
    SPACING = "spacing"
    END_PUNCTUATION = "end punctuation"
    LENGTH = "length"
    INCONSISTENT = "inconsistent"


class Fault(Enum):
    """The window words each of these in the user's language."""

    MISSING_NUMBER = CheckKind.NUMBER, "missing"
    EXTRA_NUMBER = CheckKind.NUMBER, "extra"
    CHANGED_NUMBER = CheckKind.NUMBER, "changed"
    MISSING_TAG = CheckKind.TAG, "missing"
    EXTRA_TAG = CheckKind.TAG, "extra"
    TAG_ORDER = CheckKind.TAG, "order"
    EMPTY_TAGS = CheckKind.TAG, "empty"
    MISSING_PLACEHOLDER = CheckKind.PLACEHOLDER, "missing"
    EXTRA_PLACEHOLDER = CheckKind.PLACEHOLDER, "extra"
    MISSING_URL = CheckKind.URL, "missing"
    EXTRA_URL = CheckKind.URL, "extra"
    MISSING_TERM = CheckKind.TERM, "missing"
    FORBIDDEN_TERM = CheckKind.TERM, "forbidden"
    EMPTY = CheckKind.UNTRANSLATED, "empty"
    COPIED = CheckKind.UNTRANSLATED, "copied"
    REPEATED_WORD = CheckKind.REPEATED_WORD, "repeated"
    DOUBLE_SPACE = CheckKind.SPACING, "double"
    SPACE_BEFORE = CheckKind.SPACING, "before"
    NO_SPACE_AFTER = CheckKind.SPACING, "after"
    LEADING_SPACE = CheckKind.SPACING, "leading"
    TRAILING_SPACE = CheckKind.SPACING, "trailing"
    MISSING_END = CheckKind.END_PUNCTUATION, "missing"
    OTHER_END = CheckKind.END_PUNCTUATION, "other"
    TOO_LONG = CheckKind.LENGTH, "long"
    INCONSISTENT = CheckKind.INCONSISTENT, "other"

    @property
    def kind(self) -> CheckKind:
        return self.value[0]


@dataclass(frozen=True, slots=True)
class Finding:
    """Spans are code points into the tagged texts."""

    fault: Fault
    subject: str = ""
    """What is wrong or missing."""
    other: str = ""
    """What it is compared with, if anything."""
    source: Span | None = None
    target: Span | None = None
    fix: str | None = None
    """Text to put in the place of `target`."""

    @property
    def key(self) -> str:
        """Stays the same while the text around the fault is edited, so it can be ignored."""
        return digest(self.fault.name, self.subject, self.other)


@dataclass(frozen=True, slots=True)
class Bitext:
    """A source and its target, with tags masked, and their languages."""

    source: str
    target: str
    pair: LanguagePair
