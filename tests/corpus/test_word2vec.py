import random

import pytest

from qeeditor.corpus.word2vec import WordVectors

pytest.importorskip("gensim")


def test_words_of_like_contexts_lie_close_after_saving(tmp_path):
    chance = random.Random(0)
    topics = [[f"{topic}{n}" for n in range(40)] for topic in "ab"]
    text = [chance.sample(chance.choice(topics), 8) for _ in range(1000)]
    WordVectors.train(text).save(tmp_path / "vectors.npz")
    one, like, unlike, unknown = WordVectors.load(tmp_path / "vectors.npz").of(
        ["a1", "a2", "b1", "c"]
    )
    assert one @ like > 0.5 > one @ unlike
    assert not unknown.any()


def test_a_text_without_repeats_gives_no_vectors():
    assert not WordVectors.train([["lone"]]).of(["lone"]).any()
