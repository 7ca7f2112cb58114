from qeeditor.formats.document import Origin, State
from tests.formats.bilingual import MQ, PHRASE, opened, refusal, saved, texts, unit, xliff1


def test_memoq_history_and_matches_are_not_segments():
    more = (
        '<mq:insertedmatch source="MT / Engine"><source>Valve</source><target>Klappe</target>'
        "</mq:insertedmatch><mq:minorversions><mq:historical-unit><source>Old</source>"
        "<target>Alt</target></mq:historical-unit></mq:minorversions>"
    )
    attributes = ' mq:status="MachineTranslated" mq:maxlengthchars="12"'
    original = xliff1(unit(attributes=attributes, more=more), MQ)
    (segment,) = opened(original).units
    assert (segment.target, segment.mt, segment.origin) == ("Ventil", "Klappe", Origin.MT)
    assert segment.max_length == 12
    expected = original.replace("Ventil", "Hahn").replace("MachineTranslated", "ManuallyConfirmed")
    assert saved(original, "Hahn") == expected


def test_memoq_locks_and_matches():
    attributes = ' mq:status="PreTranslated" mq:percent="101" mq:locked="locked"'
    (segment,) = opened(xliff1(unit(attributes=attributes), MQ)).units
    assert (segment.locked, segment.origin, segment.match_rate) == (True, Origin.MEMORY, 101)


def test_memoq_tracked_changes_and_renumbered_tags():
    source = '<ph id="1">[a]</ph><ph id="2">[b]</ph>'
    target = (
        '<ph id="1">[b]</ph><mrk mtype="x-mq-tc" mq:tctype="del">alt</mrk>'
        '<mrk mtype="x-mq-tc" mq:tctype="ins">neu</mrk><ph id="2">[a]</ph>'
    )
    assert texts(xliff1(unit(source, target), MQ)) == [("<1/><2/>", "<2/>neu<1/>")]


def test_memoq_is_written_with_the_files_own_prefix():
    original = xliff1(unit(attributes=' q:status="Proofread"'), ' xmlns:q="MQXliff"')
    result = saved(original, "Hahn", state=State.DRAFT, comment="Sure?")
    assert 'q:status="PartiallyEdited"' in result
    assert "<q:comments>" in result
    assert opened(result).units[0].notes == ("Sure?",)


def test_phrase_confirms_for_the_current_step_and_keeps_the_raw_mt():
    more = '<alt-trans origin="machine-trans"><target>Klappe</target></alt-trans>'
    original = xliff1(unit(attributes=' m:confirmed="1" m:trans-origin="mt"', more=more), PHRASE)
    assert opened(original).units[0].state is State.DRAFT
    result = saved(original, "Ventil")
    assert result == original.replace('m:confirmed="1"', 'm:confirmed="2"')
    (segment,) = opened(result).units
    assert (segment.state, segment.mt, segment.origin) == (State.CONFIRMED, "Klappe", Origin.MT)


def test_phrase_locks_and_matches():
    attributes = ' m:confirmed="0" m:locked="true" m:trans-origin="tm" m:score="1.01"'
    (segment,) = opened(xliff1(unit(attributes=attributes), PHRASE)).units
    assert (segment.locked, segment.origin, segment.match_rate) == (True, Origin.MEMORY, 101)


def test_phrase_tags_are_text_in_the_file_and_indivisible_here():
    original = xliff1(unit("{1}{2&gt;A&lt;2} {b&gt;B&lt;b} {name}", ""), PHRASE)
    assert texts(original) == [("<1/><2>A</2> <3>B</3> {name}", "")]
    assert "<target>{b&gt;{2&gt;a&lt;2}&lt;b}{1}</target>" in saved(original, "<3><2>a</2></3><1/>")
    assert "{7}" in refusal(original, "typed {7}")
