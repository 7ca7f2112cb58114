"""Train the encoder itself on a labelled corpus. Needs PyTorch.

It starts from the bundled weights, and writes DIR/model for use with --model. Run the same command
again to go on after an interruption.
"""

import sys
from argparse import ArgumentParser, Namespace
from importlib.util import find_spec
from pathlib import Path

from qeeditor.cli.inputs import add_input_arguments, has_input, inputs_from, usage_error
from qeeditor.cli.progress import progress_bar
from qeeditor.errors import UserError


def add_arguments(parser: ArgumentParser) -> None:
    add_input_arguments(parser, many=True)
    parser.add_argument("--out", type=Path, required=True, metavar="DIR", help="the run's folder")
    parser.add_argument("--epochs", type=int, default=2, metavar="N", help="default: 2")
    parser.add_argument("--seed", type=int, default=1, metavar="N", help="default: 1")
    parser.add_argument(
        "--objective",
        choices=("mcc", "f1-bad", "balanced"),
        default="mcc",
        help="what the threshold maximises, as for train",
    )
    parser.add_argument(
        "--public",
        type=Path,
        metavar="DATA",
        help="in place of INPUT: rebuild the bundled model from XLM-R and the public corpora",
    )


def run(args: Namespace) -> None:
    if bool(args.public) == has_input(args):
        raise usage_error("give either INPUT or --public")
    if args.epochs < 1:
        raise usage_error("--epochs must be 1 or more")
    if not all(map(find_spec, ("torch", "onnx", "safetensors", "huggingface_hub"))):
        raise UserError("Fine-tuning needs PyTorch. Use: uv run --extra finetune qeeditor finetune")
    from qeeditor.jobs.training_data import read_examples
    from qeeditor.models.finetune.run import finetune, rebuild_bundled
    from qeeditor.models.papers.settings import Objective

    with progress_bar() as report:
        if args.public:
            rebuild_bundled(args.public, args.out, seed=args.seed, report=report)
        else:
            pool = read_examples(inputs_from(args))
            for note in pool.notes():
                print(note, file=sys.stderr)
            finetune(
                pool.examples,
                args.out,
                passes=args.epochs,
                seed=args.seed,
                objective=Objective(args.objective),
                report=report,
            )
    print(f"The model is in {args.out / 'model'}.", file=sys.stderr)
