"""Retraining, the list of models, and what is learned from."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from qeeditor.ui.workspace import Workspace


def install(workspace: Workspace) -> None:
    # A child process imports this package for `child`, and must not wait for Qt.
    from qeeditor.ui.learning.menu import ModelMenu

    ModelMenu(workspace)
