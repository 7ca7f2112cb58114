"""The training loop: seeded, resumable, in bfloat16 with full-precision master weights."""

import copy
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from itertools import batched, islice
from pathlib import Path

import torch

from qeeditor.models.encoder.embeddings import Embeddings
from qeeditor.models.finetune.batches import Batch, loss, run
from qeeditor.models.finetune.network import Network

BATCHES_PER_STEP = 2
HEAD_RATE_FACTOR = 8.0
WARM_UP_SHARE, MOST_WARM_UP_STEPS = 0.1, 60
STEADY_SHARE = 0.6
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
    if done >= schedule.steps:
        return
    # Without bfloat16 instructions, emulating them is far slower than full precision.
    fast = torch.bfloat16 if torch.ops.mkldnn._is_mkldnn_bf16_supported() else torch.float32
    working = copy.deepcopy(network).to(fast)
    twins = [(trained[name], p) for name, p in working.named_parameters() if name in trained]
    for master, _ in twins:
        master.grad = torch.zeros_like(master)

    def backward(batch: Batch) -> tuple[float, tuple[torch.Tensor, ...]]:
        error = loss(batch, run(working, embeddings, batch))
        weights = [twin for _, twin in twins]
        return error.item(), torch.autograd.grad(error, weights, materialize_grads=True)

    # Cores that each take a batch wait for one another once a step, not at every operation,
    # which keeps training fast on a machine that has other work too.
    cores = (max(1, torch.get_num_threads() // BATCHES_PER_STEP),)
    steps = islice(batched(batches, BATCHES_PER_STEP, strict=False), done, schedule.steps)
    with ThreadPoolExecutor(BATCHES_PER_STEP, "", torch.set_num_threads, cores) as pool:
        for step, group in enumerate(steps, done):
            errors, gradients = zip(*pool.map(backward, group), strict=True)
            for part in optimizer.param_groups:
                part["lr"] = schedule.rate_at(step) * part["factor"]
            with torch.no_grad():
                for (master, _), (first, *others) in zip(
                    twins, zip(*gradients, strict=True), strict=True
                ):
                    master.grad.copy_(sum(others, first))
                torch.nn.utils.clip_grad_norm_(trained.values(), 1.0)
                optimizer.step()
                for master, twin in twins:
                    twin.copy_(master)
            report(step + 1, sum(errors))
            if (step + 1) % CHECKPOINT_EVERY == 0 or step + 1 == schedule.steps:
                state = {"network": network.state_dict(), "optimizer": optimizer.state_dict()}
                torch.save(
                    state | {"steps": step + 1}, partial := checkpoint.with_suffix(".partial")
                )
                partial.replace(checkpoint)
