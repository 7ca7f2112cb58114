"""The two-column grid: rows painted as they come into view, and text boxes on the current one."""

from collections import OrderedDict
from collections.abc import Callable, Iterable

from PySide6.QtCore import QEvent, QPoint, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QFont,
    QKeyEvent,
    QPainter,
    QPaintEvent,
    QPixmapCache,
    QResizeEvent,
    QWheelEvent,
)

from qeeditor.jobs.history import difference
from qeeditor.jobs.job import Change
from qeeditor.jobs.segment import Segment
from qeeditor.text.markup import tags_in
from qeeditor.ui import theme
from qeeditor.ui.editor.cell import Cell, Look
from qeeditor.ui.editor.row import PADDING, Columns, Row
from qeeditor.ui.editor.scroller import Scroller
from qeeditor.ui.editor.textbox import TextBox
from qeeditor.ui.marks import Badge, Side
from qeeditor.ui.strings import tr
from qeeditor.ui.workspace import Workspace

_CACHED_ROWS = 200
_CACHED_PICTURES_KB = 64_000
_LOOK_AHEAD = 56
"""Pixels kept in view under the current row, so that the next one shows."""
_OUT_OF_SIGHT = -100_000


class Grid(Scroller):
    laid_out = Signal()
    paged = Signal(int)
    """Page Up or Page Down asks to move by this many rows."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self.boxes = {side: TextBox(self.viewport(), workspace.commands) for side in Side}
        self.remarks: Callable[[Segment], list[Badge]] = lambda _: []
        """What to say under the current target."""
        self.columns = Columns.of(0, 0, self.font())
        self._text_font, self._whitespace = self.font(), False
        self._looks: dict[Side, Look] = {}
        self._rows = OrderedDict[int, Row]()
        self._current: Row | None = None
        QPixmapCache.setCacheLimit(_CACHED_PICTURES_KB)
        self.setAccessibleName(tr("Segments"))
        self.setFocusProxy(self.target)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)

        self.target.edited.connect(lambda text: workspace.job.type(workspace.index, text))
        self.target.composed.connect(self._fit_current)
        for box in self.boxes.values():
            box.selected.connect(self._report_selection)
        self.scrolled.connect(self._place_boxes)
        workspace.job_opened.connect(self._open)
        workspace.job_closed.connect(self._close)
        workspace.job_info_changed.connect(self._lay_out)
        workspace.rows_changed.connect(self._relist)
        workspace.current_changed.connect(self._enter)
        workspace.changed.connect(self._follow)
        workspace.settled.connect(lambda: self._redraw([workspace.index]))
        workspace.redraw_asked.connect(self._redraw)
        workspace.selection_asked.connect(self._select)
        workspace.commit_asked.connect(self.target.commit)

    @property
    def target(self) -> TextBox:
        return self.boxes[Side.TARGET]

    def set_text_style(self, font: QFont, *, whitespace: bool) -> None:
        self._text_font, self._whitespace = font, whitespace
        self._lay_out()

    def row_count(self) -> int:
        return len(self._workspace.rows) if self._looks else 0

    def row_height(self, position: int) -> int:
        return self._row(self._workspace.rows[position]).height

    def marked_row(self, index: int) -> Row:
        """Return a segment's row, with every feature's marks and badges."""
        row, workspace = self._row(index), self._workspace
        if row.marks is None:
            row.marks = {side: [] for side in Side}  # So that a failing feature is asked once.
            for side, marks in row.marks.items():
                for provider in workspace.mark_providers:
                    marks += provider(row.segment, side)
            row.badges = [each for ask in workspace.badge_providers for each in ask(row.segment)]
        return row

    def paintEvent(self, event: QPaintEvent) -> None:
        workspace, colors = self._workspace, theme.colors()
        with QPainter(self.viewport()) as painter:
            painter.fillRect(event.rect(), QColor(colors.surface))
            for position, y in self.visible_rows():
                if (
                    y <= event.rect().bottom()
                    and y + self.row_height(position) > event.rect().top()
                ):
                    index = workspace.rows[position]
                    row, effort = self.marked_row(index), workspace.predictions.efforts.get(index)
                    if row is self._current or row.height > self.height():
                        painter.translate(0, y)
                        row.paint(painter, effort, current=row is self._current)
                        painter.translate(0, -y)
                    else:
                        painter.drawPixmap(0, y, row.picture(effort, self.devicePixelRatio()))
            if not workspace.rows:
                painter.setPen(QColor(colors.muted))
                text = tr("No segment matches the filter. Esc shows them all.")
                painter.drawText(self.viewport().rect(), Qt.AlignmentFlag.AlignCenter, text)

    def resizeEvent(self, event: QResizeEvent) -> None:
        was_in_view = 0 <= self.target.y() < event.oldSize().height()
        if self.viewport().width() != self.columns.width:
            self._lay_out()
        self.scroll_by(0)
        if was_in_view:  # A bar that opens above the grid must not push the row out of sight.
            self._reveal_current()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        way = {Qt.Key.Key_PageUp.value: -1, Qt.Key.Key_PageDown.value: 1}.get(event.key())
        if way:
            self.paged.emit(way * max(1, len(list(self.visible_rows())) - 1))
        elif event.key() == Qt.Key.Key_Escape and not self._workspace.rows:
            self._workspace.go_to(self._workspace.index)
        else:
            event.ignore()

    def wheelEvent(self, event: QWheelEvent) -> None:
        if not event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            super().wheelEvent(event)
        elif turn := event.angleDelta().y():
            self._workspace.commands.run("view.zoom_in" if turn > 0 else "view.zoom_out")

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.PaletteChange:
            self._lay_out()
        super().changeEvent(event)

    def _open(self) -> None:
        self._lay_out()
        self.target.move(0, _OUT_OF_SIGHT)
        self._relist()

    def _close(self) -> None:
        self._rows.clear()
        self._looks, self._current = {}, None

    def _lay_out(self) -> None:
        """Start afresh, after the width, the font, the languages or the theme changed."""
        workspace = self._workspace
        if not workspace.has_job:
            return
        pair, count = workspace.job.pair, len(workspace.job.segments)
        self.columns = Columns.of(self.viewport().width(), count, self.font())
        self._looks = {
            side: Look.of(language, self._text_font, whitespace=self._whitespace)
            for side, language in zip(Side, (pair.source, pair.target), strict=True)
        }
        self._rows.clear()
        self.target.commit()
        self._fill_boxes()
        self.scroll_by(0)
        self.laid_out.emit()

    def _relist(self) -> None:
        """Show other rows around the current one, which stays where it is if it can."""
        position = self._workspace.position_of(self._workspace.index)
        self.target.setEnabled(self.row_count() > 0)
        self.setFocusProxy(self.target if self.row_count() else None)  # type: ignore[arg-type]
        y, height = self.target.y() - PADDING, self.viewport().height()
        self.scroll_to(position or 0, y if 0 <= y < height else height // 3)

    def _row(self, index: int) -> Row:
        if self._current and index == self._current.segment.index:
            return self._current
        if row := self._rows.get(index):
            self._rows.move_to_end(index)
            return row
        segment = self._workspace.job.segments[index]
        row = self._rows[index] = Row(segment, {side: Cell() for side in Side}, self.columns)
        for side, cell in row.cells.items():
            cell.fill(side.of(segment), self._looks[side], self.columns.text_width)
        row.measure()
        if len(self._rows) > _CACHED_ROWS:
            self._rows.popitem(last=False)
        return row

    def _fill_boxes(self) -> None:
        workspace, segment = self._workspace, self._workspace.segment
        self._rows.pop(segment.index, None)
        selections = workspace.source_selection, workspace.selection
        names = tr("Source of segment {n}"), tr("Target of segment {n}")
        for (side, box), selection, name in zip(self.boxes.items(), selections, names, strict=True):
            editable = side is Side.TARGET and not segment.locked
            look, width = self._looks[side], self.columns.text_width
            box.show_text(side.of(segment), selection, look, width, editable=editable)
            box.setAccessibleName(name.format(n=segment.index + 1))
        self.target.tags = frozenset(tags_in(segment.source + segment.mt + segment.unit.target))
        cells = {side: box.cell for side, box in self.boxes.items()}
        self._current = Row(segment, cells, self.columns, remarks=self.remarks(segment))
        self._current.measure()

    def _enter(self) -> None:
        self._fill_boxes()
        self.scroll_by(0)
        self._reveal_current()

    def _reveal_current(self) -> None:
        position = self._workspace.position_of(self._workspace.index)
        if self._current and position is not None:
            self.reveal(position, 0, self._current.height + _LOOK_AHEAD)

    def _follow(self, change: Change) -> None:
        workspace, row = self._workspace, self._current
        for segment in change.after:
            self._rows.pop(segment.index, None)
        if row and row.segment is not (segment := workspace.segment):
            if change.name == "type" and segment.target == self.target.cell.text:
                row.retype(segment)
                self._fit_current()
                return
            if segment.target == row.segment.target:
                row.segment = segment
                self._redraw([segment.index])
            else:
                *_, end = difference(row.segment.target, segment.target)
                workspace.selection = end, end
                self._fill_boxes()
        self.scroll_by(0)

    def _redraw(self, indexes: Iterable[int] | None) -> None:
        current = self._current
        if current is None:
            return
        wanted = {*self._rows, current.segment.index} if indexes is None else set(indexes)
        for index in wanted.intersection(self._rows):
            self._rows[index].forget_marks()
        if current.segment.index in wanted:
            current.forget_marks()
            current.remarks = self.remarks(current.segment)
            self._fit_current()
        others = wanted - {current.segment.index}
        if others and any(self._workspace.rows[at] in others for at, _ in self.visible_rows()):
            self.viewport().update()

    def _fit_current(self) -> None:
        """Repaint the current row alone, unless it has grown or shrunk."""
        if row := self._current:
            height = row.height
            row.measure()
            if row.height != height:
                self.scroll_by(0)
            else:
                self._size_boxes(row)
                self.viewport().update(0, self.target.y() - PADDING, self.columns.width, height)

    def _place_boxes(self) -> None:
        workspace = self._workspace
        workspace.predictions.prefer([workspace.rows[at] for at, _ in self.visible_rows()])
        if row := self._current:
            position = workspace.position_of(row.segment.index)
            top = None if position is None else self.top_of(position)
            # Hiding a box would take the focus from it.
            corner = QPoint(0, _OUT_OF_SIGHT if top is None else top)
            for side, box in self.boxes.items():
                box.move(corner + row.origin_of(side))
            self._size_boxes(row)

    def _size_boxes(self, row: Row) -> None:
        for box in self.boxes.values():
            box.resize(row.columns.text_width, box.cell.height)

    def _select(self) -> None:
        self.target.select(*self._workspace.selection)
        self._reveal_caret(self.target)

    def _report_selection(self) -> None:
        workspace = self._workspace
        workspace.selection = self.target.selection
        workspace.source_selection = self.boxes[Side.SOURCE].selection
        source = self.boxes[Side.SOURCE]
        self._reveal_caret(source if source.hasFocus() else self.target)
        workspace.selection_changed.emit()

    def _reveal_caret(self, box: TextBox) -> None:
        if (position := self._workspace.position_of(self._workspace.index)) is not None:
            caret = box.cursorRect()
            self.reveal(position, caret.top(), caret.bottom() + 2 * PADDING)
