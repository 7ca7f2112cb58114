"""The ways to open a job, one at a time and off the UI thread."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QFileDialog

from qeeditor.errors import UserError
from qeeditor.formats.inputs import Input
from qeeditor.formats.registry import FILE_FORMATS
from qeeditor.jobs import catalog
from qeeditor.jobs.catalog import JobInfo
from qeeditor.jobs.job import Job
from qeeditor.paths import RESOURCES
from qeeditor.ui.background import in_thread
from qeeditor.ui.file_dialogs import choose_path, documents_folder
from qeeditor.ui.jobs.recovery import Upkeep
from qeeditor.ui.strings import tr
from qeeditor.ui.workspace import Workspace

SAMPLE = RESOURCES / "sample" / "espresso-machine.xlf"


class Opener(QObject):
    busy = Signal(str)
    """What is being done, or the empty string when that is over."""

    def __init__(self, workspace: Workspace, upkeep: Upkeep) -> None:
        super().__init__(workspace)
        self.working = False
        self.workspace, self._upkeep = workspace, upkeep
        self.busy.connect(workspace.say)

    def choose_file(self, *, ask: bool = False) -> None:
        kinds = {tr("All that qeeditor opens"): [s for f in FILE_FORMATS for s in f.suffixes]}
        kinds |= {known.title: list(known.suffixes) for known in FILE_FORMATS}
        filters = [f"{title} (*{' *'.join(suffixes)})" for title, suffixes in kinds.items()]
        self._choose(QFileDialog.FileMode.ExistingFile, [*filters, tr("All files (*)")], ask=ask)

    def choose_folder(self) -> None:
        self._choose(QFileDialog.FileMode.Directory, [])

    def choose_lines(self) -> None:
        from qeeditor.ui.importing.linefiles import ask_for_line_files

        ask_for_line_files(self.workspace.window, self.open)

    def open_sample(self) -> None:
        self.open(Input(SAMPLE))

    def open_dropped(self, paths: list[Path]) -> bool:
        if len(paths) != 1:
            raise UserError(tr("Drop one file, or the folder that holds all the job's files."))
        self.open(Input(paths[0]))
        return True

    def open(self, given: Input, client: str | None = None, *, ask: bool = False) -> None:
        """With `ask`, the import dialog is shown even if the file leaves no doubt."""
        from qeeditor.ui.jobs.arrival import Arrival

        Arrival(self, given, client).start(ask=ask)

    def open_stored(self, job: JobInfo) -> None:
        self.run(job.name, lambda: Job(self.workspace.store, job.id), self.show)

    def run[T](self, name: str, work: Callable[[], T], then: Callable[[T], object]) -> None:
        """Do one slow step of opening the file of this name."""
        if self.working:
            raise UserError(tr("Another file is still being opened."))

        def end[V](handler: Callable[[V], object], value: V) -> None:
            self.working = False
            self.busy.emit("")
            handler(value)

        self.working = True
        self.busy.emit(tr("Opening {name}…").format(name=name))
        in_thread(self, work, partial(end, then), partial(end, self._upkeep.failed))

    def show(self, job: Job) -> None:
        try:
            self.workspace.close_job()
        except UserError:
            job.close(discard=True)
            raise
        self.workspace.open_job(job)

    def _choose(self, mode: QFileDialog.FileMode, filters: list[str], *, ask: bool = False) -> None:
        folders = (job.path.parent for job in catalog.list_jobs(self.workspace.store))
        start = next((each for each in folders if each != SAMPLE.parent), documents_folder())
        choose_path(
            self.workspace.window,
            tr("Open"),
            start,
            lambda path: self.open(Input(path), ask=ask),
            mode,
            filters,
        )
