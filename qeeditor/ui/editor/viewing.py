"""The commands that change how the grid looks, and which part of it has the keys."""

from functools import partial

from PySide6.QtGui import QFont

from qeeditor.ui.commands import Command, Menu
from qeeditor.ui.editor.grid import Grid
from qeeditor.ui.marks import Side
from qeeditor.ui.strings import tr
from qeeditor.ui.workspace import Workspace

_ZOOM = "view/zoom"
_LEAST_ZOOM, _MOST_ZOOM = -3, 16
_EXTRA_POINTS = 1.5
"""Text that is read all day is set a little larger than the menus."""


def add_view_commands(workspace: Workspace, grid: Grid) -> None:
    commands, settings = workspace.commands, workspace.settings

    def zoom(step: int | None = 0) -> None:
        stored = int(str(settings.value(_ZOOM, 0, int)))
        points = 0 if step is None else max(_LEAST_ZOOM, min(stored + step, _MOST_ZOOM))
        settings.setValue(_ZOOM, points)
        font = QFont(grid.font())
        font.setPointSizeF(font.pointSizeF() + _EXTRA_POINTS + points)
        grid.set_text_style(font, whitespace=commands.is_on("view.whitespace"))

    def switch_side() -> None:
        grid.boxes[Side.SOURCE if grid.target.hasFocus() else Side.TARGET].setFocus()

    view = partial(Command, menu=Menu.VIEW)
    commands.add(
        view("view.zoom_in", tr("Larger text"), lambda: zoom(1), keys=("Ctrl++", "Ctrl+=")),
        view("view.zoom_out", tr("Smaller text"), lambda: zoom(-1), keys=("Ctrl+-",)),
        view("view.zoom_reset", tr("Normal text size"), lambda: zoom(None), keys=("Ctrl+0",)),
        view("view.whitespace", tr("Show whitespace"), zoom, keys=("Ctrl+Shift+H",), checked=False),
    )
    commands.add(
        view("view.switch_side", tr("Switch between target and source"), switch_side, keys=("F6",))
    )
    zoom()
