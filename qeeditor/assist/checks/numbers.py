"""Numbers that the target drops, adds or changes."""

import re
from collections import Counter
from collections.abc import Iterator
from decimal import Decimal
from functools import cached_property
from itertools import islice

from qeeditor.assist.checks import measures
from qeeditor.assist.checks.finding import Bitext, Fault, Finding
from qeeditor.assist.checks.numerals import Numeral, is_spelled, numerals
from qeeditor.assist.words import fold
from qeeditor.text.languages import primary_language

# Up to here, a number in the target alone mostly renders a word: "a", "both", "decade", "Sept."
SMALL = 12
MOST_MEASURES = 20

_DIGIT = re.compile(r"\d")
_IDIOM = re.compile(r"100 per ?cent (?:certain|sure)|No\. ?1\b|24/7|WW[12]|\b[23]D\b|\b[12]\d00s\b")
_AFTERNOON = re.compile(r"(?::\d\d)?\s?(?:[ap]\.?m\b|o.clock)", re.IGNORECASE)
_CLOCK_STOP = re.compile(r"(?<=\d)\.(?=[0-5]\d\s?[ap]\.?m\b)", re.IGNORECASE)
# Arabic says "two" with an ending on the noun.
_ARABIC_DUAL = re.compile(r"\w\w(?:[يا]ن|تي|يوني|ياري|لفي)\b")
_SHORT_YEAR = re.compile(r"(?:\d{4}[-–/]|[A-Z]{2}|['’])$")
_DECADE = re.compile(r"['’]?s\b")
# A date, a time, or numbers that only a space separates. A version such as 2.10.3 is none.
_COMPOUND = re.compile(r"\d\d?\.\d\d?\.(?:\d\d){1,2}|\d{4}\.\d\d?\.\d\d?|[0-3]?\d\.[0-5]\d|.* .*")
_LIST = re.compile(r"\d+(?:,\d+)+")
_NEGATIVE = re.compile(r"(?:^|[\s(=])[-−](?=\d)")
_MINUS = re.compile(
    r"(?<!\w)[-−–]\s?\d|[-−]\d.?[°度℃]|\d-(?!\w)"
    r"|m[iíī]+nus|m[eo]i?n[os]|below|unter|м[иі]нус|[零负負]|マイナス|영하",
    re.IGNORECASE,
)


