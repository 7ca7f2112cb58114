"""Deliver: where the file goes, what is still wrong with it, and the job's other files."""

from collections import Counter
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QCheckBox, QLineEdit, QTreeWidget, QTreeWidgetItem

from qeeditor.errors import UserError
from qeeditor.formats.originals import Shape
from qeeditor.jobs import delivery
from qeeditor.jobs.delivery import Delivery, Occupant, Problem, ProblemKind
from qeeditor.text.markup import readable
from qeeditor.ui import theme
from qeeditor.ui.background import Task, in_thread
from qeeditor.ui.file_dialogs import choose_path, documents_folder, save_beside_job
from qeeditor.ui.jobs.dialog import JobDialog, named
from qeeditor.ui.strings import number, tooltip, tr, trn
from qeeditor.ui.widgets import ask, button, column, label, row
from qeeditor.ui.workspace import Workspace

_LISTED = 300
"""Of each kind of problem. The filter finds the rest."""
_KINDS = {
    ProblemKind.REFUSED: (tr("Cannot go into the file"), "circle-alert", "danger"),
    ProblemKind.TAGS: (tr("Missing or doubled tags"), "triangle-alert", "warning"),
    ProblemKind.EMPTY: (tr("Empty"), "triangle-alert", "warning"),
    ProblemKind.UNCONFIRMED: (tr("Not confirmed"), "pencil", "muted"),
}


