import csv
import itertools

import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from qeeditor.formats.document import ReadOptions
from qeeditor.jobs import opening
from qeeditor.jobs.rows import load_segments
from qeeditor.jobs.store import Store
from qeeditor.models.prediction import Gap, Phrase, Prediction, Thresholds
from qeeditor.paths import RESOURCES
from qeeditor.text.languages import LanguagePair
from qeeditor.text.markup import strip_tags
from qeeditor.text.tokens import tokenize
from qeeditor.ui.assembly import assemble, dress
from qeeditor.ui.editor.grid import Grid
from qeeditor.ui.prediction_child import Packed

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
        made = assemble(store)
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
def plant(workspace):
    """Give a segment a known prediction: `plant(0, {"Panzer": 0.9}, source="tank")`.

    Marks are weak from 0.4 and strong from 0.7. `gap` is the text after which words are missing.
    """

    def plant(index, chances=None, *, source="", gap=None, hter=0.1):
        segment, thresholds = workspace.job.segments[index], Thresholds(0.4, 0.7)
        mt, at = strip_tags(segment.mt), strip_tags(segment.source).index(source)
        aligned = ((at, at + len(source)),) if source else ()
        spans = {
            (mt.index(text), mt.index(text) + len(text)): p for text, p in (chances or {}).items()
        }
        tokens = tokenize(mt)
        for token in tokens:
            if not any(start <= token.start < end for start, end in spans):
                spans[token.start, token.end] = 0.01
        phrases = [
            Phrase(start, end, mt[start:end], p, thresholds.level(p), aligned)
            for (start, end), p in sorted(spans.items())
        ]
        gaps = [Gap(mt.index(gap) + len(gap), 0.6, aligned)] if gap else []
        prediction = Prediction(tuple(tokens), tuple(phrases), tuple(gaps), hter, thresholds)
        workspace.predictions.put(index, Packed.of(prediction))
        workspace.predictions.arrived.emit([index])

    return plant


@pytest.fixture
def grid(workspace):
    return workspace.window.findChild(Grid)


@pytest.fixture
def saved(workspace):
    """Return the open job's segments as the store has them."""

    def saved():
        workspace.job.save()
        return load_segments(workspace.store, workspace.job.info.version)

    return saved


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
