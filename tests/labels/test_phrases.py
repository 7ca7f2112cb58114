import pytest

from qeeditor.labels.phrases import Labelling, bad_runs, label_phrases, pass_down


@pytest.mark.parametrize(
    ("bad", "length", "optimistic", "pessimistic", "super_pessimistic"),
    [
        (0, 4, False, False, False),
        (1, 4, False, False, True),
        (29, 100, False, False, True),
        (3, 10, False, True, True),
        (1, 3, False, True, True),
        (2, 4, False, True, True),
        (3, 5, True, True, True),
    ],
)
def test_the_thresholds_at_their_borders(bad, length, optimistic, pessimistic, super_pessimistic):
    tags = [True] * bad + [False] * (length - bad)
    found = [labelling.is_bad(tags) for labelling in Labelling]
    assert found == [optimistic, pessimistic, super_pessimistic]


def test_phrase_tags_pass_down_to_words():
    phrases = [range(2), range(2, 5)]
    tags = label_phrases(phrases, [False, False, True, False, False], Labelling.PESSIMISTIC)
    assert bad_runs(pass_down(phrases, tags)) == [range(2, 5)]
