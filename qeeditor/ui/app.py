"""Start the editor: put the window together from its features, and run it."""

import signal
import sys
from importlib import import_module
from importlib.util import find_spec
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QApplication

from qeeditor.jobs.store import Store
from qeeditor.ui import shell, theme
from qeeditor.ui.failures import report_failures
from qeeditor.ui.workspace import Workspace

if TYPE_CHECKING:
    from qeeditor.formats.inputs import Input

_FEATURES = ("editor", "jobs", "labels", "assist", "learning")


def run_editor(given: Input | None = None, *, client: str | None = None) -> None:
    from qeeditor.ui import jobs

    application = QApplication(sys.argv[:1])
    dress(application)
    report_failures()
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    if not (store := jobs.open_store()):
        return
    with store:
        workspace = assemble(store)
        shell.follow_theme(workspace.settings)
        hints = application.styleHints()
        hints.colorSchemeChanged.connect(lambda: shell.follow_theme(workspace.settings))
        workspace.window.show()
        if given:
            jobs.open_input(workspace, given, client=client)
        application.exec()


def dress(application: QApplication) -> None:
    application.setApplicationName("qeeditor")
    application.setDesktopFileName("qeeditor")
    application.setStyle("Fusion")
    theme.apply_theme()


def assemble(store: Store, *, predict: bool = True) -> Workspace:
    """Return the workspace of a whole window, not yet shown."""
    workspace = Workspace(store)
    if predict:
        workspace.predictions.start()
    for name in _FEATURES:
        if find_spec(f"qeeditor.ui.{name}"):
            getattr(import_module(f"qeeditor.ui.{name}"), "install", id)(workspace)
    shell.install(workspace)
    return workspace
