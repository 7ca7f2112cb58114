"""What `qeeditor retrain` gains on a client's text, whether it ever does harm, and how it scales.

Each model is trained on the first N segments of a corpus, from their post-edits, and scored by the
MCC of its highlights against another part's word tags. Settings were chosen with `--dev`.
"""

import argparse
import contextlib
import io
import random
import re
import tempfile
import time
from pathlib import Path

from measuring import DATA

from qeeditor.cli.main import main as qeeditor
from qeeditor.labels import metrics
from qeeditor.models.encoder.cache import EncodingCache, cache_key
from qeeditor.models.model import load_model, read
from qeeditor.text.languages import LanguagePair

CLIENT, EN_DE = DATA / "wmt19-en-de", LanguagePair("en", "de")
PAIRS = ("en-de", "en-zh", "et-en", "ne-en", "ro-en", "ru-en", "si-en")
CURVE = (20, 50, 100, 200, 500, 1_000, 3_000, 13_442)
HARM = (20, 50, 100, 200, 500, 1_000)
SCALE = (1_000, 10_000, 50_000)


def lines(stem, suffix):
    return Path(f"{stem}.{suffix}").read_text(encoding="utf-8").removesuffix("\n").split("\n")


def triples(stem):
    return list(zip(*(lines(stem, suffix) for suffix in ("src", "mt", "pe")), strict=True))


def split(rows):
    return [[list(filter(None, text.split(" "))) for text in row[:2]] for row in rows]


class Bench:
    def __init__(self, folder, cache):
        self.folder, self.cache, self.bundled = folder, cache, load_model()

    def retrain(self, rows, pair, cache=None):
        """Return the model that the command leaves, and its wall-clock seconds."""
        out = self.folder / "model"
        command = ["retrain", "--tokenized", "--langs", pair, "--out", out]
        for name, column in zip(("src", "mt", "pe"), zip(*rows, strict=True), strict=True):
            (self.folder / name).write_text("\n".join(column) + "\n", encoding="utf-8")
            command += [f"--{name}", self.folder / name]
        start = time.perf_counter()
        with contextlib.redirect_stdout(io.StringIO()):
            if qeeditor(list(map(str, [*command, "--cache", (cache or self.cache).path]))):
                raise SystemExit(1)
        seconds = time.perf_counter() - start
        return load_model(out), seconds

    def scorer(self, stem, pair):
        """Return a function that gives a model's MCC, precision and recall on this corpus."""
        bitexts = read(split(triples(stem)), pair, self.bundled.encoder, self.cache)
        gold = [[tag == "BAD" for tag in line.split()[1::2]] for line in lines(stem, "tags")]

        def scores(model):
            counts = metrics.word_statistics(gold, (e.word_tags for e in model.judge(bitexts)))
            return [
                metrics.score(m, counts) for m in (metrics.mcc, metrics.precision, metrics.recall)
            ]

        return scores


def curve(bench, sizes, part, plot):
    scores, rows = bench.scorer(CLIENT / part, EN_DE), triples(CLIENT / "train")
    errors = planted_errors()
    before = caught(bench, bench.bundled, errors)
    print("| Segments | Model | MCC | Precision | Recall | Planted errors still marked |")
    print("|--:|---|--:|--:|--:|--:|")
    points = []
    for size in (0, *sizes):
        model = bench.retrain(rows[:size], EN_DE)[0] if size else bench.bundled
        figures, kept = scores(model), before & caught(bench, model, errors)
        kind = "bundled" if model.id == bench.bundled.id else "personal"
        cells = "{:.3f} | {:.2f} | {:.2f}".format(*figures)
        print(f"| {size:,} | {kind} | {cells} | {len(kept)} of {len(before)} |", flush=True)
        points.append((size, figures[0]))
    if plot:
        draw(points, plot)


def planted_errors():
    """Change a number or add a negation in correct translations. Give the word's offset too."""
    names = "src.eng", "ref.deu"
    sources, targets = (lines(DATA / "ntrex" / f"newstest2019-{n}", "txt") for n in names)
    chance, numbers, negations = random.Random(0), [], []
    for source, target in zip(sources, targets, strict=True):
        if found := re.search(r"(?<= )\d+(?= )", target):
            wrong = str(int(found[0]) + chance.randint(3, 40))
            numbers.append(
                (source, target[: found.start()] + wrong + target[found.end() :], found.start())
            )
        elif "nicht" not in target and (found := re.search(r" (ist|sind|war|wird|hat) ", target)):
            negations.append(
                (source, f"{target[: found.end()]}nicht {target[found.end() :]}", found.end())
            )
    return numbers[:100] + negations[:100]


