"""A list of cards in rich text, which says what to do next while it is empty."""

from collections.abc import Callable, Sequence
from typing import Any

from PySide6.QtCore import QAbstractListModel, QModelIndex, QPersistentModelIndex, QSize, Qt
from PySide6.QtGui import (
    QColor,
    QKeyEvent,
    QLinearGradient,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QTextDocument,
    QTextDocumentFragment,
)
from PySide6.QtWidgets import (
    QFrame,
    QListView,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QWidget,
)

from qeeditor.text.markup import readable
from qeeditor.ui import theme
from qeeditor.ui.strings import escaped

_UNDERLINE = "text-decoration:underline"

type Index = QModelIndex | QPersistentModelIndex


class Cards[T](QListView):
    """Enter or a double click chooses a card, Delete rejects it, and Escape leaves the list.

    Only the cards in view are rendered, so with `uniform` heights there may be very many.
    """

    def __init__(
        self,
        name: str,
        render: Callable[[T], str],
        *,
        choose: Callable[[T], object] | None = None,
        reject: Callable[[T], object] | None = None,
        leave: Callable[[], object] | None = None,
        uniform: bool = False,
    ) -> None:
        super().__init__()
        self.items: Sequence[T] = ()
        self.empty_text = ""
        self._choose, self._reject, self._leave = choose, reject, leave
        self._model = _Model(self, lambda row: render(self.items[row]))
        self.setModel(self._model)
        self.setItemDelegate(_Delegate(self))
        self.setAccessibleName(name)
        self.setUniformItemSizes(uniform)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        if not uniform:
            self.setLayoutMode(QListView.LayoutMode.Batched)
            self.setBatchSize(12)
        self.doubleClicked.connect(lambda: self._act(self._choose))

    @property
    def current(self) -> T | None:
        row = self.currentIndex().row()
        return self.items[row] if 0 <= row < len(self.items) else None

    def show_items(self, items: Sequence[T], empty_text: str = "") -> None:
        if (items, empty_text) == (self.items, self.empty_text):
            return
        row, scrolled = self.currentIndex().row(), self.verticalScrollBar().value()
        self._model.beginResetModel()
        self.items, self.empty_text, self._model.size = items, empty_text, len(items)
        self._model.endResetModel()
        self.setAccessibleDescription("" if items else empty_text)
        if self.hasFocus():
            self.select(row)
        if self.uniformItemSizes():
            self.verticalScrollBar().setValue(scrolled)

    def select(self, row: int) -> None:
        self.setCurrentIndex(self._model.index(max(0, min(row, len(self.items) - 1))))

    def enter(self) -> None:
        self.setFocus()
        self.select(self.currentIndex().row())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in {Qt.Key.Key_Return, Qt.Key.Key_Enter}:
            self._act(self._choose)
        elif event.key() in {Qt.Key.Key_Delete, Qt.Key.Key_Backspace}:
            self._act(self._reject)
        elif event.key() == Qt.Key.Key_Escape and self._leave:
            self._leave()
        else:
            super().keyPressEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if not self.uniformItemSizes():
            self.scheduleDelayedItemsLayout()

    def keyboardSearch(self, search: str) -> None:
        """Qt would render every card to compare its first letters."""

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self.items:
            with QPainter(self.viewport()) as painter:
                painter.setPen(QColor(theme.colors().muted))
                inset = theme.MARGIN
                area = self.viewport().rect().adjusted(inset, 0, -inset, 0)
                flags = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
                painter.drawText(area, flags, self.empty_text)

    def _act(self, action: Callable[[T], object] | None) -> None:
        if action and (item := self.current) is not None:
            action(item)


class _Model(QAbstractListModel):
    def __init__(self, parent: QWidget, html: Callable[[int], str]) -> None:
        super().__init__(parent)
        self.size, self._html = 0, html

    def rowCount(self, parent: Index | None = None) -> int:
        return 0 if parent and parent.isValid() else self.size

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if role == Qt.ItemDataRole.UserRole:
            return self._html(index.row())
        if role == Qt.ItemDataRole.AccessibleTextRole:
            return QTextDocumentFragment.fromHtml(self._html(index.row())).toPlainText()
        return None


class _Delegate(QStyledItemDelegate):
    def __init__(self, view: QListView) -> None:
        super().__init__(view)
        self._view = view

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(0, int(self._document(index).size().height()))

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        colors, area = theme.colors(), option.rect
        painter.save()
        ground = QColor(colors.surface)
        if option.state & QStyle.StateFlag.State_Selected:
            painter.fillRect(area, ground := QColor(colors.hover))
            painter.fillRect(area.x(), area.y(), 3, area.height(), QColor(colors.accent))
        painter.setPen(QColor(colors.border))
        painter.drawLine(area.bottomLeft(), area.bottomRight())
        painter.setClipRect(area)
        painter.translate(area.topLeft())
        document = self._document(index)
        document.drawContents(painter)
        if document.size().width() > area.width():
            self._fade_out(painter, area.size(), ground)
        painter.restore()

    @staticmethod
    def _fade_out(painter: QPainter, size: QSize, ground: QColor) -> None:
        """Show that a line goes on beyond the card's edge."""
        left, clear = size.width() - 3 * theme.MARGIN, QColor(ground)
        clear.setAlpha(0)
        fade = QLinearGradient(left, 0, size.width() - theme.GAP, 0)
        fade.setStops([(0, clear), (1, ground)])
        painter.fillRect(left, 0, size.width(), size.height() - 1, fade)

    def _document(self, index: Index) -> QTextDocument:
        document = QTextDocument(defaultFont=self._view.font(), documentMargin=theme.GAP)
        document.setHtml(index.data(Qt.ItemDataRole.UserRole))
        if not self._view.uniformItemSizes():
            # Leaves room for the scroll bar, so that no height changes when that appears.
            bar = self._view.verticalScrollBar().sizeHint().width()
            document.setTextWidth(self._view.width() - bar)
        return document


def tinted(text: str, color: str = "muted") -> str:
    """Return users' text as rich text, in one of the theme's colours."""
    return f"<span style='color:{getattr(theme.colors(), color)}'>{escaped(text)}</span>"


def marked(text: str, background: str, style: str = "") -> str:
    color = getattr(theme.colors(), background)
    return f"<span style='background:{color};{style}'>{escaped(text)}</span>"


def removed(text: str) -> str:
    return marked(text, "danger_soft", "text-decoration:line-through")


def changed(old: str, new: str) -> str:
    return " ".join(
        filter(None, (old and removed(old), new and marked(new, "success_soft", _UNDERLINE)))
    )


def paragraph(html: str, *, right_to_left: bool = False, color: str = "text") -> str:
    direction, shade = "rtl" if right_to_left else "ltr", getattr(theme.colors(), color)
    style = f"margin:0 0 2px 0;white-space:pre-wrap;color:{shade}"
    return f"<p dir='{direction}' style='{style}'>{html}</p>"


def one_line(text: str, length: int = 120) -> str:
    """Return the start of a text, on one line."""
    line = " ".join(readable(text).split())
    return line if len(line) <= length else line[:length] + "…"
