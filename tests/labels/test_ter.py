import random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from rapidfuzz.distance import Levenshtein
from sacrebleu.metrics.lib_ter import translation_edit_rate

from qeeditor.errors import UserError
from qeeditor.labels.ter import MAX_WORDS, Operation, align

sentences = st.lists(st.sampled_from("abcdefg"), max_size=14)


def operations(mt, post_edit):
    return [edit.operation for edit in align(mt.split(), post_edit.split()).edits]


@given(sentences, sentences)
def test_without_shifts_the_cost_is_the_levenshtein_distance(mt, post_edit):
    assert align(mt, post_edit).cost == Levenshtein.distance(mt, post_edit)


@given(sentences, sentences)
def test_with_shifts_the_cost_is_that_of_sacrebleu(mt, post_edit):
    assert align(mt, post_edit, shifts=True).cost == translation_edit_rate(mt, post_edit)[0]


@given(sentences, sentences, st.booleans())
def test_every_word_is_aligned_once_and_matches_are_equal(mt, post_edit, shifts):
    edits = align(mt, post_edit, shifts=shifts).edits
    assert sorted(i for _, i, _ in edits if i is not None) == list(range(len(mt)))
    assert [j for _, _, j in edits if j is not None] == list(range(len(post_edit)))
    for operation, i, j in edits:
        if i is not None and j is not None:
            assert (operation is Operation.MATCH) == (mt[i] == post_edit[j])


def test_ties_go_to_a_substitution_at_the_end():
    assert operations("a b", "c") == [Operation.DELETE, Operation.SUBSTITUTE]
    assert operations("a", "b c") == [Operation.INSERT, Operation.SUBSTITUTE]


def test_a_moved_block_costs_one_edit():
    mt, post_edit = "next week we ship the new pump", "We ship the new pump next week"
    alignment = align(mt.split(), post_edit.split(), shifts=True)
    assert alignment.shifts == ((0, 1),)
    assert alignment.hter == 1 / 7


@pytest.mark.parametrize(("mt", "post_edit", "hter"), [("", "", 0), ("a", "", 1), ("abc", "x", 1)])
def test_hter_stays_between_0_and_1(mt, post_edit, hter):
    assert align(mt, post_edit, shifts=True).hter == hter


def test_the_search_for_shifts_ends_on_long_repetitive_text():
    draw = random.Random(0)
    mt, post_edit = ([draw.choice("abc") for _ in range(2000)] for _ in range(2))
    assert align(mt, post_edit, shifts=True).cost <= align(mt, post_edit).cost


def test_a_segment_past_the_limit_is_refused():
    with pytest.raises(UserError, match="at most 10,000"):
        align(["a"] * (MAX_WORDS + 1), ["a"])
