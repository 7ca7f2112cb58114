"""The list of a client's models: go back to one, export it, import one."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QDateTime, QLocale, Qt
from PySide6.QtWidgets import (
    QCheckBox,
    QDialog,
    QFileDialog,
    QHeaderView,
    QTreeWidget,
    QTreeWidgetItem,
)

from qeeditor.jobs.learning.sharing import SUFFIX, export_model, import_model
from qeeditor.jobs.learning.shelf import ShelvedModel
from qeeditor.models.personal.card import Card
from qeeditor.models.personal.outcome import tenths
from qeeditor.ui import theme
from qeeditor.ui.background import in_process
from qeeditor.ui.file_dialogs import choose_path, documents_folder
from qeeditor.ui.learning.child import call
from qeeditor.ui.learning.subject import Subject
from qeeditor.ui.strings import number, tr
from qeeditor.ui.widgets import ask, button, column, label, row

_FILTERS = (tr("qeeditor models (*{suffix})").format(suffix=SUFFIX), tr("All files (*)"))
_HEADINGS = (
    tr("Model"),
    tr("Date"),
    tr("Segments"),
    tr("Highlights right"),
    tr("Edits found"),
    tr("MCC"),
)


class ModelsDialog(QDialog):
    def __init__(self, subject: Subject) -> None:
        super().__init__(subject.workspace.window)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(tr("Models"))
        self.resize(860, 420)
        self._subject = subject
        self._models: list[ShelvedModel] = []

        self.table = QTreeWidget()
        self.table.setRootIsDecorated(False)
        self.table.setAllColumnsShowFocus(True)
        self.table.setAccessibleName(tr("Models"))
        self.table.setHeaderLabels(_HEADINGS)
        header = self.table.header()
        header.setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        for name_or_date in range(2):
            header.setSectionResizeMode(name_or_date, QHeaderView.ResizeMode.ResizeToContents)
        self.table.currentItemChanged.connect(self._adapt)
        self.table.itemDoubleClicked.connect(self._use)
        self.about = label(role="muted", wrap=True)
        self.full = QCheckBox(tr("Export &with the client's words and phrases"))
        self._use_button = button(tr("&Use this model"), self._use, "primary")
        self._export_button = button(tr("&Export…"), self._choose_export)
        self._delete_button = button(tr("&Delete"), self._ask_delete)
        buttons = row(
            button(tr("&Import…"), self._choose_import),
            *(self._export_button, self._delete_button, None),
            *(button(tr("Close"), self.reject), self._use_button),
        )
        parts = label(subject.title, "heading"), self.table, self.about, self.full, buttons
        self.setLayout(column(*parts, margin=theme.MARGIN))
        self._fill()

    @property
    def _chosen(self) -> ShelvedModel | None:
        """None is the bundled model, in the last row."""
        return [*self._models, None][self.table.currentIndex().row()]

    def _fill(self) -> None:
        shelf = self._subject.shelf
        self.table.clear()
        self._models, current = shelf.models(), shelf.current()
        in_use = next((m for m in self._models if m.folder == current and m.card), None)
        for model in [*self._models, None]:
            item = QTreeWidgetItem(self.table, _cells(model))
            if model is in_use:
                item.setIcon(0, theme.tinted("circle-check", theme.colors().accent))
                item.setText(0, tr("{model}, in use").format(model=item.text(0)))
                self.table.setCurrentItem(item)
        self.table.setFocus()

    def _adapt(self) -> None:
        chosen = self._chosen
        card = chosen and chosen.card
        if card:
            scores = tr("Its scores are from the edits that were held out when it was trained.")
            self.about.setText(f"{card.disclosure} {scores}")
        elif chosen:
            self.about.setText(tr("This model is damaged, or comes from a newer qeeditor."))
        else:
            self.about.setText(tr("It works for any client. Retrain to get a model of your own."))
        self._use_button.setEnabled(bool(card) or not chosen)
        self._export_button.setEnabled(bool(card))
        self.full.setEnabled(bool(card and card.holds_text))
        self._delete_button.setEnabled(bool(chosen))

    def _use(self) -> None:
        if self._use_button.isEnabled():
            self._switch_to(self._chosen.folder if self._chosen else None)

    def _switch_to(self, folder: Path | None) -> None:
        self._subject.use(folder)
        self._fill()

    def _ask_delete(self) -> None:
        def delete(folder: Path) -> None:
            self._subject.shelf.remove(folder)
            self._switch_to(self._subject.shelf.current())

        if chosen := self._chosen:
            ask(self, tr("Delete this model?"), tr("&Delete"), lambda: delete(chosen.folder))

    def _choose_export(self) -> None:
        assert self._chosen
        folder, full = self._chosen.folder, self.full.isChecked()

        def exported(path: Path, card: Card) -> None:
            self.about.setText(f"{tr('Saved {path}.').format(path=path)} {card.disclosure}")

        def export(path: Path) -> None:
            work = partial(export_model, folder, path, full=full)
            self._run(tr("Exporting…"), work, partial(exported, path))

        start = documents_folder() / f"{self._subject.pair.key}{SUFFIX}"
        choose_path(self, tr("Export model"), start, export, filters=_FILTERS)

    def _choose_import(self) -> None:
        def take(path: Path) -> None:
            subject = self._subject
            work = partial(import_model, subject.workspace.store, subject.scope, path, subject.pair)
            self._run(tr("Checking the model…"), work, lambda found: self._switch_to(found[1]))

        mode = QFileDialog.FileMode.ExistingFile
        choose_path(self, tr("Import model"), documents_folder(), take, mode, _FILTERS)

    def _run[T](self, step: str, work: Callable[[], T], done: Callable[[T], object]) -> None:
        def failed(error: Exception) -> None:
            self._adapt()
            raise error

        self.about.setText(step)
        in_process(self, call, work, done=done, failed=failed)


def _cells(model: ShelvedModel | None) -> list[str]:
    if model is None:
        return [tr("Bundled")]
    if (card := model.card) is None:
        return [tr("Damaged")]
    created = QDateTime.fromSecsSinceEpoch(int(card.created.timestamp()))
    return [
        tr("Imported") if model.imported else tr("Retrained"),
        QLocale().toString(created, QLocale.FormatType.ShortFormat),
        number(card.segments),
        tr("{tenths} of 10").format(tenths=tenths(card.after.precision)),
        tr("{tenths} of 10").format(tenths=tenths(card.after.recall)),
        f"{card.after.mcc:.2f}",
    ]
