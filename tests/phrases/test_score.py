from hypothesis import given
from hypothesis import strategies as st

from qeeditor.phrases.score import LONGEST, score_phrases


def test_borders_fall_where_the_scores_change():
    assert score_phrases([0.1, 0.12, 0.8, 0.85, 0.82, 0.1]) == [range(2), range(2, 5), range(5, 6)]


@given(st.lists(st.floats(0, 1), max_size=40))
def test_phrases_cover_the_words_in_order(scores):
    phrases = score_phrases(scores)
    assert [word for phrase in phrases for word in phrase] == list(range(len(scores)))
    assert all(0 < len(phrase) <= LONGEST for phrase in phrases)
