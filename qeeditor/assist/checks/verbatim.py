"""What must come through translation unchanged: tags, placeholders and addresses."""

import re
from collections import Counter
from collections.abc import Container, Iterator
from itertools import pairwise

from qeeditor.assist.checks.finding import Bitext, Fault, Finding
from qeeditor.assist.words import STANDALONE_MASK
from qeeditor.text.markup import TAG, TagKind, parse_placeholder, placeholder, readable, strip_tags
from qeeditor.text.tokens import Token

_PLACEHOLDER = re.compile(
    r"""
      \{\{\s*[\w.]+\s*\}\} | [$%#]?\{[\w.]*(?:[:!][^{}\s]{1,20})?\}       # {{name}}, ${x}, {0:d}
    | \{\w+(?=,\s*(?:plural|select|selectordinal|number|date|time)\b)     # ICU messages
    | %[A-Z][A-Z_0-9]+%
    | (?<![\d%])%(?:\d\$|\(\w+\))?[-+\#0]?\d{0,2}(?:\.\d)?(?:ll?|z)?[sdiufxXc@](?![a-z]{2})
    | (?<![\w%])%L?[1-9](?![\d%]|[.,]\d)
    | </?[A-Za-z][A-Za-z0-9]*(?=(?:\s+[\w-]+=[^<>]{0,500})?\s?/?>)        # markup left as text
    | \\[nt]
    """,
    re.VERBOSE | re.ASCII,
)
_URL = re.compile(
    r"""
      (?:\b(?:https?|ftp)://|\bwww\.)[\w\-.~:/?\#@!$&*+,;=%]*[\w/=\#]
    | (?<![\w.+-])[\w.+-]{1,64}@[\w-]+(?:\.[\w-]+)*\.[a-z]{2,}
    """,
    re.VERBOSE | re.ASCII | re.IGNORECASE,
)
_MAY_HOLD_CODE = re.compile(r"[{%<\\@]|://|www\.", re.IGNORECASE)


def check_tags(source: str, target: str) -> Iterator[Finding]:
    wanted, present = _matches(TAG, source), _matches(TAG, target)
    yield from _compare(wanted, present, Fault.MISSING_TAG, Fault.EXTRA_TAG)
    if (tag := _misplaced(present)) and not _misplaced(wanted):
        yield Finding(Fault.TAG_ORDER, readable(tag.text), target=(tag.start, tag.end))
    for opening, closing in pairwise(present):
        number, kind = parse_placeholder(opening.text)
        if kind is not TagKind.OPEN or closing.text != placeholder(number, TagKind.CLOSE):
            continue
        held = source.partition(opening.text)[2].partition(closing.text)[0]
        if strip_tags(held).strip() and not target[opening.end : closing.start].strip():
            span = opening.start, closing.end
            yield Finding(Fault.EMPTY_TAGS, readable(opening.text), target=span)


def check_code(text: Bitext) -> Iterator[Finding]:
    if not (_MAY_HOLD_CODE.search(text.source) or _MAY_HOLD_CODE.search(text.target)):
        return
    source, target = text.source, text.target
    yield from _compare(
        _matches(_URL, source), _matches(_URL, target), Fault.MISSING_URL, Fault.EXTRA_URL
    )
    wanted, present = (_matches(_PLACEHOLDER, _blank(_URL, side)) for side in (source, target))
    percentages = _percentages(text)
    wanted, present = (
        [token for token in side if token.text not in percentages] for side in (wanted, present)
    )
    yield from _compare(wanted, present, Fault.MISSING_PLACEHOLDER, Fault.EXTRA_PLACEHOLDER)


def prose_of(text: Bitext) -> Bitext:
    kept = _percentages(text) if "%" in text.source or "%" in text.target else set()
    return Bitext(without_code(text.source, kept), without_code(text.target, kept), text.pair)


def without_code(masked: str, kept: Container[str] = ()) -> str:
    """Mask addresses and placeholders as well, which leaves the prose."""
    if not _MAY_HOLD_CODE.search(masked):
        return masked
    return _blank(_PLACEHOLDER, _blank(_URL, masked), kept)


def _percentages(text: Bitext) -> set[str]:
    """Return what only looks like a placeholder: Turkish writes "%5" for five per cent."""
    digits = re.findall(r"(\d) ?(?:%(?!\w)|per ?cent)", f"{text.source}\n{text.target}")
    return {f"%{digit}" for digit in digits}


def _blank(pattern: re.Pattern[str], text: str, kept: Container[str] = ()) -> str:
    return pattern.sub(lambda m: m[0] if m[0] in kept else STANDALONE_MASK * len(m[0]), text)


def _matches(pattern: re.Pattern[str], text: str) -> list[Token]:
    return [Token(found[0], *found.span()) for found in pattern.finditer(text)]


def _compare(
    wanted: list[Token], present: list[Token], missing: Fault, extra: Fault
) -> Iterator[Finding]:
    for token in _surplus(wanted, present):
        yield Finding(missing, _shown(token.text), source=(token.start, token.end))
    for token in _surplus(present, wanted):
        yield Finding(extra, _shown(token.text), target=(token.start, token.end))


def _shown(text: str) -> str:
    return text + ">" if text.startswith("<") else readable(text)


def _surplus(tokens: list[Token], others: list[Token]) -> Iterator[Token]:
    left = Counter(_unnumbered(token.text) for token in others)
    for token in tokens:
        left[key := _unnumbered(token.text)] -= 1
        if left[key] < 0:
            yield token


def _unnumbered(code: str) -> str:
    """Translators write `%2$s` for `%s` to change the order of the arguments."""
    return re.sub(r"^%\d\$", "%", code)


def _misplaced(tags: list[Token]) -> Token | None:
    """Return the first closing tag that comes before its opening tag, or across another pair."""
    parsed = [parse_placeholder(tag.text) for tag in tags]
    paired = {number for number, kind in parsed if kind is TagKind.OPEN} & {
        number for number, kind in parsed if kind is TagKind.CLOSE
    }
    opened: list[int] = []
    for tag, (number, kind) in zip(tags, parsed, strict=True):
        if number in paired and kind is TagKind.OPEN:
            opened.append(number)
        elif number in paired and kind is TagKind.CLOSE and (not opened or opened.pop() != number):
            return tag
    return None
