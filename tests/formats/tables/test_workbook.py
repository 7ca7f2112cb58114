import io
import zipfile

import openpyxl
import pytest
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.comments import Comment
from openpyxl.styles import Font

from qeeditor.errors import UserError
from qeeditor.formats.archives import replace_members, unpack
from qeeditor.formats.document import Edit
from qeeditor.formats.tables.newbook import new_workbook
from qeeditor.formats.tables.sheets import read_sheets

SHEET = "xl/worksheets/sheet1.xml"
PLAIN = {"Text": [("source", "mt"), ("One", "Ein"), ("Two", "Zwo")]}


def load(data):
    return openpyxl.load_workbook(io.BytesIO(data), rich_text=True)


def with_sheet_data(data, rows):
    namespace = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
    xml = f'<x:worksheet xmlns:x="{namespace}"><x:sheetData>{rows}</x:sheetData></x:worksheet>'
    return replace_members("job.xlsx", data, {SHEET: xml.encode()})


@pytest.fixture(scope="module")
def ornate(workbook):
    def dress(book):
        sheet = book["Strings"]
        sheet.merge_cells("A1:E1")
        sheet["B3"] = CellRichText("Press ", TextBlock(InlineFont(b=True), "Start"))
        sheet["C3"].font = Font(italic=True)
        sheet["C4"].comment = Comment("Check this", "Client")
        sheet.row_dimensions[4].hidden = True
        sheet.column_dimensions["C"].width = 55
        sheet.column_dimensions.group("F", "Z", hidden=True)
        book["Old"].sheet_state = "hidden"

    strings = [
        ("Batch 7",),
        ("ID", "English", "German", "Length"),
        ("007", "", "Start drücken", "=LEN(C3)"),
        (8, "Stop", "Halt", "=LEN(C4)"),
    ]
    notes = [("Read me", "Be brief"), ("Due", "On Friday")]
    return workbook({"Strings": strings, "Notes": notes, "Old": PLAIN["Text"]}, dress)


def test_only_the_bilingual_sheet_is_read(table, ornate):
    document = table(ornate, "job.xlsx")
    assert [(u.id, u.source) for u in document.units] == [("007", "Press Start"), ("8", "Stop")]
    assert str(document.languages) == "en-de"
    assert document.write({}).data == ornate


def test_everything_else_in_the_workbook_survives(table, ornate):
    written = table(ornate, "job.xlsx").write({"007": Edit("=Los drücken ")}).data
    before, after = unpack("", ornate), unpack("", written)
    assert list(before) == list(after)
    assert [path for path in before if before[path] != after[path]] == [SHEET]
    old, new = load(ornate)["Strings"], load(written)["Strings"]
    assert [row[:5] for row in new.values] == list(old.values)
    assert (new["F2"].value, new["F3"].value) == ("post_edit", "=Los drücken ")
    assert new["F3"].data_type == "s"
    assert new["F3"].font.italic
    assert new.merged_cells.ranges == old.merged_cells.ranges
    assert new.row_dimensions[4].hidden
    assert (new.column_dimensions["F"].width, new.column_dimensions["F"].hidden) == (55, False)
    assert new.column_dimensions["G"].hidden
    streamed = openpyxl.load_workbook(io.BytesIO(written), read_only=True)["Strings"]
    assert streamed.max_column == 6
    assert table(written, "job.xlsx").units[0].target == "=Los drücken "


def test_replacing_one_use_of_a_shared_string_leaves_the_others(table, workbook):
    data = workbook({"Text": [("source", "mt"), ("One", "Ein"), ("A", "Ein")]})
    written = table(data, "job.xlsx", replace=True).write({"1": Edit("Eins")}).data
    assert list(load(written).active.values)[1:] == [("One", "Eins"), ("A", "Ein")]


def test_sheets_with_different_layouts_are_one_job(table, workbook):
    data = workbook(PLAIN | {"More": [("Title",), ("MT", "Source"), ("Drei", "Three")]})
    document = table(data, "job.xlsx")
    assert [unit.id for unit in document.units] == ["Text!1", "Text!2", "More!1"]
    written = load(document.write({"More!1": Edit("3")}).data)
    assert (written["More"]["C3"].value, written["Text"].max_column) == ("3", 2)
    assert [unit.source for unit in table(data, "job.xlsx", sheets=["more"]).units] == ["Three"]


