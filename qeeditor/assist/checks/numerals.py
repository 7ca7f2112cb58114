"""Read numbers as each locale writes them, in digits or in words."""

import datetime
import re
import unicodedata
from dataclasses import dataclass
from decimal import Decimal
from functools import cache, lru_cache

from qeeditor.assist.words import fold, is_character
from qeeditor.text.languages import primary_language

LONGEST_NUMBER = 24

_NUMBER = re.compile(
    r"\d{1,3}(?:[ \u00a0\u202f\u2009'’]\d{3}(?!\d))+(?:[.,]\d+)?"
    r"|\d+(?:[.,٫٬．]\d+|[，،]\d{3}(?!\d))*"
)
_SEPARATORS = str.maketrans("٫٬．，،\u00a0\u202f\u2009'’", ".,.,,     ")
_GROUPED = re.compile(r"[1-9]\d{0,2}(?:([., ])\d{2,3}(?:\1\d{2,3})*)(?<=\d{3})")
_SCALES = {
    3: r"thousand|k\b|tausend|tsd|mil\b|mille\b|mila|mii\b|duizend|tys|tis|tuhat|tūkst|bin\b"
    r"|тыс|тис|ألف|آلاف|千|천",
    4: r"万|萬|만",
    5: r"lakh|लाख",
    6: r"m[ie]l+[ijyh]*[oóõãu]|m\b|mn\b|mio|mln|mil\b|млн|мил+ион|мільйон|مليون|ملايين"
    r"|百万|百萬|백만",
    7: r"crore|करोड़|千万|千萬|천만",
    8: r"亿|億|억",
    9: r"bil+[ih]|b\b|bn\b|mil+[ijy]+ar|mil mil|mrd|mld|md\b|млрд|мил+иард|мільярд|مليار|十亿",
    12: r"tril+[ijyh]|tn\b|bil+[ij]?[oó]|трлн|трил|تريليون|万亿|兆|조",
}
_SCALE = {
    power: re.compile(rf"[\s-]?(?:de |多)?(?:{words})", re.IGNORECASE)
    for power, words in _SCALES.items()
}
_MYRIAD_PART = re.compile(r"(\d[\d,]*(?:\.\d+)?) ?([千百천백]?)([万萬만亿億억兆조]?) ?")
_MYRIADS = re.compile(
    r"(?:\d[\d,]{0,6} ?(?:[千百천백]?[万萬만亿億억兆조] ?|[千천]))+"
    r"\d[\d,]* ?[千百천백]?[万萬만亿億억]?"
)
_POWERS = dict(zip("百백千천万萬만亿億억兆조", (2, 2, 3, 3, 4, 4, 4, 8, 8, 8, 12, 12), strict=True))
_SHORT_SCALE = {"en", "pt", "tr", "ms", "tl"}
_ROMAN = ("", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix")
_RULE_SETS = (
    "numbering", "cardinal-feminine", "cardinal-masculine", "cardinal-neuter", "ordinal",
    "ordinal-masculine", "cardinal-masculine-genitive", "cardinal-native-attributive",
)  # fmt: skip


@dataclass(frozen=True, slots=True)
class Numeral:
    text: str
    start: int
    end: int
    values: frozenset[Decimal]
    """Its value without a word such as "million", or several where the text is ambiguous."""
    scaled: frozenset[Decimal]
    """Its values with that word, if one follows."""
    parts: tuple[Decimal, ...]
    """The groups of digits, for a date, a time or a list."""

    @property
    def span(self) -> tuple[int, int]:
        return self.start, self.end


def numerals(text: str, language: str) -> list[Numeral]:
    found: list[Numeral] = []
    position = 0
    while match := _NUMBER.search(text, position):
        start = match.start()
        if myriads := _MYRIADS.match(text, start, start + LONGEST_NUMBER):
            match = myriads
            values = scaled = frozenset({_myriad_value(match[0])})
        else:
            values = _values(match[0], language)
            powers = [power for power, word in _SCALE.items() if word.match(text, match.end())]
            if {9, 12} <= set(powers):  # "Billion" is a false friend.
                powers.remove(12 if primary_language(language) in _SHORT_SCALE else 9)
            scaled = frozenset(value.scaleb(power) for value in values for power in powers)
        parts = tuple(map(Decimal, re.findall(r"\d+", match[0])))
        position = match.end()
        found.append(Numeral(match[0], start, position, values, scaled, parts))
    return found


def is_spelled(value: Decimal, folded_text: str, language: str) -> bool:
    """Whether the text names the number in words, or names the month that has that number."""
    if value >= 10**12 or value != value.to_integral_value():
        return False
    return _spelled(int(value), language).search(folded_text) is not None


def _values(written: str, language: str) -> frozenset[Decimal]:
    plain = written.translate(_SEPARATORS)
    if not plain.isascii():
        plain = "".join(str(unicodedata.decimal(char, char)) for char in plain)
    if plain.isdigit():
        return frozenset({Decimal(plain)})
    values = set()
    whole, mark, fraction = re.split(r"(\D)(?=\d+$)", plain)
    grouped = _GROUPED.fullmatch(plain)
    if grouped:
        values.add(Decimal(re.sub(r"\D", "", plain)))
    if (
        mark != " "
        and mark not in whole
        and (whole.isdigit() or _GROUPED.fullmatch(whole))
        and (not grouped or mark == _decimal_mark(language))
    ):
        values.add(Decimal(re.sub(r"\D", "", whole) + "." + fraction))
    return frozenset(values)


def _myriad_value(written: str) -> Decimal:
    """Read 1億2000万 or 3만 5천."""
    total = pending = Decimal(0)
    for digits, small, large in _MYRIAD_PART.findall(written):
        pending += Decimal(digits.replace(",", "")).scaleb(_POWERS.get(small, 0))
        if large:
            total, pending = total + pending.scaleb(_POWERS[large]), Decimal(0)
    return total + pending


@cache
def _decimal_mark(language: str) -> str:
    return "," if "," in _icu("{n,number}", language, 1.5) else "."


@lru_cache(maxsize=4096)
def _spelled(number: int, language: str) -> re.Pattern[str]:
    names = {_icu(f"{{n,spellout,%spellout-{rules}}}", language, number) for rules in _RULE_SETS}
    if 1 <= number <= 12:
        names.add(_icu("{n,date,MMMM}", language, datetime.date(2001, number, 15)))
    if language.startswith("zh"):
        names |= {name.replace("二", "两") for name in names}
    patterns = [_inflected(fold(name)) for name in names]
    if 2 <= number < 40:
        patterns.append(rf"\b{'x' * (number // 10)}{_ROMAN[number % 10]}e?\b")
    return re.compile("|".join(patterns))


def _inflected(name: str) -> str:
    if is_character(name):
        return re.escape(name)
    stems = [word[: max(3, len(word) - 2)] for word in re.split(r"[\s-]+", name)]
    return (r"\b" if len(name) < 5 else "") + r"\w*[\s-]*".join(map(re.escape, stems))


def _icu(pattern: str, language: str, value: float | datetime.date) -> str:
    from icu4py.messageformat import MessageFormat

    return MessageFormat(pattern, language or "en").format({"n": value})
