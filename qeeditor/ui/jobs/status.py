"""What the window says of the open job: its client, undelivered edits, and trouble in saving."""

from PySide6.QtCore import QObject, Qt, QTimer
from PySide6.QtWidgets import QToolButton

from qeeditor.jobs.store import DamagedStoreError
from qeeditor.ui import theme
from qeeditor.ui.jobs.recovery import Upkeep
from qeeditor.ui.strings import menu_text, shortened, tooltip, tr
from qeeditor.ui.widgets import button, frame, label, row
from qeeditor.ui.workspace import Workspace

_POLL_MS = 500


class JobStatus(QObject):
    def __init__(self, workspace: Workspace, upkeep: Upkeep) -> None:
        super().__init__(workspace)
        self._workspace, self._upkeep = workspace, upkeep
        self.client = self._status_button("file.client")
        self.client.setIcon(theme.icon("users"))
        self.delivery = self._status_button("file.deliver")
        self.trouble = label(role="danger", wrap=True)
        self.recover = button(tr("Recover…"), upkeep.offer_recovery)
        line = row(self.trouble, self.recover, margin=theme.GAP)
        line.setStretch(0, 1)
        self._bar = frame(line, "notice")
        workspace.window.add_bar(self._bar)
        self._shown: object = None
        # Saving and delivering happen on other threads.
        timer = QTimer(self, interval=_POLL_MS)
        timer.timeout.connect(self._follow)
        timer.start()
        for signal in (workspace.job_opened, workspace.job_info_changed, workspace.settled):
            signal.connect(self._follow)
        upkeep.changed.connect(self._follow)

    def _status_button(self, command_id: str) -> QToolButton:
        made = QToolButton()
        made.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        made.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        made.clicked.connect(lambda: self._workspace.commands.run(command_id))
        self._workspace.window.add_status(made)
        return made

    def _follow(self) -> None:
        if not self._workspace.has_job:
            return
        job = self._workspace.job
        error = self._upkeep.damage or job.save_error
        state = job.scope.client, job.has_undelivered_edits, job.info.delivered_to, str(error)
        if state == self._shown:
            return
        self._shown = state
        self.client.setText(menu_text(shortened(job.scope.client or tr("No client"), 30)))
        self.client.setToolTip(
            tooltip(
                job.scope.client or "",
                tr("A client's jobs share a memory, a glossary and a model. Click to choose."),
            )
        )
        self._show_delivery()
        self._bar.setVisible(error is not None)
        self.recover.setVisible(damaged := isinstance(error, DamagedStoreError))
        if damaged:
            advice = tr("Deliver this job now to keep its edits, and then recover.")
        else:
            advice = tr("Your latest edits are held in this window until then. You can deliver.")
        self.trouble.setText(f"{error} {advice}" if error else "")

    def _show_delivery(self) -> None:
        job, colors = self._workspace.job, theme.colors()
        path = job.info.delivered_to
        self.delivery.setVisible(job.has_undelivered_edits or path is not None)
        if job.has_undelivered_edits:
            self.delivery.setText(tr("Undelivered edits"))
            self.delivery.setIcon(theme.tinted("circle-alert", colors.warning))
        else:
            self.delivery.setText(tr("Delivered"))
            self.delivery.setIcon(theme.tinted("circle-check", colors.success))
        where = tr("Last delivered to {path}").format(path=path) if path else ""
        self.delivery.setToolTip(
            tooltip(tr("Edits are saved as you type. Deliver writes the client's file."), where)
        )
