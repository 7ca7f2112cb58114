"""What the dialogs about jobs have in common."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QWidget

from qeeditor.ui.workspace import Workspace


class JobDialog(QDialog):
    """It is shown with `open()`, and deletes itself."""

    def __init__(self, workspace: Workspace, title: str) -> None:
        super().__init__(workspace.window)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._workspace = workspace


def named[Widget: QWidget](widget: Widget, name: str) -> Widget:
    """Return the widget, with a name for screen readers."""
    widget.setAccessibleName(name)
    return widget
