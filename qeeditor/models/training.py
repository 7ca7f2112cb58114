"""Train a model from a labelled corpus: the editor's, or one with any of the papers' settings."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict, replace
from functools import partial
from itertools import groupby
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from qeeditor.corpus.word2vec import require_gensim
from qeeditor.errors import UserError
from qeeditor.labels.example import Example
from qeeditor.labels.tags import Labels
from qeeditor.models.encoder.cache import EncodingCache
from qeeditor.models.encoder.runtime import load_encoder
from qeeditor.models.folders import new_model_folder, save_model
from qeeditor.models.model import Model, load_model
from qeeditor.models.papers.forest import require_scikit_learn
from qeeditor.models.papers.settings import FeatureSet, LearnerKind, Settings
from qeeditor.models.papers.workbench import Workbench
from qeeditor.models.parts import Bitext
from qeeditor.models.personal.evidence import Fluency
from qeeditor.models.personal.fitting import fit_full
from qeeditor.models.personal.lessons import Lesson, source_key, study
from qeeditor.phrases.chunk import load_chunker
from qeeditor.phrases.decoded import ParallelText
from qeeditor.phrases.kinds import Segmentation
from qeeditor.reporting import Report

FEWEST_SOURCES = 20
DEFAULTS = Settings()
_READING = 0.8  # The encoder's share of the work.


def train(
    examples: Iterable[Example],
    out: Path,
    settings: Settings = DEFAULTS,
    *,
    parallel: ParallelText = (),
    tuned_on: Sequence[Example] = (),
    cache: EncodingCache | None = None,
    report: Report = lambda step, share: None,
) -> None:
    """Write a model to `out`, which `load_model` then reads.

    `parallel` is the words of correct translations, which teach the aligner, the decoder, the
    language models and word2vec more than the corpus alone can. `tuned_on` is more of the corpus,
    on which `settings.encoder` was fine-tuned.
    """
    corpus, known = (
        [labels for labels in map(Labels, part) if labels.mt_words] for part in (examples, tuned_on)
    )
    _check(corpus, settings)
    about = {
        "languages": sorted({labels.example.pair.key for labels in corpus}),
        "segments": len(corpus) + len(known),
        "settings": asdict(settings) | {"encoder": settings.encodes},
    }
    with new_model_folder(out) as folder, TemporaryDirectory() as scratch:
        workbench = prepare(corpus, settings, Path(scratch), parallel, cache, report, known)
        save_model(workbench.model(settings), folder, about)


def prepare(
    corpus: Sequence[Labels],
    settings: Settings,
    scratch: Path,
    parallel: ParallelText = (),
    cache: EncodingCache | None = None,
    report: Report = lambda step, share: None,
    tuned_on: Sequence[Labels] = (),
) -> Workbench:
    """Read the corpus and, over an encoder, fit the word scorer as retraining does."""
    if not settings.encodes:
        report("Learning", 0.0)
        bitexts = [Bitext(each.source_words, each.mt_words, each.example.pair) for each in corpus]
        return Workbench(corpus, bitexts, parallel, scratch)

    base = bundled = load_model()
    if isinstance(settings.encoder, Path):
        base = replace(base, encoder=load_encoder(settings.encoder))
    lessons = _read(corpus, base, cache, report)
    # A tuned encoder knows its own corpus by heart, so there the bundled one's scores stand in.
    stand_ins = _read(tuned_on, bundled, cache, report)
    report("Learning", _READING)
    bitexts = [lesson.bitext for lesson in lessons]
    if not settings.scores_words:
        return Workbench(corpus, bitexts, parallel, scratch, base)
    memory = Fluency.estimate((target for _, target in parallel), scratch / "memory.arpa")
    if stand_ins:  # The two encoders' vectors mean different things.
        lessons = list(map(_without_vectors, stand_ins + lessons))
    personal, scores = fit_full(base, lessons, memory, scratch, typical=len(corpus))
    latest = slice(-len(scores), None)
    return Workbench(corpus[latest], bitexts[latest], parallel, scratch, personal, scores)


def _read(
    corpus: Sequence[Labels], model: Model, cache: EncodingCache | None, report: Report
) -> list[Lesson]:
    lessons: list[Lesson] = []

    def report_reading(share: float, run: int) -> None:
        report("Reading", _READING * (len(lessons) + share * run) / len(corpus))

    for pair, group in groupby(corpus, lambda labels: labels.example.pair):
        run = list(group)
        lessons += study(run, pair, model, cache, partial(report_reading, run=len(run)))
    return lessons


def _without_vectors(lesson: Lesson) -> Lesson:
    encoding = lesson.bitext.encoded
    blank = replace(encoding, packed_vectors=np.zeros_like(encoding.packed_vectors))
    return replace(lesson, bitext=replace(lesson.bitext, encoding=blank))


def _check(corpus: Sequence[Labels], settings: Settings) -> None:
    """Fail before the long work, not after it."""
    if FeatureSet.WORD2VEC in settings.features:
        require_gensim()
    if settings.learner is LearnerKind.FOREST:
        require_scikit_learn()
    if settings.segmentation is Segmentation.CHUNK:
        for language in {labels.example.pair.target for labels in corpus}:
            load_chunker(language)
    if (sources := len(set(map(source_key, corpus)))) < FEWEST_SOURCES:
        raise UserError(
            f"Training needs at least {FEWEST_SOURCES} labelled segments with different sources, "
            f"and there are {sources}."
        )
    tags = {tag for labels in corpus for tag in labels.word_tags}
    if len(tags) == 1:
        raise UserError(
            f"Every word is {'BAD' if True in tags else 'OK'}, so there is nothing to learn. "
            "Check that the post-edits belong to this MT, and are not a copy of it."
        )
