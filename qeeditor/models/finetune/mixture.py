"""The seeded stream of samples that the bundled encoder is trained on."""

import random
from collections.abc import Iterator, Sequence
from pathlib import Path

from qeeditor.models.finetune import corpora
from qeeditor.models.finetune.planting import Planter, is_negated
from qeeditor.models.finetune.samples import Sample, Translation

SHARES = {"post-edits": 0.75, "planted": 0.2, "reviewed": 0.05}
# Time grows with length, and long sentences teach no more.
LONGEST_PLANTED, LONGEST_REVIEWED = 56, 320  # words and characters, both sides together
REVERSED_SHARE = 0.2


def epochs[T](items: Sequence[T], rng: random.Random) -> Iterator[T]:
    while True:
        yield from rng.sample(items, len(items))


def public_mixture(data: Path, rng: random.Random) -> Iterator[Sample]:
    post_edits = [s for pair in corpora.MLQE_PAIRS for s in corpora.mlqe(data, pair, "train")]
    streams = {
        "post-edits": epochs(post_edits, rng),
        "planted": _planted(data, rng),
        "reviewed": _reviewed(data, rng),
    }
    while True:
        (name,) = rng.choices(list(SHARES), list(SHARES.values()))
        yield next(streams[name])


def _planted(data: Path, rng: random.Random) -> Iterator[Sample]:
    news = list(corpora.ntrex_translations(data, "train"))
    post_edits = [t for pair in corpora.MLQE_PAIRS for t in corpora.mlqe_post_edits(data, pair)]
    translations = [
        translation
        for translation in (*news, *news, *corpora.tico(data), *post_edits[::2])
        if translation.source and translation.target
        and len(translation.source) + len(translation.target) <= LONGEST_PLANTED
    ]  # fmt: skip
    planter = Planter(translations, rng)
    for t in epochs([*translations, *filter(is_negated, translations)], rng):
        reverse = not t.links and rng.random() < REVERSED_SHARE
        yield planter.plant(
            Translation(t.target, t.source, t.target_language, t.source_language) if reverse else t
        )


def _reviewed(data: Path, rng: random.Random) -> Iterator[Sample]:
    """Yield mostly translations with a major error: reviewers disagree on the minor ones."""
    reviewed = [
        each
        for each in (*corpora.bio_mqm(data), *corpora.ted_mqm(data))
        if len(each.source) + len(each.mt) <= LONGEST_REVIEWED
        and (any(span.severity == 1 for span in each.mt_errors) or rng.random() < 0.15)
    ]
    return (each.sample() for each in epochs(reviewed, rng))
