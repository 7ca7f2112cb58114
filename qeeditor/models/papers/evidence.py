"""What a lexicon and a language model of correct translations say of each MT word."""

from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np
from rapidfuzz.distance import Indel

from qeeditor.corpus.alignment import Lexicon
from qeeditor.corpus.ngrams import ORDER, NgramModel, write_model
from qeeditor.models.logistic import Array
from qeeditor.models.parts import Bitext
from qeeditor.phrases.decoded import ParallelText
from qeeditor.phrases.segmentation import folded
from qeeditor.text.spans import Link

_LEXICON, _TARGET = "lexicon.npz", "target.arpa"


@dataclass(frozen=True, slots=True)
class Evidence:
    words: Array
    """A row for each MT word."""
    segment: Array
    links: list[Link]


class Background:
    def __init__(self, folder: Path) -> None:
        self._lexicon = Lexicon.load(folder / _LEXICON)
        self._model = NgramModel(folder / _TARGET)

    @classmethod
    def train(cls, text: ParallelText, folder: Path) -> Self:
        pairs = [(folded(source), folded(target)) for source, target in text]
        Lexicon.train(pairs).save(folder / _LEXICON)
        write_model((target for _, target in pairs), folder / _TARGET)
        return cls(folder)

    def weigh(self, bitext: Bitext) -> Evidence:
        source, mt = folded(bitext.source), folded(bitext.mt)
        alignment = self._lexicon.align(source, mt)
        # One more place, which origin -1 finds when the source is empty.
        unknown = np.array([*(word not in self._lexicon.source_ids for word in source), False])
        origins = [source[at] if source else "" for at in alignment.origins]
        fluency = np.array(self._model.scores(mt, end=True))
        words = np.column_stack(
            [
                np.log(alignment.forward),
                np.log(alignment.backward),
                np.sqrt(alignment.forward),
                np.sqrt(alignment.backward),
                unknown[alignment.origins],
                list(map(Indel.normalized_similarity, origins, mt, strict=True)),
                fluency[:-1, 0],
                fluency[:-1, 1:] == np.arange(ORDER),
                _shapes(bitext, set(source), mt),
            ]
        )
        coverage = alignment.coverage if source else np.ones(1)
        ratio = np.log(len(mt) / max(1, len(source)))
        segment = [
            *(np.log(len(mt)), ratio, abs(ratio), fluency[-1, 0], len(set(mt)) / len(mt)),
            *(np.log(coverage).mean(), np.sqrt(coverage).mean(), unknown.mean()),
        ]
        return Evidence(words, np.array(segment), alignment.links)


def _shapes(bitext: Bitext, source: set[str], mt: list[str]) -> Array:
    rows, earlier = [], set()
    for at, (word, lower) in enumerate(zip(bitext.mt, mt, strict=True)):
        copied, repeated = lower in source, lower in earlier
        kinds = word[0].isupper(), word[0].isdigit(), not word[0].isalnum()
        rows.append(
            [
                *kinds,
                copied,
                copied and word.islower(),
                repeated,
                repeated and len(word) > 3,
                min(len(word), 15),
                at / len(mt),
            ]
        )
        earlier.add(lower)
    return np.array(rows, np.float64)
