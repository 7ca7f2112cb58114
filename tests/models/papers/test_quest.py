import numpy as np
import pytest

from qeeditor.corpus.frequencies import Frequencies
from qeeditor.models.papers.quest import Quest
from qeeditor.models.parts import Bitext
from qeeditor.phrases.cuts import Cut
from qeeditor.text.languages import LanguagePair
from qeeditor.text.tokens import words

BITEXT = Bitext(
    words("The cow sees 12 zebras, too"),
    words('La vaca ve (12 12 " cebras?'),
    LanguagePair("en", "es"),
)
CUTS = [Cut(range(3), range(3)), Cut(range(3, 8), range(3, 6)), Cut(range(8, 9))]


@pytest.fixture(scope="module")
def quest(corpus, tmp_path_factory):
    text = [(words(each.source), words(each.post_edit)) for each in corpus]
    return Quest.train(text, tmp_path_factory.mktemp("quest"), language="es")


def test_there_are_79_finite_features(quest):
    described = quest.describe(BITEXT, None, CUTS)
    assert described.shape == (3, 79)
    assert np.isfinite(described).all()


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("source tokens", [3, 3, 0]),
        ("target over source tokens", [1, 5 / 3, 0]),
        ("source token length", [10 / 3, 3, 0]),
        ("unpaired brackets", [0, 1, 0]),
        ("unpaired quotes", [0, 1, 0]),
        ("repetition", [1, 5 / 4, 1]),
        ("1-grams seen", [1, 0, 0]),
        ("2-grams seen", [1, 0, 0]),
        ("difference in , per token", [0, 1 / 5, 0]),
        ("difference in ?", [0, 0, 1]),
        ("target numbers", [0, 2 / 5, 0]),
        ("source verbs", [1 / 3, 0, 0]),
    ],
)
def test_a_feature_counts_within_its_phrase(quest, name, expected):
    assert quest.features(BITEXT, CUTS)[name] == pytest.approx(expected)


def test_known_text_is_more_fluent_and_has_translations(quest):
    features = quest.features(BITEXT, CUTS)
    for name in ("source perplexity without end", "target perplexity without end"):
        assert features[name][0] < features[name][1] / 5
    assert features["translations above 0.1"][0] >= 1 > features["translations above 0.1"][1]


def test_each_quartile_holds_a_quarter_of_the_text():
    frequencies = Frequencies.count([list("abcdefgh" + "ijkl" * 2 + "mn" * 4 + "o" * 8)])
    assert frequencies.quartiles(frequencies.of(list("zaimo"), 1), 1).tolist() == [-1, 0, 1, 2, 3]
