import shutil
import subprocess
import sys

import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import QApplication

from qeeditor.errors import UserError
from qeeditor.jobs.scopes import ensure_client
from qeeditor.ui import theme
from qeeditor.ui.assembly import assemble
from qeeditor.ui.jobs.opener import SAMPLE


def test_a_dropped_file_goes_to_the_first_feature_that_takes_it(workspace, tmp_path):
    taken = []
    workspace.drop_handlers += [lambda paths: not taken.extend(paths), lambda _: False]
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(tmp_path / "ü 文.dic")])
    buttons = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
    workspace.window.dropEvent(QDropEvent(QPointF(), Qt.DropAction.CopyAction, data, *buttons))
    assert taken == [tmp_path / "ü 文.dic"]


def test_layout_and_switches_are_remembered(workspace, open_job, press, qtbot):
    open_job()
    press("F9")
    workspace.window.resize(790, 600)
    workspace.window.close()
    again = assemble(workspace.store)
    qtbot.addWidget(again.window)
    assert again.window.height() == 600
    assert not again.commands.is_on("highlights.show")


def test_the_window_stays_open_while_edits_cannot_be_saved(workspace, open_job, press, monkeypatch):
    def full_disk():
        raise UserError("The disk is full.")

    monkeypatch.setattr(open_job(), "save", full_disk)
    assert not workspace.window.close()
    assert "The disk is full." in QApplication.activeModalWidget().text()
    press("Return")
    assert workspace.has_job and workspace.window.isVisible()


def test_the_theme_changes_under_an_open_job(workspace, open_job, grid):
    open_job()
    try:
        workspace.commands.run("view.theme_dark")
        QApplication.processEvents()
        assert grid.viewport().grab().toImage().pixelColor(9, 60).name() == theme.DARK.surface
        assert grid.target.palette().text().color().name() == theme.DARK.text
    finally:
        workspace.commands.run("view.theme_system")


def test_the_panels_are_reached_and_left_by_key(workspace, open_job, press, grid):
    open_job()
    press("Shift+F6")
    assert workspace.window.panels.isAncestorOf(QApplication.focusWidget())
    press("Esc")
    assert grid.target.hasFocus()


def test_no_dialog_has_the_window_wait_for_a_heavy_library():
    dialogs = "qeeditor.ui.assembly, qeeditor.ui.labels.export, qeeditor.ui.jobs.report_dialog"
    script = f"import sys, {dialogs}; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0


@pytest.mark.parametrize("command", ["file.report", "model.list", "model.import_work"])
def test_long_names_leave_room_on_a_small_screen(workspace, open_job, press, tmp_path, command):
    path = shutil.copy(SAMPLE, tmp_path / f"{'Operating_manual_' * 12}.xlf")
    open_job(path, scope=ensure_client(workspace.store, "International Holdings " * 12))
    workspace.commands.run(command)
    QApplication.processEvents()
    assert QApplication.activeModalWidget().width() < 1366
    assert workspace.window.minimumSizeHint().width() < 1000
    press("Esc")
