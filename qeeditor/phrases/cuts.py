"""A phrase of the MT together with the source words that it stands for."""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

from qeeditor.labels.phrases import pass_down, runs
from qeeditor.text.spans import Link


class Cut(NamedTuple):
    """Token indexes. Source phrases may overlap, leave words out, or be empty."""

    mt: range
    source: Sequence[int] = ()
    """In order."""

    @property
    def source_range(self) -> range:
        """The shortest stretch that holds them all (Logacheva and Specia 2015, section 2.2)."""
        return range(self.source[0], self.source[-1] + 1) if self.source else range(0)


def with_sources(phrases: Sequence[range], links: Iterable[Link]) -> list[Cut]:
    """Give each phrase the source words that are aligned to its own."""
    sources: list[set[int]] = [set() for _ in phrases]
    of_word = pass_down(phrases, sources)
    for source, mt in links:
        of_word[mt].add(source)
    return [Cut(phrase, sorted(found)) for phrase, found in zip(phrases, sources, strict=True)]


def project(phrases: Sequence[range], links: Iterable[Link]) -> list[Cut]:
    """Give each phrase a continuous source phrase, as the papers do."""
    return [Cut(cut.mt, cut.source_range) for cut in with_sources(phrases, links)]


def split_at_labels(phrases: Iterable[range], word_tags: Sequence[bool]) -> list[range]:
    """Unite the phrases' borders with those of the OK and BAD spans (section 2.4)."""
    starts = {phrase.start for phrase in (*phrases, *runs(word_tags))}
    return from_starts(sorted(starts), len(word_tags))


def from_starts(starts: Iterable[int], length: int) -> list[range]:
    return [range(start, end) for start, end in pairwise([*starts, length])]