class DeliverDialog(JobDialog):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, tr("Deliver"))
        self._job = workspace.job
        self._prepared: Delivery | None = None
        self._wanted = False
        """The translator pressed Enter before the list of problems was there."""
        self._writing = False
        self.heading = label(tr("Checking the job…"), "heading")
        self.refusals = label(role="danger", wrap=True)
        self.checks = label(_about_checks(workspace), "warning", wrap=True)
        self.problems = named(QTreeWidget(columnCount=2), tr("Problems"))
        self.problems.setHeaderHidden(True)
        self.problems.setColumnWidth(0, 250)
        self.problems.setUniformRowHeights(True)
        self.problems.setMinimumHeight(280)
        self.problems.itemActivated.connect(self._go_to)
        self.path = named(QLineEdit(), tr("Deliver to"))
        self.error = label(role="danger", wrap=True)
        self.path.textChanged.connect(self.error.hide)
        comments = sum(bool(segment.marks.comment) for segment in self._job.segments)
        self.comments = QCheckBox(
            trn("Put my {n} &comment into the file", "Put my {n} &comments into the file", comments)
        )
        self.comments.toggled.connect(self._prepare)
        self.deliver = button(tr("Deliver"), self._check_place, "primary")
        self.setLayout(
            column(
                self.heading,
                self.refusals,
                self.checks,
                self.problems,
                row(label(tr("Deliver to")), self.path, button(tr("&Browse…"), self._browse)),
                self.error,
                row(self.comments, None, button(tr("Cancel"), self.reject), self.deliver),
                margin=theme.MARGIN,
            )
        )
        for widget in (self.refusals, self.problems, self.error):
            widget.hide()
        self.checks.setVisible(bool(self.checks.text()))
        self.comments.setVisible(comments > 0)
        self.setMinimumWidth(720)
        self.path.setFocus()
        self._task: Task | None = None
        self._prepare()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        # Enter in the list goes to a segment, and must not deliver as well.
        if event.key() not in {Qt.Key.Key_Return, Qt.Key.Key_Enter} or not self.problems.hasFocus():
            super().keyPressEvent(event)

    def reject(self) -> None:
        if not self._writing:
            super().reject()

    def _prepare(self) -> None:
        job, comments, fallback = self._job, self.comments.isChecked(), documents_folder()

        def work() -> tuple[Delivery, Path]:
            prepared = delivery.prepare(job, comments=comments)
            return prepared, delivery.suggested_path(job, prepared.original, fallback)

        if self._task:
            self._task.cancel()
        self._prepared = None
        self._task = in_thread(self, work, lambda result: self._show(*result), self._failed)

    def _show(self, prepared: Delivery, suggested: Path) -> None:
        self._prepared, self._suggested = prepared, suggested
        if not self.path.text():
            self.path.setText(str(suggested))
        problems = prepared.problems
        self.heading.setText(
            trn("{n} segment needs a look", "{n} segments need a look", len(problems))
            if problems
            else tr("Every segment is confirmed")
        )
        refused = len(prepared.written.refused)
        self.refusals.setVisible(refused > 0)
        self.refusals.setText(
            trn(
                "{n} edit will be missing from the file. It stays here until you fix it.",
                "{n} edits will be missing from the file. They stay here until you fix them.",
                refused,
            )
        )
        self.deliver.setText(tr("Deliver anyway") if problems else tr("Deliver"))
        self._list(problems)
        self.adjustSize()
        wanted, self._wanted = self._wanted, False
        if wanted and not problems:
            self._check_place()

    def _list(self, problems: Sequence[Problem]) -> None:
        self.problems.clear()
        self.problems.setVisible(bool(problems))
        for kind, count in Counter(problem.kind for problem in problems).items():
            title, icon, color = _KINDS[kind]
            group = QTreeWidgetItem(self.problems, [f"{title} ({number(count)})"])
            group.setIcon(0, theme.tinted(icon, getattr(theme.colors(), color)))
            for problem in [each for each in problems if each.kind is kind][:_LISTED]:
                segment = self._job.segments[problem.index]
                text = problem.detail or readable(segment.target or segment.source)
                place = tr("Segment {number}").format(number=number(problem.index + 1))
                item = QTreeWidgetItem(group, [place, " ".join(text[:300].split())])
                item.setToolTip(1, tooltip(text))
                item.setData(0, Qt.ItemDataRole.UserRole, problem.index)
            group.setExpanded(True)

    def _go_to(self, item: QTreeWidgetItem) -> None:
        if (index := item.data(0, Qt.ItemDataRole.UserRole)) is not None:
            self.reject()
            self._workspace.go_to(index)

    def _browse(self) -> None:
        start = Path(self.path.text())
        dialog = choose_path(self, tr("Deliver to"), start, lambda p: self.path.setText(str(p)))
        dialog.setOption(dialog.Option.DontConfirmOverwrite)

    def _check_place(self) -> None:
        if self._prepared is None:
            self._wanted = True
            return
        path = self._suggested.parent / Path(self.path.text().strip().strip('"')).expanduser()
        if not self.path.text().strip():
            path = self._suggested
        elif path.is_dir() and self._prepared.original.shape is not Shape.FOLDER:
            path /= self._suggested.name
        match delivery.occupant(self._job, path):
            case Occupant.INPUT:
                question = tr(
                    "{name} is the client's own file. Replace it? qeeditor keeps the original."
                )
            case Occupant.OTHER:
                question = tr("{name} already exists, and is not this job's delivery. Replace it?")
            case _:
                self._write(path, overwrite=False)
                return
        replace = partial(self._write, path, overwrite=True)
        ask(self, question.format(name=path.name), tr("&Replace"), replace)

    def _write(self, path: Path, *, overwrite: bool) -> None:
        def done(_: None) -> None:
            without = trn(
                "Delivered without {n} edit that the file cannot hold, to {path}",
                "Delivered without {n} edits that the file cannot hold, to {path}",
                refused,
            )
            text = without if refused else tr("Delivered to {path}")
            self._workspace.say(text.format(path=path))
            self.accept()

        assert self._prepared
        refused = len(self._prepared.written.refused)
        self._writing = True
        self.deliver.setEnabled(False)
        write = partial(delivery.deliver, self._job, self._prepared, path, overwrite=overwrite)
        in_thread(self, write, done, self._failed)

    def _failed(self, error: Exception) -> None:
        self._writing = False
        self.deliver.setEnabled(True)
        if not isinstance(error, UserError):
            raise error
        self.error.setText(str(error))
        self.error.show()
        self.resize(self.width(), max(self.height(), self.heightForWidth(self.width())))
        self.path.setFocus()


def _about_checks(workspace: Workspace) -> str:
    segments = workspace.job.segments
    if not (failing := sum(not segments[index].locked for index in workspace.failed_checks)):
        return ""
    return trn(
        "{n} segment fails a check. Cancel, and {key} goes to it.",
        "{n} segments fail a check. Cancel, and {key} goes to each.",
        failing,
    ).format(key=workspace.commands.key_text("checks.next"))


def save_queries(workspace: Workspace) -> None:
    from qeeditor.jobs.queries import write_query_sheet

    commented = [segment for segment in workspace.job.segments if segment.marks.comment]
    if not commented:
        raise UserError(tr("There are no comments to send. Add one to a segment first."))
    save_beside_job(
        workspace, workspace.window, "queries.xlsx", partial(write_query_sheet, commented)
    )


def save_original(workspace: Workspace) -> None:
    job = workspace.job
    ending = f"original{Path(job.name).suffix}"
    save_beside_job(workspace, workspace.window, ending, partial(delivery.save_original, job))
