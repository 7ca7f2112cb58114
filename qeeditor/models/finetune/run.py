"""A whole run: fine-tune, export, and fit the rest of the model on text that was held out.

A run writes `encoder/` and `model/` into its folder. Until it ends, `training-…/` holds its
checkpoint, and the same run started again goes on from there.
"""

import hashlib
import math
import random
import shutil
from collections.abc import Iterator, Sequence
from itertools import chain, islice
from pathlib import Path

import torch

from qeeditor.atomic import replacing
from qeeditor.errors import UserError
from qeeditor.labels.example import Example
from qeeditor.labels.tags import Labels
from qeeditor.models import training
from qeeditor.models.encoder.embeddings import Embeddings
from qeeditor.models.encoder.layout import EDIT
from qeeditor.models.encoder.runtime import (
    BUNDLED_ENCODER,
    DESCRIPTION,
    GRAPH,
    SUBWORDS,
    load_encoder,
)
from qeeditor.models.encoder.subwords import Subwords
from qeeditor.models.finetune import head, loop
from qeeditor.models.finetune.batches import Batch, batches
from qeeditor.models.finetune.export import export
from qeeditor.models.finetune.graph import read_graph
from qeeditor.models.finetune.mixture import epochs, public_mixture
from qeeditor.models.finetune.network import Network
from qeeditor.models.finetune.pretrained import load_pretrained
from qeeditor.models.finetune.samples import UNKNOWN, Sample
from qeeditor.models.folders import check_replaceable
from qeeditor.models.papers.settings import Objective, Settings
from qeeditor.reporting import Report

PUBLIC_SCHEDULE = loop.Schedule(steps=1800, rate=8e-5)
OWN_RATE = 5e-5
HELD_OUT_SHARE, MOST_HELD_OUT = 0.15, 2000  # of the distinct sources
CALIBRATION_BATCHES = 12
_TRAINING = 0.9  # The share of the time that is spent before the export.


def rebuild_bundled(data: Path, out: Path, *, seed: int, report: Report) -> None:
    """Train the bundled model from XLM-R, on the public corpora in `data`."""
    work = _work_folder(out, "public", seed)
    torch.manual_seed(seed)
    network, rng = load_pretrained(work), random.Random(seed)
    stream = batches(public_mixture(data, rng), Subwords(work / SUBWORDS), rng)
    _train_and_export(network, stream, PUBLIC_SCHEDULE, work, out, report)
    report("Fitting the phrase model", _TRAINING)
    head.rebuild(data, load_encoder(out / "encoder"), out / "model")
    shutil.rmtree(work)


def finetune(
    examples: Sequence[Example],
    out: Path,
    *,
    passes: int,
    seed: int,
    objective: Objective = Objective.MCC,
    report: Report = lambda step, share: None,
) -> None:
    """Train the bundled encoder further on `examples`."""
    rng = random.Random(seed)
    sources = sorted({example.source for example in examples})
    held_out = set(rng.sample(sources, min(MOST_HELD_OUT, round(HELD_OUT_SHARE * len(sources)))))
    if len(held_out) < training.FEWEST_SOURCES:
        fewest = math.ceil(training.FEWEST_SOURCES / HELD_OUT_SHARE)
        raise UserError(f"Fine-tuning needs {fewest} different sources, not {len(sources)}.")
    seen = [example for example in examples if example.source not in held_out]
    samples = [_sample(Labels(example)) for example in seen]

    work = _work_folder(out, samples, passes, seed)
    shutil.copytree(BUNDLED_ENCODER, work, dirs_exist_ok=True, copy_function=shutil.copyfile)
    stream = islice(epochs(samples, rng), passes * len(samples))
    planned = list(batches(stream, Subwords(work / SUBWORDS), rng))
    schedule = loop.Schedule(math.ceil(len(planned) / loop.BATCHES_PER_STEP), OWN_RATE)
    _train_and_export(read_graph(work / GRAPH), iter(planned), schedule, work, out, report)
    report("Fitting the phrase model", _TRAINING)
    unseen = [example for example in examples if example.source in held_out]
    settings = Settings(encoder=out / "encoder", objective=objective)
    training.train(unseen, out / "model", settings, tuned_on=seen)
    shutil.rmtree(work)


def _work_folder(out: Path, *identity: object) -> Path:
    """Return a folder that only a run with the same data and settings will use."""
    check_replaceable(out / "model")
    if (out / "encoder").exists() and not (out / "encoder" / DESCRIPTION).exists():
        raise UserError(f"{out / 'encoder'} is not an encoder. Choose a new or empty folder.")
    work = out / f"training-{hashlib.sha256(repr(identity).encode()).hexdigest()[:16]}"
    work.mkdir(parents=True, exist_ok=True)
    return work


def _train_and_export(
    network: Network,
    stream: Iterator[Batch],
    schedule: loop.Schedule,
    work: Path,
    out: Path,
    report: Report,
) -> None:
    def report_step(step: int, loss: float) -> None:
        report(f"Training, loss {loss:.2f}", _TRAINING * step / schedule.steps)

    first, checkpoint = list(islice(stream, CALIBRATION_BATCHES)), work / "checkpoint.pt"
    loop.train(network, Embeddings(work), chain(first, stream), schedule, checkpoint, report_step)
    with replacing(out / "encoder") as folder:
        shutil.copytree(work, folder, ignore=shutil.ignore_patterns("checkpoint.*"))
        export(network, (layout for batch in first for _, layout in batch), folder)


def _sample(labels: Labels) -> Sample:
    unknown_gaps = [UNKNOWN] * len(labels.gap_tags)
    source_tags = labels.example.source_tags or [UNKNOWN] * len(labels.source_words)
    return Sample(
        labels.source_words,
        labels.mt_words,
        EDIT,
        [*map(float, labels.word_tags)],
        [*map(float, labels.gap_tags)] if labels.knows_gaps else unknown_gaps,
        [*map(float, source_tags)],
        labels.hter if labels.knows_hter else None,
    )
