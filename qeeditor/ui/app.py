"""Start the editor. Qt is imported late, so that the model loads while the window is built."""

import builtins
import signal
import sys
from typing import TYPE_CHECKING

from qeeditor.ui.prediction_child import Server

if TYPE_CHECKING:
    from qeeditor.formats.inputs import Input

# Each call into Qt can hand the GIL to a working thread, which by default keeps it for 5 ms.
SWITCH_INTERVAL = 0.0002


def run_editor(given: Input | None = None, *, client: str | None = None) -> None:
    model = Server.start()
    plain_import = builtins.__import__
    from PySide6.QtWidgets import QApplication

    # PySide would read the source of every later import, to look for a feature we do not use.
    builtins.__import__ = plain_import
    from qeeditor.ui import assembly, failures, jobs

    application = QApplication(sys.argv[:1])
    assembly.dress(application)
    failures.report_failures()
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    sys.setswitchinterval(SWITCH_INTERVAL)
    if not (store := jobs.open_store()):
        return
    with store:
        workspace = assembly.assemble(store, model)
        workspace.window.show()
        if given:
            jobs.open_input(workspace, given, client=client)
        application.exec()
