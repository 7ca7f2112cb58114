import pytest

from qeeditor.assist.glossary.files import read_glossary
from qeeditor.assist.glossary.matching import Glossary
from qeeditor.errors import UserError
from qeeditor.formats.tables.newbook import new_workbook
from qeeditor.formats.tbx import Term
from qeeditor.text.languages import LanguagePair

PAIR = LanguagePair("en", "de")
TERMS = [Term("button", "Schaltfläche"), Term("drip tray", "Abtropfschale")]


@pytest.mark.parametrize(
    ("language", "terms", "source", "found"),
    [
        ("en", ["drip", "drip tray"], "Drip trays drip.", ["Drip trays", "drip"]),
        ("en", ["car", "policy"], "The card policies of cars", ["policies", "cars"]),
        ("en", ["IT", "C++"], "Is it IT, C or C++?", ["IT", "C++"]),
        ("en", ["drip tray"], "Let it drip. Tray out.", []),
        (
            "en",
            ["drip tray"],
            "\ufdd0<1>\ufdd1drip\ufdd0</1>\ufdd1 tray",
            ["drip\ufdd0</1>\ufdd1 tray"],
        ),
        ("ru", ["кнопка"], "Нажмите кнопку с кнопками", ["кнопку", "кнопками"]),
        ("de", ["Knopf"], "Die Knöpfe", ["Knöpfe"]),
        ("zh", ["按钮"], "请按下按钮。", ["按钮"]),
        ("ko", ["버튼"], "버튼을 누르세요", ["버튼"]),
    ],
)
def test_terms_are_found_in_their_inflected_forms(language, terms, source, found):
    glossary = Glossary([Term(term, "x") for term in terms], LanguagePair(language, "fr"))
    assert [source[hit.start : hit.end] for hit in glossary.find(source)] == found


@pytest.mark.parametrize(
    "text",
    [
        "source,target\nbutton,Schaltfläche\ndrip tray,Abtropfschale\n",
        "button\tSchaltfläche\r\ndrip tray\tAbtropfschale\r\n",
        "Our terms;\n;\nGERMAN;English\nSchaltfläche;button\n;\n Abtropfschale ;drip tray\n",
        "Term,Translation\nbutton,Schaltfläche\ndrip tray,Abtropfschale\nlid,\n",
        "fr,German term,English term\nbouton,Schaltfläche,button\nbac,Abtropfschale,drip tray\n",
        "Source (de),Target (en)\nSchaltfläche,button\nAbtropfschale,drip tray\n",
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_table_gives_the_same_terms_however_it_is_laid_out(tmp_path, text, encoding):
    (tmp_path / "terms.csv").write_bytes(text.encode(encoding))
    assert read_glossary(tmp_path / "terms.csv", PAIR) == TERMS


def test_a_workbook_gives_notes_and_forbidden_terms(tmp_path):
    rows = [["en", "de", "Definition", "Status"], ["button", "Knopf", "In the UI", "Deprecated"]]
    (tmp_path / "terms.xlsx").write_bytes(new_workbook({"Terms": rows}))
    assert read_glossary(tmp_path / "terms.xlsx", PAIR) == [
        Term("button", "Knopf", True, "In the UI")
    ]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("French,Italian\nbouton,pulsante\n", "fr, it"),
        ("button\nlid\n", "two columns"),
        ("en,de\n", "holds no terms"),
    ],
)
def test_a_table_without_the_jobs_terms_is_refused(tmp_path, text, cause):
    (tmp_path / "terms.csv").write_text(text, encoding="utf-8")
    with pytest.raises(UserError, match=cause):
        read_glossary(tmp_path / "terms.csv", PAIR)


def test_a_new_version_of_a_glossary_replaces_the_old_one(assisted, tmp_path):
    _, assistant = assisted([("Press the button.", "Drücken.")])
    for target in "Knopf", "Taste":
        (tmp_path / "terms.tbx").write_text(
            '<martif><text><body><termEntry><langSet xml:lang="en"><tig><term>button</term></tig>'
            f'</langSet><langSet xml:lang="de"><tig><term>{target}</term></tig></langSet>'
            "</termEntry></body></text></martif>"
        )
        assistant.import_glossary(tmp_path / "terms.tbx")
    assert assistant.advise(0).terms[0].terms == (Term("button", "Taste"),)
    assistant.remove_glossary("terms.tbx")
    assert not assistant.advise(0).terms
