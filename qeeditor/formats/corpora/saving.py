"""Put an exported corpus on the disk."""

import re
from collections.abc import Mapping
from pathlib import Path

from qeeditor.atomic import write_atomically
from qeeditor.errors import UserError
from qeeditor.formats.archives import pack
from qeeditor.formats.corpora.lines import UNKNOWN_PAIR
from qeeditor.formats.originals import Original, Shape

_OUR_NAME = re.compile(
    rf"(?:[a-z]{{2,3}}-[a-z]{{2,3}}|{UNKNOWN_PAIR})"
    r"(?:-[0-9]+\.(?:txt|ann)|\.(?:phrases\.)?(?:src|mt|pe|tags|hter))"
)


def destinations(files: Mapping[str, str], path: Path) -> list[Path]:
    """Return where `save` puts each file."""
    return [Path(f"{path}{name}") if "" in files else path / name for name in files]


def save(files: Mapping[str, str], path: Path) -> None:
    """Write a format's files: in the folder `path`, or else the one without a name as `path`.

    The names of any others are then suffixes to its name.
    """
    members = {name: text.encode(errors="replace") for name, text in files.items()}
    if "" in members:
        if path.is_dir():
            raise UserError(f"{path} is a folder. Give the name of a file.")
        for file, data in zip(destinations(files, path), members.values(), strict=True):
            write_atomically(file, data)
        return
    for other in path.iterdir() if path.is_dir() else ():
        # It would be read back, or sent on, as part of this corpus, and may be another client's.
        if _OUR_NAME.fullmatch(other.name) and other.name not in members:
            raise UserError(
                f"{path} holds another corpus ({other.name}). Choose a new or empty folder."
            )
    Original(path.name, b"", Shape.FOLDER).save(path, pack(members))
