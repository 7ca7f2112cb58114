"""Put a model together from the parts that its manifest names."""

from pathlib import Path

from qeeditor.errors import UserError
from qeeditor.models.encoder.runtime import Encoder, load_encoder
from qeeditor.models.folders import read_manifest, reading_model
from qeeditor.models.general import GeneralScorer
from qeeditor.models.marking import Marking
from qeeditor.models.model import Model
from qeeditor.models.parts import Learner, PhraseFeatures, Scorer, Segmenter
from qeeditor.models.phrase_crf import PhraseCrf
from qeeditor.models.scored_phrases import ScoreFeatures, ScoreSegmenter
from qeeditor.paths import RESOURCES

BUNDLED_MODEL = RESOURCES / "model"


def load(folder: Path) -> Model:
    manifest = read_manifest(folder)
    with reading_model(folder):
        return Model(
            manifest["encoder"] and _encoder(manifest["encoder"], folder),
            manifest["scorer"] and load_scorer(manifest["scorer"], folder / "scorer"),
            _segmenter(manifest["segmenter"], folder / "segmenter"),
            [
                _features(kind, folder / f"features-{n}")
                for n, kind in enumerate(manifest["features"])
            ],
            _learner(manifest["learner"], folder / "learner"),
            Marking.from_json(manifest["marking"]),
            id=manifest["id"],
        )


# The parts that the editor does not start with are imported only for a model that has them.


def load_scorer(kind: str, folder: Path) -> Scorer:
    if kind == GeneralScorer.kind:
        return GeneralScorer.load(folder)
    if kind == "personal":
        from qeeditor.models.personal.scorer import PersonalScorer

        return PersonalScorer.load(folder)
    from qeeditor.models.papers import loading

    return loading.load_scorer(kind, folder)


def _segmenter(kind: str, folder: Path) -> Segmenter:
    if kind == ScoreSegmenter.kind:
        return ScoreSegmenter()
    from qeeditor.models.papers import loading

    return loading.load_segmenter(kind, folder)


def _features(kind: str, folder: Path) -> PhraseFeatures:
    if kind == ScoreFeatures.kind:
        return ScoreFeatures()
    from qeeditor.models.papers import loading

    return loading.load_features(kind, folder)


def _learner(kind: str, folder: Path) -> Learner:
    if kind == PhraseCrf.kind:
        return PhraseCrf.load(folder)
    from qeeditor.models.papers import loading

    return loading.load_learner(kind, folder)


def _encoder(wanted: str, folder: Path) -> Encoder:
    encoder = load_encoder(folder / "encoder" if (folder / "encoder").is_dir() else None)
    if encoder.id != wanted:
        raise UserError(f"The model in {folder} was trained over another encoder. Retrain it.")
    return encoder
