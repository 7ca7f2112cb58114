"""List, switch, export and import a client's personal models, or add finished work."""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import TYPE_CHECKING

from qeeditor.cli.inputs import add_input_arguments, inputs_from, read_options, usage_error
from qeeditor.errors import UserError

if TYPE_CHECKING:
    from qeeditor.jobs.learning.shelf import Shelf

_BUNDLED = "bundled"
_COLUMNS = "name", "in_use", "languages", "date", "segments", "mcc", "precision", "recall"


def add_arguments(parser: ArgumentParser) -> None:
    actions = parser.add_subparsers(metavar="ACTION", required=True)

    def action(name: str, run: object, summary: str, *, langs: bool = True) -> ArgumentParser:
        added = actions.add_parser(name, help=summary, description=summary, allow_abbrev=False)
        added.set_defaults(action=run, encoding=None)
        added.add_argument("--client", metavar="NAME", required=run is not _export)
        if langs:
            added.add_argument("--langs", metavar="PAIR", help="where the client has several")
        return added

    action("list", _list, "print the models as a table, newest first")
    use = action("use", _use, "go back to a model")
    use.add_argument("name", metavar="MODEL", help=f"a name from the list, or `{_BUNDLED}`")
    export = action("export", _export, "write the model in use as one file")
    export.add_argument("file", metavar="FILE", type=Path)
    export.add_argument("--model", type=Path, metavar="DIR", help="in place of --client")
    export.add_argument("--full", action="store_true", help="with the client's words and phrases")
    added = action("import", _import, "use an exported model, and build on it from now on")
    added.add_argument("file", metavar="FILE", type=Path, help="or a folder that `retrain` wrote")
    work = action("add-work", _add_work, "import finished work to retrain on", langs=False)
    add_input_arguments(work, many=True)


def run(args: Namespace) -> None:
    args.action(args)


def _list(args: Namespace) -> None:
    shelves = _shelves(args)
    print(*_COLUMNS, sep="\t")
    for shelf in shelves:
        current = shelf.current()
        for model in shelf.models():
            cells = [model.folder.name, "*" * (model.folder == current), shelf.folder.name]
            if card := model.card:
                scores = card.after.mcc, card.after.precision, card.after.recall
                cells += [f"{card.created:%Y-%m-%d %H:%M}", str(card.segments)]
                cells += [f"{score:.2f}" for score in scores]
            print(*cells, *["damaged"] * (card is None), sep="\t")
        print(_BUNDLED, "*" * (current is None), shelf.folder.name, sep="\t")


def _use(args: Namespace) -> None:
    from qeeditor.jobs.learning.sharing import check_model

    if args.name == _BUNDLED:
        _only_shelf(args).use(None)
        return
    for shelf in _shelves(args):
        for model in shelf.models():
            if model.folder.name == args.name:
                check_model(model.folder)
                shelf.use(model.folder)
                return
    raise UserError(f"There is no model named “{args.name}”. See `qeeditor models list`.")


def _export(args: Namespace) -> None:
    from qeeditor.jobs.learning.sharing import export_model

    if (args.client is None) == (args.model is None):
        raise usage_error("give either --client or --model")
    folder = args.model or _only_shelf(args).current()
    if folder is None:
        raise UserError(f"{args.client} has the bundled model, which everyone has. Retrain first.")
    print(export_model(folder, args.file, full=args.full).disclosure, file=sys.stderr)


def _import(args: Namespace) -> None:
    from qeeditor.jobs.learning.sharing import import_model
    from qeeditor.jobs.scopes import ensure_client
    from qeeditor.jobs.store import Store
    from qeeditor.models.personal.card import Card

    pair = read_options(args).languages
    with Store() as store:
        scope = ensure_client(store, args.client)
        shelf, folder = import_model(store, scope, args.file, pair if pair.known else None)
    shelf.use(folder)
    print(folder.name)
    print(Card.load(folder).disclosure, file=sys.stderr)


def _add_work(args: Namespace) -> None:
    from qeeditor.jobs.learning.finished_work import import_finished_work
    from qeeditor.jobs.scopes import ensure_client
    from qeeditor.jobs.store import Store

    inputs = inputs_from(args)
    with Store() as store:
        intake = import_finished_work(store, ensure_client(store, args.client), inputs)
    print(f"Segments added: {intake.added:,}.", *intake.notes, sep="\n")


def _shelves(args: Namespace) -> list[Shelf]:
    from qeeditor.jobs.learning.shelf import Shelf
    from qeeditor.jobs.scopes import require_client
    from qeeditor.jobs.store import Store

    pair = read_options(args).languages
    with Store() as store:
        scope = require_client(store, args.client)
        return [Shelf.of(store, scope, pair)] if pair.known else Shelf.all_of(store, scope)


def _only_shelf(args: Namespace) -> Shelf:
    match _shelves(args):
        case [shelf]:
            return shelf
        case []:
            raise UserError(f"{args.client} has no personal model yet. Retrain first.")
        case several:
            pairs = ", ".join(shelf.folder.name for shelf in several)
            raise UserError(f"{args.client} has several language pairs. Add --langs: {pairs}.")
