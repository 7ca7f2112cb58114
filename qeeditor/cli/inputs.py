"""The options that commands share: INPUT, how to read it, and which model to use.

A command reports bad usage by raising `usage_error(...)`, which exits with 2.
"""

import sys
from argparse import ArgumentError, ArgumentParser, Namespace
from pathlib import Path
from typing import TYPE_CHECKING

from qeeditor.errors import UserError

if TYPE_CHECKING:
    from qeeditor.formats.document import ReadOptions
    from qeeditor.formats.inputs import Input
    from qeeditor.text.languages import LanguagePair

_COLUMNS = {
    "source": ("--source-column", "the source"),
    "mt": ("--mt-column", "the MT"),
    "post_edit": ("--pe-column", "post-edits; a heading that the table lacks adds a column"),
    "id": ("--id-column", "segment ids"),
    "context": ("--context-column", "context for the translator"),
    "limit": ("--limit-column", "length limits"),
}


def usage_error(message: str) -> ArgumentError:
    return ArgumentError(None, message)


def add_input_arguments(parser: ArgumentParser, *, many: bool = False) -> None:
    """Add INPUT and its options. Read them with `input_from`, or if `many` with `inputs_from`."""
    parser.add_argument(
        "input",
        metavar="INPUT",
        type=Path,
        nargs="*" if many else "?",
        help="a client's file, table, package or folder" + (", or several" if many else ""),
    )
    lines = parser.add_argument_group("line-parallel files, in place of INPUT")
    for flag, content in {
        "--src": "the source, a segment a line",
        "--mt": "the machine translation",
        "--pe": "the post-edits, if there are any",
        "--tags": "OK and BAD labels, N or 2N+1 a line",
    }.items():
        lines.add_argument(flag, type=Path, metavar="FILE", help=content)
    parser.add_argument("--tokenized", action="store_true", help="tokens are split by spaces")
    add_reading_arguments(parser)


def add_reading_arguments(parser: ArgumentParser) -> None:
    """Add --langs, --encoding and the table options alone. Read them with `read_options`."""
    parser.add_argument(
        "--langs", metavar="PAIR", help="en-de, or en-US:pt-BR, where the file does not say"
    )
    parser.add_argument("--encoding", help="of tables and line files (default: detected)")
    table = parser.add_argument_group("tables (a COLUMN is a heading, a letter or a number from 1)")
    for role, (flag, content) in _COLUMNS.items():
        table.add_argument(flag, dest=f"table_{role}", metavar="COLUMN", help=content)
    table.add_argument(
        "--sheet", dest="table_sheets", action="append", metavar="NAME", help="may be repeated"
    )
    table.add_argument(
        "--header-row", dest="table_header_row", type=int, metavar="N", help="0 if there is none"
    )
    table.add_argument("--delimiter", dest="table_delimiter", metavar="CHAR", help="or `tab`")
    table.add_argument(
        "--replace-mt",
        dest="table_replace",
        action="store_const",
        const=True,
        help="write post-edits over the MT, not in a column of their own",
    )


def add_model_arguments(parser: ArgumentParser) -> None:
    """Add --model and --client, which exclude each other. Read them with `model_folder`."""
    choice = parser.add_mutually_exclusive_group()
    choice.add_argument("--model", type=Path, metavar="DIR", help="instead of the bundled model")
    choice.add_argument("--client", metavar="NAME", help="use this client's current model")


def has_input(args: Namespace) -> bool:
    return bool(args.input or args.src or args.mt or args.pe or args.tags)


def input_from(args: Namespace) -> Input:
    return inputs_from(args)[0]


def inputs_from(args: Namespace) -> list[Input]:
    """Return at least one input. Nothing is read yet."""
    from qeeditor.formats.inputs import Input, LineFiles

    options = read_options(args)
    if not args.input:
        if not (args.src and args.mt):
            raise usage_error("give INPUT, or both --src and --mt")
        return [Input(LineFiles(args.src, args.mt, args.pe, args.tags), options, args.tokenized)]
    if args.src or args.mt or args.pe or args.tags:
        raise usage_error("give either INPUT or line-parallel files (--src, --mt), not both")
    paths = args.input if isinstance(args.input, list) else [args.input]
    return [Input(path, options, args.tokenized) for path in paths]


def read_options(args: Namespace) -> ReadOptions:
    from qeeditor.formats.document import ReadOptions
    from qeeditor.text.languages import LanguagePair

    try:
        pair = LanguagePair() if args.langs is None else LanguagePair.parse(args.langs)
    except UserError as error:
        raise usage_error(f"--langs: {error}") from error
    table = {
        name.removeprefix("table_"): value
        for name, value in vars(args).items()
        if name.startswith("table_") and value is not None
    }
    return ReadOptions(pair, args.encoding, table)


def model_folder(args: Namespace, pair: LanguagePair) -> Path | None:
    """Return what to pass to `load_model`. Only --client reads the store."""
    if args.client is None:
        folder: Path | None = args.model
        return folder
    from qeeditor.jobs.learning.shelf import sound_model_folder

    return sound_model_folder(args.client, pair, lambda why: print(why, file=sys.stderr))
