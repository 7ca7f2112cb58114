"""The personal models of one client and language pair, and which of them is in use.

A shelf is a folder of model folders, with a file that names the current one. A model is complete
before that file names it, so a crash at any moment leaves the old model or the new one in use.
"""

import re
import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import Self

from qeeditor.atomic import PARTIAL_SUFFIX, write_atomically
from qeeditor.errors import UserError
from qeeditor.jobs.locks import JobInUseError, JobLock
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
        return cls(scope_folder(store, scope) / _MODELS / re.sub(r"[^a-z0-9-]", "_", pair.key))

    @classmethod
    def all_of(cls, store: Store, scope: Scope) -> list[Self]:
        """Return the shelves that hold a model."""
        shelves = map(cls, sorted((scope_folder(store, scope) / _MODELS).glob("*/")))
        return [shelf for shelf in shelves if shelf._folders()]

    def current(self) -> Path | None:
        """Return the folder to give `load_model`: None stands for the bundled model."""
        try:
            name = (self.folder / _CURRENT).read_text(encoding="utf-8", errors="replace")
        except FileNotFoundError:
            return None
        return next((folder for folder in self._folders() if folder.name == name), None)

    def use(self, model: Path | None) -> None:
        if self.folder.is_dir():  # Without it there is only the bundled model.
            write_atomically(self.folder / _CURRENT, model.name.encode() if model else b"")

    def models(self) -> list[ShelvedModel]:
        """Return the models, newest first."""
        return [ShelvedModel(folder, _card(folder)) for folder in self._folders()]

    def base(self) -> Path | None:
        """Return the model that retraining builds on: the latest import."""
        return next((model.folder for model in self.models() if model.imported), None)

    def remove(self, model: Path) -> None:
        """Delete a model. If it was the current one, the bundled model takes over."""
        _delete(model)

    @contextmanager
    def adding(self, store: Store, *, imported: bool = False) -> Iterator[Path]:
        """Yield a free path for a new model, having cleared away old and half-written ones."""
        try:
            lock = JobLock(store, f"{self.folder.parents[1].name}-{self.folder.name}", "")
        except JobInUseError:
            raise UserError("This model is being retrained. Wait until that is done.") from None
        with lock:
            with store.explaining_errors():
                self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            current = self.current()
            spare = [e.folder for e in self.models() if not e.imported and e.folder != current]
            for folder in [*spare[KEPT_MODELS:], *self.folder.glob(f".*{PARTIAL_SUFFIX}/")]:
                _delete(folder)
            name = f"{datetime.now(UTC):%Y%m%d-%H%M%S-%f}"
            yield self.folder / (name + _IMPORTED if imported else name)

    def _folders(self) -> list[Path]:
        return sorted(self.folder.glob("[0-9]*/"), reverse=True)


def pair_of(key: str) -> LanguagePair:
    source, _, target = key.partition("-")
    return LanguagePair(source, target)


def client_model_folder(client: str, pair: LanguagePair) -> Path | None:
    """Return the current model of the client of that name."""
    if not pair.known:
        raise UserError("A client has a model for each language pair. Name one with --langs.")
    with Store() as store:
        return Shelf.of(store, require_client(store, client), pair).current()


def sound_model_folder(
    client: str, pair: LanguagePair, tell: Callable[[str], object]
) -> Path | None:
    """Return the client's current model. If it cannot be used, `tell` why and return None."""
    from qeeditor.models.folders import read_manifest  # Slow to import.

    if folder := client_model_folder(client, pair):
        try:
            read_manifest(folder)
        except UserError as error:
            tell(f"{error} The bundled model has taken over.")
            return None
    return folder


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
            # Renamed first, so that a crash leaves no half of a model on the shelf.
            shutil.rmtree(folder.rename(folder.with_name(f".{folder.name}{PARTIAL_SUFFIX}")))
    except OSError as error:
        raise UserError(f"Could not delete the model in {folder}: {error.strerror}.") from error
