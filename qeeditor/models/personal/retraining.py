"""Train a personal model, compare it with the current one, and keep it only if it is better."""

import tempfile
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from pathlib import Path

import numpy as np

from qeeditor.atomic import PARTIAL_SUFFIX
from qeeditor.errors import UserError
from qeeditor.labels import metrics
from qeeditor.labels.example import Example
from qeeditor.labels.tags import Labels
from qeeditor.models.encoder.cache import EncodingCache
from qeeditor.models.folders import check_replaceable, new_model_folder
from qeeditor.models.logistic import Array
from qeeditor.models.model import Model, read
from qeeditor.models.parts import WordScores
from qeeditor.models.personal.card import WORDLESS, Card, Quality
from qeeditor.models.personal.evidence import Fluency
from qeeditor.models.personal.fitting import fit_full, fit_wordless
from qeeditor.models.personal.holdout import ENOUGH_SEGMENTS, apart_from, held_out_blocks
from qeeditor.models.personal.lessons import Lesson, source_key, study, text_key, usable
from qeeditor.models.personal.outcome import Outcome, Trial, Verdict
from qeeditor.models.personal.saved import SavedModel, save_personal
from qeeditor.reporting import Report
from qeeditor.text.languages import LanguagePair
from qeeditor.text.tokens import words

FEWEST_SEGMENTS = 50
FEWEST_EDITS = 10
SIGNIFICANCE = 0.05


@dataclass(frozen=True, slots=True)
class Work:
    """What there is to learn from."""

    examples: Sequence[Example]
    """The oldest first."""
    pair: LanguagePair
    memory: Iterable[tuple[str, str]] = ()
    """Sources and their approved translations, without MT."""
    clients: tuple[str, ...] = ()
    """Whose text it is."""
    owners: tuple[str, ...] = ()
    """Besides the examples' jobs, the keys of whatever the model must be deleted with."""


def retrain(
    work: Work,
    out: Path,
    *,
    current: SavedModel | None = None,
    base: SavedModel | None = None,
    cache: EncodingCache | None = None,
    report: Report = lambda step, share: None,
) -> Outcome:
    """Build a model on `base`, and write it to `out` if it beats `current`.

    Both are by default the bundled model. Nothing is written for any other verdict.
    """
    check_replaceable(out)
    current = current or SavedModel.load()
    # A model of the papers' kind can be compared with, but has no encoder scores to build on.
    base = base if base and base.model.encoder and base.model.scorer else SavedModel.load()
    report("Labelling your edits", 0.0)
    labelled, left_out = usable(work.examples, work.pair)
    new = [labels for labels in labelled if source_key(labels) not in base.seen]
    left_out += Counter({"already in the model that is built on": len(labelled) - len(new)})
    fresh = {key: labels for labels in new if (key := source_key(labels)) not in current.seen}
    edited = sum(any(labels.word_tags) for labels in fresh.values())
    outcome = Outcome(Verdict.TOO_FEW, len(new), left_out)
    if len(fresh) < FEWEST_SEGMENTS or edited < FEWEST_EDITS:
        lacking = max(0, FEWEST_SEGMENTS - len(fresh)), max(0, FEWEST_EDITS - edited)
        return replace(outcome, more_segments=lacking[0], more_edits=lacking[1])

    lessons = study(
        new,
        work.pair,
        base.model,
        cache,
        lambda done: report("Reading your segments", 0.05 + 0.55 * done),
    )
    with _scratch(out) as scratch:
        memory = Fluency.estimate(_memory(work, labelled), scratch / "memory.arpa")
        blocks = held_out_blocks([lesson for lesson in lessons if lesson.source_key in fresh])
        before, after = [], []
        for number, block in enumerate(blocks):
            report("Training and comparing", 0.6 + 0.2 * number / len(blocks))
            candidate, _ = fit_full(base.model, apart_from(block, lessons), memory, scratch)
            before.append(
                _statistics(current.model, _as_read_by(current.model, base.model, block, cache))
            )
            after.append(_statistics(candidate, block))
        trial = _trial(np.vstack(before), np.vstack(after))
        if trial.p_value > SIGNIFICANCE:
            return replace(outcome, verdict=Verdict.NO_CLEAR_GAIN, trial=trial)

        report("Training on everything", 0.8)
        model, _ = fit_full(base.model, lessons, memory, scratch)
        card = _card(work, lessons, trial, base.card)
        with new_model_folder(out) as folder:
            report("Saving", 0.9)
            _save_wordless(base, lessons, folder / WORDLESS, card)
            save_personal(model, folder, card, base.seen | {e.source_key for e in lessons})
    return replace(outcome, verdict=Verdict.BETTER, trial=trial)


