import sys

import pytest

from qeeditor.labels.phrases import Labelling
from qeeditor.models.model import load_model
from qeeditor.models.papers.settings import FeatureSet, Settings
from qeeditor.models.parts import Bitext
from qeeditor.phrases.cuts import Cut
from qeeditor.phrases.kinds import Segmentation

pytest.importorskip("gensim")


def test_summed_vectors_find_errors_and_then_need_no_gensim(
    trained_mcc, corpus, tmp_path, monkeypatch
):
    settings = Settings(
        segmentation=Segmentation.CHUNK,
        labelling=Labelling.SUPER_PESSIMISTIC,
        features=(FeatureSet.WORD2VEC,),
    )
    assert trained_mcc(settings) > 0.3

    monkeypatch.setitem(sys.modules, "gensim", None)
    [vectors] = load_model(tmp_path / "model").features
    bitext = Bitext(["The", "cow"], ["La", "vaca"], corpus[0].pair)
    words = vectors.describe(bitext, None, [Cut(range(1), [0]), Cut(range(1, 2), [1])])
    [phrase] = vectors.describe(bitext, None, [Cut(range(2), [0, 1])])
    assert phrase.all()
    assert phrase == pytest.approx(words.sum(axis=0), abs=1e-6)


def test_the_lexical_scorer_uses_vectors(trained_mcc, tmp_path):
    assert trained_mcc(Settings(encoder=False)) > 0.9
    assert load_model(tmp_path / "model").scorer.vectors.of(["vaca"]).any()
