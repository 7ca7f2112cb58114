"""Give a job a client, and rename, join or delete clients."""

from collections import Counter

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
    """A click on a known client is enough. A new one is typed."""

    def __init__(self, workspace: Workspace, job: JobInfo) -> None:
        super().__init__(workspace, tr("Client of this job"))
        self._job = job
        names = [str(scope.client) for scope in scopes.clients(workspace.store)]
        self.name = QLineEdit(job.scope.client or "", placeholderText=tr("The client's name"))
        self.name.setAccessibleName(tr("The client's name"))
        self.name.selectAll()
        self.known = named(QListWidget(), tr("Your clients"))
        self.known.addItems(names)
        self.known.currentTextChanged.connect(self.name.setText)
        self.known.itemClicked.connect(lambda item: self._choose(item.text()))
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
        self.known.setVisible(bool(names))
        none.setVisible(job.scope.client is not None)
        self.setMinimumWidth(440)

    def _choose(self, name: str | None) -> None:
        def assign() -> None:
            clients.assign_client(workspace.store, job.id, name)
            if workspace.has_job:
                workspace.refresh_job()
            self.accept()

        workspace, job = self._workspace, self._job
        stays = name is not None and scopes.find_client(workspace.store, name) == job.scope
        if job.scope.client is None or stays:
            assign()
            return
        question = tr(
            "Take this job away from {client}? Their memory and glossary stay with them, and any"
            " model that was trained on this job is deleted."
        )
        ask(self, question.format(client=job.scope.client), tr("Move the job"), assign)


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
