"""Group samples of like length into batches, and say what the network got wrong in one."""

import random
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import batched

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor
from torch.nn import functional
from torch.nn.utils.rnn import pad_sequence

from qeeditor.models.encoder.embeddings import Embeddings
from qeeditor.models.encoder.layout import EDIT, ERROR, Channel, Layout
from qeeditor.models.encoder.subwords import Subwords
from qeeditor.models.finetune.network import POSITIONS, Network
from qeeditor.models.finetune.samples import Sample

PIECES_PER_BATCH = 1024
SORTED_TOGETHER = 1500
ALIGNMENT_SHARPNESS = 12.0
# Each loss is summed over a batch and divided by the same constant, so all words weigh the same.
WORDS_PER_STEP = 680
WEIGHTS = {  # for labels from post-edits, and for outright errors
    "mt": {EDIT: 1.0, ERROR: 1.0},
    "source": {EDIT: 0.35, ERROR: 0.5},
    "gaps": {EDIT: 0.4, ERROR: 1.2},
}
HTER_WEIGHT, HUMAN_SCORE_WEIGHT, ALIGNMENT_WEIGHT = 5.0, 1.5, 0.08

type Batch = list[tuple[Sample, Layout]]


def batches(samples: Iterable[Sample], subwords: Subwords, rng: random.Random) -> Iterator[Batch]:
    for pool in batched(samples, SORTED_TOGETHER, strict=False):
        laid_out = [
            (s, Layout.of(subwords(s.source), subwords(s.mt))) for s in pool if _is_whole(s)
        ]
        groups: list[Batch] = [[]]
        for sample, layout in sorted(laid_out, key=lambda each: len(each[1].ids)):
            if len(layout.ids) > POSITIONS:
                break
            if (len(groups[-1]) + 1) * len(layout.ids) > PIECES_PER_BATCH:
                groups.append([])
            groups[-1].append((sample, layout))
        rng.shuffle(groups)
        yield from filter(None, groups)


def _is_whole(sample: Sample) -> bool:
    sizes = len(sample.mt), len(sample.source)
    return all(sizes) and sizes == (len(sample.mt_labels), len(sample.source_labels))


@dataclass(frozen=True, slots=True)
class Output:
    """One sample's logits, in the kind that its labels have."""

    mt: Tensor
    source: Tensor
    gaps: Tensor
    hter: Tensor
    human_score: Tensor
    similarity: Tensor


def run(network: Network, embeddings: Embeddings, batch: Batch) -> list[Output]:
    def padded(arrays: Iterable[NDArray[np.generic]]) -> Tensor:
        return pad_sequence([torch.from_numpy(array) for array in arrays], batch_first=True)

    layouts = [layout for _, layout in batch]
    scores, alignment = network(
        padded(embeddings[layout.ids] for layout in layouts).to(network.sides.dtype),
        padded(layout.sides for layout in layouts),
        padded(np.ones(len(layout.ids), bool) for layout in layouts),
    )
    return [
        _by_word(sample.kind, layout, *outputs)
        for (sample, layout), *outputs in zip(
            batch, scores.unbind(), alignment.unbind(), strict=True
        )
    ]


def _by_word(kind: int, layout: Layout, scores: Tensor, alignment: Tensor) -> Output:
    mt, source = (_averager(b, len(scores)) for b in (layout.mt_borders, layout.source_borders))
    mt_scores, borders = mt @ scores, torch.from_numpy(layout.mt_borders)
    return Output(
        mt=mt_scores[:, Channel.MT_WORD + kind],
        source=source @ scores[:, Channel.SOURCE_WORD + kind],
        gaps=scores[borders, Channel.GAP_BEFORE + kind]
        + scores[borders - 1, Channel.GAP_AFTER + kind],
        hter=mt_scores[:, Channel.HTER].mean(),
        human_score=mt_scores[:, Channel.HUMAN_SCORE].mean(),
        similarity=functional.normalize(source @ alignment)
        @ functional.normalize(mt @ alignment).T,
    )


def _averager(borders: NDArray[np.int64], pieces: int) -> Tensor:
    """Return the matrix that averages pieces into words."""
    at = np.arange(pieces)
    inside = (borders[:-1, None] <= at) & (at < borders[1:, None])
    return torch.from_numpy(inside / inside.sum(axis=1, keepdims=True)).float()


def loss(batch: Batch, outputs: Sequence[Output]) -> Tensor:
    terms = (
        term for (s, _), output in zip(batch, outputs, strict=True) for term in _terms(s, output)
    )
    return torch.stack(list(terms)).sum() / WORDS_PER_STEP


def _terms(sample: Sample, output: Output) -> Iterator[Tensor]:
    def cross_entropy(logits: Tensor, labels: Tensor) -> Tensor:
        return functional.binary_cross_entropy_with_logits(
            logits + sample.strictness, labels.clamp(min=0), (labels >= 0).float(), reduction="sum"
        )

    for name, logits, labels in (
        ("mt", output.mt, sample.mt_labels),
        ("source", output.source, sample.source_labels),
        ("gaps", output.gaps, sample.gap_labels),
    ):
        yield WEIGHTS[name][sample.kind] * cross_entropy(logits, torch.tensor(labels))
    if sample.hter is not None:
        yield HTER_WEIGHT * cross_entropy(output.hter, torch.tensor(min(sample.hter, 1.0)))
    if sample.human_score is not None:
        score = torch.tensor(sample.human_score)
        yield HUMAN_SCORE_WEIGHT * functional.smooth_l1_loss(output.human_score + 1, score)
    if links := [(i, j) for i, j in sample.links if i < len(sample.source) and j < len(sample.mt)]:
        sharp = ALIGNMENT_SHARPNESS * output.similarity
        both_ways = sharp.log_softmax(0) + sharp.log_softmax(1)
        yield -ALIGNMENT_WEIGHT / 2 * both_ways[torch.tensor(links).unbind(1)].sum()
