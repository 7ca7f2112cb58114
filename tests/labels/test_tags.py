import pytest
from hypothesis import given
from hypothesis import strategies as st

from qeeditor.errors import UserError
from qeeditor.labels.example import Annotation, AnnotationKind, Example
from qeeditor.labels.spans import bad_phrases, error_spans, labelled_by
from qeeditor.labels.tags import Labels, tag_names, with_gaps
from qeeditor.text.languages import LanguagePair

BAD, OK, OMISSION, REORDERING = AnnotationKind


def labelled(mt, post_edit, *annotations, language="de", source="", shifts=False):
    pair = LanguagePair("en", language)
    return Labels(Example(source, mt, post_edit, pair, annotations=annotations), shifts=shifts)


def bad_words(labels):
    return [word for word, bad in zip(labels.mt_words, labels.word_tags, strict=True) if bad]


def bad_gaps(labels):
    return [gap for gap, bad in enumerate(labels.gap_tags) if bad]


def test_replaced_extra_and_missing_words():
    labels = labelled("Den Tank sehr gut nun füllen.", "Den Behälter gut nun füllen, bitte.")
    assert bad_words(labels) == ["Tank", "sehr"]
    assert bad_gaps(labels) == [6]
    assert labels.missing_words() == {6: [",", "bitte"]}


def test_case_makes_a_word_bad_but_costs_no_hter():
    labels = labelled("das Haus", "Das Haus")
    assert (bad_words(labels), labels.hter) == (["das"], 0)


@pytest.mark.parametrize(
    ("mt", "post_edit", "language"),
    [
        ("Es sind 10 % mehr", " Es  sind 10\u00a0%\tmehr\n", "de"),
        ("Es sind z.B. 10km oder 1000 m", "Es sind z. B. 10 km oder 1\u202f000 m", "de"),
        ("Prêt? Oui!", "Prêt\u00a0? Oui\u00a0!", "fr"),
        ("我们使用计算机。", "我 们使用计 算机。", "zh"),
    ],
)
def test_spacing_is_no_error(mt, post_edit, language):
    for labels in (labelled(mt, post_edit, language=language), labelled(post_edit, mt)):
        assert (bad_words(labels), bad_gaps(labels), labels.hter) == ([], [], 0)


def test_spacing_beside_a_real_change_is_no_error():
    assert bad_words(labelled("etwa 10km lang", "rund 10 km weit")) == ["etwa", "lang"]


def test_joining_two_words_is_an_error():
    assert bad_words(labelled("die Daten bank", "die Datenbank")) == ["Daten", "bank"]


def test_with_shifts_the_moved_words_are_bad_and_no_gap_is():
    mt, post_edit = "heute wir fahren nach Rom", "wir fahren heute nach Rom"
    assert bad_gaps(labelled(mt, post_edit)) == [3]
    shifted = labelled(mt, post_edit, shifts=True)
    assert (bad_words(shifted), bad_gaps(shifted)) == (["heute"], [])


def test_annotations_override_derived_tags_in_order():
    labels = labelled(
        "a b c d",
        "a x c d e",
        Annotation(BAD, ((0, 7),)),
        Annotation(OK, ((2, 5),)),
        Annotation(OK, ((7, 7),)),
        Annotation(OMISSION, ((1, 1),), "y"),
    )
    assert (bad_words(labels), bad_gaps(labels)) == (["a", "d"], [1])
    assert labels.hter == 2 / 5


def test_given_tags_override_the_post_edit_and_must_fit():
    assert Labels(Example("", "a b", "a b", word_tags=(True, False))).word_tags == (True, False)
    with pytest.raises(UserError, match="Segment 7: There are 1 MT tags"):
        _ = Labels(Example("", "a b", id="7", word_tags=(True,))).word_tags


def test_source_words_are_bad_if_their_translation_was_substituted_or_missing():
    links = [(0, 0), (1, 1), (2, 2), (3, 3)]
    texts = "ein blaues Haus", "ein rotes Haus dort"
    labels = labelled(*texts, source="a red house there")
    assert labels.source_tags(links) == (False, True, False, True)
    cleared = labelled(*texts, Annotation(OK, ((4, 10),)), source="a red house there")
    assert cleared.source_tags(links) == (False, False, False, True)


def test_adjacent_annotations_stay_separate_phrases():
    labels = labelled(
        "a b c d e", "a b c d x", Annotation(BAD, ((0, 1),)), Annotation(BAD, ((2, 5),))
    )
    assert bad_phrases(labels) == [[0], [1, 2], [4]]


texts = st.text("ab .,1\u00a0我", max_size=20)
spans = st.tuples(st.integers(0, 20), st.integers(0, 20)).map(lambda span: tuple(sorted(span)))
annotations = st.builds(
    Annotation, st.sampled_from(AnnotationKind), st.lists(spans, min_size=1, max_size=2).map(tuple)
)


@given(texts, texts, st.lists(annotations, max_size=3))
def test_error_spans_give_the_same_tags_again(mt, post_edit, marks):
    labels = labelled(mt, post_edit, *marks)
    again = Labels(labelled_by(labels.example, error_spans(labels)))
    assert (again.word_tags, again.gap_tags) == (labels.word_tags, labels.gap_tags)


@pytest.mark.parametrize("pair", ["en-de", "en-zh", "ne-en"])
def test_the_gold_labels_of_mlqe_pe_are_reproduced(shared, pair):
    columns = (
        (shared / "data/mlqe-pe" / pair / f"dev.{kind}").read_text("utf-8").split("\n")[:200]
        for kind in ("mt", "pe", "tags", "hter")
    )
    for mt, post_edit, tags, hter in zip(*columns, strict=True):
        labels = Labels(Example("", mt, post_edit, tokenized=True))
        assert tag_names(with_gaps(labels.word_tags, labels.gap_tags)) == tags.split()
        assert labels.hter == pytest.approx(float(hter), abs=1e-6)
