"""What the mouse does in the grid: clicks, drags, tooltips and the context menu."""

from typing import NamedTuple

from PySide6.QtCore import QEvent, QObject, QPoint, QPointF, Qt
from PySide6.QtGui import QContextMenuEvent, QHelpEvent, QMouseEvent
from PySide6.QtWidgets import QMenu, QToolTip

from qeeditor.text.markup import TAG
from qeeditor.ui.editor import facts
from qeeditor.ui.editor.grid import Grid
from qeeditor.ui.editor.row import Row
from qeeditor.ui.marks import Mark, Side, Style
from qeeditor.ui.strings import tooltip, tr
from qeeditor.ui.workspace import Workspace

_REACH = 4
"""Pixels either side of an omission mark that count as on it."""
_HIGHLIGHTS = {Style.STRONG, Style.WEAK, Style.QUIET}
_MENU_COMMANDS = ("segment.confirm", "segment.copy_source", "segment.restore", "segment.comment")


class _Spot(NamedTuple):
    row: Row
    side: Side
    in_row: QPoint

    @property
    def in_cell(self) -> QPointF:
        return QPointF(self.in_row - self.row.origin_of(self.side))

    @property
    def offset(self) -> int:
        return self.row.cells[self.side].offset_at(self.in_cell)

    def is_on(self, start: int, end: int) -> bool:
        reach = _REACH if start == end else 0
        rects = self.row.cells[self.side].rects(start, end)
        return any(rect.adjusted(-reach, 0, reach, _REACH).contains(self.in_cell) for rect in rects)


class Pointer(QObject):
    def __init__(self, workspace: Workspace, grid: Grid) -> None:
        super().__init__(grid)
        self._workspace, self._grid = workspace, grid
        self._anchor: tuple[Side, int] | None = None
        grid.viewport().setCursor(Qt.CursorShape.IBeamCursor)
        grid.viewport().installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        match event:
            case QMouseEvent() if event.type() == QEvent.Type.MouseButtonPress:
                self._press(event.position().toPoint())
            case QMouseEvent() if event.type() == QEvent.Type.MouseMove:
                self._drag(event.position().toPoint())
            case QMouseEvent():
                self._anchor = None
            case QHelpEvent() if event.type() == QEvent.Type.ToolTip:
                QToolTip.showText(event.globalPos(), tooltip(*self._tips(event.pos())), self._grid)
            case QContextMenuEvent():
                self._open_menu(event)
            case _:
                return False
        return True

    def _spot(self, point: QPoint) -> _Spot | None:
        for position, y in self._grid.visible_rows():
            if y <= point.y() < y + self._grid.row_height(position):
                row = self._grid.marked_row(self._workspace.rows[position])
                return _Spot(row, self._grid.columns.side_at(point.x()), point - QPoint(0, y))
        return None

    def _press(self, point: QPoint) -> None:
        if not (spot := self._spot(point)):
            return
        offset = spot.offset
        caret = offset if spot.side is Side.TARGET else 0
        self._workspace.go_to(spot.row.segment.index, (caret, caret))
        self._anchor = spot.side, offset

    def _drag(self, point: QPoint) -> None:
        """Go on with a selection that began before the row had its text boxes."""
        if self._anchor:
            side, start = self._anchor
            box = self._grid.boxes[side]
            if (end := box.cell.offset_at(QPointF(point - box.pos()))) != start:
                box.setFocus()
            box.select(start, end)

    def _tips(self, point: QPoint) -> list[str]:
        if not (spot := self._spot(point)):
            return []
        row, segment = spot.row, spot.row.segment
        if point.x() >= row.columns.status:
            effort = self._workspace.predictions.efforts.get(segment.index)
            return [
                facts.state(segment).tip,
                facts.origin(segment)[1],
                "" if effort is None else facts.effort_tip(effort),
                *(badge.tip for badge in row.badges),
            ]
        if note := row.note_at(spot.in_row):
            return [note]
        tags = TAG.finditer(spot.side.of(segment))
        tips = [segment.unit.tags.get(tag[0], tag[0]) for tag in tags if spot.is_on(*tag.span())]
        for mark in row.marks[spot.side] if row.marks else ():
            if spot.is_on(mark.start, mark.end):
                tips += [mark.tip, *self._more_about(row, mark)]
        return list(dict.fromkeys(tips))

    def _more_about(self, row: Row, mark: Mark) -> list[str]:
        providers = self._workspace.tip_providers if mark.style in _HIGHLIGHTS else ()
        return [line for ask in providers for line in ask(row.segment, (mark.start, mark.end))]

    def _open_menu(self, event: QContextMenuEvent) -> None:
        workspace = self._workspace
        if event.reason() == QContextMenuEvent.Reason.Keyboard:
            side = Side.SOURCE if self._grid.boxes[Side.SOURCE].hasFocus() else Side.TARGET
            offset, _ = self._grid.boxes[side].selection
        elif spot := self._spot(event.pos()):
            side, offset = spot.side, spot.offset
        else:
            return
        self._anchor, box = None, self._grid.boxes[side]
        menu = QMenu(self._grid)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        for provider in workspace.menu_providers:
            provider(menu, side, offset)
            menu.addSeparator()
        selected, editable = box.textCursor().hasSelection(), not box.isReadOnly()
        menu.addAction(tr("Cut"), box.cut).setEnabled(selected and editable)
        menu.addAction(tr("Copy"), box.copy).setEnabled(selected)
        menu.addAction(tr("Paste"), box.paste).setEnabled(box.canPaste())
        menu.addSeparator()
        menu.addActions([workspace.commands.action(name) for name in _MENU_COMMANDS])
        menu.popup(event.globalPos())
