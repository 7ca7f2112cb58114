"""QuEst's 79 black-box features (Specia et al. 2013), with each phrase taken for a sentence."""

import shutil
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Self

import numpy as np
import regex
from numpy.typing import ArrayLike

from qeeditor.corpus.alignment import Lexicon
from qeeditor.corpus.frequencies import LONGEST, Frequencies
from qeeditor.corpus.ngrams import NgramModel, write_model
from qeeditor.models.logistic import Array
from qeeditor.models.parts import Bitext, WordScores
from qeeditor.phrases.chunk import parts_of_speech
from qeeditor.phrases.cuts import Cut
from qeeditor.phrases.decoded import ParallelText
from qeeditor.phrases.segmentation import folded
from qeeditor.text.spans import Words

THRESHOLDS = (0.01, 0.05, 0.1, 0.2, 0.5)
MARKS = ".,:;?!"
BRACKETS = (("(", ")"), ("[", "]"), ("{", "}"))
QUOTES = '"“”„«»'
NOUNS, VERBS, PRONOUNS = {"NOUN", "PROPN"}, {"VERB", "AUX"}, {"PRON"}
CONTENT_WORDS = {"NOUN", "PROPN", "VERB", "ADJ", "ADV"}
POS_SENTENCES = 2000  # With 17 tags, more text changes the model little.
_TOKEN_KINDS = {
    "punctuation": regex.compile(r"^\p{P}+$"),
    "numbers": regex.compile(r"^\d+(?:[.,]\d+)*$"),
    "not a-z": regex.compile(r"[^a-z]"),
}
_LEXICON, _FREQUENCIES = "lexicon.npz", "frequencies.npz"
_SOURCE, _TARGET, _POS = "source.arpa", "target.arpa", "pos.arpa"

type Columns = dict[str, Array]


class _Side:
    """The source or the MT of one segment, and its share of each phrase."""

    def __init__(self, words: Words, language: str, phrases: Iterable[range]) -> None:
        self.words = folded(words)
        self.tags = parts_of_speech(words, language)
        self.slices = [slice(phrase.start, phrase.stop) for phrase in phrases]
        self._starts = np.array([phrase.start for phrase in self.slices], np.int64)
        self.ends = np.array([phrase.stop for phrase in self.slices], np.int64)
        self.length: Array = (self.ends - self._starts).astype(np.float64)

    def total(self, values: ArrayLike, n: int = 1) -> Array:
        """Sum a value of each n-gram over those that lie inside each phrase."""
        sums = np.concatenate([[0.0], np.cumsum(values)])
        starts = np.minimum(self._starts, len(sums) - 1)
        totals: Array = sums[np.maximum(self.ends - n + 1, starts).clip(max=len(sums) - 1)]
        return totals - sums[starts]

    def mean(self, values: ArrayLike, n: int = 1) -> Array:
        return _ratio(self.total(values, n), self.length - n + 1)

    def count(self, characters: str) -> Array:
        wanted = set(characters)
        return self.total([word in wanted for word in self.words])

    def tagged(self, tags: set[str]) -> Array:
        return self.total([tag in tags for tag in self.tags])


