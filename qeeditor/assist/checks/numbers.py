"""Numbers that the target drops, adds or changes."""

import math
import re
from collections.abc import Iterator
from decimal import Decimal

from qeeditor.assist.checks.finding import Bitext, Fault, Finding
from qeeditor.assist.checks.numerals import Numeral, is_spelled, numerals
from qeeditor.assist.words import fold

# Up to here, a number in the target alone mostly renders a word: "a", "both", "decade", "Sept."
SMALL = 12

MOST_MEASURES = 20

# Each imperial unit, and what a number of them comes to in the metric units that may replace it.
_METRIC = {
    r"miles?|mph|mi": (1.609,),
    r"inch(?:es)?|in\.": (2.54, 25.4),
    r"f[eo]{2}t|ft": (0.3048, 30.48),
    r"yards?|yd": (0.9144,),
    r"pounds?|lbs?": (0.4536, 453.6),
    r"ounces?|oz": (28.35,),
    r"gallons?": (3.785, 4.546),
    r"acres?": (0.4047,),
}
_RANGE = r"(?:(?: to | and | or |[-–])[\d.,]+)?"
_UNITS = {re.compile(rf"{_RANGE}[\s-]?(?:{unit})(?!\w)"): sizes for unit, sizes in _METRIC.items()}
_FAHRENHEIT = re.compile(rf"{_RANGE}\s?(?:degrees|°\s?F)")
_HEIGHT = re.compile(r"(\d)[ -](?:foot|feet|ft)[ -](\d\d?)")
_IDIOM = re.compile(r"100 per ?cent (?:certain|sure)|No\. ?1\b|24/7|WW[12]|\b[23]D\b")
_DIGIT = re.compile(r"\d")
_AFTERNOON = re.compile(r"(?::\d\d)?\s?(?:[ap]\.?m\b|o.clock)", re.IGNORECASE)
_SHORT_YEAR = re.compile(r"(?:\d{4}[-–/]|[A-Z]{2}|['’])$")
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
    extra = [
        number for number in extra if not _in_words(number, text.target, source, text.pair.source)
    ]
    missing = [
        number for number in missing if not _in_words(number, text.source, target, text.pair.target)
    ]
    conversions = [
        (old, new) for old in wanted[:MOST_MEASURES] for new in extra if _converts(old, new, text)
    ]
    converted = {number for conversion in conversions for number in conversion}
    extra = [number for number in extra if number not in converted]
    excused = converted if extra else converted | _dispensable(missing, text.source)
    missing = [number for number in missing if number not in excused]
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
        minutes = min(number.values, default=first) % 1
        readings |= {hour + minutes for hour in (first, first % 12, first % 12 + 12)}
    elif first % 10 == 0 and first < 2100 and _DECADE.match(text, number.end):
        readings |= {first % 100, first % 100 + 1900, first // 100 + 1}
    elif len(number.text) == 2 and _SHORT_YEAR.search(text, max(0, number.start - 5), number.start):
        readings |= {first + 1900, first + 2000}
    return frozenset(readings)


def _in_words(number: Numeral, text: str, folded_other: str, language: str) -> bool:
    values = number.values | _readings(number, text)
    return number.text == "00" or any(is_spelled(v, folded_other, language) for v in values)


def _converts(old: Numeral, new: Numeral, text: Bitext) -> bool:
    """Whether `new` is the imperial measure `old` in metric units, rounded as people round."""
    sizes = [
        size for unit, both in _UNITS.items() if unit.match(text.source, old.end) for size in both
    ]
    metric = [float(value) * size for value in old.values for size in sizes]
    if _FAHRENHEIT.match(text.source, old.end):
        metric += [abs(float(value) - 32) / 1.8 for value in old.values]
    for height in _HEIGHT.finditer(text.source):
        if height.start() <= old.start < height.end():
            centimetres = int(height[1]) * 30.48 + int(height[2]) * 2.54
            metric += [centimetres, centimetres / 100]
    return any(
        math.isclose(float(value), exact, rel_tol=0.1, abs_tol=0.5)
        for value in new.values
        for exact in metric
    )


def _dispensable(numbers: list[Numeral], source: str) -> set[Numeral]:
    """Return the numbers in idioms, and imperial measures in brackets: "30 m (100 feet)"."""
    idioms = {place for idiom in _IDIOM.finditer(source) for place in range(*idiom.span())}
    return {
        number
        for number in numbers
        if number.start in idioms
        or (
            source[number.start - 1 : number.start] == "("
            and any(unit.match(source, number.end) for unit in _UNITS)
        )
    }
