"""A regression tree in every format, as a lesson, on the command line and as an estimator."""

import ast
import io
import json
import pickle
import runpy

import numpy as np
import pandas as pd
import pytest
from sklearn.utils.estimator_checks import check_estimator

import dtree_core as dt
from dtree_core.cli import main
from dtree_core.export.formats import FORMATS


@pytest.fixture
def measured(mixed_table):
    def measured(seed, unit=1):
        frame = mixed_table(seed)
        return frame.assign(price=unit * np.random.default_rng(seed + 99).normal(size=len(frame)))

    return measured


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(line, status=0):
        assert main(line.split()) == status
        return capsys.readouterr()[bool(status)]

    return run


@pytest.fixture
def curve():
    return dt.fit(dt.load_dataset("curve_lihang"), max_depth=2)


def test_text_rules_dict_and_dot_give_the_means(curve):
    assert str(curve).splitlines()[:2] == ["x <= 5.5", "|   x <= 3.5: 4.72 (3)"]
    assert curve.rules()[0] == "IF x ≤ 3.5 THEN y = 4.72  (support 3 of 10 rows, RMSE 0.169)"
    assert curve.rules()[0].accuracy is None
    assert ast.literal_eval(curve.export("dict")) == curve.to_dict()
    assert curve.to_dict()["x"]["<= 5.5"]["x"] == pytest.approx({"<= 3.5": 4.72, "> 3.5": 5.57})
    assert "4.72<br/>4.72 ± 0.17, n = 3" in curve.to_dot()


def test_json_has_each_nodes_weight_mean_and_squared_error(curve):
    root = json.loads(curve.to_json())["tree"]
    assert [root[key] for key in ("weight", "mean", "squared_error")] == pytest.approx(
        [10, 6.618, 27.63236]
    )
    assert [x["squared_error"] for x in root["children"].values()] == pytest.approx(
        [1.0582, 2.30052]
    )
    assert not {"weights", "label"} & root.keys()


@pytest.mark.parametrize(
    "options", [{"max_depth": 0}, {"categorical_split": "multiway", "max_depth": 3}]
)
def test_a_lone_leaf_and_empty_ones_have_every_format(measured, options):
    model = dt.fit(measured(0), "price", **options)
    assert all(model.export(format) for format in FORMATS)


@pytest.mark.parametrize("unit", [1, 1e-8])
@pytest.mark.parametrize(
    "options",
    [{}, {"max_depth": 0}, {"categorical_split": "multiway"}, {"fractional_missing": False}],
)
def test_the_python_function_answers_exactly_as_predict(measured, options, unit, tmp_path):
    model, cases = dt.fit(measured(0, unit), "price", **options), measured(1).astype(object)
    cases = cases.mask(np.random.default_rng(0).random(cases.shape) < 0.3)
    cases.loc[::7, "colour"] = "never seen"
    model.save(tmp_path / "tree.py")
    predict = runpy.run_path(str(tmp_path / "tree.py"))["predict"]
    assert [*map(predict, cases.to_dict("records"))] == model.predict(cases).tolist()


def test_a_lesson_keeps_the_tree_and_its_edits(measured):
    model = dt.fit(measured(0), "price", max_leaves=9, min_split=5).with_split([], "count", 4)
    model = model.with_leaf(["<="])
    again = dt.read_lesson(dt.Lesson.of(model).to_json().encode()).fit()
    assert (again.to_json(), again.edits) == (model.to_json(), model.edits)


