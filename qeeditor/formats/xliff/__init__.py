"""XLIFF 1.2 and 2.x, and the dialects of Trados, memoQ and Phrase, told apart by content."""

from collections.abc import Mapping
from functools import partial

from qeeditor.formats.document import Edit, ReadOptions, Written
from qeeditor.formats.xliff.common import Xliff
from qeeditor.formats.xliff.excerpts import ranges_for
from qeeditor.formats.xliff.memoq import MemoqXliff
from qeeditor.formats.xliff.phrase import PhraseXliff
from qeeditor.formats.xliff.trados import TradosXliff
from qeeditor.formats.xliff.version1 import Xliff1
from qeeditor.formats.xliff.version2 import Xliff2
from qeeditor.formats.xml.elements import namespace_of
from qeeditor.formats.xml.parsing import XmlFile, check_root, parse

_DIALECTS = (MemoqXliff, PhraseXliff, TradosXliff)


def read(name: str, data: bytes, options: ReadOptions) -> Xliff:
    return _open(parse(name, data), options)


def write_edits(name: str, data: bytes, options: ReadOptions, edits: Mapping[str, Edit]) -> Written:
    """Return what `read(...).write(edits)` does, without reading the units that stay the same."""
    return _open(parse(name, data, partial(ranges_for, edits)), options).write(edits)


def _open(file: XmlFile, options: ReadOptions) -> Xliff:
    check_root(file.name, file.root, ["xliff"])
    return _dialect(file)(file, options)


def _dialect(file: XmlFile) -> type[Xliff]:
    if ":document:2." in namespace_of(file.root) or file.root.get("version", "").startswith("2"):
        return Xliff2
    # A file that passed through several tools declares them all, so what it uses comes first.
    mentioned = [dialect for dialect in _DIALECTS if dialect.vendor in file.text]
    used = (dialect for dialect in mentioned if dialect.is_used_in(file.root))
    declared = (dialect for dialect in mentioned if dialect.vendor in file.prefixes)
    return next(used, None) or next(declared, Xliff1)
