"""A small network that corrects another model's log odds: a linear part and one hidden layer.

It starts at no correction and is pulled back there, so little data changes little. It is trained
as several members, each blind to one fold. That gives out-of-fold scores at no extra cost, and
their average, which is again one such network, is steadier than any of them.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Self

import numpy as np
from numpy.typing import NDArray

from qeeditor.models.logistic import Array, sigmoid

type Matrix = NDArray[np.float32]

MEMBERS = 5
_UNITS = 40  # Hidden, in each member.
_RIDGE = 300.0
_DECAY = 0.2
_RATE = 1.5e-3
_BATCH = 256
_EPOCHS = 10
_FEWEST_STEPS = 100
_WARM_UP = 20
_LEAST_SPREAD = 0.1  # Keeps a feature that hardly varies in training from deciding later.


@dataclass(frozen=True, slots=True)
class Network:
    hidden: Matrix
    hidden_bias: Matrix
    output: Matrix
    linear: Matrix
    bias: Matrix

    def correction(self, features: Matrix) -> Matrix:
        units = np.maximum(features @ self.hidden + self.hidden_bias, 0)
        return np.asarray(units @ self.output + features @ self.linear + self.bias)

    def rescaled(self, offset: float, first: float, factor: float) -> Self:
        """Return one that says `offset + first * features[0] + factor * correction`."""
        linear = factor * self.linear
        linear[0] += first
        return replace(
            self, output=factor * self.output, linear=linear, bias=factor * self.bias + offset
        )

    @classmethod
    def train(
        cls,
        features: Matrix,
        trust: Matrix,
        odds: Array,
        tags: NDArray[np.bool],
        folds: NDArray[np.int64],
    ) -> tuple[Self, Matrix]:
        """Return the network and each row's out-of-fold correction. This overwrites `features`.

        `trust` says for each column how large an effect to expect of it, 1 being ordinary.
        """
        mean = features.mean(axis=0, dtype=np.float64).astype(np.float32)
        features -= mean
        spread = np.sqrt(np.einsum("ij,ij->j", features, features) / len(features))
        scale = trust * (spread > 0) / (spread + _LEAST_SPREAD)
        features *= scale
        members = _Members(features.shape[1])
        members.fit(features, odds, tags, folds)
        unseen = np.concatenate(
            [members.forward(part)[1] for part in np.array_split(features, 1 + len(odds) // 10_000)]
        )[np.arange(len(odds)), folds]
        hidden, linear = members.hidden * scale[:, None], members.linear.mean(axis=1) * scale
        merged = cls(
            hidden,
            members.hidden_bias - mean @ hidden,
            members.output.ravel() / MEMBERS,
            linear,
            members.bias.mean(keepdims=True) - mean @ linear,
        )
        return merged, unseen


class _Members:
    def __init__(self, width: int) -> None:
        self._random = np.random.default_rng(0)
        self.hidden = (
            self._random.standard_normal((width, MEMBERS * _UNITS), np.float32) / width**0.5
        )
        self.hidden_bias = np.zeros(MEMBERS * _UNITS, np.float32)
        self.output = np.zeros((MEMBERS, _UNITS), np.float32)
        self.linear = np.zeros((width, MEMBERS), np.float32)
        self.bias = np.zeros(MEMBERS, np.float32)

    def forward(self, x: Matrix, kept: Matrix | float = 1.0) -> tuple[Matrix, Matrix]:
        """Return the hidden units, and each member's correction."""
        units = np.maximum(x @ self.hidden + self.hidden_bias, 0) * kept
        units = units.reshape(len(x), MEMBERS, _UNITS)
        return units, np.einsum("bmu,mu->bm", units, self.output) + x @ self.linear + self.bias

    def fit(
        self, features: Matrix, odds: Array, tags: NDArray[np.bool], folds: NDArray[np.int64]
    ) -> None:
        """AdamW (Loshchilov and Hutter 2019), with dropout on half of the hidden units."""
        weights = (self.hidden, self.hidden_bias, self.output, self.linear, self.bias)
        decays = (_DECAY, _DECAY, _DECAY, 0.0, 0.0)
        means, squares = ([np.zeros_like(each) for each in weights] for _ in range(2))
        steps = max(_FEWEST_STEPS, _EPOCHS * len(features) // _BATCH)
        for step, rows in zip(range(1, steps + 1), self._batches(len(features)), strict=False):
            x = features[rows]
            kept = self._random.integers(
                2, size=(len(x), MEMBERS * _UNITS), dtype=bool
            ) * np.float32(2)
            units, corrections = self.forward(x, kept)
            errors = (sigmoid(corrections + odds[rows, None]) - tags[rows, None]).astype(np.float32)
            errors *= (folds[rows, None] != np.arange(MEMBERS)) / len(x)
            at_units = (2 * errors[..., None] * self.output * (units > 0)).reshape(len(x), -1)
            gradients = (
                x.T @ at_units,
                at_units.sum(axis=0),
                np.einsum("bm,bmu->mu", errors, units),
                x.T @ errors + _RIDGE / len(features) * self.linear,
                errors.sum(axis=0),
            )
            rate = _RATE * min(1, step / _WARM_UP) * (1 - step / steps)
            for weight, gradient, mean, square, decay in zip(
                weights, gradients, means, squares, decays, strict=True
            ):
                mean += 0.1 * (gradient - mean)
                square += 0.01 * (gradient * gradient - square)
                weight -= rate * (
                    mean / (np.sqrt(square / (1 - 0.99**step)) + 1e-8) + decay * weight
                )

    def _batches(self, size: int) -> Iterator[NDArray[np.int64]]:
        while True:
            yield from np.array_split(self._random.permutation(size), max(1, size // _BATCH))
