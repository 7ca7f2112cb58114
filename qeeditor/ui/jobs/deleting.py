"""Ask before deleting a job or a client, and do it off the UI thread."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QProgressDialog, QWidget

from qeeditor.jobs.catalog import JobInfo, list_jobs
from qeeditor.jobs.scopes import Scope
from qeeditor.ui.background import in_thread
from qeeditor.ui.strings import tr, trn
from qeeditor.ui.widgets import ask
from qeeditor.ui.workspace import Workspace


def ask_to_delete_job(workspace: Workspace, job: JobInfo) -> None:
    def delete() -> None:
        from qeeditor.jobs.deletion import delete_job

        _purge(workspace.window, lambda: delete_job(workspace.store, job.id))

    question = tr("Delete the job {name}?").format(name=job.name)
    ask(workspace.window, _explained(question, [job]), tr("Delete"), delete)


def ask_to_delete_client(
    workspace: Workspace, parent: QWidget, scope: Scope, then: Callable[[], object]
) -> None:
    def delete() -> None:
        from qeeditor.jobs.deletion import delete_client

        if workspace.has_job and workspace.job.scope == scope:
            workspace.close_job()
        _purge(parent, lambda: delete_client(workspace.store, scope), then)

    jobs = list_jobs(workspace.store, scope)
    question = trn(
        "Delete {name} with {n} job, and with the memory and glossary?",
        "Delete {name} with {n} jobs, and with the memory and glossary?",
        len(jobs),
    ).format(name=scope.client)
    ask(parent, _explained(question, jobs), tr("Delete"), delete)


def _explained(question: str, jobs: list[JobInfo]) -> str:
    effect = tr(
        "The text is erased from qeeditor and its backups, along with the models trained on it."
        " This cannot be undone. The client's files and your deliveries are not touched."
    )
    if any(job.undelivered for job in jobs):
        effect = f"{tr('There are edits that you have not delivered.')} {effect}"
    return f"{question}\n\n{effect}"


def _purge(parent: QWidget, work: Callable[[], None], then: Callable[[], object] = list) -> None:
    waiting = QProgressDialog(tr("Erasing…"), "", 0, 0, parent)
    waiting.setCancelButton(None)
    waiting.setWindowModality(Qt.WindowModality.WindowModal)

    def end(error: Exception | None) -> None:
        waiting.close()
        waiting.deleteLater()
        then()
        if error:
            raise error

    waiting.show()
    in_thread(parent, work, end, end)
