"""Put the window together from its features."""

from PySide6.QtWidgets import QApplication

from qeeditor.jobs.store import Store
from qeeditor.ui import assist, editor, jobs, labels, learning, shell, theme
from qeeditor.ui.prediction_child import Server
from qeeditor.ui.workspace import Workspace


def dress(application: QApplication) -> None:
    application.setApplicationName("qeeditor")
    application.setDesktopFileName("qeeditor")
    application.setStyle("Fusion")
    theme.apply_theme()


def assemble(store: Store, model: Server | None = None) -> Workspace:
    """Return the workspace of a whole window, not yet shown. Without `model` nothing is marked."""
    workspace = Workspace(store)
    if model:
        workspace.predictions.start(model)
    for feature in (editor, jobs, labels, assist, learning, shell):
        feature.install(workspace)
    return workspace
