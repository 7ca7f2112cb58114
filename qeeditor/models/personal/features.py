"""The numbers that describe each MT word to the network."""

from collections import Counter
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from qeeditor.models.general import word_features
from qeeditor.models.logistic import logit
from qeeditor.models.parts import Bitext, WordScores
from qeeditor.models.personal.history import Counts, history_features
from qeeditor.models.personal.network import Matrix

type Block = tuple[NDArray[np.floating], float]
"""Columns, and how large an effect to expect of each. These were chosen on development data."""


class Testimony(NamedTuple):
    """What the client's text has to say of each word of one segment."""

    counts: Counts
    edit_rate: float
    fluency: Matrix


def describe(bitext: Bitext, base: WordScores, testimony: Testimony | None) -> list[Block]:
    """The first column is the log odds that are to be corrected."""
    blocks: list[Block] = [
        (np.column_stack([logit(base.mt), word_features(bitext.encoded)]), 3.0),
        (bitext.encoded.vectors, 0.55),
        (_form(bitext), 1.2),
        (_place(bitext), 1.2),
    ]
    if testimony:
        history = history_features(testimony.counts, testimony.edit_rate)
        said = np.hstack([history, testimony.fluency])
        # Who rewrites one phrase rewrites more, so each word also gets its segment's mean.
        blocks += [(said, 1.0), (np.broadcast_to(said.mean(axis=0), said.shape), 0.35)]
    return blocks


def stacked(blocks: list[Block]) -> Matrix:
    return np.hstack([columns for columns, _ in blocks], dtype=np.float32)


def trust(blocks: list[Block]) -> Matrix:
    return np.concatenate([np.full(columns.shape[1], t, np.float32) for columns, t in blocks])


def _form(bitext: Bitext) -> Matrix:
    """Say what each word and its two neighbours look like, and how they fit the source."""
    mt, encoding = bitext.mt, bitext.encoded
    source = {word.casefold() for word in bitext.source}
    capitals = [*(word[0].isupper() for word in bitext.source), False]
    linked = {index for _, index in encoding.links}
    words, bigrams = Counter(mt), Counter(pairwise(mt))
    rows = np.zeros((len(mt) + 2, 11), np.float32)
    quoted = False
    for index, (word, partner) in enumerate(zip(mt, encoding.mt_partners.tolist(), strict=True)):
        quoted ^= word in '"“”„«»'
        rows[index + 1] = (
            word.isalpha() and word.casefold() in source,
            words[word] > 1 and len(word) > 3,
            bigrams[word, mt[(index + 1) % len(mt)]] > 1,
            min(len(word), 40) ** 0.5,
            word[0].isupper(),
            not word[0].isalnum(),
            "-" in word,
            quoted,
            index not in linked,
            capitals[partner],
            encoding.mt_similarity[index],
        )
    return np.hstack([rows[:-2], rows[1:-1], rows[2:]])


def _place(bitext: Bitext) -> Matrix:
    """Say where each word stands, and how well the two sides cover each other."""
    encoding, length = bitext.encoded, len(bitext.mt)
    index, partners = np.arange(length), encoding.mt_partners
    ratio = np.log((length + 1) / (len(bitext.source) + 1))
    covered = encoding.source_similarity if bitext.source else np.zeros(1)
    columns = np.broadcast_arrays(
        index / length,
        (index / length) ** 2,
        index == 0,
        index == length - 1,
        np.log1p(index),
        np.log(length - index),
        np.abs(partners / max(1, len(bitext.source)) - index / length),
        np.abs(np.diff(partners, prepend=-1) - 1).clip(max=5),
        ratio,
        abs(ratio),
        encoding.mt_similarity.mean(),
        covered.mean(),
        covered.min(),
    )
    return np.stack(columns, axis=1, dtype=np.float32)
