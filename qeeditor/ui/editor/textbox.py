"""The text of the current row, where the translator types and selects."""

from PySide6.QtCore import QEvent, QMimeData, Qt, Signal
from PySide6.QtGui import (
    QGuiApplication,
    QInputMethodEvent,
    QKeyEvent,
    QKeySequence,
    QTextCursor,
    QWheelEvent,
)
from PySide6.QtWidgets import QFrame, QTextEdit, QWidget

from qeeditor.text.markup import TAG, strip_tags
from qeeditor.text.spans import Span
from qeeditor.ui.commands import Commands
from qeeditor.ui.editor.cell import Cell, Look

_TAGGED = "application/x-qeeditor-tagged"
_SELECTABLE = (
    Qt.TextInteractionFlag.TextSelectableByKeyboard | Qt.TextInteractionFlag.TextSelectableByMouse
)


class TextBox(QTextEdit):
    """It is transparent: the grid paints the marks behind it. Undo belongs to the job."""

    edited = Signal(str)
    selected = Signal()
    composed = Signal()
    left = Signal(int)
    """An arrow key ran off the top (-1) or the bottom (1)."""
    refused = Signal()

    def __init__(self, parent: QWidget, commands: Commands) -> None:
        super().__init__(parent)
        self.cell = Cell()
        self.cell.setParent(self)
        self.tags: frozenset[str] = frozenset()
        """Those that may be pasted."""
        self._commands = commands
        self._filling = False
        self._reported: Span = (0, 0)
        self.setDocument(self.cell)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)
        self.setTabChangesFocus(True)
        self.setCursorWidth(2)
        self.textChanged.connect(self._report)
        self.cursorPositionChanged.connect(self._report)
        self.selectionChanged.connect(self._report)

    @property
    def selection(self) -> Span:
        cursor, to_offset = self.textCursor(), self.cell.to_offset
        return to_offset(cursor.selectionStart()), to_offset(cursor.selectionEnd())

    def show_text(
        self, text: str, selection: Span, look: Look, width: int, *, editable: bool
    ) -> None:
        self._filling = True
        if editable == self.isReadOnly():
            self.setReadOnly(not editable)
        if not editable:
            self.setTextInteractionFlags(_SELECTABLE)
        self.resize(width, self.height())
        self.cell.fill(text, look, width)
        self.select(*selection)
        self._reported = self.selection
        self._filling = False

    def select(self, start: int, end: int) -> None:
        cursor = QTextCursor(self.cell)
        cursor.setPosition(self.cell.to_position(start))
        cursor.setPosition(self.cell.to_position(end), QTextCursor.MoveMode.KeepAnchor)
        self.setTextCursor(cursor)

    def commit(self) -> None:
        """Make what an input method is composing part of the text."""
        if self._composition():
            QGuiApplication.inputMethod().commit()
        if unfinished := self._composition():  # Some input methods ignore the request.
            event = QInputMethodEvent()
            event.setCommitString(unfinished)
            self.inputMethodEvent(event)
            QGuiApplication.inputMethod().reset()

    def event(self, event: QEvent) -> bool:
        # A text widget would keep Ctrl+Z, Ctrl+K, Ctrl+Ins and others for itself.
        if (
            isinstance(event, QKeyEvent)
            and event.type() == QEvent.Type.ShortcutOverride
            and self._commands.owner(QKeySequence(event.keyCombination()))
        ):
            event.ignore()
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        step = {Qt.Key.Key_Up.value: -1, Qt.Key.Key_Down.value: 1}.get(event.key())
        if step and not event.modifiers() & ~Qt.KeyboardModifier.KeypadModifier:
            way = QTextCursor.MoveOperation.Up if step < 0 else QTextCursor.MoveOperation.Down
            if not self.textCursor().movePosition(way):
                self.left.emit(step)
                return
        if event.key() in {Qt.Key.Key_PageUp, Qt.Key.Key_PageDown}:
            event.ignore()
        elif event.matches(QKeySequence.StandardKey.InsertParagraphSeparator):
            if not self.isReadOnly():
                self.cell.insert(self.textCursor(), "\n")
        else:
            super().keyPressEvent(event)
            if self.isReadOnly() and event.text() and not event.isAccepted():
                self.refused.emit()

    def inputMethodEvent(self, event: QInputMethodEvent) -> None:
        super().inputMethodEvent(event)
        self.composed.emit()

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()

    def createMimeDataFromSelection(self) -> QMimeData:
        text, data = self.cell.text[slice(*self.selection)], QMimeData()
        data.setText(strip_tags(text))
        data.setData(_TAGGED, text.encode(errors="replace"))
        return data

    def canInsertFromMimeData(self, source: QMimeData) -> bool:
        files = any(url.isLocalFile() for url in source.urls())
        return source.hasFormat(_TAGGED) or (source.hasText() and not files)

    def insertFromMimeData(self, source: QMimeData) -> None:
        if self.isReadOnly():
            return
        if source.hasFormat(_TAGGED):
            text = bytes(source.data(_TAGGED).data()).decode(errors="replace")
        else:
            text = source.text().replace("\r\n", "\n")
        own = TAG.sub(lambda tag: tag[0] if tag[0] in self.tags else "", text)
        if own:
            self.cell.insert(self.textCursor(), own)

    def _composition(self) -> str:
        return self.textCursor().block().layout().preeditAreaText()

    def _report(self) -> None:
        """Qt tells of the caret and the text in either order, so read both whichever it was."""
        if self._filling:
            return
        before = self.cell.text
        if edited := self.cell.read() != before:
            self.edited.emit(self.cell.text)
        if edited or self.selection != self._reported:
            self._reported = self.selection
            self.selected.emit()
