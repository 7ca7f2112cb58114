"""Write a file or a folder so that a crash or a full disk leaves the old one or the new one."""

import os
import shutil
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from qeeditor.errors import UserError

PARTIAL_SUFFIX = ".partial"


def write_atomically(path: Path, data: bytes) -> None:
    with replacing(path) as partial:
        partial.write_bytes(data)


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a free path beside `path`. The file or folder made there then takes its place."""
    if path.exists() and not (path.is_file() or path.is_dir()):
        raise UserError(f"Could not write {path}: it is a device or a pipe. Name a file.")
    target = path.resolve()
    partial = target.with_name(f".{uuid.uuid4().hex}{PARTIAL_SUFFIX}")
    try:
        yield partial
        for file in filter(Path.is_file, (partial, *partial.rglob("*"))):
            with file.open("r+b") as stream:
                os.fsync(stream.fileno())
        if target.exists():
            shutil.copymode(target, partial)
        _swap(partial, target)
    except OSError as error:
        raise UserError(f"Could not write {path}: {error.strerror or error}.") from error
    finally:
        if partial.is_dir():
            shutil.rmtree(partial, ignore_errors=True)
        elif partial.exists():
            partial.unlink()


def _swap(partial: Path, target: Path) -> None:
    if partial.is_dir() and target.is_dir():
        # No system renames a folder over one that holds files.
        old = target.rename(partial.with_suffix(f".old{PARTIAL_SUFFIX}"))
        partial.rename(target)
        shutil.rmtree(old)
    else:
        partial.replace(target)
