import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from qeeditor.models.personal.history import History, contexts

sentence = st.lists(st.sampled_from(["a", "b", "Haus", "1", ",", "語"]), min_size=1, max_size=6)


def count(segments):
    """Each segment is (MT, post-edit, fold). A word is edited if the post-edit lacks it."""
    return History.count(
        np.vstack([contexts(mt, mt, [(0, 0)]) for mt, _, _ in segments]),
        np.array([word not in approved for mt, approved, _ in segments for word in mt]),
        np.array([fold for mt, _, fold in segments for _ in mt]),
        np.vstack([contexts(approved) for _, approved, _ in segments]),
        np.array([fold for _, approved, fold in segments for _ in approved]),
    )


def test_a_word_is_counted_as_seen_edited_and_approved():
    history, _ = count([(["das", "Haus"], ["das", "Heim"], 0), (["Haus"], ["Haus", "Haus"], 1)])
    as_single_words = history.look_up(contexts(["Haus", "das", "Heim", "neu"]))[:, 0]
    assert as_single_words.tolist() == [[2, 1, 2], [1, 0, 1], [0, 0, 1], [0, 0, 0]]


def test_word_order_tells_contexts_apart():
    assert contexts(["a", "x", "b"])[1, 3] != contexts(["b", "x", "a"])[1, 3]


def test_stored_keys_keep_their_meaning():
    assert contexts(["das", "Haus"], ["the", "house"], [(1, 1)]).sum() == 10113519451727135943


@given(st.lists(st.tuples(sentence, sentence, st.integers(0, 2)), min_size=1, max_size=8), sentence)
def test_out_of_fold_counts_are_those_of_a_history_without_the_fold(others, mt):
    _, counts = count([*others, (mt, mt[1:] or mt, 3)])
    without, _ = count(others)
    assert (counts[-len(mt) :] == without.look_up(contexts(mt, mt, [(0, 0)]))).all()
