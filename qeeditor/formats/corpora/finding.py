"""Tell which corpus a path belongs to, and which reader reads it."""

import re
from collections.abc import Callable, Iterator
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from qeeditor.errors import UserError
from qeeditor.formats.corpora import brat, handoff, jsonl, mlqe, wmt14, wmt23, wmt_phrases
from qeeditor.formats.corpora.kinds import CorpusFormat
from qeeditor.formats.corpora.lines import beside
from qeeditor.formats.document import ReadOptions
from qeeditor.formats.linefiles import LineFile
from qeeditor.formats.registry import PACKAGE, PO, TMX, XLIFF
from qeeditor.labels.example import Example

_CLIENT_SUFFIXES = {*XLIFF.suffixes, *PACKAGE.suffixes, *TMX.suffixes, *PO.suffixes, ".xlsx"}
_PART = re.compile(r"\b(train|dev|valid|test)")


class Corpus(NamedTuple):
    """The same for each file of one corpus."""

    path: Path
    reader: Callable[[Path, ReadOptions, bool], Iterator[Example]]

    def read(self, options: ReadOptions, tokenized: bool = False) -> Iterator[Example]:
        return self.reader(self.path, options, tokenized)


def find_corpus(path: Path, options: ReadOptions) -> Corpus | None:
    """Return the corpus that `path` is a file of. `data/dev` stands for `data/dev.mt`."""
    if path.is_dir():
        return None
    for suffix in wmt_phrases.SUFFIXES:
        if path.name.endswith(suffix):
            return Corpus(beside(path, suffix, ".phrases.mt"), wmt_phrases.read)
    for suffix in (*mlqe.SUFFIXES, ""):
        labelled = (beside(path, suffix, kind).is_file() for kind in (".pe", ".tags"))
        if (path.name.endswith(suffix) if suffix else not path.exists()) and any(labelled):
            return Corpus(beside(path, suffix, ".mt"), mlqe.read)
    if wmt14.MARK in path.name:
        return Corpus(path, wmt14.read)
    suffix = path.suffix.lower()
    if suffix == ".ann" or (suffix == ".txt" and path.with_suffix(".ann").is_file()):
        return Corpus(path.with_suffix(".ann"), brat.read)
    if suffix == CorpusFormat.HANDOFF.suffix:
        return Corpus(path, handoff.read)
    return _by_content(path, options)


def refuse_mixed_parts(folder: Path, corpora: list[Corpus]) -> None:
    """Nobody means to train or test on a corpus's training and test parts together."""
    lines = (corpus.path for corpus in corpora if corpus.reader is not handoff.read)
    parts = {found[1]: path for path in lines if (found := _PART.search(path.name.lower()))}
    if len(parts) > 1:
        names = " or ".join(str(path) for path in parts.values())
        raise UserError(f"{folder} holds several parts of a corpus. Name one: {names}.")


def _by_content(path: Path, options: ReadOptions) -> Corpus | None:
    if not path.is_file() or path.suffix.lower() in _CLIENT_SUFFIXES:
        return None
    try:
        first_lines = list(islice(filter(str.strip, LineFile(path, options)), 4))
    except UserError:
        return None  # The reader of clients' files will say what is wrong with it.
    for module in (handoff, jsonl, wmt23):
        if module.recognises(first_lines):
            return Corpus(path, module.read)
    return None
