"""A model on disk: a folder for each part, and a manifest with every file's hash."""

import hashlib
import json
import shutil
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import asdict
from pathlib import Path
from typing import Any

from qeeditor.atomic import replacing
from qeeditor.errors import UserError
from qeeditor.models.encoder.runtime import BUNDLED_ENCODER
from qeeditor.models.model import Model
from qeeditor.models.parts import Part

MANIFEST = "manifest.json"
FORMAT_VERSION = 1


@contextmanager
def new_model_folder(out: Path) -> Iterator[Path]:
    """Yield an empty folder that, once filled, takes the place of `out` in one step."""
    check_replaceable(out)
    with replacing(out) as folder:
        folder.mkdir(parents=True)
        yield folder


def check_replaceable(out: Path) -> None:
    """Refuse a path that holds anything but a model, since replacing it would lose that."""
    try:
        listed = {MANIFEST, *json.loads((out / MANIFEST).read_bytes())["files"]}
    except OSError, ValueError, LookupError, TypeError:
        listed = set()
    if out.is_file() or any(name not in listed for name in _files(out)):
        raise UserError(f"{out} holds files that are not a model's. Choose a new or empty folder.")


def save_model(model: Model, folder: Path, about: Mapping[str, Any] | None = None) -> None:
    """Write the model into `folder`. The manifest also covers the files that are already there.

    `about` is recorded as given: languages, training data, scores.
    """

    def save(part: Part, name: str) -> str:
        (folder / name).mkdir(parents=True)
        part.save(folder / name)
        return part.kind

    if model.encoder and model.encoder.folder != BUNDLED_ENCODER:
        shutil.copytree(model.encoder.folder, folder / "encoder")
    manifest = {
        "format": FORMAT_VERSION,
        "about": dict(about or {}),
        "encoder": model.encoder and model.encoder.id,
        "scorer": model.scorer and save(model.scorer, "scorer"),
        "segmenter": save(model.segmenter, "segmenter"),
        "features": [save(each, f"features-{n}") for n, each in enumerate(model.features)],
        "learner": save(model.learner, "learner"),
        "marking": asdict(model.marking),
        "files": {name: _hash(folder / name) for name in _files(folder) if name != MANIFEST},
    }
    (folder / MANIFEST).write_bytes(json.dumps(manifest, indent=1).encode() + b"\n")


def read_manifest(folder: Path) -> dict[str, Any]:
    """Return the manifest, with the model's `id`, once every file has been checked against it."""
    if not (folder / MANIFEST).is_file():
        raise UserError(f"There is no model in {folder}: it has no {MANIFEST}.")
    with reading_model(folder):
        manifest: dict[str, Any] = json.loads((folder / MANIFEST).read_bytes())
        if manifest["format"] > FORMAT_VERSION:
            raise UserError(f"The model in {folder} needs a newer version of qeeditor.")
        present = set(_files(folder))
        for name, digest in manifest["files"].items():
            if name not in present or _hash(folder / name) != digest:
                raise UserError(f"The model in {folder} is damaged: {name} is changed or missing.")
        return manifest | {"id": _hash(folder / MANIFEST)[:16]}


@contextmanager
def reading_model(folder: Path) -> Iterator[None]:
    """Report whatever goes wrong inside as damage to the model."""
    try:
        yield
    except (OSError, ValueError, LookupError, TypeError, AttributeError) as error:
        raise UserError(f"The model in {folder} is damaged: its files cannot be read.") from error


def _files(folder: Path) -> Iterator[str]:
    return (
        path.relative_to(folder).as_posix() for path in sorted(folder.rglob("*")) if path.is_file()
    )


def _hash(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
