"""The commands of the Model menu."""

from PySide6.QtCore import QObject

from qeeditor.jobs.clients import set_learning
from qeeditor.ui.background import in_thread
from qeeditor.ui.commands import Command, Menu
from qeeditor.ui.learning.subject import Subject
from qeeditor.ui.strings import tr
from qeeditor.ui.widgets import ask
from qeeditor.ui.workspace import Workspace

_KEEP_OUT = "model.keep_out"


class ModelMenu(QObject):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._workspace = workspace
        workspace.commands.add(
            Command(
                "model.retrain",
                tr("Retrain on my edits"),
                self._retrain,
                Menu.MODEL,
                ("Ctrl+R",),
                icon="sparkles",
                toolbar=tr("Retrain"),
            ),
            Command(
                "model.list",
                tr("Models…"),
                self._list,
                Menu.MODEL,
                ("Ctrl+Shift+R",),
                icon="history",
            ),
        )
        workspace.commands.add(
            Command(
                "model.import_work",
                tr("Import finished work…"),
                self._import_work,
                Menu.MODEL,
                ("Ctrl+Shift+L",),
                icon="download",
                needs_job=False,
            ),
            Command(_KEEP_OUT, tr("Keep this job out of learning"), self._keep_out, Menu.MODEL),
        )
        # It is the job's switch, so the table of commands must not remember it.
        workspace.commands.action(_KEEP_OUT).setCheckable(True)
        workspace.job_opened.connect(self._show_switch)
        workspace.job_info_changed.connect(self._show_switch)

    def _retrain(self) -> None:
        from qeeditor.ui.learning.retrain import show_retraining

        show_retraining(Subject.of_open_job(self._workspace))

    def _list(self) -> None:
        from qeeditor.ui.learning.models import ModelsDialog

        ModelsDialog(Subject.of_open_job(self._workspace)).open()

    def _import_work(self) -> None:
        from qeeditor.ui.learning.finished_work import FinishedWorkDialog

        FinishedWorkDialog(self._workspace).open()

    def _keep_out(self) -> None:
        self._show_switch()  # It moves once the change is made.
        workspace = self._workspace
        info = workspace.job.info
        cards = (model.card for model in Subject.of_open_job(workspace).shelf.models())
        if info.learn and any(card and info.key in card.jobs for card in cards):
            question = tr(
                "The models that have learned from this job will be deleted."
                " You can then retrain on your other work."
            )
            ask(workspace.window, question, tr("&Keep it out"), lambda: self._set(learn=False))
        else:
            self._set(learn=not info.learn)

    def _set(self, *, learn: bool) -> None:
        workspace, job = self._workspace, self._workspace.job

        def done(_: None) -> None:
            if workspace.has_job:
                workspace.refresh_job()
            workspace.say(
                tr("Retraining will use this job.")
                if learn
                else tr("Retraining will skip this job.")
            )

        in_thread(self, lambda: set_learning(workspace.store, job.id, learn=learn), done)

    def _show_switch(self) -> None:
        self._workspace.commands.action(_KEEP_OUT).setChecked(not self._workspace.job.info.learn)
