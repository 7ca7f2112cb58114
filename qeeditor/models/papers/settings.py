"""The choices that make one model of the pipeline. The defaults are the editor's."""

from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path

from qeeditor.errors import UserError
from qeeditor.labels import metrics
from qeeditor.labels.phrases import Labelling
from qeeditor.phrases.kinds import Segmentation


class FeatureSet(StrEnum):
    SCORES = "scores"
    """The word scorer's probabilities, in and around the phrase."""
    QUEST = "quest"
    WORD2VEC = "word2vec"
    ENCODER = "encoder"


class LearnerKind(StrEnum):
    CRF = "crf"
    FOREST = "forest"


class Objective(StrEnum):
    """What the threshold for BAD is chosen to maximise, over words."""

    MCC = "mcc"
    F1_BAD = "f1-bad"
    BALANCED = "balanced"
    """The sum of those two."""
    NONE = "none"
    """A phrase is BAD if its learner finds that likelier than OK, as in the papers."""

    def __call__(self, totals: metrics.Array) -> metrics.Array:
        match self:
            case Objective.F1_BAD:
                return metrics.f1_bad(totals)
            case Objective.BALANCED:
                return metrics.f1_bad(totals) + metrics.mcc(totals)
        return metrics.mcc(totals)


@dataclass(frozen=True, slots=True, kw_only=True)
class Settings:
    segmentation: Segmentation = Segmentation.SCORE
    labelling: Labelling = Labelling.OPTIMISTIC
    features: tuple[FeatureSet, ...] = (FeatureSet.SCORES,)
    learner: LearnerKind = LearnerKind.CRF
    seeds: int = 5
    """How many random forests are averaged."""
    select: int | None = None
    """The learner sees only this many segments, those with the highest share of BAD words."""
    objective: Objective = Objective.MCC
    encoder: Path | bool = True
    """A fine-tuned encoder's folder, True for the bundled one, or False for none."""

    def __post_init__(self) -> None:
        if self.segmentation in {Segmentation.EDIT, Segmentation.EDIT_UNLIMITED}:
            raise UserError(
                "Edit-distance phrases need the post-edit, so no model can predict with them. "
                "They are for “qeeditor label”."
            )
        if not self.features:
            raise UserError("A model needs at least one set of features.")
        if FeatureSet.ENCODER in self.features and not self.encoder:
            raise UserError("The encoder's features need an encoder.")
        if self.seeds < 1 or (self.select is not None and self.select < 1):
            raise UserError("The numbers of seeds and of selected segments must be 1 or more.")

    @property
    def scores_words(self) -> bool:
        return self.segmentation is Segmentation.SCORE or FeatureSet.SCORES in self.features

    @property
    def encodes(self) -> bool:
        return bool(self.encoder) and (self.scores_words or FeatureSet.ENCODER in self.features)
