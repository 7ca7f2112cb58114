import sys
from dataclasses import replace

import pytest

from qeeditor.errors import UserError
from qeeditor.labels.example import Example
from qeeditor.labels.phrases import Labelling
from qeeditor.labels.tags import Labels
from qeeditor.models.papers.folds import approved_words, out_of_fold
from qeeditor.models.papers.settings import FeatureSet, LearnerKind, Objective, Settings
from qeeditor.models.papers.workbench import most_erroneous
from qeeditor.models.training import train
from qeeditor.phrases.kinds import Segmentation
from qeeditor.text.languages import LanguagePair

QUEST = Settings(
    segmentation=Segmentation.CHUNK,
    labelling=Labelling.SUPER_PESSIMISTIC,
    features=(FeatureSet.QUEST,),
)


def test_the_lexical_model_finds_untranslated_words(trained_mcc):
    assert trained_mcc(Settings(encoder=False)) > 0.9


@pytest.mark.parametrize("features", [FeatureSet.SCORES, FeatureSet.ENCODER])
def test_a_model_over_the_encoder_finds_them(trained_mcc, features):
    assert trained_mcc(Settings(features=(features,)), size=30) > 0.6


@pytest.mark.parametrize(
    "changes",
    [
        {},
        {"segmentation": Segmentation.SOURCE, "objective": Objective.NONE},
        {"segmentation": Segmentation.TARGET, "learner": LearnerKind.FOREST, "seeds": 2},
        {"segmentation": Segmentation.TARGET_DATA, "select": 70, "objective": Objective.BALANCED},
    ],
    ids=str,
)
def test_the_papers_systems_find_the_phrases_around_them(trained_mcc, changes):
    assert trained_mcc(replace(QUEST, **changes)) > 0.3


def test_selection_takes_the_highest_share_of_errors():
    tags = [(True, False, False), (True,), (False,), (True, False)]
    corpus = [Labels(Example("", "w " * len(each), word_tags=each)) for each in tags]
    assert most_erroneous(corpus, 2) == [1, 3]
    assert most_erroneous(corpus, 9) == most_erroneous(corpus, None) == [0, 1, 2, 3]


def test_no_segment_is_judged_by_a_translation_of_its_own_source(corpus, tmp_path):
    labelled = list(map(Labels, corpus))
    whole, twins = out_of_fold(labelled, [], lambda text, _: [s for s, _ in text], tmp_path)
    for labels, seen in zip(labelled, twins, strict=True):
        assert seen
        assert labels.source_words in whole
        assert labels.source_words not in seen


def test_without_a_post_edit_the_ok_words_are_approved():
    assert approved_words(Labels(Example("", "a b c", word_tags=(False, True, False)))) == [
        "a",
        "c",
    ]


@pytest.mark.parametrize(
    ("change", "settings", "cause"),
    [
        ({"source": "same"}, Settings(), "different sources, and there are 1"),
        ({"mt": "igual", "post_edit": "igual"}, Settings(), "Every word is OK"),
        ({"pair": LanguagePair("en", "fi")}, QUEST, "no chunker for “fi”"),
        ({}, Settings(features=(FeatureSet.WORD2VEC,)), "conda-forge"),
        ({}, Settings(learner=LearnerKind.FOREST), "scikit-learn"),
    ],
)
def test_what_cannot_be_trained_is_refused(corpus, tmp_path, monkeypatch, change, settings, cause):
    for library in ("gensim", "sklearn"):
        monkeypatch.setitem(sys.modules, library, None)
    with pytest.raises(UserError, match=cause):
        train([replace(each, **change) for each in corpus], tmp_path / "model", settings)
    assert not list(tmp_path.iterdir())


def test_edit_phrases_cannot_predict():
    with pytest.raises(UserError, match="need the post-edit"):
        Settings(segmentation=Segmentation.EDIT)
