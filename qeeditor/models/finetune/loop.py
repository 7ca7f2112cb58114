"""The training loop: seeded, resumable, in bfloat16 with full-precision master weights."""

import copy
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

import torch

from qeeditor.models.encoder.embeddings import Embeddings
from qeeditor.models.finetune.batches import Batch, loss, run
from qeeditor.models.finetune.network import Network

HEAD_RATE_FACTOR = 8.0
WARM_UP_SHARE, MOST_WARM_UP_STEPS = 0.1, 80
STEADY_SHARE = 0.4
CHECKPOINT_EVERY = 100


@dataclass(frozen=True, slots=True)
class Schedule:
    """Warm up, hold, then fall to zero. Until the fall, a resumed run may change `steps`."""

    steps: int
    rate: float

    def rate_at(self, step: int) -> float:
        rising = (step + 1) / min(MOST_WARM_UP_STEPS, WARM_UP_SHARE * self.steps)
        falling = (1 - step / self.steps) / (1 - STEADY_SHARE)
        return self.rate * min(rising, 1.0, falling)


def train(
    network: Network,
    embeddings: Embeddings,
    batches: Iterator[Batch],
    schedule: Schedule,
    checkpoint: Path,
    report: Callable[[int, float], None],
) -> None:
    """Train `network` in place, going on from `checkpoint` if it exists."""
    trained = {name: p for name, p in network.named_parameters() if p.requires_grad}
    body = [p for name, p in trained.items() if name.startswith("layers.")]
    heads = [p for name, p in trained.items() if not name.startswith("layers.")]
    optimizer = torch.optim.AdamW(
        [{"params": body, "factor": 1.0}, {"params": heads, "factor": HEAD_RATE_FACTOR}],
        betas=(0.9, 0.98),
        fused=True,
    )
    done = 0
    if checkpoint.exists():
        saved = torch.load(checkpoint, weights_only=True)
        network.load_state_dict(saved["network"])
        optimizer.load_state_dict(saved["optimizer"])
        done = saved["steps"]
    # Without bfloat16 instructions, emulating them is far slower than full precision.
    fast = torch.bfloat16 if torch.ops.mkldnn._is_mkldnn_bf16_supported() else torch.float32
    working = copy.deepcopy(network).to(fast)
    twins = [(trained[name], p) for name, p in working.named_parameters() if name in trained]
    for master, _ in twins:
        master.grad = torch.zeros_like(master)

    for step, batch in enumerate(islice(batches, done, schedule.steps), done):
        error = loss(batch, run(working, embeddings, batch))
        gradients = torch.autograd.grad(error, [twin for _, twin in twins], materialize_grads=True)
        for group in optimizer.param_groups:
            group["lr"] = schedule.rate_at(step) * group["factor"]
        with torch.no_grad():
            torch._foreach_copy_([master.grad for master, _ in twins], gradients)
            torch.nn.utils.clip_grad_norm_(trained.values(), 1.0)
            optimizer.step()
            for master, twin in twins:
                twin.copy_(master)
        report(step + 1, error.item())
        if (step + 1) % CHECKPOINT_EVERY == 0 or step + 1 == schedule.steps:
            state = {"network": network.state_dict(), "optimizer": optimizer.state_dict()}
            torch.save(state | {"steps": step + 1}, partial := checkpoint.with_suffix(".partial"))
            partial.replace(checkpoint)
