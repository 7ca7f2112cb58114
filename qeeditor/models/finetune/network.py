"""XLM-R in PyTorch, with the heads for quality estimation and word alignment."""

from pathlib import Path

import torch
from safetensors.torch import load_file
from torch import Tensor, nn
from torch.nn import functional

from qeeditor.models.encoder.layout import CHANNELS

WIDTH, ATTENTION_HEADS, POSITIONS = 768, 12, 512
LAYERS = 11  # XLM-R's twelfth serves its pre-training task, and costs 8% of the time.
FROZEN_LAYERS = 4
ALIGNMENT_LAYER = 8  # Where translations lie closest together (Jalili Sabet et al. 2020).
ALIGNMENT_WIDTH = 128

_XLMR_NAMES = {
    "attended": "attention.output.dense",
    "attended_norm": "attention.output.LayerNorm",
    "up": "intermediate.dense",
    "down": "output.dense",
    "down_norm": "output.LayerNorm",
}


class Layer(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.qkv = nn.Linear(WIDTH, 3 * WIDTH)
        self.attended = nn.Linear(WIDTH, WIDTH)
        self.attended_norm = nn.LayerNorm(WIDTH)
        self.up = nn.Linear(WIDTH, 4 * WIDTH)
        self.down = nn.Linear(4 * WIDTH, WIDTH)
        self.down_norm = nn.LayerNorm(WIDTH)

    def forward(self, states: Tensor, mask: Tensor) -> Tensor:
        heads = self.qkv(states).unflatten(-1, (3, ATTENTION_HEADS, -1)).permute(2, 0, 3, 1, 4)
        query, key, value = heads.unbind()
        # On a CPU and at sentence lengths, this trains faster than the fused attention kernel.
        context = (query @ key.mT * query.shape[-1] ** -0.5 + mask).softmax(-1) @ value
        states = self.attended_norm(states + self.attended(context.transpose(1, 2).flatten(2)))
        return self.down_norm(states + self.down(functional.gelu(self.up(states))))


class Network(nn.Module):
    """Takes embedded pieces, since the vocabulary is never trained."""

    def __init__(self) -> None:
        super().__init__()
        self.positions = nn.Parameter(torch.zeros(POSITIONS, WIDTH), requires_grad=False)
        self.input_norm = nn.LayerNorm(WIDTH).requires_grad_(False)
        self.layers = nn.ModuleList(Layer() for _ in range(LAYERS))
        self.layers[:FROZEN_LAYERS].requires_grad_(False)
        self.sides = nn.Parameter(torch.zeros(2, WIDTH))
        self.scores = nn.Linear(WIDTH, CHANNELS)
        self.alignment = nn.Linear(WIDTH, ALIGNMENT_WIDTH)
        nn.init.zeros_(self.scores.weight)
        nn.init.constant_(self.scores.bias, -1.0)

    def forward(self, embedded: Tensor, sides: Tensor, present: Tensor) -> tuple[Tensor, Tensor]:
        """Return each piece's scores, and its vector for word alignment."""
        states = self.input_norm(embedded + self.positions[: embedded.shape[1]])
        mask = torch.where(present, 0.0, -1e4)[:, None, None, :].to(states.dtype)
        for depth, layer in enumerate(self.layers):
            if depth == FROZEN_LAYERS:
                states = states + self.sides[sides]
            if depth == ALIGNMENT_LAYER:
                alignment = self.alignment(states)
            states = layer(states, mask)
        return self.scores(states).float(), alignment.float()

    def load_xlmr(self, path: Path) -> Tensor:
        """Take the pre-trained weights, and return the table of embeddings."""
        xlmr = {name.removeprefix("roberta."): value for name, value in load_file(path).items()}
        # XLM-R counts positions from 2.
        positions = xlmr["embeddings.position_embeddings.weight"][2:]
        state = {"positions": positions + xlmr["embeddings.token_type_embeddings.weight"]}
        for part in ("weight", "bias"):
            state[f"input_norm.{part}"] = xlmr[f"embeddings.LayerNorm.{part}"]
            for depth in range(LAYERS):
                ours, theirs = f"layers.{depth}", f"encoder.layer.{depth}"
                state[f"{ours}.qkv.{part}"] = torch.cat(
                    [xlmr[f"{theirs}.attention.self.{x}.{part}"] for x in ("query", "key", "value")]
                )
                for name, xlmr_name in _XLMR_NAMES.items():
                    state[f"{ours}.{name}.{part}"] = xlmr[f"{theirs}.{xlmr_name}.{part}"]
        self.load_state_dict(state, strict=False)
        return xlmr["embeddings.word_embeddings.weight"]
