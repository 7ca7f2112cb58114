import csv
import itertools

import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from qeeditor.formats.document import ReadOptions
from qeeditor.jobs.store import Store
from qeeditor.paths import RESOURCES
from qeeditor.text.languages import LanguagePair
from qeeditor.ui.app import assemble, dress

SLOW_MS = 120_000


def pytest_itemcollected(item):
    # The offscreen platform says so of size hints, of raising a window and of grabbing keys.
    item.add_marker(pytest.mark.qt_log_ignore("This plugin does not support", extend=True))


@pytest.fixture(scope="session")
def dressed(qapp):
    dress(qapp)


@pytest.fixture
def workspace(qtbot, dressed, home):
    """A whole window, shown and active, with no job. The model is not running: see `predict`."""
    with Store() as store:
        made = assemble(store, predict=False)
        made.window.show()
        made.window.activateWindow()
        qtbot.waitUntil(made.window.isActiveWindow)
        yield made
        made.close_job(discard=True)
        made.window.close()
        made.window.deleteLater()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


@pytest.fixture
def open_job(workspace, tmp_path):
    """Open a file, (source, MT) rows, or by default the sample, and return the `Job`."""
    from qeeditor.jobs import opening

    numbers = itertools.count(1)

    def open_job(content=RESOURCES / "sample" / "espresso-machine.xlf", langs=None, scope=None):
        path = content
        if isinstance(content, list):
            path, langs = tmp_path / f"job{next(numbers)}.csv", langs or "en-de"
            with path.open("w", encoding="utf-8", newline="") as file:
                csv.writer(file).writerows([("source", "mt"), *content])
        options = ReadOptions(LanguagePair.parse(langs)) if langs else None
        workspace.close_job()
        workspace.open_job(opening.open_job(workspace.store, path, options, scope))
        QApplication.processEvents()
        return workspace.job

    return open_job


@pytest.fixture
def predict(workspace, qtbot):
    """Run the real model in its child process, and wait for every segment of the open job."""

    def predict():
        if not workspace.predictions.running:
            workspace.predictions.start()
        qtbot.waitUntil(lambda: not workspace.predictions.pending, timeout=SLOW_MS)

    return predict


@pytest.fixture
def press(workspace):
    """Press keys on whatever has the focus: `press("Tab", "Ctrl+Return")`."""

    def press(*keys):
        for key in keys:
            combination = QKeySequence(key)[0]
            QTest.keyClick(_focused(workspace), combination.key(), combination.keyboardModifiers())

    return press


@pytest.fixture
def write(workspace):
    """Type text, a key press a character, on whatever has the focus."""

    def write(text):
        for character in text:
            widget = _focused(workspace)
            if character.isascii() and character.isprintable():
                QTest.keyClicks(widget, character)
                continue
            for kind in (QEvent.Type.KeyPress, QEvent.Type.KeyRelease):
                event = QKeyEvent(kind, 0, Qt.KeyboardModifier.NoModifier, character)
                QApplication.sendEvent(widget, event)

    return write


def _focused(workspace):
    QApplication.processEvents()
    if popup := QApplication.activePopupWidget():
        return popup
    # With no window manager, nothing hands the focus on when a dialog opens or closes.
    window = QApplication.activeModalWidget() or QApplication.activeWindow()
    if window is None or not window.isVisible():
        window = workspace.window
    if not window.isActiveWindow():
        window.activateWindow()
        QApplication.processEvents()
    return QApplication.focusWidget() or window
