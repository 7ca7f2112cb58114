"""Post-edit machine translation with likely errors highlighted, offline.

Without a command, opens the editor, on INPUT if it is given.
"""

from argparse import ArgumentParser, Namespace

from qeeditor.cli.inputs import add_input_arguments, has_input, input_from
from qeeditor.errors import UserError


def add_arguments(parser: ArgumentParser) -> None:
    add_input_arguments(parser)
    parser.add_argument("--client", metavar="NAME", help="the client that a new job belongs to")


def run(args: Namespace) -> None:
    given = input_from(args) if has_input(args) else None
    if given and not given.path.exists():
        raise UserError(f"Could not read {given.path}: there is no such file.")
    from qeeditor.ui.app import run_editor
    from qeeditor.ui.system_libraries import require_desktop

    require_desktop()
    run_editor(given, client=args.client)