class _Side:
    def __init__(self, text: str, language: str) -> None:
        self.text, self.language = _CLOCK_STOP.sub(":", text), language
        self.numbers = numerals(self.text, language)
        self._amounts = {value for each in self.numbers for value in self.readings(each)}
        self._unscaled = {value for each in self.numbers for value in each.values}
        plain = [each for each in self.numbers if not each.scaled]
        self._bare = {value for each in plain for value in each.values}
        self._written = {each.text for each in plain}
        self._pieces = {part for each in plain if _is_compound(each) for part in each.parts}

    def readings(self, number: Numeral) -> frozenset[Decimal]:
        """Return what one of this side's numbers may be on the other: 7 pm is 19."""
        readings, first = set(number.scaled or number.values), number.parts[0]
        if first <= 12 and _AFTERNOON.match(self.text, number.end):
            readings |= {first % 12, first % 12 + 12}
        elif first < 2100 and first % 10 == 0 and _DECADE.match(self.text, number.end):
            readings |= {first % 100, first % 100 + 1900, first // 100 + 1}
        elif len(number.text) == 2 and _SHORT_YEAR.search(
            self.text, max(0, number.start - 5), number.start
        ):
            readings |= {first + 1900, first + 2000}
        return frozenset(readings)

    def lacks(self, other: _Side) -> list[Numeral]:
        """Return the other side's numbers that this one has neither in digits nor in words."""
        return [each for each in other.numbers if not self._has(each, other.readings(each))]

    def _has(self, number: Numeral, readings: frozenset[Decimal]) -> bool:
        return bool(
            readings & self._amounts
            # The word for "million" may be one that is not known here, or be said once for two.
            or number.values & (self._bare if number.scaled else self._unscaled)
            or number.text in self._written
            or (len(number.parts) == 1 and not self._pieces.isdisjoint(readings | {*number.parts}))
            or number.text == "00"
            or (_is_compound(number) and all(map(self._has_part, number.parts)))
            or any(map(self.spells, number.values | readings))
        )

    def _has_part(self, part: Decimal) -> bool:
        return not part or part in self._pieces or part in self._amounts or self.spells(part)

    def spells(self, value: Decimal) -> bool:
        return is_spelled(value, self._folded, self.language)

    @cached_property
    def _folded(self) -> str:
        return fold(self.text)


def check_numbers(text: Bitext) -> Iterator[Finding]:
    if not (_DIGIT.search(text.source) or _DIGIT.search(text.target)):
        return
    source, target = _Side(text.source, text.pair.source), _Side(text.target, text.pair.target)
    missing, extra = target.lacks(source), source.lacks(target)
    converted = {*_conversions(source, extra, target), *_conversions(target, missing, source)}
    missing, extra = ([n for n in side if n not in converted] for side in (missing, extra))
    if extra:
        missing = missing or _repeated_less(source, target)
    else:
        missing = [number for number in missing if not _is_dispensable(number, source, target)]
    for old, new in zip(missing, extra, strict=False):
        yield Finding(Fault.CHANGED_NUMBER, new.text, old.text, old.span, new.span)
    for old in missing[len(extra) :]:
        yield Finding(Fault.MISSING_NUMBER, old.text, source=old.span)
    for new in extra[len(missing) :]:
        if max(new.values or new.parts) > SMALL and (source.numbers or not new.scaled):
            yield Finding(Fault.EXTRA_NUMBER, new.text, target=new.span)
    yield from _lost_sign(source, target)


def _is_compound(number: Numeral) -> bool:
    is_list = not number.values and _LIST.fullmatch(number.text)
    return len(number.parts) > 1 and bool(is_list or _COMPOUND.fullmatch(number.text))


def _conversions(imperial: _Side, unexplained: list[Numeral], other: _Side) -> Iterator[Numeral]:
    """Yield both numbers of each measure that the other side has in other units."""
    if not unexplained:
        return
    for start, value in islice(measures.multiples(imperial.text), MOST_MEASURES):
        if same := [new for new in unexplained if value in new.values]:
            yield from (*same, *(old for old in imperial.numbers if old.start == start))
    in_words = islice(measures.counts_in_words(imperial.text), MOST_MEASURES)
    for old in (*imperial.numbers[:MOST_MEASURES], *in_words):
        if metric := measures.metric_values(old, imperial.text):
            for new in unexplained:
                if measures.is_one_of(metric, new, other.text):
                    yield from (old, new)


def _repeated_less(source: _Side, target: _Side) -> list[Numeral]:
    """Return the second 5 of "5 of 5" if the target has only one."""
    left = Counter(number.text for number in target.numbers)
    fewer = []
    for number in source.numbers:
        if number.text in left:
            left[number.text] -= 1
            fewer += [number] * (left[number.text] < 0)
    return fewer


def _is_dispensable(number: Numeral, source: _Side, target: _Side) -> bool:
    """Whether the target can do without it, given that it has no other number in its place."""
    text = source.text
    near = _IDIOM.finditer(text, max(0, number.start - 5), number.end + 20)
    metric = (
        Decimal(round(value)) for value in measures.metric_values(number, text) if 1 < value < 1000
    )
    return (
        any(idiom.start() <= number.start < idiom.end() for idiom in near)
        # As in "30 m (100 feet)".
        or (text[number.start - 1 : number.start] == "(" and measures.is_imperial(number, text))
        or any(map(target.spells, metric))
        or (
            number.text == "2"
            and primary_language(target.language) == "ar"
            and _ARABIC_DUAL.search(target.text) is not None
        )
    )


def _lost_sign(source: _Side, target: _Side) -> Iterator[Finding]:
    if (sign := _NEGATIVE.search(source.text)) and not _MINUS.search(target.text):
        for old in (each for each in source.numbers if each.start == sign.end()):
            for new in [each for each in target.numbers if each.values & old.values][:1]:
                yield Finding(Fault.CHANGED_NUMBER, new.text, f"−{old.text}", old.span, new.span)
