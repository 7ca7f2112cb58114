import csv
import io

import pytest

from qeeditor.errors import UserError
from qeeditor.formats.document import Edit, State
from qeeditor.formats.registry import open_path

ROWS = [
    ("Save, then close.", "Speichern, dann schließen."),
    ('Press "Start"; wait.', "Drücken Sie „Start“; warten Sie."),
    ('"Size" and weight', "Größe und Gewicht"),
]


def saved(rows, **dialect):
    csv.writer(text := io.StringIO(), **dialect).writerows(rows)
    return text.getvalue()


def pairs(document):
    return [(unit.source, unit.target) for unit in document.units]


HEADED = [("source", "mt"), *ROWS]
SAVED_FORMS = {
    "excel": saved(HEADED).encode("utf-8-sig"),
    "semicolons and a code page": saved(HEADED, delimiter=";").encode("cp1252"),
    "unicode text": saved(HEADED, delimiter="\t").encode("utf-16"),
    "big endian": ("\ufeff" + saved(HEADED, delimiter="\t")).encode("utf-16-be"),
    "all quoted": saved(HEADED, delimiter="\t", quoting=csv.QUOTE_ALL).encode(),
    "stray quotes": "\n".join(map("\t".join, HEADED)).encode(),
    "old mac": saved(HEADED, lineterminator="\r").encode(),
    "sep line": ("sep=;\r\n" + saved(HEADED, delimiter=";")).encode(),
    "title": saved([("Project 7, batch 2",), ("Source", "English"), (), *HEADED]).encode(),
    "header case": saved([(" Source Text ", "MT"), *ROWS]).encode(),
    "empty rows": saved([*HEADED[:2], ("", ""), (), *HEADED[2:], ("", "")]).encode(),
    "header again": saved([*HEADED[:2], HEADED[0], *HEADED[2:]]).encode(),
    "empty columns": saved([("", *row, "") for row in HEADED]).encode(),
    "no header": saved(ROWS, delimiter="\t").encode(),
}


@pytest.mark.parametrize("form", SAVED_FORMS)
def test_a_table_reads_and_delivers_alike_however_it_was_saved(table, form):
    data = SAVED_FORMS[form]
    document = table(data, langs="en-de")
    assert pairs(document) == ROWS
    assert [unit.id for unit in document.units] == ["1", "2", "3"]
    assert document.write({}).data == data
    delivered = document.write({"2": Edit('Drücken Sie "Los", bitte.'), "3": Edit(ROWS[2][1])})
    assert not delivered.refused
    first, second, third = table(delivered.data, langs="en-de").units
    assert (first.target, first.state) == (ROWS[0][1], State.DRAFT)
    assert (second.mt, second.target) == (ROWS[1][1], 'Drücken Sie "Los", bitte.')
    assert (third.source, third.target, third.state) == (*ROWS[2], State.CONFIRMED)


def test_post_edits_get_a_column_and_all_else_is_copied(table):
    document = table('id;source;mt\r\n007;"One";Eins\r\n\r\n008;Two;"Zwo\nzwei"')
    assert document.write({"007": Edit("=1; eins")}).data.decode() == (
        'id;source;mt;post_edit\r\n007;"One";Eins;"=1; eins"\r\n\r\n008;Two;"Zwo\nzwei";'
    )


def test_replacing_changes_one_cell(table):
    document = table('source,mt,note\n"One", Eins ,"x"\nTwo,Zwo,\n', replace=True)
    written = document.write({"2": Edit("Zwei"), "1": Edit(" Eins ")})
    assert written.data == b'source,mt,note\n"One", Eins ,"x"\nTwo,Zwei,\n'


def test_a_delivered_table_is_delivered_again_in_the_same_column(table):
    once = table("source,mt\nOne,Ein\nTwo,Zwo\n").write({"1": Edit("Eins")}).data
    twice = table(once).write({"2": Edit("Zwei")}).data
    assert twice == b"source,mt,post_edit\nOne,Ein,Eins\nTwo,Zwo,Zwei\n"


def test_a_space_after_each_comma_is_no_part_of_the_text(table):
    document = table('source, mt\n"Yes, sir", "Ja, Herr"\nNo, Nein\n')
    assert pairs(document) == [("Yes, sir", "Ja, Herr"), ("No", "Nein")]
    assert table(document.write({"2": Edit(" Nö")}).data).units[1].target == " Nö"


