"""The editor itself: the grid, the highlights, and the commands for segments."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QToolButton, QWidget

from qeeditor.ui.editor.editing import Editing
from qeeditor.ui.editor.filterbar import FilterBar
from qeeditor.ui.editor.grid import Grid
from qeeditor.ui.editor.highlighting import Highlighting
from qeeditor.ui.editor.margins import Headings, RiskStrip
from qeeditor.ui.editor.pointer import Pointer
from qeeditor.ui.editor.progress import Progress
from qeeditor.ui.editor.trouble import TroubleBar
from qeeditor.ui.editor.viewing import add_view_commands
from qeeditor.ui.strings import tr
from qeeditor.ui.widgets import row
from qeeditor.ui.workspace import Workspace


def install(workspace: Workspace) -> None:
    window, grid, editing = workspace.window, Grid(workspace), Editing(workspace)
    editing.add_commands()
    highlighting = Highlighting(workspace)
    grid.remarks = highlighting.remarks
    Pointer(workspace, grid)
    for box in grid.boxes.values():
        box.left.connect(lambda step: editing.move(step))
    grid.paged.connect(lambda rows: editing.move(rows))
    grid.target.refused.connect(workspace.may_edit)

    editor = QWidget()
    layout = QGridLayout(editor)
    layout.setSpacing(0)
    layout.setContentsMargins(0, 0, 0, 0)
    layout.addWidget(Headings(workspace, grid), 0, 0, 1, 2)
    layout.addWidget(grid, 1, 0)
    layout.addWidget(RiskStrip(workspace), 1, 1)
    editor.setFocusProxy(grid)
    window.set_editor(editor)
    window.add_bar(TroubleBar(workspace.predictions))
    window.add_bar(FilterBar(workspace))
    add_view_commands(workspace, grid)
    window.add_status(Progress(workspace))

    switch = QToolButton(toolButtonStyle=Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
    switch.setDefaultAction(workspace.commands.action("highlights.show"))
    switch.defaultAction().setIconText(" " + tr("Highlights"))
    window.tools_at_end.setLayout(row(None, switch, highlighting.slider))
