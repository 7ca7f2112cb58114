"""A personal model as one file, for a colleague or another computer."""

import re
from pathlib import Path

from qeeditor.atomic import replacing, write_atomically
from qeeditor.errors import UserError
from qeeditor.formats.archives import pack, unpack
from qeeditor.formats.limits import check_size
from qeeditor.jobs.learning.shelf import Shelf, pair_of
from qeeditor.jobs.scopes import Scope
from qeeditor.jobs.store import Store
from qeeditor.models.personal.card import CARD_FILE, WORDLESS, Card
from qeeditor.text.languages import LanguagePair

SUFFIX = ".qemodel"

_PLAIN_PATH = re.compile(r"[\w-]+(?:/[\w-]+){0,30}(?:\.[a-z]+)?", re.ASCII)


def export_model(folder: Path, path: Path, *, full: bool = False) -> Card:
    """Write a retrained model to `path`: unless `full`, its form without the client's text."""
    _check_retrained(folder)
    if Card.load(folder).holds_text and not full:
        folder /= WORDLESS
    write_atomically(path, pack(_members(folder)))
    return Card.load(folder)


def import_model(
    store: Store, scope: Scope, path: Path, pair: LanguagePair | None = None
) -> tuple[Shelf, Path]:
    """Shelve an exported model or a model's folder, once it has proved to work, and return where.

    It must be for `pair`, if that is given. It is the caller who puts it to `use`.
    """
    members = _members(path) if path.is_dir() else _unpacked(path)
    if CARD_FILE not in members:
        raise UserError(f"{path.name} is damaged, or is not a personal model of qeeditor.")
    made_for = pair_of(Card.parse(members[CARD_FILE], path).pair)
    if pair is None and not made_for.known:
        raise UserError(f"{path.name} does not name its languages. Name them with --langs.")
    if pair and made_for.known and made_for.key != pair.key:
        raise UserError(f"{path.name} is a model for {made_for.key}, not for {pair.key}.")
    shelf = Shelf.of(store, scope, pair or made_for)
    with shelf.adding(store, imported=True) as place, replacing(place) as folder:
        for name, content in members.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(content)
        try:
            check_model(folder)
        except UserError as error:
            raise UserError(str(error).replace(str(folder), path.name)) from error
    return shelf, place


def check_model(folder: Path) -> None:
    """Raise `UserError` unless the model loads and predicts."""
    from qeeditor.models.folders import reading_model
    from qeeditor.models.personal.saved import SavedModel

    with reading_model(folder):
        saved = SavedModel.load(folder)
        saved.wordless()
        list(saved.model.predict([("1", "1")], LanguagePair()))


def _check_retrained(folder: Path) -> None:
    from qeeditor.models.folders import read_manifest

    if CARD_FILE not in read_manifest(folder)["files"]:
        raise UserError(f"The model in {folder} did not come from retraining.")


def _members(folder: Path) -> dict[str, bytes]:
    """Return the files that the manifest vouches for, and nothing else that lies there."""
    from qeeditor.models.folders import MANIFEST, read_manifest

    names = [MANIFEST, *read_manifest(folder)["files"]]
    return {name: (folder / name).read_bytes() for name in names}


def _unpacked(path: Path) -> dict[str, bytes]:
    try:
        check_size(path.name, path.stat().st_size)
        members = unpack(path.name, path.read_bytes())
    except OSError as error:
        raise UserError(f"Could not read {path}: {error.strerror}.") from error
    if not all(map(_PLAIN_PATH.fullmatch, members)):
        raise UserError(f"{path.name} is damaged, or is not a personal model of qeeditor.")
    return members
