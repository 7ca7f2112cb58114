"""One file on its way to its job, with the questions that only the user can answer."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QMessageBox

from qeeditor.formats.document import Document
from qeeditor.formats.inputs import Input
from qeeditor.formats.originals import Original
from qeeditor.jobs import catalog, opening, scopes
from qeeditor.jobs.carry_over import carry_over, leftovers
from qeeditor.jobs.catalog import JobInfo
from qeeditor.jobs.clients import assign_client
from qeeditor.jobs.import_choices import read_if_known
from qeeditor.jobs.job import Job
from qeeditor.ui.jobs.opener import Opener
from qeeditor.ui.strings import number, tr, trn
from qeeditor.ui.widgets import message_box


class Arrival:
    """Each step runs some work on a thread, and names the next."""

    _original: Original

    def __init__(self, opener: Opener, given: Input, client: str | None) -> None:
        self._opener, self._workspace = opener, opener.workspace
        self._store, self._given = opener.workspace.store, given
        self._scope = scopes.ensure_client(self._store, client) if client else None

    def start(self, *, ask: bool) -> None:
        def load() -> JobInfo | None:
            self._original = self._given.load()
            return opening.find_owner(self._store, self._original, self._given.options, self._scope)

        def go_on(owner: JobInfo | None) -> None:
            if ask:
                self._ask()
            elif owner:
                self._resume(owner)
            else:
                self._run(
                    read, lambda document: self._look_up(document) if document else self._ask()
                )

        def read() -> Document | None:
            return read_if_known(self._store, self._original, self._given.options, self._scope)

        self._run(load, go_on)

    def _resume(self, owner: JobInfo) -> None:
        workspace = self._workspace
        if self._scope and owner.scope != self._scope:
            assign_client(self._store, owner.id, self._scope.client)
        if workspace.has_job and workspace.job.id == owner.id:
            workspace.refresh_job()
            workspace.say(tr("This file belongs to the job that is open."))
            return
        resume = partial(opening.resume, self._store, owner, self._original, self._given.path)
        self._run(resume, self._opener.show)

    def _ask(self) -> None:
        from qeeditor.ui.importing.dialog import ImportDialog

        def answered(document: Document, scope: scopes.Scope | None) -> None:
            self._scope = scope
            self._look_up(document)

        client = self._scope.client if self._scope else None
        window, options = self._workspace.window, self._given.options
        ImportDialog(window, self._store, self._original, options, client, answered).open()

    def _look_up(self, document: Document) -> None:
        def find() -> tuple[JobInfo | None, JobInfo | None]:
            owner = opening.find_owner(self._store, self._original, document.options, self._scope)
            return owner, opening.find_earlier(self._store, document, self._scope)

        def place(owner: JobInfo | None, earlier: JobInfo | None) -> None:
            if owner:
                self._resume(owner)
            elif earlier:
                self._ask_whether_to_continue(document, earlier)
            else:
                self._create(document)

        self._run(find, lambda found: place(*found))

    def _ask_whether_to_continue(self, document: Document, earlier: JobInfo) -> None:
        text = tr(
            "{file} shares many segments with your job {job}, in which {done} of {all} are done."
            "\n\nIf it is a new version, continue that job: this file takes the old one's place,"
            " your edits are carried over, and you will see any that conflict."
        ).format(
            file=self._original.name,
            job=earlier.name + (f" ({earlier.scope.client})" if earlier.scope.client else ""),
            done=number(earlier.done),
            all=number(earlier.segments),
        )
        box = message_box(self._workspace.window, text, QMessageBox.Icon.Question)
        go_on = box.addButton(tr("&Continue that job"), QMessageBox.ButtonRole.AcceptRole)
        start = box.addButton(tr("Start a &new job"), QMessageBox.ButtonRole.ActionRole)
        box.addButton(tr("Cancel"), QMessageBox.ButtonRole.RejectRole)
        # Two chapters, or two clients' files, can share boilerplate: a hasty Enter must not join.
        box.setDefaultButton(go_on if self._original.name == earlier.name else start)
        go_on.clicked.connect(lambda: self._continue(document, earlier))
        start.clicked.connect(lambda: self._create(document))
        box.open()

    def _create(self, document: Document) -> None:
        store, path = self._store, self._given.path
        create = partial(catalog.create_job, store, self._original, document, path, self._scope)
        self._run(lambda: Job(store, create()), self._opener.show)

    def _continue(self, document: Document, earlier: JobInfo) -> None:
        store, workspace = self._store, self._workspace

        def work() -> tuple[int, Job]:
            carried = carry_over(store, earlier.id, self._original, document, self._given.path)
            if self._scope:
                assign_client(store, earlier.id, self._scope.client)
            return carried, Job(store, earlier.id)

        def show(carried: int, job: Job) -> None:
            self._opener.show(job)
            workspace.say(trn("Carried over {n} segment.", "Carried over {n} segments.", carried))
            if leftovers(store, job.id):
                workspace.commands.run("file.leftovers")

        workspace.close_job()
        self._run(work, lambda result: show(*result))

    def _run[T](self, work: Callable[[], T], then: Callable[[T], object]) -> None:
        self._opener.run(self._given.path.name, work, then)
