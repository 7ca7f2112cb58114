"""Train a model from a labelled corpus.

By default it is the editor's kind of model, over the bundled encoder. The 2015 paper's best system
is --segmentation source --labelling super-pessimistic --features quest.
"""

import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from pathlib import Path
from typing import TYPE_CHECKING

from qeeditor.cli.inputs import add_input_arguments, inputs_from, read_options, usage_error
from qeeditor.cli.progress import progress_bar
from qeeditor.errors import UserError
from qeeditor.labels.phrases import Labelling

if TYPE_CHECKING:
    from qeeditor.models.papers.settings import Settings
    from qeeditor.phrases.decoded import ParallelText
    from qeeditor.text.languages import LanguagePair

# The enums themselves would load numpy, just to print the help.
SEGMENTATIONS = ("score", "chunk", "source", "target", "target+data")
FEATURES = ("scores", "quest", "word2vec", "encoder")
MAX_PARALLEL_LINES = 100_000  # Their phrase table is held in memory.


def add_arguments(parser: ArgumentParser) -> None:
    add_input_arguments(parser, many=True)
    parser.add_argument("--out", type=Path, required=True, metavar="DIR", help="the model's folder")
    model = parser.add_argument_group("the model (the first choice is the default)")
    for flag, choices, content in (
        ("--segmentation", SEGMENTATIONS, "how the MT is cut into phrases"),
        (
            "--labelling",
            tuple(map(str, Labelling)),
            "a phrase is BAD if most, 30%% or any of its words are",
        ),
        ("--learner", ("crf", "forest"), "what labels the phrases; a forest needs scikit-learn"),
        (
            "--objective",
            ("mcc", "f1-bad", "balanced", "none"),
            "what the threshold maximises: balanced is MCC plus F1-BAD, and none leaves it at 0.5",
        ),
    ):
        model.add_argument(flag, choices=choices, default=choices[0], help=content)
    model.add_argument(
        "--features",
        type=_feature_names,
        default=FEATURES[:1],
        metavar="SET,…",
        help=f"{', '.join(FEATURES)}, or both (quest,word2vec); word2vec needs gensim",
    )
    model.add_argument(
        "--seeds", type=int, default=5, metavar="N", help="forests to average (default: 5)"
    )
    model.add_argument(
        "--select", type=int, metavar="N", help="label phrases from the N segments with most errors"
    )
    model.add_argument(
        "--parallel",
        type=Path,
        nargs=2,
        action="append",
        default=[],
        metavar=("SOURCE", "TARGET"),
        help="line files of correct translations, for the parts that need no encoder",
    )
    encoder = model.add_mutually_exclusive_group()
    encoder.add_argument("--encoder", type=Path, metavar="DIR", help="a fine-tuned encoder")
    encoder.add_argument(
        "--no-encoder", action="store_true", help="score words from the corpus's statistics alone"
    )


def run(args: Namespace) -> None:
    from qeeditor.corpus.word2vec import HOW_TO_GET_GENSIM, has_gensim
    from qeeditor.jobs.training_data import read_examples
    from qeeditor.models.training import train

    settings = _settings(args)
    pool = read_examples(inputs_from(args))
    for note in pool.notes():
        print(note, file=sys.stderr)
    examples = pool.examples
    if settings.scores_words and not settings.encodes and not has_gensim():
        print("Without gensim, word2vec is left out.", HOW_TO_GET_GENSIM, file=sys.stderr)
    parallel = _parallel_text(args, examples[0].pair)
    with progress_bar() as report:
        train(examples, args.out, settings, parallel=parallel, report=report)
    print(f"Trained on {len(examples):,} segments. The model is in {args.out}.", file=sys.stderr)


def _feature_names(text: str) -> tuple[str, ...]:
    names = [name.strip() for name in text.lower().replace("both", "quest,word2vec").split(",")]
    if unknown := [name for name in names if name not in FEATURES]:
        raise ArgumentTypeError(f"“{unknown[0]}” is not one of {', '.join(FEATURES)}, both")
    return tuple(dict.fromkeys(names))


def _settings(args: Namespace) -> Settings:
    from qeeditor.models.papers.settings import FeatureSet, LearnerKind, Objective, Settings
    from qeeditor.phrases.kinds import Segmentation

    try:
        return Settings(
            segmentation=Segmentation(args.segmentation),
            labelling=Labelling(args.labelling),
            features=tuple(map(FeatureSet, args.features)),
            learner=LearnerKind(args.learner),
            seeds=args.seeds,
            select=args.select,
            objective=Objective(args.objective),
            encoder=args.encoder or not args.no_encoder,
        )
    except UserError as error:
        raise usage_error(str(error)) from error


def _parallel_text(args: Namespace, pair: LanguagePair) -> ParallelText:
    from qeeditor.formats.linefiles import ParallelLines
    from qeeditor.text.tokens import words

    files = [ParallelLines(paths, read_options(args)) for paths in args.parallel]
    if (lines := sum(map(len, files))) > MAX_PARALLEL_LINES:
        raise UserError(f"--parallel takes up to {MAX_PARALLEL_LINES:,} lines, and got {lines:,}.")
    return [
        (
            words(source, pair.source, tokenized=args.tokenized),
            words(target, pair.target, tokenized=args.tokenized),
        )
        for pairs in files
        for source, target in pairs
    ]
