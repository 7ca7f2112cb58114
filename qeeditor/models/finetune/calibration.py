"""Watch the trained network at work, to learn what quantising and the word vectors need."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

from qeeditor.models.encoder.embeddings import Embeddings
from qeeditor.models.encoder.encoding import VECTOR_WIDTH
from qeeditor.models.encoder.layout import Layout
from qeeditor.models.finetune.network import Network

type Array = NDArray[np.float32]


@dataclass(frozen=True, slots=True)
class Calibration:
    low: dict[str, Array]
    """The least value of each input channel of each linear layer, by the layer's name."""
    high: dict[str, Array]
    mean: dict[str, Array]
    vector_weight: Array
    """With `vector_bias`, maps the last layer to its whitened principal components."""
    vector_bias: Array


def calibrate(network: Network, embeddings: Embeddings, layouts: Iterable[Layout]) -> Calibration:
    seen: dict[str, list[Tensor]] = {}
    last_states: list[Tensor] = []

    def watch(name: str, _module: nn.Module, inputs: tuple[Tensor]) -> None:
        states = inputs[0][0]
        seen.setdefault(name, []).append(torch.stack([*states.aminmax(dim=0), states.mean(dim=0)]))
        if name == "scores":
            last_states.append(states[1 : layout.mt_borders[-1]])

    hooks = [
        module.register_forward_pre_hook(partial(watch, name))
        for name, module in network.named_modules()
        if isinstance(module, nn.Linear)
    ]
    with torch.no_grad():
        for layout in layouts:
            embedded, sides = (
                torch.from_numpy(embeddings[layout.ids]),
                torch.from_numpy(layout.sides),
            )
            network(embedded[None], sides[None], torch.ones_like(sides, dtype=torch.bool)[None])
    for hook in hooks:
        hook.remove()
    ranges = {name: torch.stack(rows).numpy() for name, rows in seen.items()}
    return Calibration(
        {name: rows[:, 0].min(axis=0) for name, rows in ranges.items()},
        {name: rows[:, 1].max(axis=0) for name, rows in ranges.items()},
        {name: rows[:, 2].mean(axis=0) for name, rows in ranges.items()},
        *_principal_components(torch.cat(last_states).numpy()),
    )


def _principal_components(states: Array) -> tuple[Array, Array]:
    variances, directions = np.linalg.eigh(np.corrcoef(states, rowvar=False))
    whitening = (directions / np.sqrt(variances.clip(min=1e-6)))[:, ::-1][:, :VECTOR_WIDTH]
    weight = (whitening / states.std(axis=0)[:, None]).astype(np.float32)
    return weight, -states.mean(axis=0) @ weight
