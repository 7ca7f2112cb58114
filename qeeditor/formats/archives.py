"""ZIP archives in memory: packages, workbooks, and several files kept as one."""

import copy
import io
import zipfile
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from qeeditor.errors import UserError
from qeeditor.formats.limits import MAX_UNPACKED_BYTES, check_members, check_size


def pack(members: Mapping[str, bytes]) -> bytes:
    """Return an uncompressed archive whose bytes depend on nothing but the members."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name in sorted(members):
            entry = zipfile.ZipInfo(name)
            entry.create_system = 0
            archive.writestr(entry, members[name])
    return buffer.getvalue()


def unpack(name: str, data: bytes) -> dict[str, bytes]:
    """Return an archive's files by path, within the stated limits."""
    with _opened(name, data) as archive:
        entries = [entry for entry in archive.infolist() if not entry.is_dir()]
        # A read of the stated size inflates no more than that, whatever the entry really holds.
        return {entry.filename: archive.open(entry).read(entry.file_size) for entry in entries}


def replace_members(name: str, data: bytes, changed: Mapping[str, bytes]) -> bytes:
    """Return the archive with new content for some members, and all else as it was."""
    if not changed:
        return data
    buffer = io.BytesIO()
    with _opened(name, data) as old, zipfile.ZipFile(buffer, "w") as new:
        new.comment = old.comment
        for entry in old.infolist():
            content = changed.get(entry.filename)
            if content is None:
                content = old.open(entry).read(entry.file_size)
            new.writestr(copy.copy(entry), content)
    return buffer.getvalue()


@contextmanager
def _opened(name: str, data: bytes) -> Iterator[zipfile.ZipFile]:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            entries = archive.infolist()
            check_members(name, len(entries))
            unpacked = sum(entry.file_size for entry in entries)
            check_size(f"{name}, unpacked,", unpacked, MAX_UNPACKED_BYTES)
            if any(entry.flag_bits & 1 for entry in entries):
                raise UserError(f"{name} is protected by a password. Ask for a copy without one.")
            yield archive
    except (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError) as error:
        raise UserError(f"{name} is damaged, or is not a ZIP archive: {error}.") from error
