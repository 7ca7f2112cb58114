"""Bring in memories, glossaries and dictionaries, from a file dialog or dropped on the window."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QApplication, QFileDialog, QMessageBox

from qeeditor.assist.spelling import dictionaries
from qeeditor.errors import UserError
from qeeditor.ui.assist.desk import DICTIONARY_FOLDER, Desk
from qeeditor.ui.background import in_thread
from qeeditor.ui.file_dialogs import choose_path, documents_folder
from qeeditor.ui.strings import tr, trn
from qeeditor.ui.widgets import message_box


class Imports(QObject):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._desk, self._workspace = desk, desk.workspace
        self._unfinished: dict[Path, None] = {}
        self._workspace.drop_handlers.append(self._drop)
        # The assistant drops its work with the job, or when the job gets another client.
        desk.opened.connect(self._abandon)
        self._workspace.job_closed.connect(self._abandon)

    def choose_memory(self) -> None:
        self._choose(tr("Import memory"), tr("Translation memories (*.tmx)"), self.add_memory)

    def choose_glossary(self) -> None:
        kinds = tr("Glossaries (*.tbx *.csv *.tsv *.txt *.xlsx)")
        self._choose(tr("Import glossary"), kinds, self.add_glossary)

    def choose_dictionary(self) -> None:
        kinds = tr("Dictionaries (*.oxt *.dic)")
        self._choose(tr("Add dictionary"), kinds, lambda path: self.add_dictionaries([path]))

    def choose_folder(self) -> None:
        self._choose(tr("Folder of dictionaries"), "", self.use_folder)

    def add_memory(self, path: Path) -> None:
        def progress(count: int) -> None:
            text = trn("Importing {name}: {n} entry…", "Importing {name}: {n} entries…", count)
            self._workspace.say(text.format(name=path.name))

        def failed(error: Exception) -> None:
            self._unfinished.pop(path, None)
            raise error

        def done(_: None) -> None:
            self._unfinished.pop(path, None)
            self._workspace.say(tr("{name} is now in the memory.").format(name=path.name))
            self.memory_changed()

        self._desk.ask("import_memory", path, news=progress, done=done, failed=failed)
        self._unfinished[path] = None

    def _abandon(self) -> None:
        names = ", ".join(path.name for path in self._unfinished)
        self._unfinished.clear()
        if names:
            text = tr(
                "The job was closed or changed before {name} was in its memory. Import it again."
            ).format(name=names)
            message_box(self._workspace.window, text, QMessageBox.Icon.Warning).open()

    def memory_changed(self, _result: object = None) -> None:
        self._desk.refresh()
        self._desk.resources_changed.emit()

    def add_glossary(self, path: Path) -> None:
        def done(count: int) -> None:
            text = trn("Imported {n} term from {name}.", "Imported {n} terms from {name}.", count)
            self._workspace.say(text.format(name=path.name))
            self._desk.terms_changed()

        self._desk.ask("import_glossary", path, done=done)

    def add_dictionaries(self, paths: list[Path]) -> None:
        def install() -> set[str]:
            return {name for path in paths for name in dictionaries.install_dictionary(path)}

        def done(names: set[str]) -> None:
            text = tr("Added to your dictionaries: {names}.").format(names=", ".join(sorted(names)))
            if self._workspace.has_job:
                self._workspace.say(text)
                self._desk.load_dictionary()
            else:
                message_box(self._workspace.window, text, QMessageBox.Icon.Information).open()

        in_thread(self, install, done)

    def use_folder(self, folder: Path) -> None:
        self._workspace.settings.setValue(DICTIONARY_FOLDER, str(folder))
        self._desk.load_dictionary()

    def _choose(self, title: str, kinds: str, then: Callable[[Path], object]) -> None:
        parent = QApplication.activeModalWidget() or self._workspace.window
        mode = QFileDialog.FileMode.ExistingFile if kinds else QFileDialog.FileMode.Directory
        choose_path(parent, title, documents_folder(), then, mode, [kinds] if kinds else [])

    def _drop(self, paths: list[Path]) -> bool:
        suffixes = {path.suffix.lower() for path in paths}
        if paths and suffixes <= set(dictionaries.SUFFIXES):
            self.add_dictionaries(paths)
        elif suffixes == {".tbx"}:
            if not self._workspace.has_job:
                raise UserError(tr("Open one of the client's jobs first, then drop the glossary."))
            for path in paths:
                self.add_glossary(path)
        elif suffixes == {".tmx"} and self._workspace.has_job:
            self._ask_about_memories(paths)
        else:
            return False
        return True

    def _ask_about_memories(self, paths: list[Path]) -> None:
        def open_as_job() -> None:
            handlers = reversed(self._workspace.drop_handlers)
            any(handler(paths) for handler in handlers if handler != self._drop)

        question = tr("Is {name} a memory for this job, or a job of its own?")
        names = ", ".join(path.name for path in paths)
        box = message_box(
            self._workspace.window, question.format(name=names), QMessageBox.Icon.Question
        )
        role = QMessageBox.ButtonRole
        box.setDefaultButton(add := box.addButton(tr("Add to the &memory"), role.AcceptRole))
        box.addButton(tr("&Open as a job"), role.ActionRole).clicked.connect(open_as_job)
        box.addButton(tr("Cancel"), role.RejectRole)
        for path in paths:
            add.clicked.connect(lambda *_, path=path: self.add_memory(path))
        box.open()
