"""Whose model a dialog is about."""

from dataclasses import dataclass
from pathlib import Path
from typing import Self

from qeeditor.jobs.learning.shelf import Shelf
from qeeditor.jobs.scopes import Scope
from qeeditor.text.languages import LanguagePair
from qeeditor.ui.strings import shortened, tr
from qeeditor.ui.workspace import Workspace


@dataclass(frozen=True, slots=True)
class Subject:
    workspace: Workspace
    scope: Scope
    pair: LanguagePair

    @classmethod
    def of_open_job(cls, workspace: Workspace) -> Self:
        return cls(workspace, workspace.job.scope, workspace.job.pair)

    @property
    def shelf(self) -> Shelf:
        return Shelf.of(self.workspace.store, self.scope, self.pair)

    @property
    def title(self) -> str:
        return f"{shortened(self.scope.client or tr('This job'))} · {self.pair.key}"

    def use(self, model: Path | None) -> None:
        """Switch to a model, and with it the highlights of a job that is open."""
        self.shelf.use(model)
        if self.workspace.has_job and self.of_open_job(self.workspace).shelf == self.shelf:
            self.workspace.reload_model()
