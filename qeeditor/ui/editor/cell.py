"""A source or a target as Qt lays it out, and the one place where offsets become Qt's positions.

Qt counts UTF-16 units, and gives several characters a meaning of its own. So a tag, or such a
character, becomes one picture that remembers what it stands for, and the text reads back exactly.
"""

import re
from dataclasses import dataclass
from typing import Self

from PySide6.QtCore import QPointF, QRectF, Qt, QUrl
from PySide6.QtGui import (
    QFont,
    QFontMetrics,
    QTextBlockFormat,
    QTextCharFormat,
    QTextCursor,
    QTextDocument,
    QTextFormat,
    QTextImageFormat,
    QTextLine,
    QTextOption,
)

from qeeditor.text.languages import is_right_to_left, primary_language
from qeeditor.text.markup import TAG
from qeeditor.ui import theme
from qeeditor.ui.editor.chips import chip

_ATOM = re.compile(
    f"({TAG.pattern}|[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufdd0\ufdd1\ufffc])"
)
_UNEVEN = re.compile(f"{TAG.pattern}|[\U00010000-\U0010ffff]")
_STANDS_FOR = QTextFormat.Property.UserProperty.value
_LINE_BREAK = "\u2028"
_LINE_SPACING = 4
# The same Han character is drawn differently in each language, and Qt does not choose by language.
_HAN_FONTS = {
    "ja": ["Noto Sans CJK JP", "Yu Gothic UI", "Hiragino Sans"],
    "ko": ["Noto Sans CJK KR", "Malgun Gothic", "Apple SD Gothic Neo"],
    "zh": ["Noto Sans CJK SC", "Microsoft YaHei UI", "PingFang SC"],
    "zh-hant": ["Noto Sans CJK TC", "Microsoft JhengHei UI", "PingFang TC"],
}


@dataclass(frozen=True, slots=True)
class Look:
    """How one column's text is set."""

    font: QFont
    direction: Qt.LayoutDirection
    whitespace: bool

    @classmethod
    def of(cls, language: str, font: QFont, *, whitespace: bool) -> Self:
        traditional = re.fullmatch("(?i)zh[-_](hant.*|tw|hk|mo)", language)
        if han := _HAN_FONTS.get("zh-hant" if traditional else primary_language(language)):
            font = QFont(font)
            font.setFamilies([font.family(), *han])
        if not language:
            return cls(font, Qt.LayoutDirection.LayoutDirectionAuto, whitespace)
        if is_right_to_left(language):
            return cls(font, Qt.LayoutDirection.RightToLeft, whitespace)
        return cls(font, Qt.LayoutDirection.LeftToRight, whitespace)


