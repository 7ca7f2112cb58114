"""The job's report on screen, and the buttons that save it."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QCheckBox, QProgressBar, QTextBrowser

from qeeditor.jobs import report_files
from qeeditor.jobs.report import Report, make_report
from qeeditor.ui import theme
from qeeditor.ui.background import in_process
from qeeditor.ui.file_dialogs import save_beside_job
from qeeditor.ui.jobs.dialog import JobDialog, named
from qeeditor.ui.strings import escaped, shortened, tr, trn
from qeeditor.ui.widgets import button, column, frame, label, row
from qeeditor.ui.workspace import Workspace

_SHOWN = 300
"""Edited segments on screen. The saved report has every segment."""


class ReportDialog(JobDialog):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, tr("Job report"))
        self.report: Report | None = None
        self._progress = QProgressBar(maximum=100)
        self._figures = row()
        self.corrections = named(QTextBrowser(), tr("Most frequent corrections"))
        self.segments = named(QTextBrowser(), tr("Edited segments"))
        self.time = QCheckBox(tr("Include editing &time in the saved file"))
        self.saves = (
            button(tr("Save as &HTML…"), partial(self._save, "html", report_files.write_html)),
            button(tr("Save as E&xcel…"), partial(self._save, "xlsx", report_files.write_xlsx)),
        )
        tables = row()
        tables.addLayout(column(label(tr("Edited segments"), "heading"), self.segments), 3)
        tables.addLayout(column(label(tr("Frequent corrections"), "heading"), self.corrections), 1)
        tables.setSpacing(theme.MARGIN)
        layout = column(
            label(shortened(workspace.job.name), "heading"),
            self._progress,
            self._figures,
            tables,
            row(self.time, None, *self.saves, button(tr("Close"), self.accept)),
            margin=theme.MARGIN,
        )
        layout.setSpacing(12)
        layout.setStretch(3, 1)
        self.setLayout(layout)
        self.resize(1120, 660)
        for save in self.saves:
            save.setEnabled(False)
        in_process(
            self,
            make_report,
            workspace.store,
            workspace.job.id,
            done=self._show,
            progress=lambda share: self._progress.setValue(round(100 * share)),
        )

    def _show(self, report: Report) -> None:
        self.report = report
        self._progress.hide()
        for title, value, detail in report_files.figures(report, time=True, tr=tr):
            parts = label(title, "muted"), label(value, "title"), label(detail, "muted", wrap=True)
            card = column(*parts, None, margin=12)
            card.setSpacing(2)
            self._figures.addWidget(frame(card, "card"), 1)
        edited = [each for each in report.rows if each.edited]
        table = report_files.segments_html(report, edited[:_SHOWN], time=True, tr=tr)
        if (more := len(edited) - _SHOWN) > 0:
            table += _note(
                trn("The saved report has {n} more.", "The saved report has {n} more.", more)
            )
        nothing = _note(tr("Edit and confirm some segments, and they will be listed here."))
        _fill(self.segments, table if edited else nothing)
        _fill(self.corrections, report_files.corrections_html(report, tr) if report.changes else "")
        for save in self.saves:
            save.setEnabled(True)

    def _save(self, suffix: str, write: Callable[..., None]) -> None:
        writer = partial(write, self.report, time=self.time.isChecked())
        save_beside_job(self._workspace, self, f"report.{suffix}", writer)


def _note(text: str) -> str:
    return f'<p class="quiet" align="center">{escaped(text)}</p>'


def _fill(browser: QTextBrowser, html: str) -> None:
    colors = theme.colors()
    browser.document().setDefaultStyleSheet(
        report_files.table_style(
            colors.muted, colors.border, colors.danger_soft, colors.success_soft
        )
    )
    browser.setHtml(html)