class Quest:
    """Where a language has no tagger, the features that need one are constant."""

    kind = "quest"

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        lexicon = Lexicon.load(folder / _LEXICON)
        self._source_ids = lexicon.source_ids
        self._translations = np.vstack(
            [lexicon.translation_counts(THRESHOLDS), [0] * len(THRESHOLDS)]
        )
        self._frequencies = Frequencies.load(folder / _FREQUENCIES)
        self._source_model = NgramModel(folder / _SOURCE)
        self._target_model = NgramModel(folder / _TARGET)
        self._pos_model = NgramModel(folder / _POS)

    @classmethod
    def train(cls, text: ParallelText, folder: Path, *, language: str) -> Self:
        """Learn from correct translations into `language`."""
        sources, targets = [folded(s) for s, _ in text], [folded(t) for _, t in text]
        Lexicon.train(zip(sources, targets, strict=True)).save(folder / _LEXICON)
        Frequencies.count(sources).save(folder / _FREQUENCIES)
        write_model(sources, folder / _SOURCE)
        write_model(targets, folder / _TARGET)
        tags = (parts_of_speech(target, language) for _, target in text[:POS_SENTENCES])
        write_model(tags, folder / _POS)
        return cls(folder)

    def save(self, folder: Path) -> None:
        shutil.copytree(self._folder, folder, dirs_exist_ok=True)

    def describe(self, bitext: Bitext, scores: WordScores | None, cuts: Sequence[Cut]) -> Array:
        columns = np.column_stack(list(self.features(bitext, cuts).values()))
        # Perplexities and frequencies span orders of magnitude, and a CRF is linear in them.
        return np.asarray(np.arcsinh(columns))

    def features(self, bitext: Bitext, cuts: Sequence[Cut]) -> Columns:
        """Return each feature by name, with a value for each phrase."""
        s = _Side(bitext.source, bitext.pair.source, (cut.source_range for cut in cuts))
        t = _Side(bitext.mt, bitext.pair.target, (cut.mt for cut in cuts))
        pos = _fluency("part-of-speech", self._pos_model, t.tags, t)
        del pos["part-of-speech perplexity without end"]
        return {
            **_surface(s, t),
            **_fluency("source", self._source_model, s.words, s),
            **_fluency("target", self._target_model, t.words, t),
            **self._ambiguity(s),
            **self._familiarity(s),
            **_punctuation(s, t),
            **pos,
            **_word_classes(s, t),
        }

    def _ambiguity(self, s: _Side) -> Columns:
        translations = self._translations[[self._source_ids.get(word, -1) for word in s.words]]
        frequency = self._frequencies.of(s.words, 1)
        weights = {"": 1, " by frequency": frequency, " by rarity": 1 / np.maximum(frequency, 1)}
        return {
            f"translations above {threshold}{name}": s.mean(counts * weight)
            for name, weight in weights.items()
            for threshold, counts in zip(THRESHOLDS, translations.T, strict=True)
        }

    def _familiarity(self, s: _Side) -> Columns:
        columns = {"source word frequency": s.mean(self._frequencies.of(s.words, 1))}
        for n in range(1, LONGEST + 1):
            quartiles = self._frequencies.quartiles(self._frequencies.of(s.words, n), n)
            columns[f"{n}-grams seen"] = s.mean(quartiles >= 0, n)
            columns |= {
                f"{n}-grams in quartile {q + 1}": s.mean(quartiles == q, n) for q in range(4)
            }
        return columns


def _surface(s: _Side, t: _Side) -> Columns:
    unpaired = [abs(t.count(opening) - t.count(closing)) for opening, closing in BRACKETS]
    return {
        "source tokens": s.length,
        "target tokens": t.length,
        "source over target tokens": _ratio(s.length, t.length),
        "target over source tokens": _ratio(t.length, s.length),
        "difference in tokens": _ratio(abs(s.length - t.length), s.length),
        "source token length": s.mean([len(word) for word in s.words]),
        "unpaired brackets": np.sum(unpaired, axis=0),
        "unpaired quotes": t.count(QUOTES) % 2,
        "repetition": _ratio(t.length, np.array([len(set(t.words[at])) for at in t.slices], float)),
    }


def _fluency(name: str, model: NgramModel, words: Words, side: _Side) -> Columns:
    """A phrase is no sentence, so it is scored in place, and its end marker is the next word."""
    scores = np.array([score.log10 for score in model.scores(words, end=True)])
    without_end = side.total(scores[:-1])
    whole = without_end + scores[side.ends] * (side.length > 0)
    return {
        f"{name} log probability": whole,
        f"{name} perplexity": 10 ** (-whole / (side.length + 1)),
        f"{name} perplexity without end": 10 ** _ratio(-without_end, side.length),
    }


def _punctuation(s: _Side, t: _Side) -> Columns:
    columns = {}
    for mark in MARKS:
        columns[f"difference in {mark}"] = difference = abs(s.count(mark) - t.count(mark))
        columns[f"difference in {mark} per token"] = _ratio(difference, t.length)
    for name, pattern in _TOKEN_KINDS.items():
        before, after = (
            side.total([bool(pattern.search(w)) for w in side.words]) for side in (s, t)
        )
        columns[f"source {name}"] = _ratio(before, s.length)
        columns[f"target {name}"] = _ratio(after, t.length)
        columns[f"difference in {name}"] = _ratio(abs(before - after), t.length)
    return columns


def _word_classes(s: _Side, t: _Side) -> Columns:
    columns = {}
    classes = {"content words": CONTENT_WORDS, "nouns": NOUNS, "verbs": VERBS, "pronouns": PRONOUNS}
    for name, tags in classes.items():
        before, after = _ratio(s.tagged(tags), s.length), _ratio(t.tagged(tags), t.length)
        columns[f"ratio of {name}"] = _ratio(before, after)
        if tags is not PRONOUNS:
            columns |= {f"source {name}": before, f"target {name}": after}
    return columns


def _ratio(part: Array, whole: Array) -> Array:
    return part / np.where(whole > 0, whole, np.inf)
