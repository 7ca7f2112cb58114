"""A model with what its folder says about its past: the card, and the sources that it has seen."""

import shutil
from collections.abc import Callable, Collection
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

import numpy as np

from qeeditor.corpus.arrays import load_arrays, save_arrays
from qeeditor.errors import UserError
from qeeditor.models.folders import new_model_folder, save_model
from qeeditor.models.loading import BUNDLED_MODEL
from qeeditor.models.model import Model, load_model
from qeeditor.models.personal.card import CARD_FILE, WORDLESS, Card

_SEEN = "seen.npz"


@dataclass(frozen=True, slots=True)
class SavedModel:
    folder: Path
    model: Model
    card: Card | None
    """Only a retrained model has one."""
    seen: frozenset[int]

    @classmethod
    def load(cls, folder: Path | None = None) -> Self:
        folder = folder or BUNDLED_MODEL
        model = load_model(folder)
        card = Card.load(folder) if (folder / CARD_FILE).exists() else None
        seen = load_arrays(folder / _SEEN)["sources"].tolist() if (folder / _SEEN).exists() else ()
        return cls(folder, model, card, frozenset(seen))

    def copy_to(self, out: Path) -> None:
        if out.resolve() != self.folder.resolve():
            with new_model_folder(out) as folder:
                shutil.copytree(
                    self.folder, folder, copy_function=shutil.copyfile, dirs_exist_ok=True
                )

    def wordless(self) -> Model:
        """Return the nearest model that holds no client's text."""
        if self.card is None:  # Nothing is known of what it holds.
            return (
                self.model
                if self.folder == BUNDLED_MODEL
                else replace(load_model(), encoder=self.model.encoder)
            )
        return load_model(self.folder / WORDLESS) if self.card.holds_text else self.model


def load_or_bundled(folder: Path | None, tell: Callable[[str], object]) -> SavedModel:
    try:
        return SavedModel.load(folder)
    except UserError as error:
        tell(f"{error} The bundled model stood in for it.")
        return SavedModel.load()


def save_personal(model: Model, folder: Path, card: Card, seen: Collection[int] = ()) -> None:
    folder.mkdir(exist_ok=True)
    card.save(folder)
    if seen:
        save_arrays(folder / _SEEN, sources=np.array(sorted(seen), np.uint64))
    save_model(model, folder, {"languages": card.pair, "segments": card.segments})
