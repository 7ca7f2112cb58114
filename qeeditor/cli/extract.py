"""Print a file's segments as JSON lines.

Each line has `id`, `source`, `target`, `state` (new, draft or confirmed) and `locked`, and whatever
else the file says of the segment. An inline tag is <1>, </1> or <1/> between U+FDD0 and U+FDD1.
"""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from qeeditor.cli.inputs import add_reading_arguments, read_options


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", type=Path, help="a file, a package or a folder")
    add_reading_arguments(parser)


def run(args: Namespace) -> None:
    from qeeditor.formats.exchange import unit_line
    from qeeditor.formats.registry import open_path

    for unit in open_path(args.file, read_options(args)).units:
        print(unit_line(unit))
