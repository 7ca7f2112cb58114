import re

import pytest

from qeeditor.formats.document import Origin, State
from tests.formats.bilingual import SDL, opened, refusal, saved, texts, xliff1

PARAGRAPH = xliff1(
    '<trans-unit translate="no" id="s"><source><x id="0"/></source></trans-unit>'
    '<trans-unit id="p"><source>A. B. C.</source><seg-source><g id="5">'
    '<mrk mtype="seg" mid="1">A.</mrk> <mrk mtype="seg" mid="2_x0020_a">B.</mrk><x id="6"/>'
    '<mrk mtype="seg" mid="3">C.</mrk></g></seg-source><target><g id="5">'
    '<mrk mtype="seg" mid="1">Ah.</mrk> <mrk mtype="seg" mid="2_x0020_a">Be.</mrk><x id="6"/>'
    '<mrk mtype="seg" mid="3">Ce.</mrk></g></target><sdl:seg-defs>'
    '<sdl:seg id="1" conf="Draft" origin="nmt"/>'
    '<sdl:seg id="2 a" conf="ApprovedSignOff" origin="tm" percent="87"/>'
    '<sdl:seg id="3" conf="Translated" origin="tm" percent="100" locked="true"/>'
    "</sdl:seg-defs></trans-unit>",
    SDL,
)


def one_segment(source, target, units="", **parts):
    return xliff1(
        f'{units}<trans-unit id="p"><source/><seg-source><mrk mtype="seg" mid="1">{source}</mrk>'
        f'</seg-source><target><mrk mtype="seg" mid="1">{target}</mrk></target>'
        '<sdl:seg-defs><sdl:seg id="1" conf="Draft"/></sdl:seg-defs></trans-unit>',
        SDL,
        **parts,
    )


def test_state_origin_and_lock_belong_to_the_segment():
    assert [
        (u.source, u.state, u.origin, u.match_rate, u.locked) for u in opened(PARAGRAPH).units
    ] == [
        ("A.", State.DRAFT, Origin.MT, None, False),
        ("B.", State.CONFIRMED, Origin.MEMORY, 87, False),
        ("C.", State.CONFIRMED, Origin.MEMORY, 100, True),
    ]
    assert "locked" in refusal(PARAGRAPH, "Zeh.", 2)


def test_an_edit_goes_inside_its_marker_and_leaves_the_wrapper_and_what_lies_between():
    expected = PARAGRAPH.replace("Be.", "Beh.").replace("ApprovedSignOff", "Draft")
    assert saved(PARAGRAPH, "Beh.", 1, state=State.DRAFT) == expected


def test_confirming_without_an_edit_changes_only_the_state():
    assert saved(PARAGRAPH, "Ah.") == PARAGRAPH.replace('"Draft"', '"Translated"')


def test_a_file_that_was_never_segmented_shows_whole_units():
    original = xliff1('<trans-unit id="p"><source><g id="1">A. B.</g></source></trans-unit>', SDL)
    result = saved(original, "<1>Ah. Be.</1>")
    assert texts(result) == [("<1>A. B.</1>", "<1>Ah. Be.</1>")]
    assert opened(result).units[0].state is State.CONFIRMED


def test_tracked_changes_show_as_accepted_and_stay_until_the_segment_is_edited():
    original = one_segment(
        '<g id="3">the valve</g>',
        '<g id="3" sdl:end="false">das </g><mrk mtype="x-sdl-deleted" sdl:revid="1">Hahn</mrk>'
        '<mrk mtype="x-sdl-added" sdl:revid="2"><g id="3" sdl:start="false">Ventil</g></mrk>',
    )
    assert texts(original) == [("<1>the valve</1>", "<1>das Ventil</1>")]
    assert saved(original, "<1>das Ventil</1>") == original.replace('"Draft"', '"Translated"')
    assert 'mid="1"><g id="3">ein Ventil</g></mrk></target>' in saved(original, "<1>ein Ventil</1>")


def test_tags_are_described_from_the_header():
    header = (
        '<header><sdl:tag-defs><sdl:tag id="3"><sdl:bpt>&lt;b></sdl:bpt><sdl:ept>&lt;/b></sdl:ept>'
        "</sdl:tag></sdl:tag-defs></header>"
    )
    (segment,) = opened(one_segment('<g id="3">A</g>', "", header=header)).units
    assert list(segment.tags.values()) == ["<b>", "</b>"]


@pytest.mark.parametrize(
    "before", ["", "<sdl:doc-info/>", "<sdl:doc-info><sdl:cmt-defs/></sdl:doc-info>"]
)
def test_comments_are_added_as_trados_keeps_them_and_survive_edits(before):
    first = saved(one_segment("A", "Ah", before=before), "Ah", comment="Term?")
    second = saved(saved(first, "Aha", comment="Checked"), "Oho")
    (segment,) = opened(second).units
    assert (segment.target, set(segment.notes)) == ("Oho", {"Term?", "Checked"})
    assert "<note" not in second


def test_locked_text_that_is_copied_to_the_target_gets_a_unit_of_its_own():
    locked = '<trans-unit id="lockTU_a" translate="no"><source>ACME</source></trans-unit>'
    original = one_segment('By <x id="locked1" xid="lockTU_a"/>', "", locked)
    result = saved(original, "Von <1/>")
    references = re.findall('xid="(.*?)"', result)
    assert len(set(references)) == 2
    assert all(locked.replace("lockTU_a", id) in result for id in references)
    assert texts(result) == [("By <1/>", "Von <1/>")]
    assert saved(result, "<1/> macht").count("ACME") == 2
