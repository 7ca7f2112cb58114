"""Draw the chips that stand for inline tags and for characters that cannot be shown."""

from functools import lru_cache

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QGuiApplication, QPainter, QPen, QPixmap

from qeeditor.text.markup import TAG, TagKind, parse_placeholder
from qeeditor.ui.theme import Colors


@lru_cache(maxsize=256)
def chip(atom: str, height: int, right_to_left: bool, colors: Colors) -> QPixmap:
    """Return the picture of a tag or a character. A pair's chips point at what they hold."""
    if TAG.fullmatch(atom):
        number, kind = parse_placeholder(atom)
        caption, fill, ink = str(number), colors.accent_soft, colors.accent
    else:
        kind = TagKind.EMPTY
        caption, fill, ink = f"U+{ord(atom):04X}", colors.hover, colors.muted
    font = QFont(QGuiApplication.font().family(), weight=QFont.Weight.Bold)
    font.setPixelSize(round(height * 0.6))
    point = 0 if kind is TagKind.EMPTY else round(height * 0.25)
    width = round(QFontMetricsF(font).horizontalAdvance(caption) + height * 0.5 + point)
    density = max(screen.devicePixelRatio() for screen in QGuiApplication.screens())
    pixmap = QPixmap(round(width * density), round(height * density))
    pixmap.setDevicePixelRatio(density)
    pixmap.fill(Qt.GlobalColor.transparent)

    points_right = (kind is TagKind.OPEN) != right_to_left
    box = QRectF(2.5, 2.5, width - 5, height - 5)
    body = box.adjusted(0, 0, -point, 0) if points_right else box.adjusted(point, 0, 0, 0)
    tip = QPointF(box.right() if points_right else box.left(), box.center().y())
    outline = [body.topLeft(), body.topRight(), body.bottomRight(), body.bottomLeft()]
    outline.insert(2 if points_right else 4, tip)
    with QPainter(pixmap) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QPen(QColor(fill), 3, j=Qt.PenJoinStyle.RoundJoin))
        painter.setBrush(QColor(fill))
        painter.drawPolygon(outline)
        painter.setFont(font)
        painter.setPen(QColor(ink))
        painter.drawText(body.adjusted(-4, -4, 4, 4), Qt.AlignmentFlag.AlignCenter, caption)
    return pixmap