@pytest.mark.parametrize(
    ("saved", "flags", "same_as"),
    [
        ("--target price --max-depth 2", "", "--target price --max-depth 2"),
        (
            "--target price --max-depth 2",
            "--min-leaf 9",
            "--target price --max-depth 2 --min-leaf 9",
        ),
        ("--target price --max-depth 2", "--target size", "--target size --max-depth 2"),
        ("--target price --max-depth 2", "--target label", "--target label"),
        ("--target price --max-depth 2", "--algorithm cart", "--target price"),
        ("--target label --algorithm id3", "--target price", "--target price"),
        (
            "--target count --task regression",
            "--algorithm cart",
            "--target count --task regression",
        ),
        ("--target count --task regression", "--algorithm id3", "--target count --algorithm id3"),
        ("--target count --task regression", "--task classification", "--target count"),
        ("--target count", "--criterion squared_error", "--target count --task regression"),
    ],
)
def test_a_lesson_as_the_file_of_a_command(run, measured, saved, flags, same_as):
    measured(0)[["size", "count", "label", "price"]].to_csv("t.csv", index=False)
    run(f"fit t.csv {saved} -o t.lesson.json")
    assert run(f"fit t.lesson.json {flags}") == run(f"fit t.csv {same_as}")


def test_a_measured_lesson_says_why_c45_cannot_learn_it(run):
    run("fit curve_lihang -o t.lesson.json")
    assert "is a measurement" in run("fit t.lesson.json --algorithm c45", status=2)
    assert "is a measurement" in run("fit t.lesson.json --criterion gini", status=2)


def test_the_commands_evaluate_and_predict_as_python_does(run, measured):
    frame = measured(0, unit=1e-8)[["size", "count", "price"]]
    frame.to_csv("t.csv", index=False)
    model = dt.fit(dt.read_table("t.csv"), "price", max_depth=3)
    flags = "--target price --max-depth 3"
    found = json.loads(run(f"evaluate t.csv {flags} --folds 4 --format json"))
    assert found == dt.evaluate(model, folds=4).to_dict()
    assert "RMSE = √(" in run(f"evaluate t.csv {flags} --test t.csv --working")
    found = json.loads(run(f"predict t.csv {flags} --value count=3 --format json"))
    assert found == dt.trace(model, {"count": 3}).to_dict()
    run(f"predict t.csv t.csv {flags} -o out.xlsx")
    written = pd.read_csv(io.StringIO(run(f"predict t.csv t.csv {flags}")))
    for table in (written, pd.read_excel("out.xlsx")):
        np.testing.assert_allclose(table["Predicted price"], model.predict(frame), rtol=1e-9)


@pytest.mark.filterwarnings("ignore")
def test_the_regressor_passes_scikit_learns_checks():
    check_estimator(dt.TreeRegressor())


def test_a_pickled_regressor_is_the_same_tree_with_no_rows_or_targets(measured):
    frame = measured(0)
    X, y = frame.drop(columns="price"), frame["price"]
    fitted, model = dt.TreeRegressor(min_leaf=5).fit(X, y), dt.fit(frame, "price", min_leaf=5)
    fitted.predict(X), str(fitted.model_)  # fills its caches
    pickled = pickle.dumps(fitted)
    assert not any(
        target.tobytes() in pickled or target.byteswap().tobytes() in pickled
        for target in np.sort(y)[1:-1]
    )
    again = pickle.loads(pickled)
    assert again.predict(X).tolist() == model.predict(X).tolist()
    for format in ("json", "text", "rules", "python", "svg"):
        assert again.model_.export(format) == model.export(format)
    with pytest.raises(dt.DataError, match="Fit it again"):
        again.model_.explain()


def test_a_regressor_takes_a_few_whole_numbers_as_amounts():
    tree = dt.TreeRegressor(max_depth=1).fit([[1], [1], [2], [2]], [0, 1, 1, 1])
    assert tree.predict([[1]]).tolist() == [0.5]


@pytest.mark.parametrize(("sign", "end"), [(1, "≥ 21.5"), (-1, "≤ −21.5")])
def test_an_outlier_is_left_off_the_colour_scale(sign, end):
    frame = pd.DataFrame({"x": range(50), "y": [0.0] * 49 + [sign * 48.86]})
    assert end in dt.fit(frame, "y", task="regression").export("svg")
