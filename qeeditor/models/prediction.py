"""What a model says of one segment. Offsets are code points into the text without its tags."""

from dataclasses import dataclass
from enum import StrEnum

from qeeditor.text.spans import Span
from qeeditor.text.tokens import Token


class Level(StrEnum):
    OK = "ok"
    WEAK = "weak"
    STRONG = "strong"


@dataclass(frozen=True, slots=True)
class Thresholds:
    """The probabilities from which a phrase or a gap is marked."""

    weak: float
    strong: float
    gap: float = 0.5

    def level(self, p_bad: float) -> Level:
        if p_bad >= self.strong:
            return Level.STRONG
        return Level.WEAK if p_bad >= self.weak else Level.OK

    def shifted(self, sensitivity: float) -> Thresholds:
        """Return thresholds that mark less (down to -1) or more (up to 1)."""

        def shift(p: float) -> float:
            return float(p / (p + (1 - p) * 6**sensitivity))

        return Thresholds(shift(self.weak), shift(self.strong), shift(self.gap))


@dataclass(frozen=True, slots=True)
class Phrase:
    start: int
    end: int
    text: str
    p_bad: float
    level: Level
    source: tuple[Span, ...] = ()
    """The source words that it translates."""


@dataclass(frozen=True, slots=True)
class Gap:
    """A place in the MT where words seem to be missing."""

    at: int
    p_bad: float
    source: tuple[Span, ...] = ()
    """The source words that seem untranslated."""


@dataclass(frozen=True, slots=True)
class Prediction:
    tokens: tuple[Token, ...]
    phrases: tuple[Phrase, ...]
    """All of them, in order, OK ones too: together they cover every token."""
    gaps: tuple[Gap, ...]
    """Only those that are marked by default."""
    hter: float
    thresholds: Thresholds

    @property
    def word_tags(self) -> list[bool]:
        """True for each token that is marked, at either level."""
        phrases = iter(self.phrases)
        tags, end, marked = [], 0, False
        for token in self.tokens:
            while token.start >= end:
                phrase = next(phrases)
                end, marked = phrase.end, phrase.level is not Level.OK
            tags.append(marked)
        return tags

    @property
    def mostly_bad(self) -> bool:
        """Whether so much is marked that single marks no longer help."""
        tags = self.word_tags
        return len(tags) >= 6 and sum(tags) > 0.6 * len(tags)
