"""`qeeditor label` on the MLQE-PE test sets: agreement with the gold labels, and speed.

Both tools run as commands on the same files, so each pays for its own start.
"""

import argparse
import random
import time

from measuring import DATA, add_cpu_option, run_command

from qeeditor.labels.example import Example
from qeeditor.labels.tags import Labels

MLQE = DATA / "mlqe-pe"
PAIRS = ("en-de", "en-zh", "et-en", "ne-en", "ro-en", "ru-en", "si-en")


def measure(pair, cpu):
    """Return the segments, the equal tag lines and HTERs, and each tool's seconds for HTER."""
    files = {kind: MLQE / pair / f"test20.{kind}" for kind in ("src", "mt", "pe", "tags", "hter")}
    label = ["label", "--tokenized", *(f"--{kind}={files[kind]}" for kind in ("src", "mt", "pe"))]
    tags, _ = run_command("qeeditor", *label, "--format", "gap-tags")
    hters, ours = run_command("qeeditor", *label, "--format", "hter")
    _, theirs = run_command("sacrebleu", files["pe"], "-i", files["mt"], "-m", "ter", "-b")
    gold_tags, gold_hters = (
        files[kind].read_text("utf-8").splitlines() for kind in ("tags", "hter")
    )
    equal_tags = sum(a.split() == b.split() for a, b in zip(tags, gold_tags, strict=True))
    equal_hters = sum(
        abs(float(a) - float(b)) < 1e-5 for a, b in zip(hters, gold_hters, strict=True)
    )
    return len(tags), equal_tags, equal_hters, ours.time(cpu), theirs.time(cpu)


def long_segments(length):
    """Yield the seconds for tags and HTER of two texts that have little in common."""
    words = (MLQE / "ro-en" / "dev.mt").read_text("utf-8").split()
    first = words[:length]
    shuffled = random.Random(0).sample(first, length)
    for name, second in (("unrelated", words[-length:]), ("shuffled", shuffled)):
        start = time.perf_counter()
        labels = Labels(Example("", " ".join(first), " ".join(second), tokenized=True))
        _ = labels.word_tags, labels.hter
        yield name, time.perf_counter() - start


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help="one pair only")
    add_cpu_option(parser)
    args = parser.parse_args()
    rows = {pair: measure(pair, args.cpu) for pair in (PAIRS[:1] if args.quick else PAIRS)}
    rows["all"] = tuple(map(sum, zip(*rows.values(), strict=True)))
    print("| Pair | Gold tag lines | Gold HTER | qeeditor, s | sacreBLEU, s | Speed-up |")
    print("|---|---|---|---|---|---|")
    for pair, (count, tags, hters, ours, theirs) in rows.items():
        shares = f"{tags / count:.2%} | {hters / count:.2%}"
        print(f"| {pair} | {shares} | {ours:.2f} | {theirs:.2f} | {theirs / ours:.1f}x |")
    print("\n| Two segments of | Seconds |\n|---|---|")
    for length in (500,) if args.quick else (500, 5000):
        for name, seconds in long_segments(length):
            print(f"| {length:,} words, {name} | {seconds:.2f} |")


if __name__ == "__main__":
    main()
