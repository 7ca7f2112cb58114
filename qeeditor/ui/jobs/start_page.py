"""The first screen: ways to open a job, and the recent ones."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QLabel, QMenu, QProgressBar, QPushButton, QSizePolicy, QWidget

from qeeditor.jobs.catalog import JobInfo, list_jobs
from qeeditor.jobs.store import DamagedStoreError
from qeeditor.ui import theme
from qeeditor.ui.jobs.client_dialogs import ClientChooser
from qeeditor.ui.jobs.deleting import ask_to_delete_job
from qeeditor.ui.jobs.job_list import JobList
from qeeditor.ui.jobs.opener import Opener
from qeeditor.ui.jobs.recovery import Upkeep
from qeeditor.ui.strings import tr
from qeeditor.ui.widgets import button, column, frame, label, row
from qeeditor.ui.workspace import Workspace

_WIDTH = 860
_RETURNS = {QEvent.Type.Show, QEvent.Type.WindowActivate, QEvent.Type.WindowUnblocked}


class StartPage(QWidget):
    def __init__(self, workspace: Workspace, opener: Opener, upkeep: Upkeep) -> None:
        super().__init__()
        self._workspace, self._upkeep = workspace, upkeep
        self._open = button(tr("Open a file…"), opener.choose_file, "primary")
        self._status = label(role="muted")
        self._status.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._busy = QProgressBar(maximum=0)
        self.list = JobList()
        self.list.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.list.customContextMenuRequested.connect(self._show_menu)
        self._resume = self._job_action(tr("Open"), opener.open_stored, "Return", "Enter")
        self._job_action(tr("Client…"), self._choose_client, "F2")
        self._job_action(tr("Delete…"), self._delete, "Del")
        self.list.itemDoubleClicked.connect(self._resume.trigger)
        tools = (button(action.text(), action.trigger) for action in self.list.actions())
        clients = button(tr("All clients…"), self._show_clients)
        self._recent = QWidget()
        heading = row(label(tr("Recent jobs"), "heading"), None, clients)
        self._recent.setLayout(column(heading, self.list, row(*tools, None)))
        self._steps = _steps()

        page = column(_masthead(), self._ways_in(opener), self._recent, self._steps)
        page.setSpacing(theme.MARGIN + theme.GAP)
        page.setStretch(2, 100)
        page.insertStretch(0, 2)
        page.addStretch(3)
        content = QWidget(maximumWidth=_WIDTH)
        content.setLayout(page)
        centred = row(None, content, None, margin=2 * theme.MARGIN)
        centred.setStretch(1, 1)
        self.setLayout(centred)
        self._show_busy("")
        opener.busy.connect(self._show_busy)
        upkeep.changed.connect(self.reload)

    def event(self, event: QEvent) -> bool:
        # A dialog, or another instance, may have changed the jobs in the meantime.
        if event.type() in _RETURNS and self.isVisible():
            self.reload()
        return super().event(event)

    def reload(self) -> None:
        jobs = []
        try:
            jobs = list_jobs(self._workspace.store)
        except DamagedStoreError as error:
            if not self._upkeep.damage:
                self._upkeep.failed(error)
        self.list.show_jobs(jobs)
        self._recent.setVisible(bool(jobs))
        self._steps.setVisible(not jobs)
        self.setFocusProxy(self.list if jobs else self._open)
        if not self.isAncestorOf(self.window().focusWidget() or self.window()):
            self.setFocus()

    def _ways_in(self, opener: Opener) -> QWidget:
        ways: list[QPushButton] = [
            self._open,
            button(tr("Open a folder…"), opener.choose_folder),
            button(tr("Source and MT files…"), opener.choose_lines),
            button(tr("Try the sample job"), opener.open_sample),
        ]
        for way in ways:
            way.setAutoDefault(True)  # Enter presses the one with the focus.
        ways[-1].setToolTip(tr("English to German, written for qeeditor with typical MT errors."))
        inside = column(row(None, *ways, None), self._status, self._busy, margin=theme.MARGIN + 8)
        inside.setSpacing(theme.MARGIN)
        return frame(inside, "card")

    def _job_action(self, title: str, run: Callable[[JobInfo], object], *keys: str) -> QAction:
        action = QAction(title, self.list)
        action.setShortcuts([QKeySequence(key) for key in keys])
        action.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
        action.triggered.connect(lambda: self.list.current and run(self.list.current))
        self.list.addAction(action)
        return action

    def _show_menu(self, place: QPoint) -> None:
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.addActions(self.list.actions())
        menu.popup(self.list.viewport().mapToGlobal(place))

    def _show_busy(self, text: str) -> None:
        hint = tr("Or drop one here: XLIFF, Trados, memoQ, Phrase, PO, TMX, Excel, CSV or TSV.")
        self._status.setText(text or hint)
        self._busy.setVisible(bool(text))

    def _choose_client(self, job: JobInfo) -> None:
        ClientChooser(self._workspace, job).open()

    def _show_clients(self) -> None:
        self._workspace.commands.run("file.clients")

    def _delete(self, job: JobInfo) -> None:
        ask_to_delete_job(self._workspace, job)


def _masthead() -> QWidget:
    logo = QLabel()
    logo.setPixmap(theme.icon("qeeditor").pixmap(56))
    tagline = tr("Post-edit machine translation with its likely errors marked. All offline.")
    words = column(label("qeeditor", "title"), label(tagline, "muted"))
    words.setSpacing(0)
    line = row(logo, words, None)
    line.setSpacing(theme.MARGIN)
    made = QWidget()
    made.setLayout(line)
    made.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
    return made


def _steps() -> QWidget:
    """Return what a new user sees in place of recent jobs."""
    steps = (
        (
            "highlighter",
            tr("See what to check"),
            tr("Phrases that are probably wrong are marked. Tab selects the next one."),
        ),
        (
            "send",
            tr("Deliver the same file"),
            tr("Edits are saved as you type. The file goes back with nothing else changed."),
        ),
        (
            "sparkles",
            tr("Teach it your edits"),
            tr("Retraining fits the marks to each client, and keeps clients' texts apart."),
        ),
    )
    line = row()
    line.setSpacing(theme.MARGIN)
    for icon, title, text in steps:
        picture = QLabel()
        picture.setPixmap(theme.tinted(icon, theme.colors().accent, 24))
        parts = picture, label(title, "heading"), label(text, "muted", wrap=True), None
        line.addWidget(frame(column(*parts, margin=theme.MARGIN + 4), "card"), 1)
    made = QWidget()
    made.setLayout(line)
    return made