def caught(bench, model, errors):
    predictions = model.predict((error[:2] for error in errors), EN_DE, cache=bench.cache)
    return {
        error
        for error, prediction in zip(errors, predictions, strict=True)
        if any(p.start <= error[2] < p.end and p.level != "ok" for p in prediction.phrases)
    }


def draw(points, path):
    from matplotlib.figure import Figure

    (_, bundled), *trained = points
    figure = Figure((6.4, 3.2), dpi=150, layout="constrained")
    axes = figure.subplots()
    sizes, scores = zip(*trained, strict=True)
    axes.semilogx(sizes, scores, "o-", color="#2b5fd9", label="After retraining")
    axes.axhline(bundled, linestyle="--", color="#626c7d", label="Bundled model")
    axes.set_xticks(sizes, [f"{size:,}" for size in sizes])
    axes.minorticks_off()
    axes.set(xlabel="Confirmed segments", ylabel="MCC of the highlights", ylim=(0, None))
    axes.spines[["top", "right"]].set_visible(False)
    axes.legend(frameon=False, loc="lower right")
    figure.savefig(path, metadata={"Software": None})


def harm(bench, sizes, pairs):
    print("| Pair | Bundled |", *(f"{size:,} |" for size in sizes))
    print("|---|" + "--:|" * (1 + len(sizes)))
    for name in pairs:
        pair, folder = LanguagePair.parse(name), DATA / "mlqe-pe" / name
        scores, rows = bench.scorer(folder / "test20", pair), triples(folder / "dev")
        before, cells = scores(bench.bundled)[0], []
        for size in sizes:
            model, _ = bench.retrain(rows[:size], pair)
            same = model.id == bench.bundled.id
            cells.append("kept |" if same else f"{scores(model)[0] - before:+.3f} |")
        print(f"| {name} | {before:.3f} |", *cells, flush=True)


def scale(bench, sizes):
    """To outgrow the corpus, repeat it with all words renamed and the encoder's output reused."""
    rows, encoder = triples(CLIENT / "train")[: max(sizes)], bench.bundled.encoder
    start = time.perf_counter()
    list(bench.bundled.predict((row[:2] for row in rows[: sizes[0]]), EN_DE, tokenized=True))
    print("| Work | Seconds | Per 1,000 segments |\n|---|--:|--:|")
    seconds = time.perf_counter() - start
    print(f"| Predict {sizes[0]:,}, uncached | {seconds:.1f} | {1000 * seconds / sizes[0]:.1f} |")
    encodings = [each.to_bytes() for each in encoder.encode_all(split(rows), bench.cache)]
    cache, grown = EncodingCache(bench.folder / "grown.sqlite"), []
    while len(grown) < max(sizes):
        mark = "x" * (len(grown) // len(rows))
        copy = [[re.sub(r"(?<=\w)(?= |$)", mark, text) for text in row] for row in rows]
        keys = (cache_key(encoder.id, *words) for words in split(copy))
        cache.put(dict(zip(keys, encodings, strict=True)))
        grown += copy
    for size in sizes:
        _, seconds = bench.retrain(grown[:size], EN_DE, cache)
        print(
            f"| Retrain on {size:,}, cached | {seconds:.1f} | {1000 * seconds / size:.1f} |",
            flush=True,
        )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true")
    parser.add_argument("--dev", action="store_true", help="score the curve on dev, not on test")
    parser.add_argument("--only", choices=("curve", "harm", "scale"))
    parser.add_argument("--cache", type=Path, help="keep the encoder's output in this file")
    parser.add_argument("--plot", type=Path, help="draw the curve into this file")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        bench = Bench(Path(name), EncodingCache(args.cache or Path(name) / "cache.sqlite"))
        if args.only in (None, "curve"):
            curve(
                bench, (50, 200) if args.quick else CURVE, "dev" if args.dev else "test", args.plot
            )
            print()
        if args.only in (None, "harm"):
            harm(bench, *(((50, 200), PAIRS[:1]) if args.quick else (HARM, PAIRS)))
            print()
        if args.only in (None, "scale"):
            scale(bench, (200,) if args.quick else SCALE)


if __name__ == "__main__":
    main()
