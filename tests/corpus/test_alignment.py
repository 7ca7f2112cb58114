import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from qeeditor.corpus.alignment import Lexicon

WORDS = st.lists(st.sampled_from(["s1", "t1", "s2", "t2", "new"]), max_size=7)


@pytest.fixture(scope="module")
def lexicon():
    """Of a language that says `t7` for `s7`, in any order."""
    chance = random.Random(0)
    sentences = [chance.sample(range(30), 6) for _ in range(300)]
    return Lexicon.train(
        ([f"s{n}" for n in numbers], [f"t{n}" for n in chance.sample(numbers, 6)])
        for numbers in sentences
    )


def test_links_follow_meaning_against_word_order(lexicon):
    alignment = lexicon.align(["s1", "s2", "s3"], ["t3", "t1", "t2"])
    assert alignment.links == [(0, 1), (1, 2), (2, 0)]
    assert alignment.origins == [2, 0, 1]


def test_a_mistranslation_is_improbable_on_both_sides(lexicon):
    alignment = lexicon.align(["s1", "s2"], ["t1", "t9"])
    for probabilities in (alignment.forward, alignment.backward, alignment.coverage):
        assert probabilities[0] > 0.8 > 0.05 > probabilities[1]


def test_an_unknown_name_links_to_its_copy(lexicon):
    assert (0, 2) in lexicon.align(["Oslo", "s1", "s2"], ["t1", "t2", "Oslo"]).links


def test_a_very_long_pair_is_aligned_whole(lexicon):
    numbers = [n % 30 for n in range(3000)]
    alignment = lexicon.align([f"s{n}" for n in numbers], [f"t{n}" for n in numbers])
    assert alignment.links == [(n, n) for n in range(3000)]


def test_translations_are_counted_above_each_threshold(lexicon):
    assert lexicon.translation_counts([0.5, 1.0]).tolist() == [[1, 0]] * 30


def test_a_saved_lexicon_aligns_alike(lexicon, tmp_path):
    lexicon.save(tmp_path / "lexicon.npz")
    pair = ["s4", "s5", "x"], ["t5", "y", "t4"]
    loaded = Lexicon.load(tmp_path / "lexicon.npz").align(*pair)
    assert loaded.forward.tolist() == lexicon.align(*pair).forward.tolist()


@given(st.lists(st.tuples(WORDS, WORDS), max_size=4), WORDS, WORDS)
def test_any_text_gives_links_inside_the_pair(pairs, source, target):
    alignment = Lexicon.train(pairs).align(source, target)
    assert all(0 <= i < len(source) and 0 <= j < len(target) for i, j in alignment.links)
    assert all(0 < p <= 1 for p in alignment.forward)
