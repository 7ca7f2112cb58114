"""Stream line-parallel files from the disk, in constant memory.

Only LF, CRLF and, in a file without LF, CR end a line: U+0085, U+2028 and the like are text.
"""

import io
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from qeeditor.errors import UserError
from qeeditor.formats.decoding import WrongEncoding, decode
from qeeditor.formats.document import ReadOptions
from qeeditor.formats.originals import read_bytes

HEAD_BYTES = 1 << 20  # What the encoding of a larger file is told from.


class LineCount(NamedTuple):
    total: int
    filled: int
    """The number of the last line that is not blank."""


class LineFile:
    """A text file's lines, without their ends. It is checked at once, and can be read often."""

    def __init__(self, path: Path, options: ReadOptions | None = None) -> None:
        options = options or ReadOptions()
        self.path = path
        # A pipe can be read only once.
        self._whole = None if path.is_file() else read_bytes(path)
        with self._open() as stream:
            head = stream.read(HEAD_BYTES) + stream.readline(HEAD_BYTES)
            if b"\0" in head:  # In UTF-16 and UTF-32, that byte was only part of a character.
                head += stream.read(-len(head) % (4 if b"\0\0" in head[:4] else 2))
        text, self._encoding = decode(head, path.name, options.encoding, options.languages)
        self._end = _line_end(text)
        self.count = count_lines(self)

    def __iter__(self) -> Iterator[str]:
        stream = self._open()
        stream.seek(len(self._encoding.bom))
        codec, number = self._encoding.codec, 0
        with io.TextIOWrapper(stream, codec, newline=self._end) as lines:
            try:
                for line in lines:
                    number += 1
                    yield line.rstrip("\r\n")
            except UnicodeDecodeError as error:
                number += error.object.count(b"\n", 0, error.start) + 1
                raise WrongEncoding.at(self.path.name, number, codec) from error

    def _open(self) -> io.BufferedReader | io.BytesIO:
        try:
            return self.path.open("rb") if self._whole is None else io.BytesIO(self._whole)
        except OSError as error:
            raise UserError(f"Could not read {self.path}: {error.strerror or error}.") from error


class ParallelLines:
    """Yields a tuple for each line number. Unequal files raise UserError before the first."""

    def __init__(self, paths: Sequence[Path], options: ReadOptions | None = None) -> None:
        self._files = [LineFile(path, options) for path in paths]
        self._length = common_length([(str(file.path), file.count) for file in self._files])

    def __len__(self) -> int:
        return self._length

    def __iter__(self) -> Iterator[tuple[str, ...]]:
        return islice(zip(*self._files, strict=False), self._length)


def split_lines(text: str) -> list[str]:
    """Return the lines of a text that is already in memory, with their ends."""
    return io.TextIOWrapper(io.BytesIO(text.encode()), "utf-8", newline=_line_end(text)).readlines()


def _line_end(text: str) -> str:
    return "\r" if "\r" in text and "\n" not in text else "\n"


def count_lines(lines: Iterable[str]) -> LineCount:
    total = filled = 0
    for total, line in enumerate(lines, 1):
        if line.strip():
            filled = total
    return LineCount(total, filled)


def common_length(counts: Sequence[tuple[str, LineCount]]) -> int:
    """Return how many lines the files, by name, share. Surplus blank lines at the end are fine."""
    length = min(count.total for _, count in counts)
    if any(count.filled > length for _, count in counts):
        sizes = ", ".join(f"{name} has {count.total:,}" for name, count in counts)
        raise UserError(f"The files must have the same number of lines, but {sizes}.")
    if not any(count.filled for _, count in counts):
        raise UserError(f"{counts[0][0]} is empty: it has only blank lines.")
    return length
