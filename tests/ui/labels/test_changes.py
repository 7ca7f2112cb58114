import json

import pytest
from PySide6.QtWidgets import QApplication

from qeeditor.jobs.scopes import ensure_client
from qeeditor.labels.example import Annotation
from qeeditor.ui.labels.export import ExportDialog
from qeeditor.ui.labels.panel import ChangesPanel

ROWS = [("Open the red lid", "Den roten Deckel offen"), ("Fill it 😀 now", "😀 Jetzt <b> füllen")]
SLOW_MS = 60_000


@pytest.fixture
def panel(workspace, open_job, qtbot):
    open_job(ROWS, scope=ensure_client(workspace.store, "Acme"))
    panel = workspace.window.findChild(ChangesPanel)
    workspace.window.show_panel(panel)
    workspace.focus_editor()
    qtbot.waitUntil(lambda: "HTER" in panel.summary.text(), timeout=SLOW_MS)
    return panel


@pytest.fixture
def export(panel, press, qtbot):
    """Open the dialog, press these keys in it, export, and return the closed dialog's message."""

    def export(*keys):
        press("Ctrl+E")
        dialog = QApplication.activeModalWidget()
        assert isinstance(dialog, ExportDialog)
        press(*keys, "Return")
        qtbot.waitUntil(lambda: not dialog.progress.isVisible(), timeout=SLOW_MS)
        outcome = dialog.outcome.text()
        press("Escape")
        return outcome

    return export


def annotations(workspace):
    return workspace.segment.marks.annotations


def test_the_panel_follows_the_typing(panel, press, write, qtbot):
    assert panel.summary.text() == "HTER 0%  ·  0 of 4 words BAD"
    press("End", "Ctrl+Shift+Left")
    write("öffnen")
    qtbot.waitUntil(lambda: panel.summary.text() == "HTER 25%  ·  1 of 4 words BAD")
    assert panel.changes.toPlainText() == "Den roten Deckel offen öffnen"
    assert "confirm" in panel.note.text()
    press("Ctrl+Return")
    assert panel.tags.toPlainText() == ROWS[1][1]


def test_words_selected_in_the_target_are_labelled_and_undo_works(panel, workspace, press, qtbot):
    press("Home", "Ctrl+Right", "Ctrl+Shift+Right", "Ctrl+B")
    assert annotations(workspace) == (Annotation("bad", ((4, 9),)),)
    qtbot.waitUntil(lambda: "1 of 4" in panel.summary.text())
    press("Ctrl+Z")
    assert annotations(workspace) == ()


def test_a_derived_label_is_cleared(panel, workspace, press, write, qtbot):
    press("End", "Ctrl+Shift+Left")
    write("auf")
    press("Ctrl+Shift+K")
    assert annotations(workspace) == (Annotation("ok", ((17, 22),)),)
    qtbot.waitUntil(lambda: panel.summary.text() == "HTER 25%  ·  0 of 4 words BAD")


def test_an_omission_takes_its_text(panel, workspace, press, write):
    press("Ctrl+Shift+A", "Ctrl+Right", "Ctrl+Shift+G")
    write("kleinen")
    press("Return")
    assert annotations(workspace) == (Annotation("omission", ((3, 3),), "kleinen"),)


def test_a_reordering_after_an_emoji(panel, workspace, press, write):
    workspace.go_to(1)
    press("Ctrl+Shift+A", "Right", "Right", "Shift+Right", "Ctrl+Shift+D", "End", "Return")
    assert annotations(workspace) == (Annotation("reordering", ((2, 7), (18, 18))),)
    press("Escape")
    write("x")
    assert "x" in workspace.segment.target


def test_export_has_human_labels_and_no_time_unless_ticked(export, press, tmp_path):
    press("Home", "Ctrl+B", "Ctrl+Return")
    assert export().startswith("Exported 1 segment to")
    path = tmp_path / "job1.labels.jsonl"
    record = json.loads(path.read_text("utf-8"))
    assert (record["word_tags"][0], record["word_origins"][:2]) == ("BAD", ["human", "derived"])
    assert "seconds" not in record

    assert "1 not confirmed" in export("Tab", "Down", "Tab", "Tab", "Tab", "Space")
    assert "seconds" in json.loads((tmp_path / "Acme.labels.jsonl").read_text("utf-8"))


def test_export_says_when_there_is_nothing_to_export(export):
    assert "confirm some segments first" in export()


def test_export_never_replaces_the_clients_file(panel, press, write, qtbot, tmp_path):
    original = (tmp_path / "job1.csv").read_bytes()
    press("Ctrl+Return", "Ctrl+E", "Tab", "Tab")
    dialog = QApplication.activeModalWidget()
    write("job1.csv")
    press("Return", "Alt+W")
    qtbot.waitUntil(lambda: "Choose another name" in dialog.outcome.text(), timeout=SLOW_MS)
    press("Escape")
    assert (tmp_path / "job1.csv").read_bytes() == original
