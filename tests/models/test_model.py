"""The bundled model, on errors that no translator would let pass."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from qeeditor.models.model import load_model
from qeeditor.models.prediction import Level, Thresholds
from qeeditor.text.languages import LanguagePair
from qeeditor.text.tokens import words

SOURCE = "The museum opened in 1998, and it now has 40 rooms."
NUMBERS = "12.500", "12.800"
CORRECT = "Das Museum wurde 1998 eröffnet und hat heute 40 Räume."


@pytest.fixture(scope="module")
def model():
    return load_model()


def predict(model, source, mt, pair="en-de", **options):
    (prediction,) = model.predict([(source, mt)], LanguagePair.parse(pair), **options)
    return prediction


def marked(prediction):
    return [t.text for t, bad in zip(prediction.tokens, prediction.word_tags, strict=True) if bad]


@pytest.mark.parametrize(
    ("pair", "mt", "wrong"),
    [
        ("en-de", "Das Museum wurde 1998 eröffnet und hat heute 70 Räume.", "70"),
        ("en-de", "Das Museum wurde 1998 eröffnet und hat heute 40 Bananen.", "Bananen"),
        ("en-es", "El museo abrió en 1998 y ahora tiene 40 rooms.", "rooms"),
        ("en-sv", "Museet öppnade 1958 och har nu 40 rum.", "1958"),
    ],
)
def test_a_blatant_error_is_marked_and_the_rest_is_not(model, pair, mt, wrong):
    prediction = predict(model, SOURCE, mt, pair)
    assert wrong in marked(prediction)
    assert not prediction.mostly_bad


def test_a_correct_translation_has_no_strong_mark_and_a_low_hter(model):
    correct = predict(model, SOURCE, CORRECT)
    assert all(phrase.level is not Level.STRONG for phrase in correct.phrases)
    garbled = predict(model, SOURCE, "Der Hund öffnete gestern sieben und es jetzt Zimmer laufen.")
    assert correct.hter < 0.25 < 0.35 < garbled.hter


def test_a_number_in_another_locale_is_no_error_but_a_slip_in_it_is(model):
    source = "The town has 12,500 inhabitants."
    right, wrong = (predict(model, source, f"Die Stadt hat {n} Einwohner.") for n in NUMBERS)
    assert all(phrase.level is not Level.STRONG for phrase in right.phrases)
    assert NUMBERS[1] in marked(wrong)


def test_a_phrase_knows_its_source_words(model):
    (phrase,) = [p for p in predict(model, SOURCE, CORRECT).phrases if "Räume" in p.text]
    assert "rooms" in [SOURCE[start:end] for start, end in phrase.source]


def test_an_omission_is_marked_with_the_source_words_that_it_lacks(model):
    mt = "Das Museum wurde 1998 eröffnet."
    (gap,) = predict(model, SOURCE, mt).gaps
    assert gap.at == mt.index(".")
    assert "rooms" in [SOURCE[start:end] for start, end in gap.source]


@pytest.mark.parametrize("pair", ["en-de", "en-nl"])
def test_a_result_does_not_depend_on_the_other_segments(model, pair):
    segments = [("Hello.", "Banane " * 40), (SOURCE, CORRECT), ("", "Ja")]
    together = list(model.predict(segments, LanguagePair.parse(pair)))
    assert together[1] == predict(model, SOURCE, CORRECT, pair)


def test_raw_and_tokenised_text_are_read_alike(model):
    source, mt = " ".join(words(SOURCE, "en")), " ".join(words(CORRECT, "de"))
    tokenised, raw = predict(model, source, mt, tokenized=True), predict(model, SOURCE, CORRECT)
    assert [p.p_bad for p in tokenised.phrases] == [p.p_bad for p in raw.phrases]


def test_an_error_at_the_end_of_a_very_long_segment_is_found(model):
    source = " ".join(f"Room {n} of the museum was opened in {1900 + n}." for n in range(40))
    mt = " ".join(f"Raum {n} des Museums wurde {1900 + n} eröffnet." for n in range(39))
    prediction = predict(model, source, mt + " Raum 39 des Bananenbrots wurde 1939 eröffnet.")
    assert "Bananenbrots" in marked(prediction)
    assert not prediction.mostly_bad


def test_an_empty_mt_is_all_still_to_do(model):
    prediction = predict(model, SOURCE, " ")
    assert (prediction.phrases, prediction.hter) == ((), 1.0)


@settings(max_examples=15)
@given(st.text(max_size=30), st.text(max_size=30))
def test_phrases_cover_every_token_of_any_text(model, source, mt):
    prediction = predict(model, source, mt)
    assert all(p.text == mt[p.start : p.end] and 0 <= p.p_bad <= 1 for p in prediction.phrases)
    for token in prediction.tokens:
        assert sum(p.start <= token.start and token.end <= p.end for p in prediction.phrases) == 1


def test_more_sensitivity_marks_more():
    thresholds = Thresholds(0.4, 0.7)
    levels = [thresholds.shifted(by).level(0.5) for by in (-1, 0, 1)]
    assert levels == [Level.OK, Level.WEAK, Level.STRONG]


@pytest.mark.parametrize(
    ("pair", "mt"),
    [
        ("en-fr", "Les players d’Arsenal ont quitté le stade après le match."),
        ("en-ru", "После матча players Arsenal покинули стадион."),
        ("en-zh", "比赛结束后，Arsenal 的 players 离开了体育场。"),
    ],
)
def test_a_word_left_untranslated_is_marked_more_surely_than_a_name(model, pair, mt):
    prediction = predict(model, "The Arsenal players left the stadium after the match.", mt, pair)
    assert "players" in marked(prediction)
    word, name = (
        next(p.p_bad for p in prediction.phrases if text in p.text)
        for text in ("players", "Arsenal")
    )
    assert word > name
