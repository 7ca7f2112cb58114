"""The window's own commands, and what ties its frame to the open job."""

from qeeditor.errors import UserError
from qeeditor.ui.commands import Command, Menu
from qeeditor.ui.strings import tr
from qeeditor.ui.widgets import ask
from qeeditor.ui.workspace import Workspace


def install(workspace: Workspace) -> None:
    """Call this after every other feature's `install`."""
    window, commands = workspace.window, workspace.commands
    commands.add(
        Command("file.quit", tr("Quit"), window.close, Menu.FILE, ("Ctrl+Q",), needs_job=False)
    )

    def follow_job() -> None:
        for command in commands:
            if command.needs_job:
                commands.action(command.id).setEnabled(workspace.has_job)
        window.show_page(workspace.job.name if workspace.has_job else None)

    window.lay_out(commands)
    window.close_guards.append(lambda: _let_go(workspace))
    workspace.job_opened.connect(follow_job)
    workspace.job_closed.connect(follow_job)
    follow_job()


def _let_go(workspace: Workspace) -> bool:
    def quit_anyway() -> None:
        workspace.close_job(discard=True)
        workspace.window.close()

    try:
        workspace.close_job()
    except UserError as error:
        question = tr("{reason}\n\nIf you quit now, your latest edits are lost.")
        ask(workspace.window, question.format(reason=error), tr("Quit anyway"), quit_anyway)
        return False
    workspace.predictions.stop()
    return True
