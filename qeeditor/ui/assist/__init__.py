"""The daily kit in the window: matches, concordance, checks, spelling, find and the summary."""

from functools import partial

from qeeditor.ui.assist import marks
from qeeditor.ui.assist.checks import ChecksPanel
from qeeditor.ui.assist.concordance import ConcordancePanel
from qeeditor.ui.assist.desk import Desk
from qeeditor.ui.assist.find import FindBar
from qeeditor.ui.assist.imports import Imports
from qeeditor.ui.assist.matches import MatchesPanel
from qeeditor.ui.assist.resources import ResourcesDialog
from qeeditor.ui.assist.spelling import Spelling
from qeeditor.ui.assist.summary import SummaryPanel
from qeeditor.ui.assist.terms import TermDialog
from qeeditor.ui.commands import Command, Menu
from qeeditor.ui.strings import tr
from qeeditor.ui.workspace import Workspace


def install(workspace: Workspace) -> None:
    desk = Desk(workspace)
    workspace.mark_providers.append(partial(marks.marks, desk))
    workspace.badge_providers.append(partial(marks.badges, desk))
    workspace.tip_providers.append(partial(marks.history, desk))
    FindBar(workspace)
    matches = MatchesPanel(desk)
    ConcordancePanel(desk, matches)
    SummaryPanel(desk, matches)
    ChecksPanel(desk)
    Spelling(desk)
    imports, tools = Imports(desk), Menu.TOOLS
    workspace.commands.add(
        Command("terms.add", tr("Add term…"), lambda: TermDialog(desk).open(), tools, ("Ctrl+T",)),
        Command("terms.import", tr("Import glossary…"), imports.choose_glossary, tools),
        Command("memory.import", tr("Import memory…"), imports.choose_memory, tools),
        Command(
            "assist.resources",
            tr("Memories, glossaries, spelling…"),
            lambda: ResourcesDialog(desk, imports).open(),
            tools,
            icon="database",
        ),
    )
    # The assistant's process starts with the model's, or else when it is first needed.
    if workspace.predictions.running:
        desk.start()
