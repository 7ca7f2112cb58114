"""The Changes panel, human annotation, and the export of corpora."""

from qeeditor.ui.commands import Command, Menu
from qeeditor.ui.labels.annotator import Annotator
from qeeditor.ui.labels.panel import ChangesPanel
from qeeditor.ui.strings import tr
from qeeditor.ui.workspace import Workspace


def install(workspace: Workspace) -> None:
    panel = ChangesPanel(workspace)
    annotator = Annotator(workspace, panel)
    workspace.window.add_panel(tr("Changes"), panel, "lower")

    def export() -> None:
        from qeeditor.ui.labels.export import ExportDialog

        ExportDialog(workspace).open()

    workspace.commands.add(*annotator.commands())
    workspace.commands.add(
        Command(
            "file.export",
            tr("Export labelled corpus…"),
            export,
            Menu.FILE,
            ("Ctrl+E",),
            icon="upload",
            toolbar=tr("Export"),
        )
    )
    panel.offer(
        {
            tr("BAD"): "labels.bad",
            tr("OK"): "labels.ok",
            tr("Missing"): "labels.missing",
            tr("Move"): "labels.move",
            tr("Reset"): "labels.reset",
        }
    )
