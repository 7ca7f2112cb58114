from qeeditor.formats.document import Origin, State
from tests.formats.bilingual import opened, refusal, saved, texts, xliff2

TWO_SEGMENTS = xliff2(
    '<unit id="u"><originalData><data id="d">&lt;b></data></originalData>'
    '<segment state="reviewed" subState="x:checked"><source><pc id="1" dataRefStart="d">A</pc>'
    '</source><target order="3"><pc id="1" dataRefStart="d">a</pc></target></segment>'
    "<ignorable><source> </source></ignorable>"
    '<segment><source>B<ph id="2"/></source><target order="1">b</target></segment></unit>'
)


def test_each_segment_has_its_own_state():
    first, second = opened(TWO_SEGMENTS).units
    assert (first.state, second.state) == (State.CONFIRMED, State.DRAFT)
    assert list(first.tags.values()) == ["<b>", "</pc>"]
    assert saved(TWO_SEGMENTS, "b", 1) == TWO_SEGMENTS.replace(
        "<segment>", '<segment state="translated">'
    )


def test_a_new_state_takes_the_old_ones_sub_state_with_it():
    result = saved(TWO_SEGMENTS, "x", state=State.DRAFT)
    assert '<segment state="initial"><source>' in result
    assert '<target order="3">x</target>' in result


def test_control_characters_are_spelled_as_code_points():
    result = saved(TWO_SEGMENTS, "a\x0bb", 1)
    assert '>a<cp hex="000B"/>b<' in result
    assert texts(result)[1][1] == "a\x0bb"


def test_a_tag_cannot_be_there_twice():
    assert "only once" in refusal(TWO_SEGMENTS, "<1/><1/>", 1)


def test_a_first_target_brings_the_target_language():
    original = xliff2('<unit id="u"><segment><source>A</source></segment></unit>', 'srcLang="en"')
    assert 'trgLang="und"' in saved(original, "a")
    assert opened(saved(original, "a")).languages.target == ""


def test_modules_give_the_raw_mt_and_the_length_limit():
    (segment,) = opened(
        xliff2(
            '<unit id="u" name="title" xmlns:s="urn:oasis:names:tc:xliff:sizerestriction:2.0" '
            's:sizeRestriction="5,30" xmlns:m="urn:oasis:names:tc:xliff:matches:2.0"><m:matches>'
            '<m:match ref="#s" type="mt"><source>A</source><target>a</target></m:match></m:matches>'
            '<segment id="s"><source>A</source><target>a</target></segment></unit>'
        )
    ).units
    assert (segment.mt, segment.origin) == ("a", Origin.MT)
    assert (segment.max_length, segment.context) == (30, "title")


def test_a_segment_marked_as_not_to_translate_is_locked():
    source = '<source><mrk id="m" translate="no">A</mrk></source>'
    assert opened(xliff2(f'<unit id="u"><segment>{source}</segment></unit>')).units[0].locked


def test_comments_go_into_one_notes_element():
    result = saved(saved(TWO_SEGMENTS, "b", 1, comment="One"), "b", 1, comment="Two")
    assert result.count("<notes>") == 1
    assert opened(result).units[1].notes == ("One", "Two")
