"""ZIP archives in memory: packages, workbooks, and several files kept as one."""

import io
import zipfile
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from qeeditor.errors import UserError
from qeeditor.formats.limits import MAX_UNPACKED_BYTES, check_members, check_size

_ENCRYPTED, _UTF8_NAME = 0x1, 0x800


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
        return {entry.filename: _read(archive, entry) for entry in entries}


def replace_members(name: str, data: bytes, changed: Mapping[str, bytes]) -> bytes:
    """Return the archive with new content for some members, and all else as it was."""
    buffer = io.BytesIO()
    with _opened(name, data) as old:
        entries = [entry for entry in old.infolist() if entry.filename in changed]
        if all(_read(old, entry) == changed[entry.filename] for entry in entries):
            return data
        with zipfile.ZipFile(buffer, "w") as new:
            new.comment = old.comment
            for entry in old.infolist():
                content = changed.get(entry.filename)
                new.writestr(_SameName(entry), _read(old, entry) if content is None else content)
    return buffer.getvalue()


class _SameName(zipfile.ZipInfo):
    """An entry whose name keeps its bytes. `zipfile` would recode a legacy name, and garble it."""

    def __init__(self, entry: zipfile.ZipInfo) -> None:
        super().__init__(entry.filename, entry.date_time)
        for field in ("compress_type", "comment", "extra", "create_system", "external_attr"):
            setattr(self, field, getattr(entry, field))
        self._utf8_flag = entry.flag_bits & _UTF8_NAME
        self._name = entry.orig_filename.encode("utf-8" if self._utf8_flag else "cp437")

    def _encodeFilenameFlags(self) -> tuple[bytes, int]:
        return self._name, self.flag_bits & ~_UTF8_NAME | self._utf8_flag


def _read(archive: zipfile.ZipFile, entry: zipfile.ZipInfo) -> bytes:
    # A read of the stated size inflates no more than that, whatever the entry really holds.
    with archive.open(entry) as member:
        return member.read(entry.file_size)


@contextmanager
def _opened(name: str, data: bytes) -> Iterator[zipfile.ZipFile]:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            entries = archive.infolist()
            check_members(name, len(entries))
            unpacked = sum(entry.file_size for entry in entries)
            check_size(f"{name}, unpacked,", unpacked, MAX_UNPACKED_BYTES)
            if any(entry.flag_bits & _ENCRYPTED for entry in entries):
                raise UserError(f"{name} is protected by a password. Ask for a copy without one.")
            yield archive
    except (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError) as error:
        raise UserError(f"{name} is damaged, or is not a ZIP archive: {error}.") from error
