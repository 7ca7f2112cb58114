"""The small parts that every screen is built from. All of them show text as plain text."""

from collections.abc import Callable, Sequence
from typing import Literal

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QBoxLayout,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QMessageBox,
    QPushButton,
    QVBoxLayout,
    QWidget,
)

from qeeditor.ui import theme
from qeeditor.ui.strings import tr

type Part = QWidget | QLayout | None
"""In a row or a column, None is a stretch."""


def label(
    text: str = "",
    role: Literal["", "title", "heading", "muted", "danger", "warning", "success"] = "",
    *,
    wrap: bool = False,
) -> QLabel:
    made = QLabel(text, textFormat=Qt.TextFormat.PlainText, wordWrap=wrap)
    made.setProperty("role", role)
    return made


def button(
    text: str, clicked: Callable[[], object], role: Literal["", "primary", "danger"] = ""
) -> QPushButton:
    made = QPushButton(text, autoDefault=False, default=role == "primary")
    made.setProperty("role", role)
    made.clicked.connect(lambda: clicked())
    return made


def frame(layout: QLayout, role: Literal["card", "bar", "notice"]) -> QFrame:
    made = QFrame()
    made.setProperty("role", role)
    made.setLayout(layout)
    return made


def row(*parts: Part, margin: int = 0) -> QHBoxLayout:
    return _filled(QHBoxLayout(), parts, margin)


def column(*parts: Part, margin: int = 0) -> QVBoxLayout:
    return _filled(QVBoxLayout(), parts, margin)


def empty_state(text: str) -> QLabel:
    """Return what an empty panel shows: a sentence on what to do next."""
    made = label(text, "muted", wrap=True)
    made.setAlignment(Qt.AlignmentFlag.AlignCenter)
    made.setMargin(theme.MARGIN)
    return made


def message_box(parent: QWidget | None, text: str, kind: QMessageBox.Icon) -> QMessageBox:
    """Return a box to `open()`. It blocks the window but not the caller, and deletes itself."""
    box = QMessageBox(kind, "qeeditor", text, parent=parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    return box


def ask(parent: QWidget, question: str, verb: str, then: Callable[[], object]) -> None:
    """Ask before something that cannot be undone, and call `then` if the user chooses `verb`."""
    box = message_box(parent, question, QMessageBox.Icon.Question)
    box.addButton(verb, QMessageBox.ButtonRole.AcceptRole)
    box.setDefaultButton(box.addButton(tr("Cancel"), QMessageBox.ButtonRole.RejectRole))
    box.accepted.connect(then)
    box.open()


def _filled[Box: QBoxLayout](box: Box, parts: Sequence[Part], margin: int) -> Box:
    box.setContentsMargins(margin, margin, margin, margin)
    box.setSpacing(theme.GAP)
    for part in parts:
        if part is None:
            box.addStretch()
        elif isinstance(part, QLayout):
            box.addLayout(part)
        else:
            box.addWidget(part)
    return box
