import pytest
from PySide6.QtWidgets import QApplication


@pytest.fixture
def dialog(qtbot):
    """Wait for a modal dialog of this class, and return it."""

    def dialog(kind):
        qtbot.waitUntil(lambda: isinstance(QApplication.activeModalWidget(), kind), timeout=60_000)
        return QApplication.activeModalWidget()

    return dialog


@pytest.fixture
def until(qtbot):
    return lambda condition: qtbot.waitUntil(lambda: bool(condition()), timeout=60_000)


@pytest.fixture
def choose(dialog, press, write):
    """Type a path into the file dialog."""
    from PySide6.QtWidgets import QFileDialog

    def choose(path):
        chooser = dialog(QFileDialog)
        press("Ctrl+A")
        write(str(path))
        if popup := QApplication.activePopupWidget():
            popup.hide()
        chooser.accept()

    return choose
