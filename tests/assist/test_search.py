import re
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from qeeditor.assist import search
from qeeditor.assist.checks.finding import CheckKind
from qeeditor.assist.filtering import Filter, Status, matching
from qeeditor.assist.search import Query, find, replaced
from qeeditor.assist.summary import Band, effort_shares, summarise
from qeeditor.errors import UserError
from qeeditor.formats.document import Origin, State, Unit
from qeeditor.jobs.segment import Segment
from qeeditor.text.markup import readable, tags_in


def segment(target, index=0, source="source", **unit):
    target = re.sub(r"</?\d/?>", "\ufdd0\\g<0>\ufdd1", target)
    return Segment.untouched(index, Unit(str(index), source, target, **unit))


def after(target, query, replacement):
    segments = [segment(target)]
    targets = replaced(segments, find(segments, query, replacement))
    return readable(targets.get(0, segments[0].target))


@pytest.mark.parametrize(
    ("target", "query", "replacement", "result"),
    [
        ("Öl öl Ölung", Query("öl"), "x", "x x xung"),
        ("Öl öl", Query("öl", match_case=True), "x", "Öl x"),
        ("Öl Ölung", Query("öl", whole_word=True), "x", "x Ölung"),
        ("कम कमी", Query("कम", whole_word=True), "x", "x कमी"),
        ("打开文件夹", Query("文件", whole_word=True), "x", "打开x夹"),
        ("5\u00a0kg a.b", Query("5 kg"), r"\1$1", r"\1$1 a.b"),
        ("5 kg, 7 kg", Query(r"(\d) (kg)", is_regex=True), r"$2\1", "kg5, kg7"),
        ("<1>1</1><2/>", Query("1"), "x", "<1>x</1><2/>"),
        ("<1>Save</1> as", Query("save as"), "x", "<1>x</1>"),
        ("a<2/>b", Query("a", whole_word=True), "x", "x<2/>b"),
        ("a<2/>b", Query(".", is_regex=True), "x", "x<2/>x"),
        ("<1>a</1>", Query("$", is_regex=True), "!", "<1>a</1>!"),
    ],
)
def test_replacing(target, query, replacement, result):
    assert after(target, query, replacement) == result


@given(
    st.lists(st.sampled_from(["a", "1", " ", "<1>", "</1>", "<2/>"]), max_size=8).map("".join),
    st.sampled_from([".", ".*", r"\W", r"\b", "", "a?", r"\d+ ?", "(?=.)", "<", "(?r)."]),
    st.sampled_from(["", "x", r"\g<0>\g<0>", r"\ufdd0<3/>\ufdd1"]),
)
def test_no_replacement_harms_or_forges_a_tag(target, pattern, replacement):
    segments = [segment(target)]
    for new in replaced(
        segments, find(segments, Query(pattern, is_regex=True), replacement)
    ).values():
        assert tags_in(new) == tags_in(segments[0].target)
        assert new.count("\ufdd0") == len(tags_in(new))


def test_a_locked_segment_is_found_but_not_replaced():
    segments = [segment("a", locked=True), segment("a", 1)]
    hits = find(segments, Query("a"), "b")
    assert len(hits) == 2 and replaced(segments, hits) == {1: "b"}


@pytest.mark.parametrize(
    ("pattern", "replacement", "cause"),
    [
        ("(a", "", "not a regular"),
        ("a", r"\2", "does not fit"),
        ("(a|aa)+$", "", "too long"),
        ("((a{999}){999}){999}", "", "too often"),
    ],
)
def test_a_bad_expression_is_refused(monkeypatch, pattern, replacement, cause):
    monkeypatch.setattr(search, "SECONDS_PER_SEGMENT", 0.05)
    with pytest.raises(UserError, match=cause):
        find([segment("a" * 60 + "!")], Query(pattern, is_regex=True), replacement)


JOB = [
    segment("Gr<1>öße</1>\u00a0zwei", 0, "one two", origin=Origin.MT),
    segment("b", 1, "one two", state=State.CONFIRMED),
    segment("c", 2, "three", locked=True),
    segment("d", 3, "four five six", origin=Origin.MEMORY, match_rate=87),
    replace(segment("e", 4, "你好。"), target=""),
]


@pytest.mark.parametrize(
    ("wanted", "indexes"),
    [
        (Filter(), [0, 1, 2, 3, 4]),
        (Filter("GRÖßE ZWEI"), [0]),
        (Filter("1"), []),
        (Filter("ONE", Status.UNCONFIRMED), [0]),
        (Filter(status=Status.EMPTY), [4]),
        (Filter(status=Status.LOCKED), [2]),
        (Filter(origin=Origin.MEMORY), [3]),
        (Filter(min_risk=0.3), [1]),
        (Filter(checks=frozenset({CheckKind.TAG})), [3]),
    ],
)
def test_filtering(wanted, indexes):
    failed = {0: frozenset({CheckKind.URL}), 3: frozenset({CheckKind.TAG})}
    assert matching(JOB, wanted, risks={0: 0.1, 1: 0.5}, failed_checks=failed) == indexes


def test_the_summary_counts_words_by_band_and_weighs_effort_by_words():
    *_, summary = summarise(JOB, lambda source: 100 if source == "你好。" else 0)
    assert summary.words == {
        Band.NEW: 2,
        Band.REPEAT: 2,
        Band.LOCKED: 1,
        Band.FROM_85: 3,
        Band.EXACT: 2,
    }
    assert effort_shares(summary, {0: 0.05, 1: 0.3, 3: 0.7}) == (0.4, 0, 0.6)
    assert effort_shares(summary, {}) == ()
