import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from qeeditor.assist.checks.finding import Fault
from qeeditor.assist.checks.segment import check_segment
from qeeditor.assist.glossary.matching import Glossary
from qeeditor.formats.tbx import Term
from qeeditor.text.languages import LanguagePair


def tagged(text):
    return re.sub(r"</?\d/?>", "\ufdd0\\g<0>\ufdd1", text)


def check(langs, source, target, **options):
    return check_segment(tagged(source), tagged(target), LanguagePair.parse(langs), **options)


@pytest.mark.parametrize(
    ("langs", "source", "target"),
    [
        ("en-de", "It costs 1,234.50 euros.", "Es kostet 1.234,50 Euro."),
        ("en-fr", "Is it 12,000 or 0.5?", "Est-ce 12\u202f000 ou 0,5\u00a0?"),
        ("en:de-CH", "Pay 1,000,000.", "Zahlen Sie 1’000’000."),
        ("en-hi", "About 150,000 came.", "लगभग 1,50,000 आए।"),
        ("en-ar", "Is it 2.5?", "هل هو ٢٫٥؟"),
        ("en-zh", "They paid 1.5 million.", "他们付了150万。"),
        ("en-ja", "It was 140 million.", "1億4千万でした。"),
        ("de-en", "Am 24.12.2020 um 19.30 Uhr.", "On 12/24/2020 at 7:30 pm."),
        ("en-de", "At 7:30 pm.", "Um 19.30 Uhr."),
        ("en-de", "At 5.30pm.", "Um 17.30 Uhr."),
        ("en-ru", "At 5.30pm.", "В 17:30."),
        ("en-zh", "For two decades.", "长达20年。"),
        ("en-de", "For 3 decades, or half a century.", "30 Jahre lang, oder 50."),
        ("en-zh", "In the early 2000s.", "在本世纪初。"),
        ("en-de", "A two-foot pole.", "Eine Stange von 60 cm."),
        ("en-ru", "A 6-foot-6 man.", "Двухметровый мужчина."),
        ("en-ar", "It takes 2 days.", "يستغرق يومين."),
        ("de-en", "Am 3.4.2020.", "On April 3, 2020."),
        ("en-ru", "Take 3 pills.", "Примите три таблетки."),
        ("en-ko", "In September.", "9월에."),
        ("en-de", "It is 385 miles away.", "Es ist 620 Kilometer entfernt."),
        ("de-en", "Es ist 620 km entfernt.", "It is 385 miles away."),
        ("en-de", "Version 2.10.3 is out.", "Version 2.10.3 ist da."),
        ("en-de", "%s of %d", "%2$d von %1$s"),
        ("en-tr", "Up 5%.", "%5 arttı."),
        ("en-de", "100% sure, 20 % done.", "100% sicher, 20 % fertig."),
        ("en-zh", "See https://a.org/x1.", "见https://a.org/x1。"),
        ("en-de", "<1>Save</1> it<2/>.", "Es<2/> <1>speichern</1>."),
        ("en-de", "Those who pay.", "Die, die die Rechnung zahlen."),
        ("en-de", "Microsoft Word", "Microsoft Word"),
        ("en-de", 'He said "no."', "Er sagte „nein“."),
        ("en-el", "Why?", "Γιατί;"),
        ("en-th", "Close it.", "ปิดมัน"),
        ("en-de", "Remove the lid, etc", "Deckel abnehmen usw."),
    ],
)
def test_a_correct_translation_raises_no_alarm(langs, source, target):
    assert check(langs, source, target) == []


