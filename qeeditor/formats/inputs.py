"""What a command or the window is given to work on: a client's file, or line-parallel files."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from qeeditor.formats.document import Document, ReadOptions
from qeeditor.formats.linefiles import ParallelLines
from qeeditor.formats.originals import Original
from qeeditor.formats.registry import open_document
from qeeditor.text.languages import LanguagePair
from qeeditor.text.markup import strip_tags


@dataclass(frozen=True, slots=True)
class LineFiles:
    source: Path
    mt: Path
    post_edits: Path | None = None
    tags: Path | None = None


class MtSegment(NamedTuple):
    """Texts hold no inline tags."""

    id: str
    source: str
    mt: str


class MtSegments(NamedTuple):
    pair: LanguagePair
    total: int
    stream: Iterator[MtSegment]


@dataclass(frozen=True, slots=True)
class Input:
    files: Path | LineFiles
    """A file, package or folder, or else line-parallel files."""
    options: ReadOptions = field(default_factory=ReadOptions)
    tokenized: bool = False

    @property
    def path(self) -> Path:
        """The file or folder that the input goes by, and beside which it is delivered."""
        return self.files if isinstance(self.files, Path) else self.files.mt

    def load(self) -> Original:
        if isinstance(self.files, Path):
            return Original.load(self.files)
        return Original.load_lines(self.files.source, self.files.mt, self.files.post_edits)

    def open(self) -> Document:
        return open_document(self.load(), self.options)

    def mt_segments(self) -> MtSegments:
        """Return every segment with its raw MT. Line files are streamed, and ids count from 1."""
        if isinstance(self.files, LineFiles):
            lines = ParallelLines([self.files.source, self.files.mt], self.options)
            numbered = (MtSegment(str(number), *row) for number, row in enumerate(lines, 1))
            return MtSegments(self.options.languages, len(lines), numbered)
        document = self.open()
        stream = (
            MtSegment(
                unit.id,
                strip_tags(unit.source),
                strip_tags(unit.target if unit.mt is None else unit.mt),
            )
            for unit in document.units
        )
        return MtSegments(document.languages, len(document.units), stream)
