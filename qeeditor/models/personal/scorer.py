"""The personal word scorer: another scorer's judgement, corrected by what this translator did."""

import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Self

import numpy as np
from numpy.typing import NDArray

from qeeditor.corpus.arrays import load_arrays, save_arrays
from qeeditor.errors import UserError
from qeeditor.models.loading import load_scorer
from qeeditor.models.logistic import Array, logit, sigmoid
from qeeditor.models.parts import Bitext, Scorer, WordScores
from qeeditor.models.personal.evidence import Evidence
from qeeditor.models.personal.features import Testimony, describe, stacked
from qeeditor.models.personal.history import let_stand
from qeeditor.models.personal.network import Network

_VERSION = 1
_DESCRIPTION, _NETWORK, _BASE = "scorer.json", "network.npz", "base"


@dataclass(frozen=True, slots=True)
class PersonalScorer:
    base: Scorer
    network: Network
    hter_weights: Array
    threshold: float
    evidence: Evidence | None
    """Without it, the scorer is weights alone and holds nothing of the client's text."""

    kind = "personal"

    def score(self, bitexts: Sequence[Bitext]) -> list[WordScores]:
        return list(map(self._score, bitexts, self.base.score(bitexts), strict=True))

    def _score(self, bitext: Bitext, base: WordScores) -> WordScores:
        testimony = self.evidence.on(bitext) if self.evidence else None
        correction = self.network.correction(stacked(describe(bitext, base, testimony)))
        scores = corrected(bitext, base, testimony, correction)
        hter = float(sigmoid(hter_features(scores) @ self.hter_weights))
        return replace(scores, hter=hter, threshold=self.threshold)

    def save(self, folder: Path) -> None:
        description = {"version": _VERSION, "base": self.base.kind, "evidence": bool(self.evidence)}
        (folder / _DESCRIPTION).write_text(json.dumps(description), encoding="utf-8")
        save_arrays(
            folder / _NETWORK,
            hter=self.hter_weights,
            threshold=self.threshold,
            **asdict(self.network),
        )
        (folder / _BASE).mkdir()
        self.base.save(folder / _BASE)
        if self.evidence:
            self.evidence.save(folder)

    @classmethod
    def load(cls, folder: Path) -> Self:
        description = json.loads((folder / _DESCRIPTION).read_bytes())
        if description["version"] > _VERSION:
            raise UserError(f"The model in {folder.parent} needs a newer version of qeeditor.")
        arrays = load_arrays(folder / _NETWORK)
        hter_weights, threshold = arrays.pop("hter"), float(arrays.pop("threshold"))
        evidence = Evidence.load(folder) if description["evidence"] else None
        base = load_scorer(description["base"], folder / _BASE)
        return cls(base, Network(**arrays), hter_weights, threshold, evidence)


def corrected(
    bitext: Bitext, base: WordScores, testimony: Testimony | None, correction: NDArray[np.floating]
) -> WordScores:
    """A sure outright error keeps its score, since one client's edits hold too few to learn from.

    Only the translator's having accepted this very translation before can overrule the encoder.
    """
    errors = np.minimum(base.mt, 0.0 if base.errors is None else base.errors)
    if testimony:
        linked = [index for _, index in bitext.encoded.links]
        errors[linked] *= ~let_stand(testimony.counts)[linked]
    return replace(base, mt=np.maximum(sigmoid(logit(base.mt) + correction), errors))


def hter_features(scores: WordScores) -> Array:
    return np.append(logit([scores.hter, scores.mt.mean()]), 1.0)
