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
        ("German(de)", "", "de"),
        ("Simplified Chinese", "", "zh"),
        ("Target (MT)", "mt", ""),
        ("Google Translate", "mt", ""),
        ("System output", "mt", ""),
        ("Human post-edit", "post_edit", ""),
        ("Human translation", "", ""),
        ("System", "", ""),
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


SOURCE, MT = "Close the valve now.", "Schließen Sie jetzt die Klappe."


@pytest.mark.parametrize(
    ("header", "row"),
    [
        ("system,source,target", "Engine-B,{},{}"),
        ("system,source,output", "Engine-B,{},{}"),
        ("source,mt,Edited", "{},{},yes"),
        ("source,mt,Post-edited", "{},{},FALSE"),
        ("source,mt,Revised", "{},{},2026-03-01"),
        ("source,target,MT", "{},{},yes"),
        ("en,de,source", "{},{},menu.json"),
        ("", "close,{},{}"),
    ],
)
def test_a_column_that_describes_the_rows_is_neither_read_as_text_nor_written(table, header, row):
    row = row.format(SOURCE, MT)
    document = table(f"{header}\n{row}\n{row}\n")
    assert [(unit.source, unit.target, unit.mt) for unit in document.units] == [
        (SOURCE, MT, None)
    ] * 2
    delivered = document.write({document.units[0].id: Edit("Zu.")}).data.decode()
    assert f"\n{row},Zu.\n" in delivered


def test_a_json_flag_is_not_written_over(table):
    line = f'{{"source": "{SOURCE}", "mt": "{MT}", "edited": false}}\n'
    delivered = table(line * 2, "job.jsonl").write({"1": Edit("Zu.")}).data
    assert b'"edited": false, "post_edit": "Zu."}' in delivered


def test_short_answers_are_still_text(table):
    assert table("source,mt,Final\nJa,Yeah,Yes\nNein,Nope,No\n").units[0].target == "Yes"
    assert table(f"source,mt\nmenu.close,{MT}\n").units[0].source == "menu.close"


@pytest.mark.parametrize(
    "above",
    [
        "Source language,English,Target language,German\n",
        "Source:,English,Target:,German\n\n",
        "Source,English\nTarget,German\n",
        "English,German\n",
    ],
)
def test_notes_on_the_job_are_not_the_header(table, above):
    (unit,) = table(f"{above}Source,Target\n{SOURCE},{MT}\n").units
    assert (unit.source, unit.target) == (SOURCE, MT)


@pytest.mark.parametrize(
    ("content", "count"),
    [
        ("String\tEnglish\tCzech\nopen\tOpen\tOtevřít\nname\tSource\tDe\n", 2),
        ("Open the file\tOtevřít soubor\nNo\tNe\n", 2),
        ("a.open\tOpen\tÖffnen\nname\tNote\tHinweis\nb.save\tSave\tSichern\n", 3),
    ],
)
def test_a_segment_that_reads_like_headings_hides_no_rows(table, content, count):
    assert len(table(content, "job.tsv").units) == count


def test_rows_that_disagree_on_a_language_leave_it_unknown(table):
    assert str(table("lp,src,mt\nen-de,Yes,Ja\n").languages) == "en-de"
    assert table("lp,src,mt\nen-de,Yes,Ja\nen-fr,Yes,Oui\n").languages.target == ""
    assert table("tgt_lang,src,mt\nde,Yes,Ja\nfr,Yes,Oui\n").languages.target == ""


def test_several_columns_of_labels_without_a_header_are_not_guessed_at(table):
    with pytest.raises(UnknownColumns):
        table(f"en-de,engine,0,{MT},14,16,major\n" * 2)
