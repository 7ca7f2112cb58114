"""The dialog that imports finished work as training data."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QFileDialog, QListWidget, QPlainTextEdit

from qeeditor.errors import UserError
from qeeditor.formats.document import ReadOptions
from qeeditor.formats.inputs import Input
from qeeditor.jobs import scopes
from qeeditor.jobs.learning.finished_work import Intake, import_finished_work
from qeeditor.text.languages import LanguagePair
from qeeditor.ui import theme
from qeeditor.ui.background import in_process
from qeeditor.ui.file_dialogs import choose_path, documents_folder
from qeeditor.ui.importing.linefiles import ask_for_line_files
from qeeditor.ui.importing.pickers import LanguageBox, TypedBox, captioned
from qeeditor.ui.learning.child import call
from qeeditor.ui.learning.retrain import show_retraining
from qeeditor.ui.learning.subject import Subject
from qeeditor.ui.strings import tr, trn
from qeeditor.ui.widgets import button, column, empty_state, label, row
from qeeditor.ui.workspace import Workspace

_INTRODUCTION = tr(
    "Start with a personal model by learning from work that is already done: a table with source, "
    "MT and post-edit, an MT file together with its post-edited twin, a Phrase job, a colleague's "
    "hand-off file, or a folder of any of these."
)


class FinishedWorkDialog(QDialog):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace.window)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(tr("Import finished work"))
        self.resize(640, 460)
        self._workspace = workspace
        self._inputs: list[Input] = []
        self._imported_for: Subject | None = None
        job = workspace.job if workspace.has_job else None
        self._private_scope = job.scope if job and job.scope.client is None else None

        names = [str(scope.client) for scope in scopes.clients(workspace.store)]
        self.client = TypedBox(names, tr("This job only") if self._private_scope else "")
        self.client.setEditText((job and job.scope.client) or "")
        self.source, self.target = LanguageBox(), LanguageBox()
        for box in (self.source, self.target):  # What is typed here overrules the files.
            if field := box.lineEdit():
                field.setPlaceholderText(tr("As the files say"))
        self.files = QListWidget()
        self.files.setProperty("role", "card")
        self.files.setAccessibleName(tr("Files to import"))
        self._empty = empty_state(tr("Add the files or the folder that hold the finished work."))
        self._empty.setSizePolicy(self.files.sizePolicy())
        self.report = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        self.report.hide()
        self.report.setAccessibleName(tr("Outcome"))
        self._go = button(tr("Import"), self._proceed, "primary")
        self.setLayout(
            column(
                label(_INTRODUCTION, wrap=True),
                row(
                    captioned(tr("Client"), self.client),
                    captioned(tr("Source language"), self.source),
                    captioned(tr("Target language"), self.target),
                ),
                self.files,
                self._empty,
                row(
                    button(tr("Add &files…"), self._choose_files),
                    button(tr("Add f&older…"), self._choose_folder),
                    button(tr("Add &line files…"), lambda: ask_for_line_files(self, self.add)),
                    button(tr("&Remove"), self._remove),
                    None,
                ),
                self.report,
                row(None, button(tr("Close"), self.reject), self._go),
                margin=theme.MARGIN,
            )
        )
        self._await_import()

    def add(self, given: Input) -> None:
        self._inputs.append(given)
        self.files.addItem(str(given.path))
        self.files.setCurrentRow(len(self._inputs) - 1)
        self._await_import()

    def _remove(self) -> None:
        if self._inputs:
            del self._inputs[self.files.currentRow()]
            self.files.takeItem(self.files.currentRow())
            self._await_import()

    def _await_import(self) -> None:
        self._imported_for = None
        self._go.setText(tr("Import"))
        self._go.setEnabled(bool(self._inputs))
        self.files.setVisible(bool(self._inputs))
        self._empty.setVisible(not self._inputs)

    def _choose_files(self) -> None:
        mode = QFileDialog.FileMode.ExistingFiles
        chooser = choose_path(self, tr("Finished work"), documents_folder(), lambda _: None, mode)
        chooser.filesSelected.connect(self._add_files)

    def _add_files(self, names: list[str]) -> None:
        for name in names:
            self.add(Input(Path(name)))

    def _choose_folder(self) -> None:
        mode = QFileDialog.FileMode.Directory
        choose_path(
            self, tr("Finished work"), documents_folder(), lambda path: self.add(Input(path)), mode
        )

    def _proceed(self) -> None:
        if subject := self._imported_for:
            self.accept()
            show_retraining(subject)
            return
        store, name = self._workspace.store, self.client.currentText().strip()
        scope = scopes.ensure_client(store, name) if name else self._private_scope
        if scope is None:
            self._tell(tr("Say which client this work was for."))
            self.client.setFocus()
            return
        options = ReadOptions(LanguagePair(self.source.code(), self.target.code()))
        inputs = [replace(given, options=options) for given in self._inputs]
        self._go.setEnabled(False)
        self._tell(tr("Reading…"))
        work = partial(import_finished_work, store, scope, inputs)
        in_process(self, call, work, done=partial(self._finish, scope), failed=self._fail)

    def _finish(self, scope: scopes.Scope, intake: Intake) -> None:
        self._tell(trn("Added {n} segment.", "Added {n} segments.", intake.added), *intake.notes)
        self._inputs.clear()
        self.files.clear()
        self.files.hide()
        self._imported_for = Subject(self._workspace, scope, intake.pair)
        self._go.setText(tr("Retrain now"))
        self._go.setEnabled(True)
        self._go.setFocus()

    def _fail(self, error: Exception) -> None:
        self._await_import()
        self._tell(str(error) if isinstance(error, UserError) else tr("The import stopped."))
        if not isinstance(error, UserError):
            raise error

    def _tell(self, *lines: str) -> None:
        self.report.setPlainText("\n".join(lines))
        self.report.show()
