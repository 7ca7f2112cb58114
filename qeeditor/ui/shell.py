"""The window's own commands, and what ties its frame to the open job."""

from functools import partial

from PySide6.QtCore import QSettings
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QMessageBox

from qeeditor.errors import UserError
from qeeditor.ui import theme
from qeeditor.ui.commands import Command, Menu
from qeeditor.ui.keysheet import KeySheet
from qeeditor.ui.palette import Palette
from qeeditor.ui.strings import tr
from qeeditor.ui.widgets import ask, message_box
from qeeditor.ui.workspace import Workspace

_THEME = "view/theme"
_THEMES = {
    "system": tr("Theme of the system"),
    "light": tr("Light theme"),
    "dark": tr("Dark theme"),
}


def install(workspace: Workspace) -> None:
    """Call this after every other feature's `install`."""
    window, commands = workspace.window, workspace.commands
    anytime = partial(Command, needs_job=False)
    commands.add(anytime("file.quit", tr("Quit"), window.close, Menu.FILE, ("Ctrl+Q",)))
    commands.add(
        Command("view.panels", tr("Show or hide the panels"), window.toggle_panels, Menu.VIEW),
        Command(
            "view.to_panels",
            tr("Go to the panels, or back"),
            window.cycle_focus,
            Menu.VIEW,
            ("Shift+F6",),
        ),
        *(
            anytime(
                f"view.theme_{name}",
                title,
                partial(_choose_theme, workspace, name),
                Menu.VIEW,
                submenu=tr("Theme"),
            )
            for name, title in _THEMES.items()
        ),
    )
    commands.add(
        anytime(
            "help.palette",
            tr("Find a command…"),
            lambda: Palette(window, commands).open(),
            Menu.HELP,
            ("Ctrl+Shift+P",),
            "command",
        ),
        anytime(
            "help.keys",
            tr("Keyboard shortcuts…"),
            lambda: KeySheet(window, commands).open(),
            Menu.HELP,
            ("F1",),
            "keyboard",
        ),
        anytime("help.about", tr("About qeeditor"), lambda: _about(workspace), Menu.HELP),
    )

    def follow_job() -> None:
        for command in commands:
            if command.needs_job:
                commands.action(command.id).setEnabled(workspace.has_job)
        window.show_page(workspace.job.name if workspace.has_job else None)

    _follow_theme(workspace.settings)
    hints = QGuiApplication.styleHints()
    hints.colorSchemeChanged.connect(lambda: _follow_theme(workspace.settings))
    window.lay_out(commands)
    window.close_guards.append(lambda: _let_go(workspace))
    workspace.job_opened.connect(follow_job)
    workspace.job_closed.connect(follow_job)
    follow_job()


def _follow_theme(settings: QSettings) -> None:
    """Dress the application as the user chose, or else as the system is."""
    theme.apply_theme(dark={"light": False, "dark": True}.get(str(settings.value(_THEME))))


def _choose_theme(workspace: Workspace, name: str) -> None:
    workspace.settings.setValue(_THEME, name)
    _follow_theme(workspace.settings)


def _about(workspace: Workspace) -> None:
    from importlib.metadata import version

    text = tr(
        "qeeditor {version}\n\nPost-edit machine translation with likely errors highlighted."
        " Nothing leaves this computer.\n\nYour jobs and models are in {folder}."
    ).format(version=version("qeeditor"), folder=workspace.store.folder)
    message_box(workspace.window, text, QMessageBox.Icon.Information).open()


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
