"""Measures that a translation gives in other units: miles as kilometres, decades as years."""

import math
import re
from collections.abc import Iterator
from decimal import Decimal

from qeeditor.assist.checks.numerals import Numeral

_RANGE = r"(?:(?: \w{1,3} |[-–])[\d.,]+)?[\s-]?"
# Each imperial unit, and what one of them comes to in the metric units that may replace it.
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
_UNITS = {re.compile(rf"{_RANGE}(?:{unit})(?!\w)"): sizes for unit, sizes in _METRIC.items()}
_TRANSLATED_UNIT = re.compile(
    _RANGE + r"(?:meile|mijl|mill[ae]s|milha|migli|мил[ьия]\b|英[里寸尺]|マイル|インチ|zoll|pouce"
    r"|p[uo]l+[ei]?[gc]|дюйм|fuß|pied|pies|pés|фут|pfund|libra|livre|фунт|°\s?F)",
    re.IGNORECASE,
)
_FAHRENHEIT = re.compile(rf"{_RANGE}(?:degrees|°\s?F)")
_HEIGHT = re.compile(r"(\d)[ -](?:foot|feet|ft)[ -](\d\d?)")
_WORDS = (
    "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven",
    "twelve",
)  # fmt: skip
_COUNTS = {"a": Decimal(1), "half a": Decimal("0.5")} | {
    word: Decimal(count) for count, word in enumerate(_WORDS, 1)
}
_COUNT = re.compile(rf"\b(?:{'|'.join(_COUNTS)})\b", re.IGNORECASE | re.ASCII)
# English words that stand for a number of years, days, minutes or things.
_MULTIPLES = {
    "decade": (10,),
    "centur": (100,),
    "dozen": (12,),
    "fortnight": (14, 15),
    "quarter[ -](?:of an )?hour": (15,),
    "half[ -](?:an )?hour": (30,),
}
_MULTIPLE = {
    re.compile(rf"(?:(\b\d{{1,4}}|{_COUNT.pattern})[ -])?\b{word}", re.IGNORECASE | re.ASCII): sizes
    for word, sizes in _MULTIPLES.items()
}


def counts_in_words(text: str) -> Iterator[Numeral]:
    """Yield the "two" of "a two-foot brim", and each other small count in English text."""
    for word in _COUNT.finditer(text):
        count = _COUNTS[word[0].lower()]
        yield Numeral(word[0], *word.span(), frozenset({count}), frozenset(), (count,))


def multiples(text: str) -> Iterator[tuple[int, Decimal]]:
    """Yield where "two decades" starts in English text, and 20."""
    for pattern, sizes in _MULTIPLE.items():
        for found in pattern.finditer(text):
            written = (found[1] or "a").lower()
            count = Decimal(written) if written.isdigit() else _COUNTS[written]
            yield from ((found.start(), count * size) for size in sizes)


def is_imperial(number: Numeral, text: str) -> bool:
    return any(unit.match(text, number.end) for unit in _UNITS)


def metric_values(number: Numeral, text: str) -> list[float]:
    """Return what a number in English text may come to in metric units, if it is a measure."""
    sizes = [size for unit, both in _UNITS.items() if unit.match(text, number.end) for size in both]
    metric = [float(value) * size for value in number.values for size in sizes]
    if _FAHRENHEIT.match(text, number.end):
        metric += [abs(float(value) - 32) / 1.8 for value in number.values]
    if height := _HEIGHT.search(text, max(0, number.start - 7), number.end + 8):
        centimetres = int(height[1]) * 30.48 + int(height[2]) * 2.54
        metric += [centimetres, centimetres / 100]
    return metric


def is_one_of(metric: list[float], number: Numeral, text: str) -> bool:
    """Whether the number is one of these values, rounded as people round, in a new unit."""
    return any(
        math.isclose(float(value), exact, rel_tol=0.1, abs_tol=0.5)
        for value in number.values
        for exact in metric
    ) and not (_TRANSLATED_UNIT.match(text, number.end) or is_imperial(number, text))
