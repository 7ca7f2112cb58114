"""The bundled word scorer: the encoder's logits as calibrated probabilities, for any pair."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np

from qeeditor.corpus.arrays import load_arrays, save_arrays
from qeeditor.models.encoder.encoding import Encoding
from qeeditor.models.encoder.layout import EDIT, ERROR
from qeeditor.models.logistic import Array, sigmoid
from qeeditor.models.parts import Bitext, WordScores

ANY_PAIR = "any"


@dataclass(frozen=True, slots=True)
class GeneralScorer:
    weights: Mapping[str, Array]
    """Logistic weights, named like `words.en-de`, `hter.any`."""

    kind = "general"

    def score(self, bitexts: Sequence[Bitext]) -> list[WordScores]:
        return [self._score(bitext.encoded, bitext.pair.key) for bitext in bitexts]

    def _score(self, encoding: Encoding, pair: str) -> WordScores:
        def predict(name: str, features: Array) -> Array:
            weights = self.weights.get(f"{name}.{pair}", self.weights[f"{name}.{ANY_PAIR}"])
            return sigmoid(features @ weights)

        # An outright error is marked however rarely this pair's post-editors change anything.
        return WordScores(
            mt=np.maximum(
                predict("words", word_features(encoding)), sigmoid(encoding.mt[:, ERROR])
            ),
            hter=float(predict("hter", segment_features(encoding))),
            gaps=sigmoid(encoding.gaps.max(axis=1)),
            untranslated=sigmoid(encoding.source.max(axis=1)),
            links=encoding.links,
        )

    def save(self, folder: Path) -> None:
        save_arrays(folder / "weights.npz", **self.weights)

    @classmethod
    def load(cls, folder: Path) -> Self:
        return cls(load_arrays(folder / "weights.npz"))


def segment_features(encoding: Encoding) -> Array:
    source = encoding.source if len(encoding.source) else np.zeros((1, 2))
    means = [sigmoid(logits).mean(axis=0) for logits in (encoding.mt, encoding.gaps, source)]
    return np.concatenate([[1.0, np.log(len(encoding.mt)) - 3], encoding.sentence, *means])


def word_features(encoding: Encoding) -> Array:
    edit = encoding.mt[:, EDIT]
    around = np.concatenate([edit[:1], edit, edit[-1:]])
    partner = np.pad(encoding.source[:, EDIT], (0, 1))[encoding.mt_partners]
    return np.column_stack(
        [
            np.tile(segment_features(encoding), (len(edit), 1)),
            encoding.mt,
            around[:-2],
            around[2:],
            encoding.gaps[:-1, EDIT],
            encoding.gaps[1:, EDIT],
            partner,
            encoding.mt_similarity,
        ]
    )
