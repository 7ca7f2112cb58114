import pytest

from qeeditor.formats.document import Edit, ReadOptions
from qeeditor.formats.originals import Original
from qeeditor.formats.registry import open_document
from qeeditor.formats.tables.columns import read_heading
from qeeditor.formats.tables.layout import UnknownColumns


@pytest.mark.parametrize(
    ("heading", "meaning", "language"),
    [
        ("Source", "source", ""),
        ("sourceText", "source", ""),
        ("Source (en-US)", "source", "en-US"),
        ("mt_output", "mt", ""),
        ("MT_de", "mt", "de"),
        ("de_mt", "mt", "de"),
        ("Post-edited text", "post_edit", ""),
        ("Segment ID", "id", ""),
        ("No.", "id", ""),
        ("Max. length", "limit", ""),
        ("id-ID", "", "id-ID"),
        ("nb-NO", "", "nb-NO"),
        ("pt_br", "", "pt-BR"),
        ("German (Switzerland)", "", "de"),
        ("Français", "", "fr"),
        ("source id", "", ""),
        ("It is the source of the river.", "", ""),
    ],
)
def test_headings(heading, meaning, language):
    assert read_heading(heading) == (meaning, language)


def test_every_role_is_found_in_any_order(table):
    header = "Comment,Max length,MT (de),Context,Key,English,Post-edit\n"
    document = table(header + "Short,12,Datei,menu,m.file,File,Ablage\n")
    (unit,) = document.units
    assert (unit.id, unit.source, unit.mt, unit.target) == ("m.file", "File", "Datei", "Ablage")
    assert (unit.context, unit.max_length, unit.notes) == ("menu", 12, ("Short",))
    assert str(document.languages) == "en-de"


def test_languages_choose_among_several_columns(table):
    content = "id,en,de,fr\n1,Yes,Ja,Oui\n"
    assert table(content, langs="de-fr").units[0].source == "Ja"
    assert table(content, langs="en-fr").units[0].target == "Oui"
    with pytest.raises(UnknownColumns, match="“id”, “en”, “de”, “fr”"):
        table(content)


def test_languages_may_have_columns_of_their_own(table):
    assert str(table("src_lang,tgt_lang,src,mt\nen,de,Yes,Ja\n").languages) == "en-de"


def test_two_engines_are_not_guessed_between(table):
    with pytest.raises(UnknownColumns):
        table("source,DeepL,Google\nYes,Ja,Jawohl\n")


def test_a_reference_is_no_post_edit(table):
    assert table("source,mt,reference\nYes,Ja,Jawohl\n").units[0].target == "Ja"


@pytest.mark.parametrize(
    "choices",
    [
        {"source": "links", "mt": "Rechts"},
        {"source": "C", "mt": "a", "header_row": 2},
        {"source": "3", "mt": 1, "header_row": 2},
    ],
)
def test_columns_are_chosen_by_heading_letter_or_number(table, choices):
    document = table("Auftrag 7,,\nRechts,Mitte,Links\nJa,egal,Yes\n", **choices)
    assert [(unit.source, unit.target) for unit in document.units] == [("Yes", "Ja")]
    delivered = Original("job.csv", document.write({"1": Edit("Doch")}).data)
    stored = ReadOptions.from_json(document.options.to_json())
    assert open_document(delivered, stored).units[0].target == "Doch"


def test_a_new_column_can_be_named_and_never_repeats_a_heading(table):
    edits = {"1": Edit("Doch")}
    named = table("source,mt\nYes,Ja\n", post_edit="Final DE").write(edits)
    assert named.data.startswith(b"source,mt,Final DE\n")
    second = table("source,mt,post_edit\nYes,Ja,Jo\n", post_edit=None).write(edits)
    assert second.data == b"source,mt,post_edit,post_edit_2\nYes,Ja,Jo,Doch\n"


@pytest.mark.parametrize(
    ("choices", "message"),
    [
        ({"mt": "German"}, "no column “German”. Its columns are “source”, “mt”"),
        ({"mt": "source", "source": "A"}, "two roles"),
        ({"header_row": 9}, "no row 9"),
        ({"replace": True}, "already has a column of post-edits"),
    ],
)
def test_a_wrong_choice_is_explained(table, choices, message):
    with pytest.raises(UnknownColumns, match=message):
        table("source,mt,pe\nYes,Ja,\n", **choices)


def test_without_a_header_the_order_is_id_source_mt_post_edit(table):
    first, second = table("s1\tYes\tJa\tDoch\ns2\tNo\tNein\t\n", "job.tsv").units
    assert (first.id, first.source, first.mt, first.target) == ("s1", "Yes", "Ja", "Doch")
    assert second.target == "Nein"


def test_a_segment_that_names_a_language_is_no_header(table):
    assert len(table("Choose\tWählen\nGerman\tDeutsch\n", "job.tsv").units) == 2


def test_one_known_heading_marks_a_header_but_not_a_segment(table):
    (unit,) = table("Key;Text;Draft\nmenu.save;Save it;Speichern\n").units
    assert (unit.id, unit.source, unit.target) == ("menu.save", "Save it", "Speichern")
    assert len(table("Note;Hinweis\nSave it;Speichern\n").units) == 2


def test_repeated_ids_become_unique(table):
    document = table("id,source,mt\na,1,x\na,2,y\na#2,3,z\n")
    assert len({unit.id for unit in document.units}) == 3
