"""One segment's row: how tall it is, where its parts lie, and how it is painted."""

from dataclasses import dataclass, field, replace
from math import ceil
from typing import Self
from uuid import uuid4

from PySide6.QtCore import QLineF, QPoint, QRect, QRectF, Qt
from PySide6.QtGui import (
    QAbstractTextDocumentLayout,
    QColor,
    QFont,
    QFontMetrics,
    QPainter,
    QPalette,
    QPen,
    QPixmap,
    QPixmapCache,
)

from qeeditor.assist.summary import effort_band
from qeeditor.jobs.history import difference
from qeeditor.jobs.segment import Segment
from qeeditor.text.markup import readable
from qeeditor.ui import theme
from qeeditor.ui.editor import facts
from qeeditor.ui.editor.cell import Cell
from qeeditor.ui.editor.drawing import paint_marks
from qeeditor.ui.marks import Badge, Mark, Side, Style

PADDING = 9
_GUTTER = 26
_STATUS_WIDTH = 108
_ICON = 16
_NOTE_INDENT = 18
_NOTE_LENGTH = 240
_NOTE_FLAGS = Qt.AlignmentFlag.AlignLeft | Qt.TextFlag.TextWordWrap


@dataclass(frozen=True, slots=True)
class Columns:
    width: int
    text_width: int
    lefts: dict[Side, int]
    status: int
    small_font: QFont

    @classmethod
    def of(cls, width: int, segments: int, font: QFont) -> Self:
        small = QFont(font)
        small.setPointSizeF(font.pointSizeF() * 0.9)
        source = QFontMetrics(small).horizontalAdvance(str(max(segments, 10) * 10)) + _GUTTER
        text = max(40, (width - source - _STATUS_WIDTH) // 2 - _GUTTER)
        lefts = {Side.SOURCE: source, Side.TARGET: source + text + _GUTTER}
        return cls(width, text, lefts, source + 2 * (text + _GUTTER) - 4, small)

    def side_at(self, x: int) -> Side:
        return Side.SOURCE if x < self.lefts[Side.TARGET] - _GUTTER // 2 else Side.TARGET


@dataclass(slots=True)
class Row:
    segment: Segment
    cells: dict[Side, Cell]
    columns: Columns
    height: int = 0
    marks: dict[Side, list[Mark]] | None = None
    """None until the features have been asked."""
    badges: list[Badge] = field(default_factory=list)
    remarks: list[Badge] = field(default_factory=list)
    """Shown under the target, after the segment's own notes."""
    _key: str = field(default_factory=lambda: uuid4().hex)
    _painted: object = None
    _notes: list[tuple[QRect, Badge]] = field(default_factory=list)
    _placed: dict[Side, list[tuple[Style, QRectF]]] = field(default_factory=dict)

    def measure(self) -> None:
        """Call this whenever the text, the marks or the remarks have changed."""
        self._notes, self._placed, self.height = [], {}, 0
        metrics = QFontMetrics(self.columns.small_font)
        for side, notes in (
            (Side.SOURCE, facts.source_notes(self.segment)),
            (Side.TARGET, facts.target_notes(self.segment) + self.remarks),
        ):
            y = PADDING + self.cells[side].height
            for note in notes:
                left = self.columns.lefts[side] + _NOTE_INDENT
                room = QRect(left, y + 2, self.columns.text_width - _NOTE_INDENT, 1)
                room.setHeight(metrics.boundingRect(room, _NOTE_FLAGS, _shortened(note)).height())
                self._notes.append((room, note))
                y = room.bottom() + 3
            self.height = max(self.height, y + PADDING - 2)

    def retype(self, segment: Segment) -> None:
        """Carry the marks along with a key press, until the features are asked again."""
        if self.marks:
            start, old_end, new_end = difference(self.segment.target, segment.target)
            shift = new_end - old_end
            self.marks[Side.TARGET] = [
                replace(mark, start=mark.start + shift, end=mark.end + shift)
                if mark.start >= old_end
                else mark
                for mark in self.marks[Side.TARGET]
                if mark.end <= start or mark.start >= old_end
            ]
        self.segment = segment

    def forget_marks(self) -> None:
        self.marks, self._placed = None, {}

    def origin_of(self, side: Side) -> QPoint:
        return QPoint(self.columns.lefts[side], PADDING)

    def note_at(self, point: QPoint) -> str:
        return next((note.tip for room, note in self._notes if room.contains(point)), "")

    def picture(self, effort: float | None, density: float) -> QPixmap:
        """Return the row as painted when it is not current. Scrolling then only copies pixels."""
        content = self.marks, self.badges, effort, density
        picture = QPixmap()
        if content != self._painted or not QPixmapCache.find(self._key, picture):
            picture = QPixmap(ceil(self.columns.width * density), ceil(self.height * density))
            picture.setDevicePixelRatio(density)
            picture.fill(QColor(theme.colors().surface))
            with QPainter(picture) as painter:
                self.paint(painter, effort, current=False)
            QPixmapCache.insert(self._key, picture)
            self._painted = content
        return picture

    def paint(self, painter: QPainter, effort: float | None, *, current: bool) -> None:
        """Paint with the row's top at 0. The current row's text is left to its text boxes."""
        colors, columns = theme.colors(), self.columns
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        self._paint_ground(painter, current=current)
        context = QAbstractTextDocumentLayout.PaintContext()
        ink = colors.muted if self.segment.locked else colors.text
        context.palette.setColor(QPalette.ColorRole.Text, QColor(ink))
        for side, cell in self.cells.items():
            painter.translate(self.origin_of(side))
            paint_marks(painter, self._placed_marks(side))
            if not current:
                cell.documentLayout().draw(painter, context)
            painter.translate(-self.origin_of(side))
        painter.setFont(columns.small_font)
        for room, note in self._notes:
            color = getattr(colors, note.color)
            painter.drawPixmap(
                room.x() - _NOTE_INDENT, room.y() + 1, theme.tinted(note.icon, color, 13)
            )
            painter.setPen(QColor(color))
            painter.drawText(room, _NOTE_FLAGS, _shortened(note))
        painter.setPen(QColor(colors.accent if current else colors.muted))
        number = QRect(0, PADDING, columns.lefts[Side.SOURCE] - 16, _ICON + 2)
        right = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
        painter.drawText(number, right, str(self.segment.index + 1))
        self._paint_status(painter, effort)

    def _paint_ground(self, painter: QPainter, *, current: bool) -> None:
        colors, columns = theme.colors(), self.columns
        if current:
            tint = QColor(colors.accent)
            tint.setAlpha(18)
            painter.fillRect(0, 0, columns.width, self.height, tint)
            painter.fillRect(0, 0, 3, self.height, QColor(colors.accent))
            painter.setPen(QPen(QColor(colors.border if self.segment.locked else colors.accent)))
            painter.setBrush(QColor(colors.surface))
            left = columns.lefts[Side.TARGET] - 8.5
            painter.drawRoundedRect(
                QRectF(left, 2.5, columns.text_width + 17, self.height - 6), 6, 6
            )
        painter.setPen(QColor(colors.hover))
        painter.drawLine(QLineF(0, self.height - 0.5, columns.width, self.height - 0.5))

    def _paint_status(self, painter: QPainter, effort: float | None) -> None:
        colors, x, y = theme.colors(), self.columns.status, PADDING + 1
        first, *others = facts.state(self.segment), *self.badges
        places = [(x, y), (x + 92, y), *((x + 92 - 20 * i, y + 20) for i in range(4))]
        for badge, (left, top) in zip((first, *others), places, strict=False):
            if top + _ICON < self.height:
                painter.drawPixmap(
                    left, top, theme.tinted(badge.icon, getattr(colors, badge.color))
                )
        painter.setPen(QColor(colors.muted))
        short, _ = facts.origin(self.segment)
        painter.drawText(QRect(x + 48, y, 42, _ICON), Qt.AlignmentFlag.AlignVCenter, short)
        if effort is not None and not self.segment.confirmed_here:
            band = effort_band(effort)
            painter.setPen(Qt.PenStyle.NoPen)
            for bar in range(len(facts.EFFORTS)):
                name = facts.EFFORT_COLORS[band] if bar <= band else "border"
                painter.setBrush(QColor(getattr(colors, name)))
                painter.drawRoundedRect(
                    QRectF(x + 25 + 5 * bar, y + 9 - 4 * bar, 3, 5 + 4 * bar), 1, 1
                )

    def _placed_marks(self, side: Side) -> list[tuple[Style, QRectF]]:
        if side not in self._placed:
            marks = self.marks[side] if self.marks else ()
            rects = self.cells[side].rects
            self._placed[side] = [
                (mark.style, rect) for mark in marks for rect in rects(mark.start, mark.end)
            ]
        return self._placed[side]


def _shortened(note: Badge) -> str:
    text = " ".join(readable(note.tip[: 2 * _NOTE_LENGTH]).split())
    return text if len(text) <= _NOTE_LENGTH else f"{text[:_NOTE_LENGTH]}…"
