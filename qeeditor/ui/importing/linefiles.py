"""The dialog that asks for line-parallel files."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QFileDialog, QLineEdit, QWidget

from qeeditor.formats.inputs import Input, LineFiles
from qeeditor.ui import theme
from qeeditor.ui.file_dialogs import choose_path, documents_folder
from qeeditor.ui.importing.pickers import captioned
from qeeditor.ui.strings import tr
from qeeditor.ui.widgets import button, column, label, row


def ask_for_line_files(parent: QWidget, then: Callable[[Input], object]) -> LineFilesDialog:
    dialog = LineFilesDialog(parent)
    dialog.accepted.connect(lambda: then(dialog.chosen()))
    dialog.open()
    return dialog


class LineFilesDialog(QDialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(tr("Open line-parallel files"))
        captions = tr("Source"), tr("Machine translation"), tr("Post-edits, if there are any")
        self._fields = [QLineEdit() for _ in captions]
        self.setMinimumWidth(560)
        self._open = button(tr("Open"), self.accept, "primary")
        self.setLayout(
            column(
                label(tr("Plain text files with a segment a line, in the same order."), wrap=True),
                *map(self._browsable, captions, self._fields, strict=True),
                None,
                row(None, button(tr("Cancel"), self.reject), self._open),
                margin=theme.MARGIN,
            )
        )
        self._check()

    def chosen(self) -> Input:
        source, mt, post_edits = self._paths()
        assert source and mt
        return Input(LineFiles(source, mt, post_edits))

    def _paths(self) -> list[Path | None]:
        # Windows' “Copy as path” adds quotation marks.
        texts = (field.text().strip().strip('"') for field in self._fields)
        return [Path(text) if text else None for text in texts]

    def _browsable(self, caption: str, field: QLineEdit) -> QWidget:
        field.setAccessibleName(caption)
        field.textChanged.connect(self._check)
        holder = QWidget()
        holder.setLayout(row(field, button(tr("Browse…"), lambda: self._browse(caption, field))))
        return captioned(caption, holder)

    def _browse(self, caption: str, field: QLineEdit) -> None:
        folder = next((path.parent for path in self._paths() if path), documents_folder())
        mode = QFileDialog.FileMode.ExistingFile
        choose_path(self, caption, folder, lambda path: field.setText(str(path)), mode)

    def _check(self) -> None:
        self._open.setEnabled(all(self._paths()[:2]))
