"""The parts of the one pipeline, and what passes between them.

    words → Scorer → WordScores → Segmenter → cuts → PhraseFeatures → Learner → probabilities

The editor's model and the papers' systems differ only in the parts that they are made of.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

from qeeditor.models.encoder.encoding import Encoding
from qeeditor.models.logistic import Array
from qeeditor.phrases.cuts import Cut
from qeeditor.text.languages import LanguagePair


@dataclass(frozen=True, slots=True)
class Bitext:
    """The words of a source and of its MT, which has at least one."""

    source: Sequence[str]
    mt: Sequence[str]
    pair: LanguagePair
    encoding: Encoding | None = None

    @property
    def encoded(self) -> Encoding:
        """The encoding, for the parts that cannot work without one."""
        if self.encoding is None:
            raise ValueError("This part of the model needs an encoder.")
        return self.encoding


@dataclass(frozen=True, slots=True)
class WordScores:
    mt: Array
    """The probability that each word is BAD."""
    hter: float
    gaps: Array | None = None
    """The probability that words are missing, before each word and after the last."""
    untranslated: Array | None = None
    """For each source word, how likely it is to be among them."""
    errors: Array | None = None
    """A floor under `mt`: an outright error is marked whatever post-editors usually do."""
    links: Sequence[tuple[int, int]] = ()
    """Aligned words, source first."""
    threshold: float | None = None
    """About where words begin to be marked, if the scorer knows."""


class Part(Protocol):
    @property
    def kind(self) -> str:
        """The name under which the manifest lists it, and by which `loading` finds its class."""

    def save(self, folder: Path) -> None:
        """Write its files, if it has any, into an empty folder of its own."""


class Scorer(Part, Protocol):
    def score(self, bitexts: Sequence[Bitext]) -> list[WordScores]:
        """A segment's scores must not depend on the others."""


class Segmenter(Part, Protocol):
    def cut(self, bitext: Bitext, scores: WordScores | None) -> list[Cut]:
        """Return phrases that cover the MT, in order."""


class PhraseFeatures(Part, Protocol):
    def describe(self, bitext: Bitext, scores: WordScores | None, cuts: Sequence[Cut]) -> Array:
        """Return a row of numbers for each phrase."""


class Learner(Part, Protocol):
    def p_bad(self, segments: Sequence[Array]) -> list[Array]:
        """Return each phrase's probability, given each segment's rows of features."""
