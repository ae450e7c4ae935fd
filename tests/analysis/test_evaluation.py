"""`dt.evaluate`, and what its report says."""

import json

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import roc_auc_score
from sklearn.tree import DecisionTreeClassifier

import dtree_core as dt
from dtree_core.analysis.evaluation.report import report
from dtree_core.analysis.prediction import cases
from dtree_core.export.formats import SUFFIXES
from dtree_core.text.page import as_document


@pytest.fixture(scope="module")
def tennis():
    return dt.fit(dt.load_dataset("play_tennis"), algorithm="id3", ignore=["Day"])


def melons(**options):
    frame = dt.load_dataset("watermelon_2_train")
    return dt.fit(frame, algorithm="id3", ignore=["编号"], **options).with_split([], "脐部")


@pytest.mark.parametrize("algorithm", ["id3", "c45", "cart"])
def test_cross_validation_is_what_one_would_do_by_hand(algorithm, monkeypatch):
    monkeypatch.setattr(cases, "PROBABILITIES_AT_A_TIME", 10)  # several batches in a fold
    frame = dt.load_dataset("labor").set_axis(range(100, 157))
    result = dt.evaluate(dt.fit(frame, algorithm=algorithm), folds=3, seed=1)
    table, chances = result.predictions, []
    for _fold, tested in table.groupby("fold"):
        model = dt.fit(frame.drop(tested.index), algorithm=algorithm)
        assert model.predict(frame.loc[tested.index]).tolist() == tested["predicted"].tolist()
        chances.append(model.predict_proba(frame.loc[tested.index])["good"])
    assert table["actual"].tolist() == frame.iloc[:, -1].tolist()
    assert result.accuracy == (table["actual"] == table["predicted"]).mean()
    area = roc_auc_score(table["actual"] == "good", pd.concat(chances).sort_index().round(12))
    assert result.roc("good").area == pytest.approx(area)


def test_a_rows_path_is_in_the_tree_that_judged_it(tennis):
    result = dt.evaluate(tennis, leave_one_out=True)
    for row, fold, predicted in zip(result.rows, result.fold, result.predicted, strict=True):
        assert dt.trace(result.model_of(fold), result.frame.iloc[[row]]).prediction == predicted


def test_the_seed_decides_the_rows(tennis):
    rows = [dt.evaluate(tennis, holdout=0.3, seed=seed).rows.tolist() for seed in (0, 0, 1)]
    assert rows[0] == rows[1] != rows[2]
    assert len(rows[0]) == 5


def test_the_baseline_is_the_largest_class_even_when_one_row_is_left_out():
    result = dt.evaluate(dt.fit(dt.load_dataset("xor")))
    assert (result.method, result.accuracy, result.baseline.accuracy) == ("leave_one_out", 0, 0.5)
    assert "an accuracy of 0.0%. The baseline is 50.0%" in str(result)
    assert "each row is a fold of its own" in str(result)


def test_zhous_validation_accuracies():
    rows = dt.load_dataset("watermelon_2_validation")
    unpruned = dt.evaluate(melons(), rows)
    assert unpruned.accuracy == 3 / 7
    assert str(unpruned).startswith("Test rows: 3 of 7 right")
    pruned = dt.evaluate(melons(pruning="reduced_error", validation=rows), rows)
    assert str(pruned).startswith("Training score (these rows pruned the tree): 5 of 7 right")


def test_rows_that_grew_the_tree_are_called_training(tennis):
    frame = dt.load_dataset("play_tennis")
    assert str(dt.evaluate(tennis, training=True)).startswith("Training score")
    assert str(dt.evaluate(tennis, frame[::-1].astype(str))).startswith("Training score")
    assert "grew or pruned the tree: 3 of 3" in str(dt.evaluate(tennis, frame.head(3)))


def test_folds_whose_rows_are_also_given_for_pruning_are_pointed_out():
    frame, rows = dt.load_dataset("watermelon_2"), dt.load_dataset("watermelon_2_validation")
    model = dt.fit(frame, ignore=["编号"], pruning="reduced_error", validation=rows)
    assert "grew or pruned the tree: 7 of 17" in str(dt.evaluate(model))


def test_a_test_table_may_hold_surprises(tennis):
    rows = pd.DataFrame(
        {
            "PlayTennis": ["Yes", "Maybe", None],
            "Wind": "Weak",
            "Outlook": ["Foggy", "Overcast", "Rain"],
            "Humidity": "Normal",
            "Temperature": "Hot",
        }
    )
    result = dt.evaluate(tennis, rows)
    assert result.classes == ("No", "Yes", "Maybe")
    assert result.matrix.to_numpy().tolist() == [[0, 0, 0], [0, 1, 0], [0, 1, 0]]
    for remark in ("never seen Maybe", "Outlook = “Foggy”", "not tested: 1"):
        assert remark in str(result)
    assert result.roc("No") is None
    for column in ("Wind", "PlayTennis"):
        with pytest.raises(dt.DataError, match=f"no column {column}"):
            dt.evaluate(tennis, rows.drop(columns=column))


def test_edits_apply_in_the_folds_that_lead_to_them(tennis):
    at_root = dt.evaluate(tennis.with_split([], "Wind"))
    assert {run.first_test for run in at_root.runs} == {"Wind"}
    assert "all of them in 10 of 10" in str(at_root)

    below = dt.evaluate(tennis.with_leaf(["Sunny"]), leave_one_out=True)
    led_there = sum(run.first_test == "Outlook" for run in below.runs)
    assert 0 < led_there < 14
    assert f"all of them in {led_there} of 14" in str(below)


def test_importances_by_hand(tennis):
    """Outlook gains 0.247 of the 0.940 bits; the others each gain 0.971 on 5 of the 14 rows."""
    shares = dt.evaluate(tennis, training=True).importances.round(3).to_dict()
    assert shares == {"Humidity": 0.369, "Wind": 0.369, "Outlook": 0.262, "Temperature": 0}


def test_importances_agree_with_scikit_learn():
    frame = dt.load_dataset("wine")
    ours = dt.evaluate(dt.fit(frame, algorithm="cart", max_depth=2), training=True).importances
    theirs = DecisionTreeClassifier(max_depth=2, random_state=0)
    theirs.fit(frame.iloc[:, :-1], frame.iloc[:, -1])
    assert ours[frame.columns[:-1]].tolist() == pytest.approx(theirs.feature_importances_)


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize("labels", [["<b>{0}"] * 3, list("ab"), [f"c{i // 2}" for i in range(80)]])
def test_odd_tables_have_a_report_in_every_format(labels, language):
    frame = pd.DataFrame({"x": np.arange(len(labels)) % 7, "y": labels})
    with dt.language(language):
        result = dt.evaluate(dt.fit(frame), folds=2)
        texts = {name: as_document(report(result, working=True), name, "") for name in SUFFIXES}
    assert "nan" not in texts["text"]
    assert "<b>{0}" not in texts["html"]
    assert json.loads(json.dumps(result.to_dict(), allow_nan=False))["rows"] == len(labels)


def test_bad_arguments(tennis):
    with pytest.raises(dt.DataError, match="Choose one of"):
        dt.evaluate(tennis, folds=5, holdout=0.3)
    with pytest.raises(dt.DataError, match="model made by fit"):
        dt.evaluate(dt.load_dataset("xor"))
    with pytest.raises(dt.DataError, match="DataFrame is needed"):
        dt.evaluate(tennis, "test.csv")
    with pytest.raises(dt.DataError, match="no class Perhaps"):
        dt.evaluate(tennis, training=True).roc("Perhaps")
