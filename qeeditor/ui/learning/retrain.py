"""The Retrain dialog: progress, then the outcome. The translator can work on meanwhile."""

from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QLayout, QProgressBar

from qeeditor.errors import UserError
from qeeditor.jobs.learning.retraining import retrain_scope
from qeeditor.models.personal.outcome import Outcome
from qeeditor.ui import theme
from qeeditor.ui.background import in_process
from qeeditor.ui.learning.chart import TrialChart
from qeeditor.ui.learning.subject import Subject
from qeeditor.ui.strings import tr
from qeeditor.ui.widgets import button, column, frame, label, row

_WIDTH = 480


def show_retraining(subject: Subject) -> None:
    """Start retraining, unless this model's is under way or has an outcome not yet seen."""
    dialogs = subject.workspace.window.findChildren(RetrainDialog)
    waiting = (each for each in dialogs if each.subject.shelf == subject.shelf and not each.seen)
    (next(waiting, None) or RetrainDialog(subject)).open()


class RetrainDialog(QDialog):
    def __init__(self, subject: Subject) -> None:
        workspace = subject.workspace
        if workspace.has_job:
            workspace.job.save()
        super().__init__(workspace.window)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(tr("Retrain"))
        self.subject, self.seen = subject, False
        self.outcome: Outcome | None = None

        self.headline = label(tr("Learning from your edits"), "heading")
        self.finding = label(tr("Starting…"), wrap=True)
        self.finding.setMinimumWidth(_WIDTH)
        self.progress = QProgressBar(textVisible=False, maximum=0)
        self.progress.setAccessibleName(tr("Progress"))
        self._cancel = button(tr("Cancel"), self.reject)
        self._leave = button(tr("Keep working"), self._leave_running, "primary")
        self._body = column(
            label(subject.title, "muted"), self.headline, self.finding, self.progress
        )
        layout = column(self._body, row(None, self._cancel, self._leave), margin=theme.MARGIN)
        layout.setSizeConstraint(QLayout.SizeConstraint.SetFixedSize)
        self.setLayout(layout)
        self._leave.setFocus()
        self._task = in_process(
            self,
            retrain_scope,
            *(workspace.store, subject.scope, subject.pair),
            done=lambda result: self._finish(*result),
            progress=lambda news: self._advance(*news),
            failed=self._fail,
        )

    def reject(self) -> None:
        self._task.cancel()
        self.seen = True
        super().reject()

    def _leave_running(self) -> None:
        if self._task.running:
            self.hide()
        else:
            self.reject()

    def _advance(self, step: str, share: float) -> None:
        self.finding.setText(f"{step}…")
        self.progress.setMaximum(100)
        self.progress.setValue(round(100 * share))
        if self.isHidden():
            self.subject.workspace.say(tr("Retraining: {share:.0%}").format(share=share))

    def _finish(self, outcome: Outcome, better: Path | None) -> None:
        try:
            if better:
                self.subject.use(better)
        except UserError as error:
            self._fail(error)
            return
        self.outcome = outcome
        if outcome.trial:
            self._body.addWidget(
                frame(column(TrialChart(outcome.trial), margin=theme.MARGIN), "card")
            )
        if better:
            self._body.addWidget(label(tr("Your highlights now come from it."), "success"))
        self._body.addWidget(label("\n".join(outcome.details), "muted", wrap=True))
        self._conclude(outcome.headline, outcome.finding)

    def _fail(self, error: Exception) -> None:
        reason = f"{error} " if isinstance(error, UserError) else ""
        self._conclude(tr("Retraining stopped"), reason + tr("Your model is as it was."))
        if not reason:
            raise error

    def _conclude(self, headline: str, finding: str) -> None:
        self.headline.setText(headline)
        self.finding.setText(finding)
        self.progress.hide()
        self._cancel.hide()
        self._leave.setText(tr("Close"))
        self._leave.setFocus()
        if self.isHidden():  # Coming up unasked would swallow the translator's next keys.
            workspace = self.subject.workspace
            key = workspace.commands.key_text("model.retrain")
            workspace.say(tr("{headline}. {key} tells more.").format(headline=headline, key=key))
