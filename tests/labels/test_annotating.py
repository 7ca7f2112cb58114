from dataclasses import replace

import pytest

from qeeditor.errors import UserError
from qeeditor.labels.annotating import Place, marked_bad, marked_missing, marked_moved, marked_ok
from qeeditor.labels.example import Annotation, Example
from qeeditor.labels.tags import Labels

MT, POST_EDIT = "eins zwei drei vier", "eins ZWO drei und vier"
LABELS = Labels(Example("", MT, POST_EDIT))


def after(annotations):
    return Labels(replace(LABELS.example, annotations=tuple(annotations)))


def test_a_selection_grows_to_whole_words():
    assert marked_bad(LABELS, Place.in_mt(LABELS, (2, 7))) == [Annotation("bad", ((0, 9),))]


def test_retyped_words_stand_for_those_they_replaced():
    assert Place.in_post_edit(LABELS, (5, 8)).words == range(1, 2)
    assert Place.in_post_edit(LABELS, (8, 8)).words == range(1, 2)


def test_added_words_stand_for_their_gap():
    place = Place.in_post_edit(LABELS, (14, 17))
    assert marked_missing(LABELS, place, "und ") == [Annotation("omission", ((14, 14),), "und")]
    assert not any(after(marked_ok(LABELS, place)).gap_tags)
    with pytest.raises(UserError, match="Select some words"):
        marked_bad(LABELS, place)


def test_a_new_annotation_replaces_those_that_it_covers():
    labels = after(marked_moved(LABELS, Place.in_mt(LABELS, (0, 4)), Place.in_mt(LABELS, (9, 9))))
    assert labels.example.annotations == (Annotation("reordering", ((0, 4), (9, 9))),)
    assert marked_ok(labels, Place.in_mt(labels, (0, 4))) == [Annotation("ok", ((0, 4),))]


def test_words_cannot_move_to_where_they_are():
    with pytest.raises(UserError, match="there already"):
        marked_moved(LABELS, Place.in_mt(LABELS, (5, 9)), Place.in_mt(LABELS, (10, 10)))
