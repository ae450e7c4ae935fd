"""Scores against matrices worked by hand."""

import numpy as np
import pytest
from sklearn.metrics import precision_recall_fscore_support

from dtree_core.analysis.evaluation import scores as words
from dtree_core.analysis.evaluation.metrics import AVERAGES, METRICS, Scores, roc

NAN = float("nan")


def scores_of(matrix):
    cells = np.repeat(np.arange(np.size(matrix)), np.ravel(matrix))
    return Scores("ABCD"[: len(matrix)], *np.divmod(cells, len(matrix)))


def values(scores, of):
    return pytest.approx([scores.value(of, metric) for metric in METRICS], nan_ok=True)


def test_two_classes():
    scores = scores_of([[40, 10], [5, 45]])
    assert scores.matrix.tolist() == [[40, 10], [5, 45]]
    assert scores.counts[0] == (40, 5, 10, 45)
    assert values(scores, 0) == [85 / 100, 40 / 45, 40 / 50, 5 / 50, 80 / 95]
    assert values(scores, 1) == [85 / 100, 45 / 55, 45 / 50, 10 / 50, 90 / 105]


def test_three_classes_and_their_averages():
    scores = scores_of([[5, 2, 1], [1, 3, 0], [0, 1, 7]])
    assert values(scores, 0) == [16 / 20, 5 / 6, 5 / 8, 1 / 12, 10 / 14]
    assert values(scores, 1) == [16 / 20, 3 / 6, 3 / 4, 3 / 16, 6 / 10]
    assert values(scores, 2) == [18 / 20, 7 / 8, 7 / 8, 1 / 12, 14 / 16]
    assert values(scores, "macro") == [5 / 6, 53 / 72, 3 / 4, 17 / 144, 613 / 840]
    assert values(scores, "weighted") == [21 / 25, 47 / 60, 3 / 4, 5 / 48, 529 / 700]
    assert values(scores, "micro") == [3 / 4, 3 / 4, 3 / 4, 5 / 40, 3 / 4]
    mistakes = [("A", "B", 2), ("A", "C", 1), ("B", "A", 1), ("C", "B", 1)]
    assert scores.commonest_mistakes(9) == mistakes


def test_nothing_over_nothing_is_undefined():
    """B is never predicted, C never occurs, and D does neither."""
    scores = scores_of([[3, 0, 1, 0], [2, 0, 0, 0], [0] * 4, [0] * 4])
    assert values(scores, 1) == [4 / 6, NAN, 0, 0, 0]
    assert values(scores, 2) == [5 / 6, 0, NAN, 1 / 6, 0]
    assert values(scores, 3) == [1, NAN, NAN, 0, NAN]
    assert values(scores, "macro") == [2 / 3, 3 / 10, 3 / 8, 7 / 18, 2 / 9]
    assert words.shown(scores, 1, "precision") == "undefined"
    assert words.shown(scores, "macro", "precision") == "0.300*"
    assert words.shown(scores, "weighted", "recall") == "0.500"  # C has no weight to lose
    assert "no row was called B" in words.meaning(scores, 1, "precision")
    assert "leaves out B," in words.meaning(scores, "macro", "precision")


def test_one_class_has_no_false_alarm_rate():
    scores = scores_of([[4]])
    for of in (0, *AVERAGES):
        assert values(scores, of) == [1, 1, 1, NAN, 1]
        assert words.formula(scores, of, "false_alarm_rate").text().endswith("0/0 (undefined)")


@pytest.mark.parametrize("average", AVERAGES)
def test_averages_agree_with_scikit_learn(average):
    random = np.random.default_rng(0)
    for _ in range(10):
        actual, predicted = random.integers(0, 4, 15), random.integers(0, 3, 15)
        scores = Scores("ABCDE", actual, predicted)
        theirs = precision_recall_fscore_support(
            actual, predicted, average=average, zero_division=np.nan
        )
        ours = [scores.value(average, metric) for metric in ("precision", "recall", "f1")]
        assert ours == pytest.approx(theirs[:3])


def test_every_filled_in_formula_comes_to_its_result():
    scores = scores_of([[5, 2, 1], [1, 3, 0], [0, 1, 7]])
    for of in words.subjects(scores):
        for metric in METRICS:
            formula = words.formula(scores, of, metric, digits=8)
            arithmetic = formula.steps[-1].text.replace("·", "*").replace("×", "*")
            assert eval(arithmetic) == pytest.approx(float(formula.result), abs=1e-7)
    assert words.formula(scores, 0, "recall").text() == "Recall = TP/(TP + FN) = 5/(5 + 3) = 0.625"


def test_the_other_macro_f1_is_given_too():
    scores = scores_of([[5, 2, 1], [1, 3, 0], [0, 1, 7]])
    assert words.meaning(scores, "macro", "f1").endswith("0.743.")  # 2PR/(P + R), 53/72 and 3/4


def test_roc_counts_a_tie_as_half():
    """Of the four pairs, three are in order and one is tied, in spite of rounding."""
    curve = roc(np.array([True, True, False, False]), np.array([0.9, 0.1 + 0.2, 0.3, 0.0]))
    assert curve.false_alarm_rate.tolist() == [0, 0, 0.5, 1]
    assert curve.recall.tolist() == [0, 0.5, 1, 1]
    assert curve.area == 3.5 / 4
    assert roc(np.array([True, True]), np.array([1.0, 0.5])) is None
