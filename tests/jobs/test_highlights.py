from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from qeeditor.formats.document import Unit
from qeeditor.jobs.highlights import Follower, as_shown, live_highlights, without
from qeeditor.jobs.segment import Marks, Segment
from qeeditor.labels.example import Highlight
from qeeditor.models.prediction import Gap, Level, Phrase, Prediction, Thresholds
from qeeditor.text.markup import TagKind, placeholder

OPEN, CLOSE = placeholder(1, TagKind.OPEN), placeholder(1, TagKind.CLOSE)
SEGMENT = Segment.untouched(
    0, Unit("1", f"{OPEN}Fill{CLOSE} the tank", f"{OPEN}Füll{CLOSE} den Panzer")
)
PREDICTION = Prediction(
    (),
    (
        Phrase(0, 4, "Füll", 0.3, Level.OK),
        Phrase(5, 15, "den Panzer", 0.8, Level.STRONG, ((9, 13),)),
    ),
    (Gap(4, 0.6),),
    0.3,
    Thresholds(0.4, 0.7),
)


def followed(old, new):
    """Follow the span between the brackets, and bracket it in the new text."""
    start, end = old.index("["), old.index("]") - 1
    span = Follower(old.replace("[", "").replace("]", ""), new).follow((start, end))
    return span and f"{new[: span[0]]}[{new[slice(*span)]}]{new[span[1] :]}"


@pytest.mark.parametrize(
    ("old", "expected"),
    [
        ("a [bad word] c", "new a [bad word] c"),
        ("a [bad word] c", "[bad word]"),
        ("a [bad word] c", "a [bad\u00a0 word], c"),
        ("[der Panzer] rollt", "der [der Panzer] rollt"),
        ("我的[坦克]满了", "你和我的[坦克]很满了"),
        ("😀 [बुरा] शब्द", "😀😀 [बुरा] शब्द"),
        ("a[] b", "x a[] b y"),
        ("a []b", "x a []b"),
        ("a b[]", "x a b[]"),
        ("[]a b", "[]a b c"),
    ],
)
def test_a_span_follows_its_words(old, expected):
    assert followed(old, expected.replace("[", "").replace("]", "")) == expected


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("a [bad word] c", "a bad words c"),
        ("a [bad word] c", "a Bad word c"),
        ("a [bad word] c", "a bad new word c"),
        ("a [bad word] c", ""),
        ("ist [richtig] richtig so", "ist richtig so"),
        ("ist richtig [richtig] so", "ist richtig so"),
        ("[बुर] शब्द", "बुरा शब्द"),
        ("a[] b", "a new b"),
        ("a b[]", "a b c"),
    ],
)
def test_a_span_goes_when_its_words_are_edited(old, new):
    assert followed(old, new) is None


@given(st.text("ab 坦.", max_size=12), st.text("ab 坦.", max_size=12), st.data())
def test_a_followed_span_holds_the_same_letters(old, new, data):
    start = data.draw(st.integers(0, len(old)))
    end = data.draw(st.integers(start, len(old)))
    if span := Follower(old, new).follow((start, end)):
        assert 0 <= span[0] <= span[1] <= len(new)
        assert new[slice(*span)].replace(" ", "") == old[start:end].replace(" ", "")


def test_marks_land_on_the_right_characters_around_tags():
    segment = replace(SEGMENT, target=f"Bitte {SEGMENT.mt}")
    gap, phrase = live_highlights(segment, PREDICTION)
    assert gap.is_omission
    assert segment.target[slice(*phrase.span)] == "den Panzer"
    assert segment.source[slice(*phrase.source[0])] == "tank"
    assert as_shown([phrase]) == [Highlight(5, 15, "strong", 0.8)]


def test_sensitivity_adds_and_removes_marks():
    def levels(sensitivity):
        return [
            each.level for each in live_highlights(SEGMENT, PREDICTION, sensitivity=sensitivity)
        ]

    assert levels(-1) == [Level.WEAK]
    assert levels(1) == [Level.STRONG, Level.WEAK, Level.STRONG]


def test_a_dismissed_mark_stays_away_when_the_edit_is_checked_again():
    segment = replace(
        SEGMENT, target="Leer den Panzer", marks=Marks(dismissed=frozenset({(5, 15)}))
    )
    [gap] = live_highlights(segment, PREDICTION, read="Leer den Panzer")
    assert gap.in_mt is None
    assert not live_highlights(segment, without(PREDICTION, gap), read="Leer den Panzer")
