"""Phrase pairs that agree with a word alignment (Koehn et al. 2003), and their scores."""

import gzip
import json
import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Self

from qeeditor.corpus.alignment import Lexicon
from qeeditor.text.spans import Link, Span, Words

MAX_PHRASE_WORDS = 5


def spans(length: int) -> Iterator[Span]:
    """Yield every span that is short enough to be a phrase, by start and then by end."""
    for start in range(length):
        for end in range(start + 1, min(start + MAX_PHRASE_WORDS, length) + 1):
            yield start, end


def extract(links: Iterable[Link], sources: int, targets: int) -> Iterator[tuple[Span, Span]]:
    """Yield each source and target span that share a link, and have none that leads outside."""
    first_source, last_source = [sources] * targets, [-1] * targets
    first_target, last_target = [targets] * sources, [-1] * sources
    for i, j in links:
        first_source[j], last_source[j] = min(first_source[j], i), max(last_source[j], i)
        first_target[i], last_target[i] = min(first_target[i], j), max(last_target[i], j)
    for start, end in spans(targets):
        low, high = min(first_source[start:end]), max(last_source[start:end]) + 1
        if not 0 < high - low <= MAX_PHRASE_WORDS:
            continue
        if min(first_target[low:high]) < start or max(last_target[low:high]) >= end:
            continue
        # Unaligned source words at either edge may or may not belong to the phrase.
        for left in range(low, max(high - MAX_PHRASE_WORDS, 0) - 1, -1):
            if left < low and last_target[left] >= 0:
                break
            for right in range(high, min(left + MAX_PHRASE_WORDS, sources) + 1):
                if right > high and last_target[right - 1] >= 0:
                    break
                yield (left, right), (start, end)


class PhraseTable:
    """How often each target phrase stood for each source phrase. Spaces join a phrase's words."""

    def __init__(self, counts: Mapping[str, Mapping[str, int]]) -> None:
        self._counts = counts
        self._source_totals: dict[str, int] = defaultdict(int)
        for sources in counts.values():
            for source, count in sources.items():
                self._source_totals[source] += count
        self._target_totals = {target: sum(found.values()) for target, found in counts.items()}

    @classmethod
    def train(
        cls, pairs: Iterable[tuple[Words, Words]], lexicon: Lexicon, *, least: int = 1
    ) -> Self:
        """Keep the phrase pairs that occur at least `least` times."""
        seen = Counter(
            (" ".join(source[i:k]), " ".join(target[j:m]))
            for source, target in pairs
            for (i, k), (j, m) in extract(
                lexicon.align(source, target).links, len(source), len(target)
            )
        )
        counts: dict[str, dict[str, int]] = defaultdict(dict)
        for (source_phrase, target_phrase), count in seen.items():
            if count >= least:
                counts[target_phrase][source_phrase] = count
        return cls(counts)

    @classmethod
    def load(cls, path: Path) -> Self:
        return cls(json.loads(gzip.decompress(path.read_bytes())))

    def save(self, path: Path) -> None:
        path.write_bytes(gzip.compress(json.dumps(self._counts).encode(), 3, mtime=0))

    def sources(self, target: str) -> Mapping[str, int]:
        return self._counts.get(target, {})

    def score(self, source: str, target: str) -> float:
        """Return the log of both conditional probabilities. A new pair counts as seen once."""
        count = self.sources(target).get(source, 1)
        totals = (self._source_totals.get(source, 0) + 1) * (self._target_totals.get(target, 0) + 1)
        return math.log(count * count / totals)
