import sys
import threading

import pytest
from PySide6.QtWidgets import QApplication

from qeeditor.errors import UserError
from qeeditor.ui.crashlog import log_path
from qeeditor.ui.failures import report_failures

pytestmark = pytest.mark.qt_no_exception_capture


@pytest.fixture(autouse=True)
def reporting(monkeypatch):
    monkeypatch.setattr(sys, "excepthook", sys.excepthook)
    monkeypatch.setattr(threading, "excepthook", threading.excepthook)
    report_failures()


def test_an_unexpected_error_is_shown_and_logged_without_text_and_work_goes_on(
    workspace, open_job, press, write, saved
):
    open_job([("Confidential", "Vertraulich"), ("Two", "Zwei")])
    workspace.current_changed.connect(lambda: {}[workspace.job.segments[0].target])
    press("Ctrl+Return")
    assert "KeyError" in QApplication.activeModalWidget().text()
    logged = log_path().read_text(encoding="utf-8")
    assert "KeyError" in logged and "test_failures.py" in logged and "Vertraulich" not in logged
    press("Return")
    write("x")
    assert [each.target for each in saved()] == ["Vertraulich", "xZwei"]


def test_a_user_error_is_shown_once_as_it_is_and_not_logged(workspace, press):
    def refuse():
        raise UserError("<b>file</b> is gone.")

    workspace.settled.connect(refuse)
    workspace.settled.emit()
    workspace.settled.emit()
    assert QApplication.activeModalWidget().text() == "<b>file</b> is gone."
    press("Return")
    assert QApplication.activeModalWidget() is None
    assert not log_path().exists()
