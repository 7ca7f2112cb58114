"""The MT with its labels drawn on it, in which words and gaps can be selected."""

from collections.abc import Sequence

from PySide6.QtCore import QPoint, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QFont,
    QKeyEvent,
    QPainter,
    QPaintEvent,
    QTextBlockFormat,
    QTextCharFormat,
    QTextCursor,
)
from PySide6.QtWidgets import QTextBrowser

from qeeditor.text.spans import Span
from qeeditor.ui import theme
from qeeditor.ui.labels.review import Tagged

_CARET = 4  # Half the width of the wedge that marks a gap.
_ONE_LINE = dict.fromkeys([*range(32), 0x85, 0x2028, 0x2029], " ")


def paragraph(right_to_left: bool) -> QTextBlockFormat:
    made = QTextBlockFormat()
    direction = Qt.LayoutDirection
    made.setLayoutDirection(direction.RightToLeft if right_to_left else direction.LeftToRight)
    return made


class TagView(QTextBrowser):
    """BAD words are underlined, BAD gaps have a wedge, and a person's labels are bold."""

    escaped = Signal()
    entered = Signal()

    def __init__(self) -> None:
        super().__init__()
        flags = Qt.TextInteractionFlag
        self.setTextInteractionFlags(flags.TextSelectableByKeyboard | flags.TextSelectableByMouse)
        self._mt = ""
        self._gaps: list[tuple[int, Tagged]] = []

    @property
    def selection(self) -> Span:
        """In code points."""
        selected, before = self.textCursor(), QTextCursor(self.document())
        before.setPosition(selected.selectionStart(), QTextCursor.MoveMode.KeepAnchor)
        start = len(before.selectedText())
        return start, start + len(selected.selectedText())

    def display(self, mt: str, tagged: Sequence[Tagged], right_to_left: bool) -> None:
        """Show a text and its labels. The selection stays if the text does."""
        old = self.textCursor()
        anchor, position = (old.anchor(), old.position()) if mt == self._mt else (0, 0)
        self._mt, self._gaps = mt, []
        self.clear()
        text, cursor, done = mt.translate(_ONE_LINE), QTextCursor(self.document()), 0
        cursor.setBlockFormat(paragraph(right_to_left))
        for tag in tagged:
            start, end = tag.span
            cursor.insertText(text[done:start], QTextCharFormat())
            cursor.insertText(text[start:end], _format(tag))
            if start == end:
                self._gaps.append((cursor.position(), tag))
            done = end
        cursor.insertText(text[done:], QTextCharFormat())
        cursor.setPosition(anchor)
        cursor.setPosition(position, QTextCursor.MoveMode.KeepAnchor)
        self.setTextCursor(cursor)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.escaped.emit()
        elif event.key() in {Qt.Key.Key_Return, Qt.Key.Key_Enter}:
            self.entered.emit()
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        cursor = QTextCursor(self.document())
        with QPainter(self.viewport()) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for position, tag in self._gaps:
                cursor.setPosition(position)
                foot = self.cursorRect(cursor).bottomLeft() + QPoint(1, 1)
                color = QColor(theme.colors().danger if tag.bad else theme.colors().success)
                painter.setPen(color)
                painter.setBrush(color if tag.bad else Qt.BrushStyle.NoBrush)
                corners = QPoint(-_CARET, 0), QPoint(0, -_CARET - 1), QPoint(_CARET, 0)
                painter.drawPolygon([foot + corner for corner in corners])


def _format(tag: Tagged) -> QTextCharFormat:
    made = QTextCharFormat()
    made.setBackground(
        QColor(theme.colors().danger_soft if tag.bad else theme.colors().success_soft)
    )
    made.setFontUnderline(tag.bad)
    if tag.human:
        made.setFontWeight(QFont.Weight.Bold)
    return made