def test_sheets_in_other_languages_are_not_mixed_in(table, workbook):
    data = workbook({"A": [("en", "de"), ("Yes", "Ja")], "B": [("en", "fr"), ("Yes", "Oui")]})
    assert [unit.target for unit in table(data, "job.xlsx", langs="en-fr").units] == ["Oui"]
    with pytest.raises(UserError, match="en-de and en-fr"):
        table(data, "job.xlsx")


def test_cells_as_other_programs_write_them(table, workbook):
    def inline(text):
        return f'<x:c t="inlineStr"><x:is>{text}</x:is></x:c>'

    tokyo = '<x:r><x:t>東京_x000D_</x:t></x:r><x:rPh sb="0" eb="2"><x:t>とう</x:t></x:rPh>'
    data = with_sheet_data(
        workbook(PLAIN),
        f"<x:row>{inline('<x:t>source</x:t>')}{inline('<x:t>mt</x:t>')}</x:row><x:row>"
        f"{inline(tokyo)}"
        '<x:c t="str"><x:f>TRANSLATE(A2)</x:f><x:v>Tokio</x:v></x:c></x:row>',
    )
    document = table(data, "job.xlsx")
    assert (document.units[0].source, document.units[0].target) == ("東京\r", "Tokio")
    assert load(document.write({"1": Edit("Tokyo")}).data).active["C2"].value == "Tokyo"
    assert "formula" in table(data, "job.xlsx", replace=True).write({"1": Edit("T")}).refused["1"]


@pytest.mark.parametrize(
    ("unit", "target", "cause"),
    [("1", "a\x0b", "U+000B"), ("1", "😀" * 20_000, "32,767"), ("2", "Zwei", "merged")],
    ids=range(3),
)
def test_what_a_cell_cannot_hold_is_refused(table, workbook, unit, target, cause):
    data = workbook(PLAIN, lambda book: book.active.merge_cells("B2:B3"))
    written = table(data, "job.xlsx", replace=True).write({unit: Edit(target)})
    assert cause in written.refused[unit]
    assert written.data == data


def test_bad_workbooks_get_their_cause(table, workbook):
    with zipfile.ZipFile(other := io.BytesIO(), "w") as archive:
        archive.writestr("readme", "")
    plain = workbook(PLAIN)
    far_apart = "".join(f'<x:row><x:c r="XFD{n}"><x:v>1</x:v></x:c></x:row>' for n in range(2000))
    for data, cause in [
        (b"\xd0\xcf\x11\xe0" + bytes(99), "password"),
        (b"source,mt\n", "not a ZIP"),
        (other.getvalue(), "not an XLSX"),
        (with_sheet_data(plain, "<x:row>"), "damaged"),
        (with_sheet_data(plain, "<a>" * 5000 + "</a>" * 5000), "damaged"),
        (with_sheet_data(plain, far_apart), "limit"),
    ]:
        with pytest.raises(UserError, match=cause):
            table(data, "job.xlsx")


def test_an_external_entity_is_not_loaded(workbook, tmp_path):
    (secret := tmp_path / "secret").write_text("hush")
    data = with_sheet_data(workbook(PLAIN), '<x:row><x:c t="str"><x:v>a&e;</x:v></x:c></x:row>')
    doctype = f'<!DOCTYPE x [<!ENTITY e SYSTEM "{secret.as_uri()}">]>'.encode()
    data = replace_members("", data, {SHEET: doctype + unpack("", data)[SHEET]})
    assert read_sheets("job.xlsx", data)[0].rows == [["a"]]


def test_a_new_workbook_keeps_text_as_text():
    data = new_workbook({"Q/A": [("Source", "Words"), ("=1+1", 3), ("#N/A\x01", None)]})
    sheet = load(data).active
    assert list(sheet.values) == [("Source", "Words"), ("=1+1", 3), ("#N/A\ufffd", None)]
    assert [cell.data_type for cell in sheet["A"]] == ["s"] * 3


def test_a_control_character_of_the_mt_may_stay_in_its_post_edit(table, workbook):
    rows = [["source", "mt"], ["Top", "Oben_x000B_links"], ["End", "Ende"]]
    edit = Edit("Ganz_x0041\x0blinks")
    written = table(workbook({"A": rows}), "job.xlsx").write({"1": edit, "2": edit})
    assert list(written.refused) == ["2"]
    assert table(written.data, "job.xlsx").units[0].target == edit.target
