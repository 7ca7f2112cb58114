"""Findings, suggestions and histories in the user's language."""

from qeeditor.assist.advice import History, Suggestion
from qeeditor.assist.checks.finding import Fault, Finding
from qeeditor.assist.spelling.dictionaries import has_spelling
from qeeditor.formats.tbx import Term
from qeeditor.ui.strings import tr, trn

_FAULTS = {
    Fault.MISSING_NUMBER: tr("The number {subject} is missing"),
    Fault.EXTRA_NUMBER: tr("The number {subject} is not in the source"),
    Fault.CHANGED_NUMBER: tr("{subject} here, but {other} in the source"),
    Fault.MISSING_TAG: tr("The tag {subject} is missing"),
    Fault.EXTRA_TAG: tr("The tag {subject} is not in the source"),
    Fault.TAG_ORDER: tr("The tag {subject} is out of order"),
    Fault.EMPTY_TAGS: tr("The tag {subject} holds no words, and does in the source"),
    Fault.MISSING_PLACEHOLDER: tr("The placeholder {subject} is missing"),
    Fault.EXTRA_PLACEHOLDER: tr("The placeholder {subject} is not in the source"),
    Fault.MISSING_URL: tr("The address {subject} is missing"),
    Fault.EXTRA_URL: tr("The address {subject} is not in the source"),
    Fault.MISSING_TERM: tr("The glossary has “{other}” for “{subject}”"),
    Fault.FORBIDDEN_TERM: tr("The glossary forbids “{subject}”"),
    Fault.EMPTY: tr("There is no translation yet"),
    Fault.COPIED: tr("This seems to be untranslated"),
    Fault.REPEATED_WORD: tr("“{subject}” is repeated"),
    Fault.DOUBLE_SPACE: tr("A doubled space"),
    Fault.SPACE_BEFORE: tr("A space before “{subject}”"),
    Fault.NO_SPACE_AFTER: tr("No space after “{subject}”"),
    Fault.LEADING_SPACE: tr("The space at the start differs from the source"),
    Fault.TRAILING_SPACE: tr("The space at the end differs from the source"),
    Fault.MISSING_END: tr("The source ends with “{subject}”, and this does not"),
    Fault.OTHER_END: tr("This ends with “{subject}”, and the source does not"),
    Fault.TOO_LONG: tr("{subject} characters, where the limit is {other}"),
    Fault.INCONSISTENT: tr("The same source is elsewhere “{subject}”"),
}


def describe_finding(finding: Finding) -> str:
    return _FAULTS[finding.fault].format(subject=finding.subject, other=finding.other)


def describe_term(term: Term) -> str:
    text = tr("{source} → not {target}") if term.forbidden else "{source} → {target}"
    line = text.format(source=term.source, target=term.target)
    return f"{line}\n{term.note}" if term.note else line


def describe_suggestion(suggestion: Suggestion) -> str:
    text = "{old} → {new}, {times}" if suggestion.new else tr("Delete “{old}”, {times}")
    return text.format(old=suggestion.old, new=suggestion.new, times=times(suggestion))


def times(suggestion: Suggestion) -> str:
    return _of(suggestion.made, suggestion.seen)


def describe_history(history: History) -> str:
    if not history.changed:
        text = trn("You kept “{text}” once.", "You kept “{text}” all {n} times.", history.seen)
    elif history.usually:
        text = tr("You changed “{text}” {times}, mostly to “{new}”.")
    elif history.usually is None:
        text = tr("You changed “{text}” {times}.")
    else:
        text = tr("You changed “{text}” {times}, mostly by deleting it.")
    often = _of(history.changed, history.seen)
    return text.format(text=history.text, times=often, new=history.usually)


def no_dictionary(language: str) -> str:
    if not has_spelling(language):
        return tr("Spelling is not checked in Chinese or Japanese.")
    return tr(
        "Spelling is not checked: there is no dictionary for “{language}”. Get one from"
        " extensions.libreoffice.org, and drop the .oxt file on this window."
    ).format(language=language)


def _of(part: int, whole: int) -> str:
    return trn("{part} of {n} time", "{part} of {n} times", whole).format(part=part)
