"""Markdown tables on standard output, and plots in a folder."""

import argparse
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path

LONGEST_BAR = 6
# Okabe and Ito's colours, which stay apart for colour-blind readers.
COLOURS = ("#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#666666")


def argument_parser(description: str, parts: Sequence[str]) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--quick", action="store_true", help="a small sample, to see that it runs")
    parser.add_argument("--plots", type=Path, metavar="DIR", help="draw the plots there")
    parser.add_argument("--only", nargs="+", choices=parts, default=parts, help="these parts")
    return parser


def table(title: str, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    print(f"### {title}\n")
    for row in (header, ["---", *["--:"] * (len(header) - 1)], *rows):
        print("|", " | ".join(map(str, row)), "|")
    print(flush=True)


@contextmanager
def figure(path: Path, panels: int = 1) -> Iterator[list]:
    """Yield the axes of a row of panels, and then save them."""
    from matplotlib.figure import Figure

    drawing = Figure(figsize=(max(7, 3.3 * panels), 3.4), layout="constrained")
    axes = list(drawing.subplots(1, panels, squeeze=False, sharex=True, sharey=True)[0])
    for panel in axes:
        panel.set_prop_cycle(color=COLOURS)
        panel.spines[["top", "right"]].set_visible(False)
    yield axes
    path.parent.mkdir(parents=True, exist_ok=True)
    drawing.savefig(path, dpi=110)


def histograms(corpus: str, lengths: Mapping[str, Sequence[int]], plots: Path | None) -> None:
    """Show the share of each segmentation's phrases that have each length."""
    bars = [*map(str, range(1, LONGEST_BAR)), f"{LONGEST_BAR}+"]
    shares, rows = {}, []
    for name, found in lengths.items():
        counts = Counter(min(length, LONGEST_BAR) for length in found)
        shares[name] = [100 * counts[n] / len(found) for n in range(1, LONGEST_BAR + 1)]
        rows.append(
            [name, *(f"{share:.0f}" for share in shares[name]), f"{sum(found) / len(found):.2f}"]
        )
    table(f"Phrase lengths on {corpus}, in % of phrases", ["Segmentation", *bars, "Mean"], rows)
    if plots:
        with figure(plots / f"lengths-{corpus}.png") as [panel]:
            width = 0.8 / len(shares)
            for number, (name, heights) in enumerate(shares.items()):
                places = [bar - 0.4 + width * (number + 0.5) for bar in range(len(bars))]
                panel.bar(places, heights, width, label=name)
            panel.set_xticks(range(len(bars)), bars)
            panel.set(xlabel="Words in the phrase", ylabel="% of phrases", title=corpus)
            panel.legend(frameon=False)
