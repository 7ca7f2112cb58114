"""Give a job a client, and rename, join or delete clients."""

from collections import Counter

from PySide6.QtCore import QItemSelectionModel, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLineEdit, QListWidget, QTreeWidget, QTreeWidgetItem

from qeeditor.jobs import clients, scopes
from qeeditor.jobs.catalog import JobInfo, list_jobs
from qeeditor.ui import theme
from qeeditor.ui.jobs.deleting import ask_to_delete_client
from qeeditor.ui.jobs.dialog import JobDialog, named
from qeeditor.ui.strings import number, tr
from qeeditor.ui.widgets import ask, button, column, empty_state, label, row
from qeeditor.ui.workspace import Workspace


class ClientChooser(JobDialog):
    """A name is typed or picked from the list, and nothing happens until it is chosen."""

    def __init__(self, workspace: Workspace, job: JobInfo) -> None:
        super().__init__(workspace, tr("Client of this job"))
        self._job = job
        names = [str(scope.client) for scope in scopes.clients(workspace.store)]
        self.name = QLineEdit(job.scope.client or "", placeholderText=tr("The client's name"))
        self.name.setAccessibleName(tr("The client's name"))
        self.name.selectAll()
        self.known = named(QListWidget(), tr("Your clients"))
        self.known.addItems(names)
        # Not the current item: the first becomes that as soon as Tab passes through the list.
        self.known.itemSelectionChanged.connect(self._take_name)
        self.name.textEdited.connect(self.known.clearSelection)
        none = button(tr("No client"), lambda: self._choose(None))
        choose = button(tr("Choose"), lambda: self._choose(self.name.text()), "primary")
        about = tr(
            "A client's jobs share a memory, a glossary, suggestions and a personal model."
            " Nothing passes between clients, and a job without one shares nothing."
        )
        self.setLayout(
            column(
                label(tr("Whose job is this?"), "heading"),
                label(about, "muted", wrap=True),
                self.name,
                self.known,
                row(none, None, button(tr("Cancel"), self.reject), choose),
                margin=theme.MARGIN,
            )
        )
        self.known.setProperty("role", "card")
        self.known.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.known.setVisible(bool(names))
        self.name.textChanged.connect(lambda text: choose.setEnabled(bool(text.strip())))
        choose.setEnabled(job.scope.client is not None)
        none.setVisible(job.scope.client is not None)
        self.setMinimumWidth(440)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Down and self.name.hasFocus() and self.known.count():
            self.known.setCurrentRow(0, QItemSelectionModel.SelectionFlag.ClearAndSelect)
            self.known.setFocus()
        else:
            super().keyPressEvent(event)

    def _take_name(self) -> None:
        for item in self.known.selectedItems():
            self.name.setText(item.text())

    def _choose(self, name: str | None) -> None:
        def assign() -> None:
            clients.assign_client(workspace.store, job.id, name)
            if workspace.has_job:
                workspace.refresh_job()
            self.accept()

        workspace, job = self._workspace, self._job
        known = scopes.find_client(workspace.store, name or "")
        if job.scope.client and known != job.scope:
            question = tr(
                "Take this job away from {client}? What you imported or added to the glossary stays"
                " with them, and any model that was trained on this job is deleted."
            )
            ask(self, question.format(client=job.scope.client), tr("&Move the job"), assign)
        elif known and known != job.scope and clients.has_resources(workspace.store, job.scope):
            question = tr(
                "Give this job to {client}? Its own terms, memories, imported work and models"
                " become theirs, and stay with them if you move the job again."
            )
            ask(self, question.format(client=known.client), tr("&Give it to them"), assign)
        else:
            assign()


class ClientList(JobDialog):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, tr("Clients"))
        self._clients: list[scopes.Scope] = []
        self.tree = named(QTreeWidget(), tr("Your clients"))
        self.tree.setRootIsDecorated(False)
        self.tree.setHeaderLabels([tr("Client"), tr("Jobs")])
        self.tree.setColumnWidth(0, 360)
        self.name = named(QLineEdit(), tr("The client's name"))
        self.tree.currentItemChanged.connect(
            lambda item: self.name.setText(item.text(0) if item else "")
        )
        self._empty = empty_state(tr("Open a job and click “No client” to give it one."))
        self._actions = (
            button(tr("&Rename"), self._rename, "primary"),
            button(tr("&Delete…"), self._delete, "danger"),
        )
        hint = label(tr("To join two clients, give one the name of the other."), "muted")
        self.setLayout(
            column(
                self.tree,
                self._empty,
                row(self.name, *self._actions),
                row(hint, None, button(tr("Close"), self.accept)),
                margin=theme.MARGIN,
            )
        )
        self.resize(520, 380)
        self._reload()
        self.tree.setFocus()

    def _reload(self) -> None:
        store = self._workspace.store
        self._clients = scopes.clients(store)
        jobs = Counter(job.scope for job in list_jobs(store))
        self.tree.clear()
        for scope in self._clients:
            QTreeWidgetItem(self.tree, [str(scope.client), number(jobs[scope])])
        self.tree.setCurrentIndex(self.tree.model().index(0, 0))
        self.tree.setVisible(bool(self._clients))
        self._empty.setVisible(not self._clients)
        for widget in (self.name, *self._actions):
            widget.setEnabled(bool(self._clients))

    def _rename(self) -> None:
        def rename() -> None:
            clients.rename_client(workspace.store, scope, name)
            if workspace.has_job:
                workspace.refresh_job()
            self._reload()

        workspace, name = self._workspace, self.name.text()
        scope = self._clients[self.tree.currentIndex().row()]
        other = scopes.find_client(workspace.store, name)
        if other is None or other == scope:
            rename()
            return
        question = tr(
            "Join {one} to {other}? They will share their jobs, memory, glossary and models."
            " This cannot be undone."
        )
        ask(self, question.format(one=scope.client, other=other.client), tr("Join"), rename)

    def _delete(self) -> None:
        scope = self._clients[self.tree.currentIndex().row()]
        ask_to_delete_client(self._workspace, self, scope, self._reload)
