"""Write a file with new targets, and everything else as it was.

EDITS has a JSON line for each segment to change: `id`, `target`, and optionally `state` (new, draft
or by default confirmed) and `comment`. What `extract` prints is such a file. An edit that the file
cannot hold is reported and left out; the others are written, and the exit code is 1.
"""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from qeeditor.cli.inputs import add_reading_arguments, read_options
from qeeditor.errors import UserError


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", type=Path, help="a file, a package or a folder")
    parser.add_argument("edits", metavar="EDITS", type=Path, help="the new targets, as JSON lines")
    parser.add_argument("--out", type=Path, required=True, help="the file or folder to write")
    add_reading_arguments(parser)


def run(args: Namespace) -> None:
    from qeeditor.formats.exchange import read_edits
    from qeeditor.formats.originals import Original
    from qeeditor.formats.registry import write_edits

    options = read_options(args)
    edits = read_edits(args.edits)
    if args.out.exists() and args.out.samefile(args.edits):
        raise UserError(f"{args.out} holds the edits. Give another name to --out.")
    original = Original.load(args.file)
    written = write_edits(original, options, edits)
    original.save(args.out, written.data)
    if refused := written.refused:
        reasons = "".join(f"\n  segment {id}: {reason}" for id, reason in refused.items())
        raise UserError(
            f"{args.out} was written without {len(refused)} of the {len(edits)} edits:{reasons}"
        )
