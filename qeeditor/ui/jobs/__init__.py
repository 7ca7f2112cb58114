"""Jobs in the window: the start page, opening, clients, delivery, the report and recovery."""

from collections.abc import Callable
from functools import partial

from qeeditor.formats.inputs import Input
from qeeditor.ui.commands import Command, Menu
from qeeditor.ui.jobs import delivering
from qeeditor.ui.jobs.client_dialogs import ClientChooser, ClientList
from qeeditor.ui.jobs.leftovers_dialog import show_leftovers
from qeeditor.ui.jobs.opener import Opener
from qeeditor.ui.jobs.recovery import Upkeep, open_store
from qeeditor.ui.jobs.start_page import StartPage
from qeeditor.ui.jobs.status import JobStatus
from qeeditor.ui.strings import tr
from qeeditor.ui.workspace import Workspace

__all__ = ["install", "open_input", "open_store"]


def install(workspace: Workspace) -> None:
    upkeep = Upkeep(workspace)
    opener = Opener(workspace, upkeep)

    def command(
        name: str,
        title: str,
        run: Callable[[], object],
        *keys: str,
        icon: str = "",
        toolbar: str = "",
        needs_job: bool = True,
    ) -> Command:
        return Command(f"file.{name}", title, run, Menu.FILE, keys, icon, toolbar, needs_job)

    anytime = partial(command, needs_job=False)
    workspace.commands.add(
        anytime("open", tr("Open…"), opener.choose_file, "Ctrl+O", icon="folder-open"),
        anytime("open_with", tr("Open with options…"), partial(opener.choose_file, ask=True)),
        anytime("open_folder", tr("Open folder…"), opener.choose_folder, "Ctrl+Shift+O"),
        anytime("open_lines", tr("Open source and MT files…"), opener.choose_lines),
        anytime("open_sample", tr("Open the sample job"), opener.open_sample),
        command("close", tr("Close job"), workspace.close_job, "Ctrl+W", icon="house"),
    )
    deliver, report = partial(_deliver, workspace), partial(_show_report, workspace)
    workspace.commands.add(
        command("deliver", tr("Deliver…"), deliver, "Ctrl+S", icon="send", toolbar=tr("Deliver")),
        command("queries", tr("Save query sheet…"), partial(delivering.save_queries, workspace)),
        command("original", tr("Save the original…"), partial(delivering.save_original, workspace)),
        command("leftovers", tr("Edits not carried over…"), partial(show_leftovers, workspace)),
        command("report", tr("Job report…"), report, "Ctrl+Shift+J", icon="chart-column"),
    )
    workspace.commands.add(
        command(
            "client",
            tr("Client of this job…"),
            lambda: ClientChooser(workspace, workspace.job.info).open(),
            "Ctrl+Shift+C",
            icon="users",
        ),
        command("languages", tr("Languages of this job…"), partial(_choose_languages, workspace)),
        anytime("clients", tr("Clients…"), lambda: ClientList(workspace).open()),
    )
    workspace.window.set_start_page(StartPage(workspace, opener, upkeep))
    workspace.drop_handlers.append(opener.open_dropped)
    JobStatus(workspace, upkeep)


def open_input(workspace: Workspace, given: Input, *, client: str | None = None) -> None:
    opener = workspace.findChild(Opener)
    assert opener
    opener.open(given, client)


def _deliver(workspace: Workspace) -> None:
    delivering.DeliverDialog(workspace).open()


def _choose_languages(workspace: Workspace) -> None:
    from qeeditor.ui.jobs.languages_dialog import LanguagesDialog

    LanguagesDialog(workspace).open()


def _show_report(workspace: Workspace) -> None:
    from qeeditor.ui.jobs.report_dialog import ReportDialog

    workspace.job.save()
    ReportDialog(workspace).open()
