import pytest

from qeeditor.errors import UserError
from qeeditor.formats.document import Edit, Origin, State
from qeeditor.text.languages import LanguagePair
from qeeditor.text.markup import readable, tags_in
from tests.formats.bilingual import opened, refusal, saved, tagged, texts, unit, xliff1

SEGMENTED = (
    '<trans-unit id="u"><source>A. B.</source><seg-source><g id="1"><mrk mtype="seg" mid="1">A.'
    '</mrk> <mrk mtype="seg" mid="2">B.</mrk></g></seg-source>{}</trans-unit>'
)


def test_only_the_edited_target_and_its_state_differ():
    original = xliff1(
        "<trans-unit  id='1' ><source>A &apos;b&#39;</source><!-- <target> -->\n\t<target\n"
        "state='new' ><!-- </target> -->Alt</target ></trans-unit>" + unit("&#x41;", "&gt;", "2")
    )
    expected = original.replace("'new'", "'translated'").replace("<!-- </target> -->Alt", "A&lt;B")
    assert saved(original, "A<B") == expected


@pytest.mark.parametrize(
    ("unit_attributes", "target_attributes", "state"),
    [
        ("", "", State.DRAFT),
        ("", 'state="needs-translation"', State.NEW),
        ("", 'state="x-custom"', State.DRAFT),
        ("", 'state="signed-off"', State.CONFIRMED),
        ('approved="yes"', "", State.CONFIRMED),
        ('approved="yes"', 'state="needs-review-translation"', State.DRAFT),
    ],
)
def test_states_are_read_and_every_other_can_be_written(unit_attributes, target_attributes, state):
    original = xliff1(
        f'<trans-unit id="1" {unit_attributes}><source>A</source>'
        f"<target {target_attributes}>B</target></trans-unit>"
    )
    assert opened(original).units[0].state is state
    assert saved(original, "B", state=state) == original
    for other in State:
        assert opened(saved(original, "B", state=other)).units[0].state is other


def test_a_draft_is_no_longer_approved():
    original = xliff1(unit(attributes=' approved="yes"'))
    assert 'approved="no"' in saved(original, "Hahn", state=State.DRAFT)


def test_a_missing_target_gets_the_files_prefix_indentation_and_line_ends():
    original = (
        '<x:xliff version="1.2" xmlns:x="urn:oasis:names:tc:xliff:document:1.2"><x:file>\r\n'
        '<x:body><x:trans-unit id="1">\r\n\t<x:source>A</x:source>\r\n\t<x:note>n</x:note>\r\n'
        "</x:trans-unit></x:body></x:file></x:xliff>"
    )
    added = '</x:source>\r\n\t<x:target state="translated">B</x:target>'
    assert saved(original, "B") == original.replace("</x:source>", added)


def test_an_empty_element_is_opened():
    original = xliff1('<trans-unit id="1"><source>A</source><target /></trans-unit>')
    assert '<target state="translated">B</target></trans-unit>' in saved(original, "B")


@pytest.mark.parametrize("text", ["a\nb", "a\tb", "a ", "a\r\nb", "a  b"])
def test_typed_whitespace_is_kept_and_other_tools_are_told_to_keep_it(text):
    result = saved(xliff1(unit()), text)
    assert texts(result) == [("Valve", text)]
    assert 'xml:space="preserve"' in result


@pytest.mark.parametrize("text", ["a\xa0b", "a\x85b\u2028c"])
def test_unusual_spaces_and_separators_are_ordinary_text(text):
    assert f'<target state="translated">{text}</target>' in saved(xliff1(unit()), text)


@pytest.mark.parametrize("character", "\0\x0b\x1f\ud800\uffff")
def test_a_control_character_is_refused_and_the_other_edits_are_written(character):
    document = opened(xliff1(unit() + unit(id="2")))
    written = document.write({"1": Edit(f"a{character}"), "2": Edit("Hahn"), "3": Edit("?")})
    assert f"U+{ord(character):04X}" in written.refused["1"]
    assert written.refused.keys() == {"1", "3"}
    assert [(u.target, u.state) for u in opened(written.data).units] == [
        ("Ventil", State.DRAFT),
        ("Hahn", State.CONFIRMED),
    ]


