"""Learn from post-edits, and switch to the new model only if it is better.

With --client alone this is the editor's Retrain button. With INPUT it learns from finished work:
line files, tables, corpora, hand-off files, or folders of sent and returned files. DIR then always
gets a usable model: the new one if it is better, else the one that it started from.
"""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import TYPE_CHECKING

from qeeditor.cli.inputs import (
    add_input_arguments,
    add_model_arguments,
    has_input,
    inputs_from,
    model_folder,
    read_options,
    usage_error,
)
from qeeditor.cli.progress import progress_bar
from qeeditor.errors import UserError

if TYPE_CHECKING:
    from qeeditor.models.personal.outcome import Outcome


def add_arguments(parser: ArgumentParser) -> None:
    add_input_arguments(parser, many=True)
    add_model_arguments(parser)
    parser.add_argument("--out", type=Path, metavar="DIR", help="where the model from INPUT goes")
    parser.add_argument(
        "--cache", type=Path, metavar="FILE", help="keep the encoder's output here for the next run"
    )


def run(args: Namespace) -> None:
    if has_input(args) and args.out:
        _from_input(args)
    elif args.client is not None and not (has_input(args) or args.out or args.cache):
        _from_store(args)
    else:
        raise usage_error("give either INPUT with --out DIR, or --client NAME")


def _from_input(args: Namespace) -> None:
    from qeeditor.jobs.training_data import read_examples
    from qeeditor.models.encoder.cache import EncodingCache
    from qeeditor.models.personal.outcome import Verdict
    from qeeditor.models.personal.retraining import Work, retrain
    from qeeditor.models.personal.saved import SavedModel

    pool, pair = read_examples(inputs_from(args)), read_options(args).languages
    pairs = {example.pair.key: example.pair for example in pool.examples}
    if len(pairs) == 1:
        [pair] = pairs.values()
    elif pair.key not in pairs or not pair.known:
        raise UserError(
            f"A model is for one language pair, but these files hold {', '.join(pairs)}."
        )
    for note in pool.notes():
        print(note, file=sys.stderr)
    start = SavedModel.load(model_folder(args, pair))
    work = Work(pool.examples, pair, clients=tuple(given.path.name for given in inputs_from(args)))
    cache = args.cache and EncodingCache(args.cache)
    with progress_bar() as report:
        outcome = retrain(work, args.out, current=start, base=start, cache=cache, report=report)
    if outcome.verdict is not Verdict.BETTER:
        start.copy_to(args.out)
    _show(outcome)


def _from_store(args: Namespace) -> None:
    from qeeditor.jobs.learning.retraining import learned_pairs, retrain_scope
    from qeeditor.jobs.learning.shelf import Shelf
    from qeeditor.jobs.scopes import require_client
    from qeeditor.jobs.store import Store

    chosen = read_options(args).languages
    with Store() as store:
        scope = require_client(store, args.client)
        pairs = [chosen] if chosen.known else learned_pairs(store, scope)
        if not pairs:
            raise UserError(f"{scope.client} has no work to learn from.")
        for pair in pairs:
            with progress_bar() as report:
                outcome, better = retrain_scope(lambda news: report(*news), store, scope, pair)
            if better:
                Shelf.of(store, scope, pair).use(better)
            _show(outcome, f"{pair.key}: ")


def _show(outcome: Outcome, prefix: str = "") -> None:
    print(f"{prefix}{outcome.headline}.", outcome.finding, *outcome.details, sep="\n")