@contextmanager
def _scratch(out: Path) -> Iterator[Path]:
    """Work beside the model: what a crash left in the system's folder would outlive its client."""
    try:
        out.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(PARTIAL_SUFFIX, ".", out.parent) as folder:
            yield Path(folder)
    except OSError as error:
        raise UserError(f"Could not write to {out.parent}: {error.strerror or error}.") from error


def _memory(work: Work, labelled: Sequence[Labels]) -> Iterator[list[str]]:
    """A memory often holds the very post-edits that the models are about to be tested on."""
    sources = set(map(source_key, labelled))
    return (
        words(target, work.pair.target)
        for source, target in work.memory
        if text_key(source) not in sources
    )


def _as_read_by(
    model: Model, base: Model, block: Sequence[Lesson], cache: EncodingCache | None
) -> Sequence[Lesson]:
    if model.encoder is None or (base.encoder and model.encoder.id == base.encoder.id):
        return block
    segments = [(lesson.bitext.source, lesson.bitext.mt) for lesson in block]
    bitexts = read(segments, block[0].bitext.pair, model.encoder, cache)
    return [replace(lesson, bitext=each) for lesson, each in zip(block, bitexts, strict=True)]


def _statistics(
    model: Model, lessons: Sequence[Lesson], scores: Sequence[WordScores] | None = None
) -> Array:
    judgements = model.judge([lesson.bitext for lesson in lessons], scores)
    return metrics.word_statistics(
        (lesson.tags.tolist() for lesson in lessons), (each.word_tags for each in judgements)
    )


def _trial(before: Array, after: Array) -> Trial:
    p_value = metrics.compare(metrics.mcc, after, before).p_value
    return Trial(len(after), _quality(before), _quality(after), p_value)


def _quality(statistics: Array) -> Quality:
    measures = metrics.mcc, metrics.precision, metrics.recall
    return Quality(*(metrics.score(measure, statistics) for measure in measures))


def _card(work: Work, lessons: Sequence[Lesson], trial: Trial, base: Card | None) -> Card:
    return Card(
        created=datetime.now(UTC),
        pair=work.pair.key,
        segments=len(lessons),
        words=sum(len(lesson.tags) for lesson in lessons),
        before=trial.before,
        after=trial.after,
        clients=tuple(sorted({*work.clients, *(base.clients if base else ())})),
        jobs=tuple(
            sorted(
                {*work.owners, *(lesson.job for lesson in lessons), *(base.jobs if base else ())}
            )
        ),
    )


def _save_wordless(base: SavedModel, lessons: Sequence[Lesson], folder: Path, card: Card) -> None:
    """Fit the form for sharing now, while the lessons are at hand, and score it out of fold."""
    under = base.wordless()
    if under is not base.model and under.scorer:
        rescored = under.scorer.score([lesson.bitext for lesson in lessons])
        lessons = [replace(e, base=each) for e, each in zip(lessons, rescored, strict=True)]
    model, scores = fit_wordless(under, lessons)
    latest, scores = lessons[-ENOUGH_SEGMENTS:], scores[-ENOUGH_SEGMENTS:]
    before = _quality(_statistics(under, latest, [lesson.base for lesson in latest]))
    after = _quality(_statistics(model, lessons[-len(scores) :], scores))
    bare = replace(card, before=before, after=after, holds_text=False, clients=(), jobs=())
    save_personal(model, folder, bare)
