"""Which format reads which file. A format's module is imported when a file first needs it."""

from collections.abc import Mapping
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path, PurePath

from qeeditor.errors import UserError
from qeeditor.formats.collector import collector_paused
from qeeditor.formats.document import Document, Edit, ReadOptions, Written
from qeeditor.formats.limits import MEGABYTE, check_size
from qeeditor.formats.originals import Original, Shape
from qeeditor.formats.xml.prolog import root_name


@dataclass(frozen=True, slots=True)
class Format:
    title: str
    module: str
    """In this package, with `read(name: str, data: bytes, options: ReadOptions) -> Document`."""
    suffixes: tuple[str, ...] = ()


XLIFF = Format("XLIFF", "xliff", (".xlf", ".xliff", ".sdlxliff", ".mqxliff", ".mxliff"))
PACKAGE = Format("Trados and memoQ packages", "packages", (".sdlppx", ".sdlrpx", ".mqxlz"))
TMX = Format("TMX", "tmx", (".tmx",))
PO = Format("gettext PO", "po", (".po", ".pot"))
TABLE = Format(
    "Tables", "tables", (".xlsx", ".xlsm", ".csv", ".tsv", ".tab", ".txt", ".jsonl", ".ndjson")
)
LINES = Format("Line-parallel files", "lines")
FOLDER = Format("Folders", "folders")

FILE_FORMATS = (XLIFF, PACKAGE, TMX, PO, TABLE)
"""What an Open dialog offers."""

_XML_ROOTS = {"xliff": XLIFF, "tmx": TMX}
_BYTES_PER_EDIT = 500
_ADVICE = {
    (".xls", ".xlsb", ".ods", ".numbers"): "Save a copy as XLSX.",
    (".zip", ".xlz", ".wsxz"): "Unpack it, and open the folder.",
    (".src", ".mt", ".pe"): "Give files with a segment a line together, as --src and --mt.",
    (".json",): "If it has an object on each line, rename it to end in .jsonl.",
}


def open_path(path: Path, options: ReadOptions | None = None) -> Document:
    """Open a file, a package or a folder."""
    return open_document(Original.load(path), options)


def open_document(original: Original, options: ReadOptions | None = None) -> Document:
    """Open what the client sent. Bad input, or input without a segment, raises `UserError`."""
    if original.shape is Shape.FILE:
        check_size(original.name, len(original.data))
    if not original.data:
        raise UserError(f"{original.name} is empty.")
    if (found := format_of(original)) is None:
        raise _unknown_kind(original.name)
    document = read_as(found, original, options or ReadOptions())
    if not document.units:
        raise UserError(f"{original.name} has no segments to translate.")
    return document


@collector_paused()
def write_edits(original: Original, options: ReadOptions, edits: Mapping[str, Edit]) -> Written:
    """Return `open_document(...).write(edits)`, sooner where most of a large XLIFF is unchanged."""
    is_sparse = len(original.data) > max(MEGABYTE, _BYTES_PER_EDIT * len(edits))
    if is_sparse and format_of(original) is XLIFF:
        from qeeditor.formats import xliff

        return xliff.write_edits(original.name, original.data, options, edits)
    return open_document(original, options).write(edits)


@collector_paused()
def read_as(file_format: Format, original: Original, options: ReadOptions) -> Document:
    module = import_module(f"{__package__}.{file_format.module}")
    document: Document = module.read(original.name, original.data, options)
    return document


def format_of(original: Original) -> Format | None:
    """Tell the format: XML by its content, whatever its name, and the rest by the name."""
    if original.shape is not Shape.FILE:
        return FOLDER if original.shape is Shape.FOLDER else LINES
    if found := _XML_ROOTS.get(root_name(original.data)):
        return found
    suffix = PurePath(original.name).suffix.lower()
    return next((known for known in FILE_FORMATS if suffix in known.suffixes), None)


def _unknown_kind(name: str) -> UserError:
    for suffixes, advice in _ADVICE.items():
        if name.lower().endswith(suffixes):
            return UserError(f"{name} is not a kind of file that can be opened. {advice}")
    known = ", ".join(suffix for each in FILE_FORMATS for suffix in each.suffixes)
    return UserError(f"{name} is not a kind of file that can be opened: {known}.")
