"""Write the confirmed segments of a job or a client as a labelled corpus.

INPUT is a file that was opened in the editor, or its delivery. Finished work from elsewhere does as
well, and is pooled: hand-off files, corpora, or folders of sent and returned files.
"""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from pathlib import Path

from qeeditor.cli.inputs import (
    add_input_arguments,
    has_input,
    inputs_from,
    read_options,
    usage_error,
)
from qeeditor.cli.label import add_phrase_arguments
from qeeditor.cli.progress import progress_bar
from qeeditor.formats.corpora.kinds import CorpusFormat
from qeeditor.labels.phrases import Labelling


def add_arguments(parser: ArgumentParser) -> None:
    add_input_arguments(parser, many=True)
    parser.add_argument(
        "--client", metavar="NAME", help="all of a client's jobs, in place of INPUT"
    )
    parser.add_argument("--format", choices=list(map(str, CorpusFormat)), required=True)
    parser.add_argument(
        "--out",
        type=Path,
        metavar="PATH",
        help="a file (default: standard output), or a folder for mlqe-pe, wmt-phrases and brat",
    )
    add_phrase_arguments(parser)
    parser.add_argument("--model", type=Path, metavar="DIR", help="for --segmentation score")
    parser.add_argument(
        "--shifts", action="store_true", help="take the tags from the alignment with shifts"
    )
    parser.add_argument(
        "--editing-time", action="store_true", help="add seconds spent, in jsonl and handoff"
    )


def run(args: Namespace) -> None:
    corpus_format = CorpusFormat(args.format)
    if has_input(args) == (args.client is not None):
        raise usage_error("give either INPUT or --client")
    if args.out is None and corpus_format.suffix is None:
        raise usage_error(f"{corpus_format} has several files: name a folder with --out")

    from qeeditor.formats.corpora.saving import destinations, save
    from qeeditor.jobs import exporting
    from qeeditor.models.encoder.cache import EncodingCache
    from qeeditor.phrases.kinds import Segmentation

    if args.client is None:
        pool, stored = exporting.examples_of_files(inputs_from(args))
    else:
        pair = read_options(args).languages
        pool, stored = exporting.examples_of_client(args.client, pair if pair.known else None), True
    options = exporting.ExportOptions(
        corpus_format,
        Segmentation(args.segmentation or Segmentation.EDIT),
        Labelling(args.labelling),
        args.shifts,
        args.editing_time,
        args.model,
    )
    with progress_bar() as report:
        cache = EncodingCache() if stored else None
        files = exporting.corpus_files(pool.examples, options, cache=cache, report=report)
    if args.out:
        given = list(filter(None, (*args.input, args.src, args.mt, args.pe, args.tags)))
        if any(_is_input(path, given) for path in (args.out, *destinations(files, args.out))):
            raise usage_error("--out would overwrite the input")
        save(files, args.out)
    else:
        sys.stdout.write(files[""])
    print(*pool.notes(), f"Segments exported: {len(pool.examples):,}.", sep="\n", file=sys.stderr)


def _is_input(path: Path, given: Sequence[Path]) -> bool:
    """Tell whether `path` was read: as it was named, in a folder, or as a file of a corpus."""
    from qeeditor.formats.corpora.finding import find_corpus
    from qeeditor.formats.document import ReadOptions

    path, given = path.resolve(), [each.resolve() for each in given]
    if path in given or not path.is_file():
        return path in given
    corpus = find_corpus(path, ReadOptions())
    return any(
        path.is_relative_to(each) or (corpus and corpus == find_corpus(each, ReadOptions()))
        for each in given
    )