@pytest.mark.parametrize(
    ("source", "target", "fault"),
    [
        ("Use 1.5 g.", "Nimm 15 g.", Fault.CHANGED_NUMBER),
        ("Use 1,500 g.", "Nimm 1,5 g.", Fault.CHANGED_NUMBER),
        ("Page 5 of 5", "Seite 5 von 6", Fault.CHANGED_NUMBER),
        ("Cool to -18 °C.", "Auf 18 °C kühlen.", Fault.CHANGED_NUMBER),
        ("Version 2.10.3", "Fassung 2.3.10", Fault.CHANGED_NUMBER),
        ("Drive 100 miles.", "Fahre 160 Meilen.", Fault.CHANGED_NUMBER),
        ("It has 2 million.", "Es hat 2 Milliarden.", Fault.CHANGED_NUMBER),
        ("It has 2 billion.", "Es hat 2 Billionen.", Fault.CHANGED_NUMBER),
        ("At 5.30pm.", "Um 18:30 Uhr.", Fault.CHANGED_NUMBER),
        ("For two decades.", "30 Jahre lang.", Fault.EXTRA_NUMBER),
        ("Wait 30 days.", "Warte Tage.", Fault.MISSING_NUMBER),
        ("Wait for days.", "Warte 30 Tage.", Fault.EXTRA_NUMBER),
        ("<1>Go</1>", "<1>Los", Fault.MISSING_TAG),
        ("Go", "Los<2/>", Fault.EXTRA_TAG),
        ("<1>Go</1>", "</1>Los<1>", Fault.TAG_ORDER),
        ("<1>Go</1>", "<1></1>Los", Fault.EMPTY_TAGS),
        ("Hello {name}", "Hallo", Fault.MISSING_PLACEHOLDER),
        ("Hello", "Hallo %s", Fault.EXTRA_PLACEHOLDER),
        ("Mail a@b.org", "Schreib uns", Fault.MISSING_URL),
        ("See us", "Siehe www.b.org", Fault.EXTRA_URL),
        ("Close it.", " ", Fault.EMPTY),
        ("Close the lid.", "Close the lid.", Fault.COPIED),
        ("Now wait until it is cold.", "Jetzt wait until it is cold.", Fault.COPIED),
        ("It is hot.", "Es ist ist heiß.", Fault.REPEATED_WORD),
        ("It is hot.", "Es  ist heiß.", Fault.DOUBLE_SPACE),
        ("It <1>is</1> hot.", "Es <1> ist</1> heiß.", Fault.DOUBLE_SPACE),
        ("Hot, yes.", "Heiß , ja.", Fault.SPACE_BEFORE),
        ("Hot, yes.", "Heiß,ja.", Fault.NO_SPACE_AFTER),
        ("Hot.", " Heiß.", Fault.LEADING_SPACE),
        ("Name: ", "Vorname:", Fault.TRAILING_SPACE),
        ("It is hot.", "Es ist heiß", Fault.MISSING_END),
        ("Is it hot?", "Ist es heiß.", Fault.OTHER_END),
        ("Save", "Speichern.", Fault.OTHER_END),
    ],
)
def test_a_fault_is_reported_once(source, target, fault):
    assert [finding.fault for finding in check("en-de", source, target)] == [fault]


def test_an_arabic_dual_does_not_excuse_another_number():
    [finding] = check("en-ar", "Pay 2 workers.", "ادفع لـ 3 عاملين.")
    assert finding.fault is Fault.CHANGED_NUMBER


def test_the_length_limit_counts_no_tags_and_marks_the_excess():
    assert not check("en-de", "<1>Go</1>", "<1>Los</1>", max_length=3)
    [finding] = check("en-de", "<1>Go</1>", "<1>Los</1> da", max_length=3)
    assert tagged("<1>Los</1> da")[slice(*finding.target)] == " da"


@pytest.mark.parametrize(
    ("target", "faults"),
    [
        ("Die Hauptschaltflächen", []),
        ("Die Knöpfe", [Fault.MISSING_TERM]),
        ("Die Buttons", [Fault.FORBIDDEN_TERM]),
    ],
)
def test_terms_are_checked_through_inflection_and_compounds(target, faults):
    terms = [Term("button", "Schaltfläche"), Term("button", "Button", forbidden=True)]
    hits = Glossary(terms, LanguagePair("en", "de")).find("The buttons")
    assert [each.fault for each in check("en-de", "The buttons", target, terms=hits)] == faults


def test_a_finding_keeps_its_key_while_other_words_change():
    [before], [after] = (check("en-de", "Take 20.", mt) for mt in ("Nimm 30.", "Nehmen Sie 30."))
    assert before.key == after.key != check("en-de", "Take 20.", "Nimm 40.")[0].key


def test_repeats_must_agree_with_the_confirmed_one(assisted):
    job, assistant = assisted([("Stop", "Halt"), ("Stop", "Stopp"), ("Stop", "Halt")])

    def failing():
        return {i: each.findings[0].subject for i, each in next(assistant.check()).items() if each}

    assert failing() == {1: "Halt"}
    job.confirm(1, propagate=False)
    assert failing() == {0: "Stopp", 2: "Stopp"}


pieces = st.sampled_from(
    [*"019٣²½.,،' \u00a0%{}万千億-:!?“\nßİ", "pm", "<1>", "</1>", "<2/>", "ab", "miles"]
)
texts = st.lists(pieces | st.text(max_size=2), max_size=14).map("".join)


@given(texts, texts, st.sampled_from(["en-de", "zh-ar", "fr-ja", "xx-yy"]))
def test_findings_lie_within_any_text(source, target, langs):
    for finding in check(langs, source, target):
        for span, text in (finding.source, source), (finding.target, target):
            assert span is None or 0 <= span[0] <= span[1] <= len(tagged(text))


@given(texts)
def test_a_copy_has_every_number_tag_and_placeholder(text):
    kinds = {finding.fault.kind for finding in check("en-de", text, text)}
    assert kinds.isdisjoint({"number", "tag", "placeholder", "url"})
