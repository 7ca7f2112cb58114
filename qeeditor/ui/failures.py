"""Turn an exception that reaches the event loop into a dialog, and carry on."""

import sys
import threading

from PySide6.QtWidgets import QApplication, QMessageBox

from qeeditor.errors import UserError
from qeeditor.ui import crashlog
from qeeditor.ui.strings import tr
from qeeditor.ui.widgets import message_box

_open: dict[str, QMessageBox] = {}


def report_failures() -> None:
    sys.excepthook = lambda _kind, error, _traceback: show_failure(error)
    threading.excepthook = lambda failure: crashlog.log(failure.exc_value or failure.exc_type())


def show_failure(error: BaseException) -> None:
    """Show a `UserError`'s message. Log any other error, and say where."""
    if isinstance(error, UserError):
        text, kind = str(error), QMessageBox.Icon.Warning
    else:
        kind = QMessageBox.Icon.Critical
        text = tr(
            "Something went wrong in qeeditor ({kind}). You can go on working, and your edits are"
            " still being saved.\n\nThe details, with none of your text, are in {path}."
        ).format(kind=type(error).__name__, path=crashlog.log_path())
    if text in _open:  # An error in painting comes again with every paint.
        return
    if not isinstance(error, UserError):
        crashlog.log(error)
    parent = QApplication.activeModalWidget() or QApplication.activeWindow()
    box = _open[text] = message_box(parent, text, kind)
    box.destroyed.connect(lambda: _open.pop(text, None))
    box.open()
