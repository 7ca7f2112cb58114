"""Boxes for choosing a language, an encoding, or one of a few values."""

import re
from collections.abc import Callable, Iterable

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QComboBox, QWidget

from qeeditor.formats.tables.languagenames import CODES_BY_NAME, ENGLISH_NAMES
from qeeditor.text.languages import primary_language
from qeeditor.ui.strings import tr
from qeeditor.ui.widgets import column, label

_CODE = re.compile(r"(?:.*\()?([A-Za-z]{2,3}(?:[-_][A-Za-z0-9]{1,8})*)\)?")


class TypedBox(QComboBox):
    """Takes any text, and offers the entries that hold what has been typed."""

    def __init__(self, entries: Iterable[str], placeholder: str) -> None:
        super().__init__(editable=True, insertPolicy=QComboBox.InsertPolicy.NoInsert)
        self.setMinimumContentsLength(14)
        self.setSizeAdjustPolicy(self.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.addItems(list(entries))
        self.setCurrentIndex(-1)
        if (field := self.lineEdit()) and (completer := self.completer()):
            field.setPlaceholderText(placeholder)
            completer.setCompletionMode(completer.CompletionMode.PopupCompletion)
            completer.setFilterMode(Qt.MatchFlag.MatchContains)


class LanguageBox(TypedBox):
    """Takes a language's name or its beginning, or a code such as `pt-BR`."""

    def __init__(self) -> None:
        super().__init__(sorted(map(_titled, ENGLISH_NAMES)), tr("Name or code"))

    def code(self) -> str:
        text = self.currentText().strip()
        begun = {code for name, code in CODES_BY_NAME.items() if name.startswith(text.casefold())}
        if len(text) > 2 and len(begun) == 1:
            return begun.pop()
        found = _CODE.fullmatch(text)
        return CODES_BY_NAME.get(text.casefold()) or (found[1] if found else "")

    def set_code(self, code: str) -> None:
        with QSignalBlocker(self):
            self.setCurrentIndex(self.findText(_titled(code)))
            self.setEditText(_titled(code))


class ValueBox(QComboBox):
    """Calls `chosen` with the value that the user picks."""

    def __init__(self, chosen: Callable[[object], object]) -> None:
        super().__init__(minimumContentsLength=10)
        self.setSizeAdjustPolicy(self.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.activated.connect(lambda: chosen(self.currentData()))

    def offer(self, entries: Iterable[tuple[str, object]], current: object) -> None:
        self.clear()
        for title, value in entries:
            self.addItem(title, value)
            if value == current:
                self.setCurrentIndex(self.count() - 1)


class EncodingBox(ValueBox):
    """Its value is a codec, or None to have it detected."""

    def offer_encodings(self, chosen: str | None, detected: str | None) -> None:
        titles: dict[str | None, str] = {
            "utf-8": "UTF-8",
            "utf-16": "UTF-16",
            "cp1252": tr("Western (Windows-1252)"),
            "cp1250": tr("Central European (Windows-1250)"),
            "cp1251": tr("Cyrillic (Windows-1251)"),
            "cp1253": tr("Greek (Windows-1253)"),
            "cp1254": tr("Turkish (Windows-1254)"),
            "cp1255": tr("Hebrew (Windows-1255)"),
            "cp1256": tr("Arabic (Windows-1256)"),
            "cp1257": tr("Baltic (Windows-1257)"),
            "cp1258": tr("Vietnamese (Windows-1258)"),
            "cp874": tr("Thai (Windows-874)"),
            "cp932": tr("Japanese (Shift JIS)"),
            "cp949": tr("Korean (Windows-949)"),
            "gb18030": tr("Simplified Chinese (GB 18030)"),
            "cp950": tr("Traditional Chinese (Big5)"),
            "mac-roman": tr("Western (Mac)"),
        }
        automatic = tr("Automatic")
        if detected and not chosen:
            automatic = tr("{encoding}, detected").format(encoding=titles.get(detected, detected))
        entries = {None: automatic} | titles
        entries.setdefault(chosen, str(chosen))
        self.offer([(title, codec) for codec, title in entries.items()], chosen)


def captioned(caption: str, field: QWidget) -> QWidget:
    """Return the field under its caption, which is also its accessible name."""
    field.setAccessibleName(caption)
    layout = column(label(caption, "muted"), field)
    layout.setSpacing(2)
    holder = QWidget()
    holder.setLayout(layout)
    return holder


def _titled(code: str) -> str:
    name = ENGLISH_NAMES.get(primary_language(code))
    return f"{name} ({code})" if name else code
