import pytest

from qeeditor.ui.assist.desk import Desk
from qeeditor.ui.marks import Side


@pytest.fixture
def desk(workspace):
    desk = workspace.findChild(Desk)
    desk.start()
    return desk


@pytest.fixture
def settle(desk, workspace, qtbot):
    """Pause typing, and wait until the assistant has answered everything."""

    def settle():
        workspace.settled.emit()
        qtbot.waitUntil(lambda: not desk.busy, timeout=60_000)

    return settle


@pytest.fixture
def marked(workspace):
    """Return the texts that the grid is told to mark in one style."""

    def marked(style, side=Side.TARGET, index=None):
        segment = workspace.job.segments[workspace.index if index is None else index]
        text = segment.source if side is Side.SOURCE else segment.target
        marks = [mark for ask in workspace.mark_providers for mark in ask(segment, side)]
        return [text[mark.start : mark.end] for mark in marks if mark.style is style]

    return marked


@pytest.fixture
def shown():
    """Return the cards of a list as a screen reader gets them."""
    from PySide6.QtCore import Qt

    def shown(cards):
        model = cards.model()
        rows = (model.index(row, 0) for row in range(model.rowCount()))
        return [" ".join(row.data(Qt.ItemDataRole.AccessibleTextRole).split()) for row in rows]

    return shown
