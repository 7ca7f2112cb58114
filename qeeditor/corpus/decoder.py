"""A small phrase-based beam decoder, of which only the phrase borders are wanted.

The weights and the distortion limit are Moses's untuned defaults.
"""

import math
from collections import defaultdict
from collections.abc import Hashable, Iterable
from functools import lru_cache
from heapq import nlargest
from operator import attrgetter
from typing import NamedTuple

from qeeditor.corpus.ngrams import ORDER, NgramModel
from qeeditor.corpus.phrase_table import PhraseTable, spans
from qeeditor.text.spans import Span, Words

# Moses has two more table scores, the lexical weights, so each of ours counts double.
TABLE_WEIGHT = 0.4
LANGUAGE_WEIGHT = 0.5
DISTORTION_WEIGHT = 0.3
PHRASE_BONUS = 0.2
WORD_BONUS = 1.0
DISTORTION_LIMIT = 6
FORCED_BEAM = 8
FREE_BEAM = 3
TRANSLATIONS_PER_PHRASE = 3
# Keeps a forced hypothesis that left source words for later from looking cheaper for it.
_COVERAGE_BONUS = 2.0


class _Hypothesis[State](NamedTuple):
    score: float
    state: State
    previous: _Hypothesis[State] | None = None
    source: Span = (0, 0)
    target: Span = (0, 0)

    def phrases(self) -> list[tuple[Span, Span]]:
        phrases, last = [], self
        while last.previous:
            phrases.append((last.source, last.target))
            last = last.previous
        return phrases[::-1]


class _Stacks[State: Hashable]:
    """The best hypothesis for each state, by how many target words it has dealt with."""

    def __init__(self, length: int, start: State) -> None:
        self._stacks: list[dict[State, _Hypothesis[State]]] = [{} for _ in range(length + 1)]
        self._stacks[0][start] = _Hypothesis(0.0, start)

    def extend(
        self, previous: _Hypothesis[State], gain: float, state: State, source: Span, target: Span
    ) -> None:
        stack, score = self._stacks[target[1]], previous.score + gain
        if (rival := stack.get(state)) is None or rival.score < score:
            stack[state] = _Hypothesis(score, state, previous, source, target)

    def best(self, position: int, count: int) -> list[_Hypothesis[State]]:
        return nlargest(count, self._stacks[position].values(), attrgetter("score"))


def force(
    table: PhraseTable, source: Words, target: Words, extra: Iterable[tuple[Span, Span]] = ()
) -> list[tuple[Span, Span]] | None:
    """Return the source and target spans that best turn `source` into exactly `target`.

    The phrase pairs at `extra` extend the table. None means that the target is unreachable.
    A language model would give every hypothesis the same score, so there is none.
    """
    options: dict[int, list[tuple[Span, Span, int, float]]] = defaultdict(list)
    for (i, k), (j, m) in sorted({*extra, *_matches(table, source, target)}):
        score = table.score(" ".join(source[i:k]), " ".join(target[j:m]))
        gain = TABLE_WEIGHT * score + PHRASE_BONUS + _COVERAGE_BONUS * (k - i)
        options[j].append(((i, k), (j, m), (1 << k) - (1 << i), gain))

    everything = (1 << len(source)) - 1
    stacks = _Stacks(len(target), (0, 0))
    for position in range(len(target)):
        for hypothesis in stacks.best(position, FORCED_BEAM):
            covered, last_end = hypothesis.state
            for (start, end), made, words, gain in options[position]:
                if covered & words or (jump := abs(start - last_end)) > DISTORTION_LIMIT:
                    continue
                now = covered | words
                first_gap = (~now & (now + 1)).bit_length() - 1
                if end - first_gap > DISTORTION_LIMIT or (now == everything) != (
                    made[1] == len(target)
                ):
                    continue
                stacks.extend(
                    hypothesis, gain - DISTORTION_WEIGHT * jump, (now, end), (start, end), made
                )
    return next((best.phrases() for best in stacks.best(len(target), 1)), None)


def _matches(table: PhraseTable, source: Words, target: Words) -> Iterable[tuple[Span, Span]]:
    places = defaultdict(list)
    for start, end in spans(len(source)):
        places[" ".join(source[start:end])].append((start, end))
    for start, end in spans(len(target)):
        for phrase in table.sources(" ".join(target[start:end])).keys() & places.keys():
            yield from ((place, (start, end)) for place in places[phrase])


class BackTranslator:
    """Translates freely, left to right, from the table's target language into its source."""

    def __init__(self, table: PhraseTable, source_model: NgramModel) -> None:
        self._table, self._model = table, source_model
        self._options = lru_cache(maxsize=50_000)(self._best_translations)

    def phrases(self, target: Words) -> list[Span]:
        """Return the spans of `target` that its best translation takes one at a time."""
        stacks = _Stacks[tuple[str, ...]](len(target), ())
        for start, end in spans(len(target)):
            options = self._options(" ".join(target[start:end]))
            if not options and end == start + 1:
                options = [((target[start],), 0.0)]  # An unknown word is copied.
            for hypothesis in stacks.best(start, FREE_BEAM) if options else ():
                for translation, gain in options:
                    words = (*hypothesis.state, *translation)
                    scores = self._model.scores(words, end=end == len(target))
                    log10 = sum(score.log10 for score in scores[len(hypothesis.state) :])
                    total = gain + LANGUAGE_WEIGHT * math.log(10) * log10
                    stacks.extend(hypothesis, total, words[1 - ORDER :], (0, 0), (start, end))
        return [span for _, span in stacks.best(len(target), 1)[0].phrases()]

    def _best_translations(self, phrase: str) -> list[tuple[tuple[str, ...], float]]:
        counts = self._table.sources(phrase)
        return [
            (
                words := tuple(source.split(" ")),
                TABLE_WEIGHT * self._table.score(source, phrase)
                + PHRASE_BONUS
                + WORD_BONUS * len(words),
            )
            for source in nlargest(TRANSLATIONS_PER_PHRASE, counts, counts.__getitem__)
        ]