def test_cdata_stays_cdata_while_it_can():
    original = xliff1(unit(target="<![CDATA[<b>alt</b>]]>"))
    assert "><![CDATA[<b>neu</b>]]></target>" in saved(original, "<b>neu</b>")
    assert texts(saved(original, "a]]>b")) == [("Valve", "a]]>b")]


def test_tags_keep_the_targets_own_data_and_can_be_copied_from_the_source():
    original = xliff1(
        unit(
            '<ph id="1">&lt;img alt="Valve"&gt;</ph><bpt id="2">[b]</bpt>A<ept id="2">[/b]</ept>',
            "<ph id='1'>&lt;img alt=\"Ventil\"&gt;</ph>B",
        )
    )
    assert texts(original) == [("<1/><2>A</2>", "<1/>B")]
    assert list(opened(original).units[0].tags.values()) == ['<img alt="Ventil">', "[b]", "[/b]"]
    expected = (
        '<bpt id="2">[b]</bpt>C<ept id="2">[/b]</ept><ph id=\'1\'>&lt;img alt="Ventil"&gt;</ph>'
    )
    assert f">{expected}</target>" in saved(original, "<2>C</2><1/>")


def test_a_tag_that_the_source_lacks_keeps_its_number_when_another_is_deleted():
    original = xliff1(unit("A", '<x id="7"/>B<x id="8" ctype="lb" />'))
    last = readable(tags_in(opened(original).units[0].target)[-1])
    result = saved(original, f"{last}B")
    assert '><x id="8" ctype="lb" />B</target>' in result
    assert texts(result) == [("A", f"{last}B")]


def test_like_tags_with_ids_of_their_own_keep_their_numbers_when_swapped():
    tags = '<ph id="{}">[br]</ph><ph id="{}">[br]</ph>'
    original = xliff1(unit(tags.format(1, 2), tags.format(9, 10)))
    assert texts(original) == [("<1/><2/>", "<1/><2/>")]
    assert texts(saved(original, "<2/><1/>")) == [("<1/><2/>", "<2/><1/>")]


@pytest.mark.parametrize(
    ("target", "reason"),
    [
        ("<1><2>a</1></2>", "<2> must be closed before </1>"),
        ("<1>a", "<1> has no </1>"),
        ("a</1>", "</1> has no <1>"),
        ("</3>a<3>", "must both be there, in order"),
        ("<3>a", "must both be there, in order"),
        ("<9/>", "not this segment's"),
    ],
)
def test_tags_in_an_impossible_order_are_refused(target, reason):
    source = '<g id="1"><g id="2">a</g></g><bx id="3"/>b<ex id="3"/>'
    assert reason in refusal(xliff1(unit(source)), target)


def test_pairs_that_are_not_elements_may_overlap_or_end_in_another_segment():
    original = xliff1(unit('<g id="1">a</g><bx id="2"/>b<ex id="2"/><bx id="3"/>'))
    assert texts(saved(original, "<1><2>a</1></2><3>"))[0][1] == "<1><2>a</1></2><3>"


@pytest.mark.parametrize("target", ["", "<target/>", "<target> </target>"])
def test_a_segmented_unit_without_a_target_gets_the_sources_structure(target):
    result = saved(xliff1(SEGMENTED.format(target)), "Be.", 1)
    assert (
        '<g id="1"><mrk mtype="seg" mid="1"></mrk> <mrk mtype="seg" mid="2">Be.</mrk></g>' in result
    )
    assert [u.state for u in opened(result).units] == [State.NEW, State.DRAFT]


