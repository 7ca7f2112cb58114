"""From word tags to phrase tags and back. A phrase is a `range` of token indexes."""

from collections.abc import Iterable, Sequence
from enum import StrEnum
from itertools import groupby


class Labelling(StrEnum):
    """How many BAD words make a phrase BAD (Logacheva and Specia 2015, section 2.3)."""

    OPTIMISTIC = "optimistic"
    """More than half."""
    PESSIMISTIC = "pessimistic"
    """30% or more."""
    SUPER_PESSIMISTIC = "super-pessimistic"
    """Any."""

    def is_bad(self, word_tags: Sequence[bool]) -> bool:
        bad = sum(word_tags)
        match self:
            case Labelling.OPTIMISTIC:
                return 2 * bad > len(word_tags)
            case Labelling.PESSIMISTIC:
                return 10 * bad >= 3 * len(word_tags) > 0
            case Labelling.SUPER_PESSIMISTIC:
                return bad > 0


def label_phrases(
    phrases: Iterable[range], word_tags: Sequence[bool], labelling: Labelling
) -> list[bool]:
    return [labelling.is_bad(word_tags[phrase.start : phrase.stop]) for phrase in phrases]


def pass_down[T](phrases: Iterable[range], values: Iterable[T]) -> list[T]:
    """Give each word the tag or the score of its phrase."""
    return [value for phrase, value in zip(phrases, values, strict=True) for _ in phrase]


def runs(tags: Iterable[bool]) -> list[range]:
    """Return the longest stretches of equal tags, in order."""
    found: list[range] = []
    start = 0
    for _, run in groupby(tags):
        found.append(range(start, start := start + len(list(run))))
    return found


def bad_runs(tags: Sequence[bool]) -> list[range]:
    return [run for run in runs(tags) if tags[run.start]]
