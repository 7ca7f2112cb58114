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
from qeeditor.models.personal.card import Card
from qeeditor.paths import data_folder
from qeeditor.text.languages import LanguagePair

KEPT_MODELS = 10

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
    def of_client(cls, client_id: int | str, pair: LanguagePair) -> Self:
        return cls(_client_folder(client_id) / pair.key)

    @classmethod
    def of_job(cls, job_id: int | str, client_id: int | str | None, pair: LanguagePair) -> Self:
        """Return the shelf of the job's client, or the job's own if it has no client."""
        if client_id is None:
            return cls(_job_folder(job_id) / pair.key)
        return cls.of_client(client_id, pair)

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


def purge_job(job_id: int | str, example_job: str) -> None:
    """Delete every model trained on a job, whose examples have `example_job` as their `job`.

    Call it when the job is deleted, kept out of learning, or moved to another client.
    """
    _delete(_job_folder(job_id))
    for folder in _root().glob("*/*/*/"):
        card = _card(folder)
        if card is None or example_job in card.jobs:
            _delete(folder)


def purge_client(client_id: int | str) -> None:
    _delete(_client_folder(client_id))


def _root() -> Path:
    return data_folder() / "models"


def _client_folder(client_id: int | str) -> Path:
    return _root() / f"client-{client_id}"


def _job_folder(job_id: int | str) -> Path:
    return _root() / f"job-{job_id}"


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