@pytest.mark.parametrize(
    "rows",
    [
        [('"Hello"', '"Hallo"'), ("Bye", "Tschüs")],
        [('"Hello, you"', '"Hallo, du"'), ("Bye, you", "Tschüs")],
        [("He said", '"Er sagte'), ("it", 'es"')],
        [('"Unclosed', "Offen"), ("Bye", "Tschüs")],
    ],
)
def test_stray_quotes_in_a_tsv_are_text(table, rows):
    text = "".join(f"{source}\t{mt}\n" for source, mt in [("source", "mt"), *rows])
    assert pairs(table(text, "job.tsv")) == rows


def test_a_tsv_is_quoted_only_if_an_edit_needs_it(table):
    document = table("source\tmt\nOne\tEin\n", "job.tsv", replace=True)
    assert document.write({"1": Edit('Ein "s"')}).data.endswith(b'\tEin "s"\n')
    assert document.write({"1": Edit("Ein\ns")}).data.endswith(b'\t"Ein\ns"\n')


@pytest.mark.parametrize(
    ("data", "target", "cause"),
    [
        (b'source\tmt\n"One" is\tEin\nTwo\tZwo\n', "Ein\ns", "line break"),
        ("source;mt\nSize;Größe\nTwo;Zwo\n".encode("cp1252"), "Łódź", "U+0141"),
        (b"source,mt\nOne,Ein\nTwo,Zwo\n", "", "empty"),
        (b"source,mt\nOne,Ein\nTwo,Zwo\n", "a\0", "control character"),
        (b"source,mt\nOne,Ein\nTwo,Zwo\n", "\ufdd0<1/>\ufdd1", "inline tag"),
    ],
)
def test_what_the_table_cannot_hold_is_refused_by_segment(table, data, target, cause):
    written = table(data, langs="en-de").write({"1": Edit(target), "2": Edit("Zwei")})
    assert list(written.refused) == ["1"]
    assert cause in written.refused["1"]
    assert table(written.data, langs="en-de").units[1].target == "Zwei"


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ('source,mt\nOne,Eins\n"Two,Zwei\nThree\n', "job.csv, line 3: a cell's quotation marks"),
        ("source,mt\nOne,Eins\nYes, sir,Ja\n", "job.csv, line 3: the row has more cells"),
        ("source,mt\n", "no segments"),
        ("\n,\n", "empty"),
        ("Just some prose\nin one, long\ncolumn\n", "could not tell which columns"),
        (bytes(range(256)), "binary"),
    ],
)
def test_bad_input_gets_its_cause(table, content, message):
    with pytest.raises(UserError, match=message):
        table(content)


def test_the_languages_in_a_header_settle_the_code_page(table):
    assert pairs(table("en;es\nThe year;El año\n".encode("cp1252"))) == [("The year", "El año")]
    assert pairs(table("en;cs\nThe river;Řeka\n".encode("cp1250"))) == [("The river", "Řeka")]


@pytest.mark.parametrize("pair", ["en-de", "en-zh", "ru-en", "si-en"])
def test_the_raw_mlqe_tables_open_line_by_line(shared, pair):
    path = shared / "data" / "mlqe-pe" / pair / "dev.raw.tsv"
    lines = path.read_bytes().decode().rstrip("\n").split("\n")[1:]
    assert pairs(open_path(path)) == [tuple(line.split("\t")[1:3]) for line in lines]


@pytest.mark.parametrize(
    ("content", "source"),
    [
        ("source,mt\n" + "Fish &amp; chips,Backfisch\n" * 300, "Fish &amp; chips"),
        ("source;mt;note\n" + "Yes, go;Ja\nNo, stop;Nein;short\n" * 5, "Yes, go"),
    ],
    ids=["even", "ragged"],
)
def test_the_header_tells_the_separator(table, content, source):
    assert table(content).units[0].source == source


def test_a_text_file_in_one_language_is_not_cut_at_its_commas(table):
    with pytest.raises(UserError, match=r"one column.*--src and --mt"):
        table("Hallo, Welt.\nGuten Morgen, ihr zwei.\nJa, gern.\n", "mt.txt")


@pytest.mark.parametrize("header", ["source\tmt\n", ""])
def test_a_markdown_fence_is_no_segment_and_stays_as_it_is(table, header):
    document = table(f"```tsv\n{header}Yes\tJa\nGo\tLos\n```\n", "job.tsv")
    assert [unit.source for unit in document.units] == ["Yes", "Go"]
    delivered = document.write({"1": Edit("Doch")}).data
    assert delivered.startswith(b"```tsv\n")
    assert delivered.endswith(b"Yes\tJa\tDoch\nGo\tLos\t\n```\n")


@pytest.mark.parametrize("again", ["source,mt", "\ufeffsource,mt", "Source,MT "])
def test_tables_that_were_joined_read_as_one(table, again):
    document = table(f"source,mt\nYes,Ja\n{again}\nNo,Nein\n")
    assert [unit.source for unit in document.units] == ["Yes", "No"]
