"""The model of `qeeditor train --no-encoder` on MLQE-PE: one for each pair, scored on test20."""

import argparse
from statistics import fmean

from experiments import data
from experiments.report import table
from experiments.scoring import tested

from qeeditor.corpus.word2vec import has_gensim
from qeeditor.labels import metrics
from qeeditor.models.finetune.corpora import MLQE_PAIRS
from qeeditor.models.papers.settings import Settings


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help="a small sample, to see that it runs")
    quick = parser.parse_args().quick
    pairs = MLQE_PAIRS[:1] if quick else MLQE_PAIRS
    scores = [
        metrics.score(metrics.mcc, tested(data.mlqe(pair).cut_down(quick), Settings(encoder=False)))
        for pair in pairs
    ]
    row = ["with" if has_gensim() else "without", *(f"{x:.3f}" for x in (*scores, fmean(scores)))]
    table("Word MCC without an encoder", ["word2vec", *pairs, "Mean"], [row])


if __name__ == "__main__":
    main()
