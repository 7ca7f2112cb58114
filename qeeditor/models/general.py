"""The bundled word scorer: the encoder's logits as calibrated probabilities, for any pair."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np

from qeeditor.corpus.arrays import load_arrays, save_arrays
from qeeditor.models.copying import CopyRates
from qeeditor.models.encoder.encoding import Encoding
from qeeditor.models.encoder.layout import EDIT, ERROR
from qeeditor.models.logistic import Array, logit, sigmoid
from qeeditor.models.outright import copy_features, error_features
from qeeditor.models.parts import Bitext, WordScores

ANY_PAIR = "any"
ERRORS_MARKED_FROM = 0.3  # Even in a pair whose post-editors make for a higher threshold.
SPREAD_OVER = 8  # gaps: more would make every long segment look incomplete


@dataclass(frozen=True, slots=True)
class GeneralScorer:
    weights: Mapping[str, Array]
    """Named like `words.en-de`. A pair that has none of its own takes `words.any`."""
    copy_rates: CopyRates

    kind = "general"

    def score(self, bitexts: Sequence[Bitext]) -> list[WordScores]:
        return list(map(self._score, bitexts))

    def _score(self, bitext: Bitext) -> WordScores:
        encoding, pair = bitext.encoded, bitext.pair.key

        def predict(name: str, features: Array) -> Array:
            weights = self.weights.get(f"{name}.{pair}", self.weights[f"{name}.{ANY_PAIR}"])
            return sigmoid(features @ weights)

        # The encoder is often sure that something is missing but not quite where, so the chance
        # of an omission anywhere goes to the likeliest gap.
        gaps = sigmoid(encoding.gaps.max(axis=1))
        likeliest = encoding.gaps[:, ERROR].argmax()
        gaps[likeliest] = max(gaps[likeliest], predict("omission", omission_features(encoding)))
        errors = predict("errors", error_features(bitext))
        copies, about_copies = copy_features(bitext, self.copy_rates)
        errors[copies] = np.maximum(errors[copies], predict("copies", about_copies))
        # Errors were far commoner in training than they are in MT, so only sure ones count.
        errors **= 1.5
        threshold = self.weights.get(f"threshold.{pair}")
        if threshold is not None and threshold > ERRORS_MARKED_FROM:
            errors = sigmoid(logit(errors) + logit(threshold) - logit(ERRORS_MARKED_FROM))
        return WordScores(
            mt=np.maximum(predict("words", word_features(encoding)), errors),
            hter=float(predict("hter", segment_features(encoding))),
            gaps=gaps,
            untranslated=sigmoid(encoding.source.max(axis=1)),
            errors=errors,
            links=encoding.links,
            threshold=None if threshold is None else float(threshold),
        )

    def save(self, folder: Path) -> None:
        save_arrays(folder / "weights.npz", **self.weights)
        self.copy_rates.save(folder / "copies.npz")

    @classmethod
    def load(cls, folder: Path) -> Self:
        return cls(load_arrays(folder / "weights.npz"), CopyRates.load(folder / "copies.npz"))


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


def omission_features(encoding: Encoding) -> Array:
    gaps, source = sigmoid(encoding.gaps[:, ERROR]), sigmoid(encoding.source[:, ERROR])
    likeliest = np.sort(gaps)[-SPREAD_OVER:]
    unmatched = source * (1 - encoding.source_similarity)
    chances = [1 - np.prod(1 - likeliest), source.max(initial=0), unmatched.max(initial=0)]
    return np.concatenate([[1.0], logit(chances)])
