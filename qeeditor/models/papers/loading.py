"""Find this package's parts by the names that a manifest gives them."""

from pathlib import Path

from qeeditor.models.papers.forest import Forest
from qeeditor.models.papers.lexical import LexicalScorer
from qeeditor.models.papers.quest import Quest
from qeeditor.models.papers.segmenter import PaperSegmenter
from qeeditor.models.papers.vectors import EncoderVectors, SummedVectors
from qeeditor.models.parts import Learner, PhraseFeatures, Scorer
from qeeditor.phrases.kinds import Segmentation
from qeeditor.phrases.segmentation import Segmenter


def load_scorer(kind: str, folder: Path) -> Scorer:
    if kind == LexicalScorer.kind:
        return LexicalScorer.load(folder)
    raise ValueError(f"No scorer is called {kind}.")


def load_segmenter(kind: str, folder: Path) -> PaperSegmenter:
    return PaperSegmenter(Segmenter(Segmentation(kind), folder))


def load_features(kind: str, folder: Path) -> PhraseFeatures:
    match kind:
        case Quest.kind:
            return Quest(folder)
        case SummedVectors.kind:
            return SummedVectors.load(folder)
        case EncoderVectors.kind:
            return EncoderVectors()
    raise ValueError(f"No features are called {kind}.")


def load_learner(kind: str, folder: Path) -> Learner:
    if kind == Forest.kind:
        return Forest.load(folder)
    raise ValueError(f"No learner is called {kind}.")
