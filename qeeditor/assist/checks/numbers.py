"""Numbers that the target drops, adds or changes."""

import re
from collections.abc import Iterator
from decimal import Decimal

from qeeditor.assist.checks.finding import Bitext, Fault, Finding
from qeeditor.assist.checks.numerals import Numeral, is_spelled, numerals
from qeeditor.assist.words import fold

# Up to here, a number in the target alone mostly renders a word: "a", "both", "decade", "Sept."
SMALL = 12

_DIGIT = re.compile(r"\d")
_AFTERNOON = re.compile(r"(?::\d\d)?\s?(?:[ap]\.?m\b|o.clock)", re.IGNORECASE)
_DECADE = re.compile(r"['’]?s\b")


def check_numbers(text: Bitext) -> Iterator[Finding]:
    if not (_DIGIT.search(text.source) or _DIGIT.search(text.target)):
        return
    wanted = numerals(text.source, text.pair.source)
    present = numerals(text.target, text.pair.target)
    missing = _unmatched(wanted, text.source, present, text.target)
    extra = _unmatched(present, text.target, wanted, text.source)
    if not (missing or extra):
        return
    source, target = fold(text.source), fold(text.target)
    extra = [number for number in extra if not _in_words(number, source, text.pair.source)]
    missing = [number for number in missing if not _in_words(number, target, text.pair.target)]
    for old, new in zip(missing, extra, strict=False):
        yield Finding(
            Fault.CHANGED_NUMBER, new.text, old.text, (old.start, old.end), (new.start, new.end)
        )
    for old in missing[len(extra) :]:
        yield Finding(Fault.MISSING_NUMBER, old.text, source=(old.start, old.end))
    for new in extra[len(missing) :]:
        if max(new.values or new.parts) > SMALL and not (new.scaled and not wanted):
            yield Finding(Fault.EXTRA_NUMBER, new.text, target=(new.start, new.end))


def _unmatched(
    numbers: list[Numeral], text: str, others: list[Numeral], other_text: str
) -> list[Numeral]:
    """Return those of `numbers` that no reading of `others` accounts for."""
    if not numbers:
        return []
    amounts = {value for other in others for value in _readings(other, other_text)}
    bare = {value for other in others if not other.scaled for value in other.values}
    unscaled = {value for other in others for value in other.values}
    written = {other.text for other in others if not other.scaled}
    pieces = {part for other in others if _is_compound(other) for part in other.parts}
    whole = {other.parts[0] for other in others if len(other.parts) == 1}
    return [
        number
        for number in numbers
        if not (
            _readings(number, text) & amounts
            # The word for "million" may be one that is not known here, or be said once for two.
            or number.values & (bare if number.scaled else unscaled)
            or number.text in written
            or (len(number.parts) == 1 and number.parts[0] in pieces)
            or (_is_compound(number) and set(number.parts) - {0} <= pieces | whole | amounts)
        )
    ]


def _is_compound(number: Numeral) -> bool:
    """Whether it may be a date or a time, such as 24.12.2020 or 19.30, or several numbers."""
    return not number.values or bool(re.fullmatch(r"[0-3]?\d\.[0-5]\d|.*\d \d.*", number.text))


def _readings(number: Numeral, text: str) -> frozenset[Decimal]:
    readings = set(number.scaled or number.values)
    first = number.parts[0]
    if first <= 12 and _AFTERNOON.match(text, number.end):
        readings |= {first, first % 12, first % 12 + 12}
    elif first % 10 == 0 and first < 2100 and _DECADE.match(text, number.end):
        readings |= {first % 100, first % 100 + 1900, first // 100 + 1}
    return frozenset(readings)


def _in_words(number: Numeral, folded_text: str, language: str) -> bool:
    if number.text == "00":
        return True
    return any(is_spelled(value, folded_text, language) for value in number.values | number.scaled)