class Cell(QTextDocument):
    def __init__(self) -> None:
        super().__init__()
        self.setUndoRedoEnabled(False)
        self.setDocumentMargin(0)
        self.text = ""
        self._uneven: list[re.Match[str]] = []

    def fill(self, text: str, look: Look, width: int) -> None:
        self.clear()
        self.setDefaultFont(look.font)
        option = QTextOption()
        option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
        option.setTextDirection(look.direction)
        option.setTabStopDistance(32)
        if look.whitespace:
            flag = QTextOption.Flag
            option.setFlags(flag.ShowTabsAndSpaces | flag.ShowLineAndParagraphSeparators)
        self.setDefaultTextOption(option)
        block = QTextBlockFormat()
        block.setLayoutDirection(look.direction)
        block.setLineHeight(_LINE_SPACING, block.LineHeightTypes.LineDistanceHeight.value)
        cursor = QTextCursor(self)
        cursor.setBlockFormat(block)
        self.insert(cursor, text)
        self.setTextWidth(width)
        self._remember(text)

    def insert(self, cursor: QTextCursor, text: str) -> None:
        cursor.beginEditBlock()
        cursor.removeSelectedText()
        for number, part in enumerate(_ATOM.split(text)):
            if number % 2:
                cursor.insertImage(self._picture(part))
            elif part:
                cursor.insertText(part.replace("\n", _LINE_BREAK), QTextCharFormat())
        cursor.endEditBlock()

    def read(self) -> str:
        """Bring `text` up to date with what the user did, and return it."""
        # Not toPlainText, which turns no-break spaces into spaces.
        first, *others = re.sub("[\u2028\u2029]", "\n", self.toRawText()).split("\ufffc")
        parts, cursor = [first], QTextCursor(self)
        for before, after in zip([first, *others], others, strict=False):
            cursor.setPosition(cursor.position() + len(before.encode("utf-16-le")) // 2 + 1)
            style = cursor.charFormat()
            codes = style.stringProperty(_STANDS_FOR) if style.isImageFormat() else "fffc"
            parts += [*(chr(int(code, 16)) for code in codes.split("-")), after]
        self._remember("".join(parts))
        return self.text

    @property
    def height(self) -> int:
        return round(self.size().height())

    def to_position(self, offset: int) -> int:
        position = offset = min(offset, len(self.text))
        for found in self._uneven:
            if found.start() >= offset:
                break
            position += _units(found) - (min(found.end(), offset) - found.start())
        return position

    def to_offset(self, position: int) -> int:
        offset = position
        for found in self._uneven:
            if found.start() >= offset:
                break
            offset += len(found[0]) - _units(found)
        return offset

    def offset_at(self, point: QPointF) -> int:
        position = self.documentLayout().hitTest(point, Qt.HitTestAccuracy.FuzzyHit)
        return self.to_offset(max(position, 0))

    def rects(self, start: int, end: int) -> list[QRectF]:
        """Return the boxes that a span covers. An empty span has one, of no width."""
        self.size()  # Lays the text out.
        layout = self.firstBlock().layout()
        first, last = self.to_position(start), self.to_position(end)
        if composing := len(layout.preeditAreaText()):
            at = layout.preeditAreaPosition()
            first += composing * (first >= at)
            last = max(first, last + composing * (last > at))
        top, bottom = (layout.lineForTextPosition(each) for each in (first, max(first, last - 1)))
        if not (top.isValid() and bottom.isValid()):
            return []
        if first == last:
            return [QRectF(_x(top, first), top.y(), 0, top.height())]
        lines = map(layout.lineAt, range(top.lineNumber(), bottom.lineNumber() + 1))
        return [rect for line in lines for rect in _covered(line, first, last)]

    def _remember(self, text: str) -> None:
        self.text, self._uneven = text, list(_UNEVEN.finditer(text))

    def _picture(self, atom: str) -> QTextImageFormat:
        mirrored = self.defaultTextOption().textDirection() == Qt.LayoutDirection.RightToLeft
        pixmap = chip(atom, QFontMetrics(self.defaultFont()).height(), mirrored, theme.colors())
        codes = "-".join(f"{ord(character):x}" for character in atom)
        self.addResource(QTextDocument.ResourceType.ImageResource, QUrl(f"chip:{codes}"), pixmap)
        picture = QTextImageFormat()
        picture.setName(f"chip:{codes}")
        picture.setWidth(pixmap.deviceIndependentSize().width())
        picture.setHeight(pixmap.deviceIndependentSize().height())
        picture.setVerticalAlignment(QTextCharFormat.VerticalAlignment.AlignBaseline)
        picture.setProperty(_STANDS_FOR, codes)
        return picture


def _units(found: re.Match[str]) -> int:
    """Qt's length of a tag, which is one picture, or of a character beyond the basic plane."""
    return 1 if len(found[0]) > 1 else 2


def _x(line: QTextLine, position: int) -> float:
    x, _ = line.cursorToX(position)  # type: ignore[misc]
    return float(x)  # type: ignore[has-type]


def _covered(line: QTextLine, first: int, last: int) -> list[QRectF]:
    """Where directions mix, one span of a line can lie in several places."""
    first, last = max(first, line.textStart()), min(last, line.textStart() + line.textLength())
    runs = [run.boundingRect() for run in line.glyphRuns(first, last - first)]
    edges = sorted((run.left(), run.right()) for run in runs)
    rects: list[QRectF] = []
    ends = _x(line, first), _x(line, last)
    for left, right in edges or [(min(ends), max(ends))]:
        if rects and left <= rects[-1].right() + 1:
            rects[-1].setRight(max(right, rects[-1].right()))
        else:
            rects.append(QRectF(left, line.y(), right - left, line.height()))
    return rects
