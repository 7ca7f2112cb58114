"""Spacing, doubled words and end punctuation, by each language's habits."""

import re
from collections.abc import Iterator

import regex

from qeeditor.assist.checks.finding import Bitext, Fault, Finding
from qeeditor.assist.words import LETTER, PAIRED_MASK, STANDALONE_MASK
from qeeditor.text.languages import primary_language
from qeeditor.text.tokens import words

LONGEST_LABEL = 40

_DOUBLE_SPACE = re.compile(rf"(?<=\S)[ \u00a0]{{2,}}(?=\S)|(?<= ){PAIRED_MASK}++ (?=\S)")
_SPACE_BEFORE = re.compile(r"(?<=\w)[ \u00a0]([,.)])(?=\s|$)(?! \.)")
_NO_SPACE_AFTER = regex.compile(r"(?<=\p{Ll}{2})(?:[,;](?=\p{LC}{2})|[.?!](?=\p{Lu}\p{Ll}+ ))")
_REPEAT = regex.compile(rf"(?<![\w'’-])({LETTER}++)[ \u00a0]+\1(?![\w'’-])", regex.V1 | regex.I)
_DOUBLED_PARTICLE = re.compile(r"(?<!目)(的)的(?!确)|(を)を|(が)が")
_MAY_REPEAT = {
    # The names of Latin letters, as in CNN and BBC.
    "ar": {"بي", "سي", "دي", "إن", "إم", "إس", "تي", "يو", "إيه"},
    "de": {"der", "die", "das", "den", "dem", "sie", "ihr"},
    "en": {"had", "that"},
    "fr": {"nous", "vous", "faire"},
    "nl": {"dat", "die", "het", "je", "ze", "zijn", "er", "in", "op", "van", "voor", "aan"},
    "pl": {"nie"},
    "pt": {"se"},
    "ro": {"a", "mai"},
    "cs": {"se", "je"},
    "da": {"det", "den", "de"},
    "sv": {"det", "den", "de", "om", "var"},
    "nb": {"det", "den", "de"},
}
# These double words as a matter of grammar.
_REDUPLICATING = {"az", "bn", "fa", "hi", "id", "ms", "ne", "sw", "tl", "tr", "ur", "vi"}

_ENDS = {
    mark: kind
    for kind, marks in {".": ".。．｡।۔።։។။…!！", "?": "?？؟\u037e", ":": ":："}.items()
    for mark in marks
}
_CLOSERS = f"\"'“”„‘’«»‹›」』》)）]】–—\u200e\u200f\u202c \u00a0\u202f\t\r\n\u3000{PAIRED_MASK}"
_NO_FULL_STOP = {"th", "lo"}
_QUESTION_BY_PARTICLE = {"ja", "ko", "th", "lo", "my", "km"}


def check_spacing(text: Bitext) -> Iterator[Finding]:
    source, target = text.source, text.target
    if not _DOUBLE_SPACE.search(source):
        for gap in _DOUBLE_SPACE.finditer(target):
            start = gap.start() + 1 if gap[0][0] != PAIRED_MASK else gap.end() - 1
            before = target[max(0, start - 40) : start].split()[-1:]
            subject = "".join(before).strip(PAIRED_MASK + STANDALONE_MASK)
            yield Finding(Fault.DOUBLE_SPACE, subject, target=(start, gap.end()), fix="")
    if not _SPACE_BEFORE.search(source):
        for gap in _SPACE_BEFORE.finditer(target):
            yield Finding(Fault.SPACE_BEFORE, gap[1], target=gap.span(), fix=gap[1])
    if (marks := list(_NO_SPACE_AFTER.finditer(target))) and not _NO_SPACE_AFTER.search(source):
        for mark in marks:
            yield Finding(Fault.NO_SPACE_AFTER, mark[0], target=mark.span(), fix=mark[0] + " ")
    wanted, present = (side[: len(side) - len(side.lstrip())] for side in (source, target))
    if bool(wanted) != bool(present):
        yield Finding(Fault.LEADING_SPACE, target=(0, len(present)), fix=wanted)
    wanted, present = (side[len(side.rstrip()) :] for side in (source, target))
    if bool(wanted) != bool(present) and not target.endswith(("。", "！", "？")):
        span = len(target) - len(present), len(target)
        yield Finding(Fault.TRAILING_SPACE, target=span, fix=wanted)


def check_repeats(text: Bitext) -> Iterator[Finding]:
    language = primary_language(text.pair.target)
    if language in {"zh", "ja"}:
        for found in _DOUBLED_PARTICLE.finditer(text.target):
            yield Finding(Fault.REPEATED_WORD, found[0][0], target=found.span(), fix=found[0][0])
    elif language not in _REDUPLICATING:
        for repeat in _REPEAT.finditer(text.target):
            word = repeat[1]
            # A capital on the second word makes it a name or a noun: "wir essen Essen".
            if repeat[0][-len(word)].isupper() and not repeat[0].isupper() and word.islower():
                continue
            if word.lower() in _MAY_REPEAT.get(language, ()) or _REPEAT.search(text.source):
                continue
            yield Finding(Fault.REPEATED_WORD, word, target=repeat.span(), fix=word)


def check_ending(text: Bitext) -> Iterator[Finding]:
    languages = {primary_language(text.pair.source), primary_language(text.pair.target)}
    source, target = text.source.rstrip(_CLOSERS), text.target.rstrip(_CLOSERS)
    if not source or not target or languages & _NO_FULL_STOP:
        return
    ends = _ENDS | {";": "?"} if "el" in languages else _ENDS
    wanted, present = ends.get(source[-1]), ends.get(target[-1])
    if wanted == present:
        return
    last = len(target) - 1, len(target)
    quoted = text.target[len(target) :].strip() or text.source[len(source) :].strip()
    if wanted and not present:
        # Japanese and Chinese leave the stop out before a closing quote.
        if not (text.target[len(target) :].strip() and languages & {"ja", "zh"}):
            yield Finding(Fault.MISSING_END, source[-1], source=(len(source) - 1, len(source)))
    elif wanted:
        if not (quoted or ("?" in (wanted, present) and languages & _QUESTION_BY_PARTICLE)):
            yield Finding(Fault.OTHER_END, target[-1], source[-1], target=last)
    elif not quoted and source[-1] not in ",;":
        # A long source with no end mark is mostly a sentence that lacks its own stop.
        is_label = len(source) < LONGEST_LABEL
        if present != "." or (is_label and not _ends_in_abbreviation(target, text.pair.target)):
            yield Finding(Fault.OTHER_END, target[-1], target=last)


def _ends_in_abbreviation(text: str, language: str) -> bool:
    last = words(f"{text[-LONGEST_LABEL:]} X", language)[-2]
    return len(last) > 1 and last[0].isalpha()
