import numpy as np
import pytest
from sklearn import metrics as oracle

from qeeditor.labels import metrics
from qeeditor.labels.metrics import score
from qeeditor.labels.phrases import bad_runs

RANDOM = np.random.default_rng(0)
TRUTH = RANDOM.random((150, 12)) < 0.3
GOOD, POOR = (TRUTH ^ (RANDOM.random(TRUTH.shape) < noise) for noise in (0.15, 0.3))


def counted(predicted):
    return metrics.word_statistics(TRUTH.tolist(), predicted.tolist())


def test_word_metrics_agree_with_scikit_learn():
    pair = TRUTH.ravel(), GOOD.ravel()
    for metric, expected in {
        metrics.mcc: oracle.matthews_corrcoef(*pair),
        metrics.f1_bad: oracle.f1_score(*pair),
        metrics.f1_ok: oracle.f1_score(*pair, pos_label=False),
        metrics.weighted_f1: oracle.f1_score(*pair, average="weighted"),
        metrics.precision: oracle.precision_score(*pair),
        metrics.recall: oracle.recall_score(*pair),
    }.items():
        assert score(metric, counted(GOOD)) == pytest.approx(expected)


def test_the_all_bad_row_of_the_2015_paper():
    row = metrics.all_bad(metrics.word_statistics([[True] * 3424 + [False] * 6189], [[0] * 9613]))
    scores = [score(each, row) for each in (metrics.f1_bad, metrics.f1_ok, metrics.weighted_f1)]
    assert scores == pytest.approx([0.5252, 0, 0.187], abs=1e-4)
    assert score(metrics.mcc, row) == 0


def test_the_2016_papers_example_has_one_strict_and_one_and_a_half_relaxed_matches():
    reference, hypothesis = bad_runs([0, 0, 1, 0, 1, 1, 0]), bad_runs([0, 0, 1, 0, 0, 1, 0])
    statistics = metrics.phrase_statistics([reference], [hypothesis])
    assert statistics[0, :2].tolist() == [1, 1.5]
    assert score(metrics.strict_f1, statistics) == 0.5
    assert score(metrics.relaxed_f1, statistics) == 0.75


def test_relaxed_precision_never_exceeds_one():
    statistics = metrics.phrase_statistics([[[0], [2], [4, 6]]], [[range(7)]])
    assert score(metrics.relaxed_precision, statistics) == 1


def test_a_segmentation_is_credited_with_its_best_phrase():
    statistics = metrics.segmentation_statistics([[range(1, 5)]], [[range(2), range(2, 6)]])
    assert score(metrics.relaxed_recall, statistics) == 0.75


def test_pearson():
    x, y = TRUTH.mean(axis=1), GOOD.mean(axis=1)
    found = score(metrics.pearson, metrics.sentence_statistics(x, y))
    assert found == pytest.approx(np.corrcoef(x, y)[0, 1])
    assert score(metrics.pearson, metrics.sentence_statistics(x, [0.1] * len(x))) == 0


def test_intervals_hold_the_score_and_narrow_with_more_segments():
    few, many = (metrics.estimate(metrics.mcc, counted(GOOD)[:size]) for size in (20, 150))
    assert many.low < many.value < many.high
    assert many.high - many.low < few.high - few.low


def test_the_paired_test_tells_a_gain_from_none():
    assert metrics.compare(metrics.mcc, counted(GOOD), counted(POOR)).p_value < 0.01
    assert metrics.compare(metrics.mcc, counted(POOR), counted(GOOD)).p_value > 0.99
    assert metrics.compare(metrics.mcc, counted(GOOD), counted(GOOD)).p_value == 1


def test_no_segments_score_zero():
    assert metrics.estimate(metrics.mcc, metrics.word_statistics([], [])) == (0, 0, 0)