@pytest.mark.parametrize(("present", "missing"), [(1, 1), (2, 0)])
def test_a_segment_that_the_target_lacks_is_added_in_its_place(present, missing):
    target = f'<target><mrk mtype="seg" mid="{present}">X</mrk></target>'
    result = saved(xliff1(SEGMENTED.format(target)), "X", missing)
    assert '><mrk mtype="seg" mid="1">X</mrk> <mrk mtype="seg" mid="2">X</mrk></target>' in result


def test_a_unit_is_confirmed_once_all_of_its_segments_are():
    document = opened(xliff1(SEGMENTED.format("")))
    result = document.write({u.id: Edit("X") for u in document.units}).data
    assert [u.state for u in opened(result).units] == [State.CONFIRMED] * 2


def test_a_segmented_source_with_an_unsegmented_target_is_one_segment():
    assert texts(xliff1(SEGMENTED.format("<target>Ah. Be.</target>"))) == [("A. B.", "Ah. Be.")]


def test_locks_notes_and_limits_pass_from_a_group_to_its_units():
    original = xliff1(
        '<group translate="no" maxwidth="20" size-unit="char" resname="menu"><note>Short</note>'
        + unit(more="<note>A button</note>")
        + unit(id="2", attributes=' translate="yes"')
        + "</group>"
    )
    first, second = opened(original).units
    assert (first.locked, second.locked) == (True, False)
    assert (first.notes, first.max_length, first.context) == (("Short", "A button"), 20, "menu")
    assert "locked" in refusal(original, "Hahn")


def test_proposals_give_the_raw_mt_and_tell_a_memory_match():
    proposal = '<alt-trans origin="{}" match-quality="100%"><target>{}</target></alt-trans>'
    machine, memory = opened(
        xliff1(
            unit(more=proposal.format("DeepL", "Klappe"))
            + unit(id="2", more=proposal.format("2026 manuals", "Ventil"))
        )
    ).units
    assert (machine.mt, machine.target) == ("Klappe", "Ventil")
    assert (memory.mt, memory.origin, memory.match_rate) == (None, Origin.MEMORY, 100)


def test_worldserver_locks_and_origins_are_read():
    metadata = (
        '<w:segment-metadata xmlns:w="http://www.idiominc.com/ws/asset" tm_score="0.00">'
        '<w:status lock_status="locked" translation_type="machine_translation"/>'
        "</w:segment-metadata>"
    )
    (segment,) = opened(xliff1(unit(more=metadata))).units
    assert (segment.locked, segment.origin) == (True, Origin.MT)


def test_a_comment_is_written_once_and_changes_nothing_else():
    original = xliff1(unit())
    result = saved(original, "Ventil", state=State.DRAFT, comment="<b>?")
    note = '</target><note from="translator">&lt;b&gt;?</note>'
    assert result == original.replace("</target>", note)
    assert saved(result, "Ventil", state=State.DRAFT, comment="<b>?") == result


def test_repeated_ids_are_told_apart():
    original = xliff1(unit() + unit("Tap") + unit("Pump", id="1#2"))
    assert len({u.id for u in opened(original).units}) == 3
    assert [target for _, target in texts(saved(original, "Hahn", 1))] == [
        "Ventil",
        "Hahn",
        "Ventil",
    ]


def test_a_file_in_several_pairs_leaves_the_choice_to_the_user():
    body = unit(target="Vanne")
    french = f'<file source-language="en" target-language="fr"><body>{body}</body></file>'
    original = xliff1(unit()).replace("</xliff>", f"{french}</xliff>")
    everything = opened(original)
    assert everything.languages == LanguagePair("en", "")
    assert opened(original, languages="en-fr").units == everything.units[1:]


def test_a_unit_without_a_source_is_reported_with_its_line():
    with pytest.raises(UserError, match=r"job\.xml, line 4: the unit “2” has no <source>"):
        opened(xliff1(unit() + '\n<trans-unit id="2"/>'))


def test_writing_does_not_change_the_document():
    document = opened(xliff1(unit('<g id="1">A</g>')))
    edits = {"1": Edit(tagged("<1>B</1>"))}
    assert document.write(edits) == document.write(edits)
