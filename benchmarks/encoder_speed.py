"""Segments a second of `qeeditor predict`, against XLM-R base in fp32 PyTorch on the same cores.

The command does everything from reading files to printing phrases. Its start-up is the time that
it takes for one segment. PyTorch, loaded and warm, only cuts subwords and runs the 12 layers, on
a tenth of the segments. So few need more padding than all would, so the comparison is with its
speed scaled to the padding of the whole set. Needs `torch` and `transformers`.
"""

import argparse
import os
import time
from itertools import batched

THREAD_LIMITS = ("QEEDITOR_THREADS", "OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS")
BASELINE = "FacebookAI/xlm-roberta-base"
SEGMENTS_A_PAIR, BASELINE_STEP, BATCH = 300, 10, 32


def command_rates(segments) -> tuple[float, float]:
    """Return segments a second with the start-up, and without it."""
    from highlights import run_predict

    def seconds(some) -> float:
        start = time.perf_counter()
        run_predict(some, "--langs", "en-de")  # The pair chooses thresholds, not the work done.
        return time.perf_counter() - start

    start_up = min(seconds(segments[:1]) for _ in range(2))  # The first fills the disk cache.
    whole = seconds(segments)
    return len(segments) / whole, (len(segments) - 1) / (whole - start_up)


def pytorch_rates(segments, sample) -> tuple[float, float]:
    """Return segments a second on the sample, and scaled to the padding of all the segments."""
    import torch
    from transformers import AutoModel, AutoTokenizer

    torch.set_num_threads(os.process_cpu_count())
    tokenizer = AutoTokenizer.from_pretrained(BASELINE)
    model = AutoModel.from_pretrained(BASELINE, dtype=torch.float32, add_pooling_layer=False).eval()

    def batches(some):
        sources, mts = map(list, zip(*some, strict=True))
        ids = sorted(tokenizer(sources, mts, truncation=True)["input_ids"], key=len)
        return [
            tokenizer.pad({"input_ids": list(batch)}, return_tensors="pt")
            for batch in batched(ids, BATCH, strict=False)
        ]

    def padded_length(some) -> float:
        return sum(batch["input_ids"].numel() for batch in batches(some)) / len(some)

    with torch.inference_mode():
        model(**batches(sample[:2])[0])
        start = time.perf_counter()
        for batch in batches(sample):
            model(**batch)
        rate = len(sample) / (time.perf_counter() - start)
    return rate, rate * padded_length(sample) / padded_length(segments)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help="a small sample, to see that it runs")
    each = 10 if parser.parse_args().quick else SEGMENTS_A_PAIR
    for name in THREAD_LIMITS:  # Before the imports: libraries read these as they load.
        os.environ.pop(name, None)
    from experiments.report import table
    from measuring import DATA

    from qeeditor.models.finetune.corpora import MLQE_PAIRS, read_lines

    segments = []
    for pair in MLQE_PAIRS:
        sides = (read_lines(DATA / "mlqe-pe" / pair / f"dev.{side}") for side in ("src", "mt"))
        segments += list(zip(*sides, strict=True))[:each]
    sample = segments[::BASELINE_STEP]
    whole, running = command_rates(segments)
    measured, scaled = pytorch_rates(segments, sample)
    rows = [
        ("`qeeditor predict`, with start-up", segments, whole),
        ("`qeeditor predict`, without start-up", segments, running),
        ("XLM-R base in PyTorch, as measured", sample, measured),
        ("XLM-R base in PyTorch, scaled to the whole set's padding", sample, scaled),
    ]
    table(
        f"Speed on MLQE-PE `dev`, {os.process_cpu_count()} cores",
        ["System", "Segments", "Segments a second", "Relative"],
        [[name, f"{len(n):,}", f"{rate:.1f}", f"{rate / scaled:.1f}x"] for name, n, rate in rows],
    )


if __name__ == "__main__":
    main()
