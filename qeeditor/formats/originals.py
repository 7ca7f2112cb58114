"""What the client sent, as one name and one run of bytes: from the disk, and back to it."""

from dataclasses import dataclass, field
from enum import StrEnum
from pathlib import Path, PurePath
from typing import NoReturn, Self

from qeeditor.atomic import replacing, write_atomically
from qeeditor.errors import UserError
from qeeditor.formats.archives import pack, unpack
from qeeditor.formats.limits import MAX_UNPACKED_BYTES, check_members, check_size

DELIVERY_MARK = ".post-edited"


class Shape(StrEnum):
    FILE = "file"
    FOLDER = "folder"
    """The bytes are an `archives.pack` of its files, and so are the written bytes."""
    LINES = "lines"
    """The bytes are an `archives.pack` of `src/NAME`, `mt/NAME` and perhaps `pe/NAME`.

    The written bytes are one file: the post-edits, a line each.
    """


@dataclass(frozen=True, slots=True)
class Original:
    """With its `ReadOptions`, this is all that a store must keep to deliver later."""

    name: str
    data: bytes = field(repr=False)
    shape: Shape = Shape.FILE

    @classmethod
    def load(cls, path: Path) -> Self:
        """Read a file, or a folder with everything in it."""
        if not path.is_dir():
            return cls(path.name, read_bytes(path))
        members = {file.relative_to(path).as_posix(): read_bytes(file) for file in _files_in(path)}
        return cls(path.resolve().name, pack(members), Shape.FOLDER)

    @classmethod
    def load_lines(cls, source: Path, mt: Path, post_edits: Path | None = None) -> Self:
        """Read line-parallel files, which go by the name of the MT file."""
        paths = {"src": source, "mt": mt, "pe": post_edits}
        members = {f"{role}/{path.name}": read_bytes(path) for role, path in paths.items() if path}
        return cls(mt.name, pack(members), Shape.LINES)

    @property
    def delivery_name(self) -> str:
        """The name to suggest for the delivered file or folder, beside the input."""
        if self.shape is Shape.FOLDER:
            return self.name.removesuffix(DELIVERY_MARK) + DELIVERY_MARK
        path = PurePath(self.name)
        if path.suffix.lower() == ".sdlppx":
            return f"{path.stem}.sdlrpx"
        return f"{path.stem}{DELIVERY_MARK}{path.suffix}"

    def save(self, path: Path, written: bytes) -> None:
        """Atomically put what this original's document wrote at `path`."""
        if self.shape is not Shape.FOLDER:
            if path.is_dir():
                raise UserError(f"{path} is a folder. Give the name of a file.")
            write_atomically(path, written)
            return
        members = unpack(self.name, written)
        if path.is_file():
            raise UserError(f"{path} is a file. Give the name of a folder.")
        if not path.exists():
            with replacing(path) as partial:
                _write_members(partial, members)
        else:
            # Swapping the whole folder would lose whatever else has been put in it.
            _write_members(path, members)


def read_bytes(path: Path) -> bytes:
    """Return a user's file, within the stated limit."""
    try:
        check_size(path.name, path.stat().st_size)
        return path.read_bytes()
    except OSError as error:
        _unreadable(error)


def _files_in(folder: Path) -> list[Path]:
    files: list[Path] = []
    size = 0
    for parent, _, names in folder.walk(on_error=_unreadable):
        for file in filter(Path.is_file, (parent / name for name in names)):
            files.append(file)
            size += file.stat().st_size
            check_members(folder.name, len(files))
            check_size(folder.name, size, MAX_UNPACKED_BYTES)
    return files


def _unreadable(error: OSError) -> NoReturn:
    raise UserError(f"Could not read {error.filename}: {error.strerror or error}.") from error


def _write_members(folder: Path, members: dict[str, bytes]) -> None:
    for name, data in members.items():
        file = folder / name
        if file.is_file() and read_bytes(file) == data:
            continue
        try:
            file.parent.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise UserError(f"Could not write {file}: {error.strerror or error}.") from error
        write_atomically(file, data)
