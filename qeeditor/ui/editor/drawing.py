"""How each style of mark looks. Marks are painted behind the text."""

from collections.abc import Iterable
from typing import NamedTuple

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from qeeditor.ui import theme
from qeeditor.ui.marks import Style

_SOLID, _DOTTED, _DASHED = Qt.PenStyle.SolidLine, Qt.PenStyle.DotLine, Qt.PenStyle.DashLine


class _Ink(NamedTuple):
    """Colours go by their names in the theme."""

    fill: str = ""
    line: str = ""
    pattern: Qt.PenStyle = _SOLID
    width: float = 1
    shape: str = "under"


_INKS = {
    Style.STRONG: _Ink("danger_soft", "danger", width=2),
    Style.WEAK: _Ink("warning_soft", "warning", _DOTTED, 1.5),
    Style.QUIET: _Ink("", "warning", _DOTTED),
    Style.OMISSION: _Ink("", "danger", width=2, shape="caret"),
    Style.UNTRANSLATED: _Ink("", "danger", _DASHED, 1.5),
    Style.ALIGNED: _Ink("accent_soft"),
    Style.CHECK: _Ink("", "check", width=1.3, shape="box"),
    Style.SPELLING: _Ink("", "danger", shape="wave"),
    Style.TERM: _Ink("success_soft", "success"),
    Style.SUGGESTION: _Ink("", "accent", shape="double"),
    Style.FOUND: _Ink("accent_soft", "accent", shape="box"),
}


def paint_marks(painter: QPainter, placed: Iterable[tuple[Style, QRectF]]) -> None:
    colors = theme.colors()
    inked = [(_INKS[style], rect) for style, rect in placed]
    painter.setPen(Qt.PenStyle.NoPen)
    for ink, rect in inked:
        if ink.fill:
            painter.setBrush(QColor(getattr(colors, ink.fill)))
            painter.drawRoundedRect(rect.adjusted(-1, -1, 1, 1), 3, 3)
    painter.setBrush(Qt.BrushStyle.NoBrush)
    for ink, rect in inked:
        if ink.line:
            color = QColor(getattr(colors, ink.line))
            painter.setPen(QPen(color, ink.width, ink.pattern, Qt.PenCapStyle.FlatCap))
            _stroke(painter, ink.shape, rect)


def _stroke(painter: QPainter, shape: str, rect: QRectF) -> None:
    left, right, y = rect.left(), rect.right(), round(rect.bottom())
    match shape:
        case "under":
            painter.drawLine(QLineF(left - 1, y, right + 1, y))
        case "double":
            painter.drawLines([QLineF(left, y + dy, right, y + dy) for dy in (-0.5, 1.5)])
        case "box":
            painter.drawRoundedRect(rect.adjusted(-1.5, -1, 1.5, 1.5), 3, 3)
        case "caret":
            corners = ((-4, 3), (0, -4), (4, 3))
            painter.drawPolyline([QPointF(left + dx, y + dy) for dx, dy in corners])
        case "wave":
            steps = range(int(rect.width() / 2) + 1)
            painter.drawPolyline([QPointF(left + 2 * i, y - 0.5 + 2 * (i % 2)) for i in steps])
