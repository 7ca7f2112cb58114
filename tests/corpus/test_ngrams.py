import random
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from qeeditor.corpus.ngrams import NgramModel

TEXT = [line.split() for line in ["the cat sat down", "the cat ran", "a dog sat down"]]
WORDS = st.sampled_from(
    ["a", "b", "c", "<s>", "</s>", "<unk>", "", "x y", "\t", "\xa0", "猫", "\x85"]
)
SENTENCES = st.lists(WORDS, max_size=6)


def test_lengths_tell_how_much_context_was_seen(tmp_path):
    model = NgramModel.estimate(TEXT, tmp_path / "модель 1.arpa")
    assert [score.length for score in model.scores(["the", "cat", "down", "zebra"])] == [2, 3, 1, 0]


def test_a_seen_order_beats_a_shuffled_one(tmp_path):
    model = NgramModel.estimate(TEXT, tmp_path / "model.arpa")
    seen, shuffled = (
        sum(score.log10 for score in model.scores(line.split(), end=True))
        for line in ("the cat sat down", "down cat the sat")
    )
    assert seen > shuffled + 2


@pytest.mark.parametrize("order", [2, 3, 4])
@pytest.mark.parametrize("context", [[], ["0"], ["0", "1"], ["new", "2"], ["1", "0", "0"]])
def test_probabilities_sum_to_one(tmp_path, order, context):
    chance = random.Random(1)
    text = [[str(int(chance.paretovariate(0.7)) - 1) for _ in range(8)] for _ in range(200)]
    model = NgramModel.estimate(text, tmp_path / "model.arpa", order=order)
    vocabulary = {"unseen", *(word for words in text for word in words)}
    total = sum(10 ** model.scores([*context, word])[-1].log10 for word in vocabulary)
    assert total + 10 ** model.scores(context, end=True)[-1].log10 == pytest.approx(1, abs=1e-3)


@given(st.lists(SENTENCES, max_size=12), SENTENCES, st.integers(2, 4), st.booleans(), st.booleans())
def test_python_gives_kenlms_scores(tmp_path_factory, text, words, order, start, end):
    pytest.importorskip("kenlm")
    path = tmp_path_factory.getbasetemp() / "model.arpa"
    expected = NgramModel.estimate(text, path, order=order).scores(words, start=start, end=end)
    with pytest.MonkeyPatch.context() as patch:
        patch.setitem(sys.modules, "kenlm", None)
        scores = NgramModel(path).scores(words, start=start, end=end)
    assert len(scores) == len(words) + end
    assert [score.length for score in scores] == [score.length for score in expected]
    assert [s.log10 for s in scores] == pytest.approx([s.log10 for s in expected], abs=1e-4)


def test_loading_is_silent(tmp_path, capfd):
    NgramModel.estimate(TEXT, tmp_path / "model.arpa")
    assert capfd.readouterr() == ("", "")
