"""The personal models of one client and language pair, and which of them is in use.

A shelf is a folder of model folders, with a file that names the current one. A model is complete
before that file names it, so a crash at any moment leaves the old model or the new one in use.
"""

import shutil
import uuid
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import Self

from qeeditor.atomic import write_atomically
from qeeditor.errors import UserError
from qeeditor.jobs.scopes import Scope, require_client, scope_folder
from qeeditor.jobs.store import Store
from qeeditor.models.personal.card import Card
from qeeditor.text.languages import LanguagePair

KEPT_MODELS = 10

_MODELS = "models"
_CURRENT = "current"
_IMPORTED = "-imported"


@dataclass(frozen=True, slots=True)
class ShelvedModel:
    folder: Path
    card: Card | None
    """None if the model is damaged."""

    @property
    def imported(self) -> bool:
        return self.folder.name.endswith(_IMPORTED)


@dataclass(frozen=True, slots=True)
class Shelf:
    folder: Path

    @classmethod
    def of(cls, store: Store, scope: Scope, pair: LanguagePair) -> Self:
        return cls(scope_folder(store, scope) / _MODELS / pair.key)

    def current(self) -> Path | None:
        """Return the folder to give `load_model`: None stands for the bundled model."""
        try:
            name = (self.folder / _CURRENT).read_text(encoding="utf-8", errors="replace")
        except FileNotFoundError:
            return None
        return next((folder for folder in self._folders() if folder.name == name), None)

    def use(self, model: Path | None) -> None:
        write_atomically(self.folder / _CURRENT, model.name.encode() if model else b"")

    def models(self) -> list[ShelvedModel]:
        """Return the models, newest first."""
        return [ShelvedModel(folder, _card(folder)) for folder in self._folders()]

    def free_place(self, *, imported: bool = False) -> Path:
        """Return a path on this shelf where a new model can be made."""
        try:
            self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        except OSError as error:
            raise UserError(f"Could not write {self.folder}: {error.strerror}.") from error
        name = f"{datetime.now(UTC):%Y%m%d-%H%M%S-%f}-{uuid.uuid4().hex[:4]}"
        return self.folder / (name + _IMPORTED if imported else name)

    def _folders(self) -> list[Path]:
        return sorted(self.folder.glob("[0-9]*/"), reverse=True)


def client_model_folder(client: str, pair: LanguagePair) -> Path | None:
    """Return the current model of the client of that name."""
    if not pair.known:
        raise UserError("A client has a model for each language pair. Name one with --langs.")
    with Store() as store:
        return Shelf.of(store, require_client(store, client), pair).current()


def purge_job(store: Store, job_key: str) -> None:
    """Delete every model that was trained on a job, with any that is damaged or half written.

    This is for a job that is deleted, kept out of learning, or moved to another client.
    """
    for folder in store.folder.glob(f"scopes/*/{_MODELS}/*/*/"):
        card = _card(folder)
        if card is None or job_key in card.jobs:
            _delete(folder)


def _card(folder: Path) -> Card | None:
    try:
        return Card.load(folder)
    except UserError:
        return None


def _delete(folder: Path) -> None:
    try:
        if folder.exists():
            shutil.rmtree(folder)
    except OSError as error:
        raise UserError(f"Could not delete the model in {folder}: {error.strerror}.") from error
