import openpyxl
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from qeeditor.errors import UserError
from qeeditor.formats.document import Edit, ReadOptions
from qeeditor.formats.originals import Original
from qeeditor.formats.tables.columns import Role
from qeeditor.jobs.import_choices import read_if_known
from qeeditor.jobs.scopes import ensure_client
from qeeditor.ui.importing.dialog import ImportDialog
from qeeditor.ui.importing.linefiles import ask_for_line_files

ODD = b"Batch 7;;\nen;de;de\nYes;Jawohl;Ja\n"


@pytest.fixture
def opened():
    return []


@pytest.fixture
def ask(workspace, qtbot, opened):
    def ask(original, client=None):
        dialog = ImportDialog(
            workspace.window,
            workspace.store,
            original,
            ReadOptions(),
            client,
            lambda *result: opened.extend(result),
        )
        dialog.open()
        qtbot.waitUntil(lambda: not dialog.reading)
        return dialog

    return ask


@pytest.fixture
def pick(qtbot):
    def pick(dialog, box, title):
        QTest.keyClicks(box, title)
        qtbot.waitUntil(lambda: not dialog.reading)

    return pick


@pytest.fixture
def finish(press, qtbot, opened):
    def finish():
        press("Return")
        qtbot.waitUntil(lambda: bool(opened))
        return opened[0]

    return finish


def test_only_what_is_unknown_needs_asking(workspace):
    def read(content):
        return read_if_known(workspace.store, Original("a.csv", content), ReadOptions())

    assert read(b"Source (en),MT (de)\nYes,Ja\n").units[0].target == "Ja"
    assert read(b"source,mt\nYes,Ja\n") is None
    assert read(ODD) is None
    with pytest.raises(UserError, match="binary"):
        read(bytes(99))


def test_languages_are_typed_and_enter_opens(ask, press, write, finish, opened):
    dialog = ask(Original("a.csv", "source;mt\nThe year;El año\n".encode("cp1252")))
    assert not dialog.open_button.isEnabled()
    for language in ("engl", "es-MX"):
        write(language)
        press("Tab")
    document = finish()
    assert str(document.languages) == "en:es-MX"
    assert (document.units[0].target, opened[1]) == ("El año", None)


def test_corrected_columns_are_remembered_for_that_client_alone(workspace, ask, pick, finish):
    dialog = ask(Original("a.csv", ODD), "Acme")
    assert "Choose the columns" in dialog.status.text()
    pick(dialog, dialog.table.roles[Role.MT], "C")
    pick(dialog, dialog.table.roles[Role.POST_EDIT], "T")
    assert dialog.preview.horizontalHeaderItem(2).text() == "C · Machine translation"
    dialog.open_button.setFocus()
    assert finish().write({"1": Edit("Doch")}).data == ODD.replace(b"Ja\n", b"Doch\n")

    def read_next(client):
        original = Original("b.csv", b"en;de;de\nNo;Niemals;Nein\n")
        scope = ensure_client(workspace.store, client)
        return read_if_known(workspace.store, original, ReadOptions(), scope)

    assert read_next("acme").units[0].target == "Nein"
    assert read_next("Other") is None


def test_a_clients_last_languages_are_offered_but_not_assumed(workspace, ask, finish, opened):
    ask(Original("a.csv", b"en,fr\nYes,Oui\n"), "Acme")
    finish()
    original = Original("b.csv", b"source,mt\nNo,Non\n")
    assert read_if_known(workspace.store, original, ReadOptions(), opened[1]) is None
    assert ask(original, "Acme").languages["target"].code() == "fr"


def test_the_encoding_and_the_header_can_be_corrected(ask, finish):
    dialog = ask(Original("a.csv", "en;fr\nfoo;bar\nSummer;Été\n".encode("mac-roman")))
    QTest.keyClick(dialog.encoding, Qt.Key.Key_End)
    for side, box in dialog.languages.items():
        box.setEditText({"source": "en", "target": "fr"}[side])
    QTest.keyClick(dialog.table.header_row, Qt.Key.Key_Down)
    assert [unit.target for unit in finish().units] == ["Été"]


def test_sheets_are_ticked(ask, finish, tmp_path):
    book = openpyxl.Workbook()
    for sheet, rows in {
        book.active: [("en", "de"), ("Yes", "Ja")],
        book.create_sheet("More"): [("No", "Nein")],
    }.items():
        for row in rows:
            sheet.append(row)
    book.save(tmp_path / "a.xlsx")
    dialog = ask(Original.load(tmp_path / "a.xlsx"))
    assert dialog.status.text() == "1 segment."
    for key in (Qt.Key.Key_Down, Qt.Key.Key_Space):
        QTest.keyClick(dialog.table.sheets, key)
    assert dialog.preview.item(0, 1).text() == "Nein"
    assert [unit.target for unit in finish().units] == ["Ja", "Nein"]


def test_a_folder_of_tables_is_read_like_its_first(ask, pick, finish, tmp_path):
    for name in ("a.csv", "b.csv"):
        (tmp_path / name).write_bytes(ODD)
    dialog = ask(Original.load(tmp_path))
    pick(dialog, dialog.table.roles[Role.MT], "C")
    dialog.open_button.setFocus()
    assert [unit.target for unit in finish().units] == ["Ja", "Ja"]


def test_escape_opens_and_remembers_nothing(workspace, ask, press, opened):
    ask(Original("a.csv", b"en,fr\nYes,Oui\n"), "Acme")
    press("Escape")
    assert not opened
    assert not workspace.store.query("SELECT * FROM scopes")


def test_line_files_are_chosen_and_previewed(workspace, ask, press, write, tmp_path):
    chosen = []
    ask_for_line_files(workspace.window, chosen.append)
    for name, text in {"a b.en": "Yes\n", "a b.de": "Ja\n"}.items():
        (tmp_path / name).write_text(text)
        write(f'"{tmp_path / name}"')
        press("Tab", "Tab")
    press("Return")
    assert ask(chosen[0].load()).preview.item(0, 1).text() == "Ja"
