"""A DataFrame is understood as its file would be, and so are the cases to predict."""

import io
import pickle
from datetime import date
from decimal import Decimal

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest
from sklearn.impute import SimpleImputer
from sklearn.pipeline import make_pipeline

import dtree_core as dt
from dtree_core.analysis.prediction.tracing import typed_values
from dtree_core.cli import main
from dtree_core.data.editing import with_binned_target, with_names
from dtree_core.data.source import from_bytes

quietly = pytest.mark.filterwarnings("ignore::UserWarning")
unwarned = pytest.mark.filterwarnings("error::UserWarning")

CODES = "A,B,Y\n0,0,0\n0,1,0\n1,0,1\n1,1,1\n2,0,0\n2,1,0\n1,1,1\n"
MEMBERS = "member,buys\n" + "TRUE,yes\nFALSE,no\n" * 4
BILLS = "bill,left\n1.5,no\n2.5,no\n3.5,no\n4.5,no\n6.5,yes\n7.5,yes\n8.5,yes\n9.5,yes\n ,no\n"
LABELS = ["no", "no", "yes", "yes"]


def by_pandas(text):
    return pd.read_csv(io.StringIO(text))


def fitted(cells, **options):
    return dt.fit(pd.DataFrame({"x": cells, "y": LABELS}), algorithm="id3", **options)


@quietly
@pytest.mark.parametrize(
    "text",
    [
        CODES,
        CODES + ",1,0\n",
        BILLS,
        "sky,go\n sun,yes\nsun ,Yes\nrain,no\n rain,no\n?,no\nsun, yes\n",
        'pay,go\n"$1,200.50",no\n$3,yes\n$40,yes\n"$2,000",no\n',
        "day,go\n25/10/2022,no\n01/11/2022,no\n02/01/2023,yes\n03/02/2023,yes\n",
        "flag,go\n" + "0,no\n1,yes\n" * 40,
    ],
)
def test_pandas_and_the_reader_give_one_tree(text):
    frame = by_pandas(text)
    ours, theirs = (dt.fit(x, algorithm="id3") for x in (dt.read_table(text.encode()), frame))
    assert ours.tree.n_leaves > 1
    assert str(theirs) == str(ours) == str(dt.compare(frame).left)
    assert theirs.predict(frame).tolist() == ours.predict(frame).tolist()
    pd.testing.assert_frame_equal(frame, by_pandas(text))


@pytest.mark.parametrize(
    ("cells", "kind"),
    [
        (pd.Series([1.5, 2.5, 7, 8], dtype=object), "numeric"),
        (pd.Series([1.5, pd.NA, 7, 8], dtype=object), "numeric"),
        (pd.Series([1.5, "2.5", " 7", 8], dtype=object), "numeric"),
        ([Decimal("1.5"), None, Decimal(7), Decimal(8)], "numeric"),
        (pd.array(["1.5", "2", "7", "8"], pd.ArrowDtype(pa.string())), "numeric"),
        (pd.array([*map(Decimal, "2378")], pd.ArrowDtype(pa.decimal128(4, 1))), "numeric"),
        (pd.array([2, None, 7, 8], "int64[pyarrow]"), "numeric"),
        (pd.array([0, 0, 1, 1], "Float64"), "numeric"),
        ([date(2024, 1, 1), None, date(2024, 3, 1), date(2024, 4, 1)], "date"),
        (pd.array([date(2024, m, 1) for m in (1, 2, 3, 4)], pd.ArrowDtype(pa.date32())), "date"),
        (pd.Categorical(["1.5", "1.5", "7", "7"]), "categorical"),
        ([False, None, True, True], "categorical"),
    ],
)
@unwarned
def test_the_cells_decide_the_kind_however_they_are_held(cells, kind):
    model = fitted(cells)
    assert model.table.columns[0].kind == kind
    assert model.predict(pd.DataFrame({"x": cells}))[[0, 2, 3]].tolist() == ["no", "yes", "yes"]
    assert str(dt.read_lesson(dt.Lesson.of(model).to_json().encode()).fit()) == str(model)


def test_a_doubt_is_a_warning_at_the_callers_line():
    with pytest.warns(UserWarning, match="read as missing: “oops”") as caught:
        fitted(["1.5", "oops", "7", "8"])
    assert [warning.filename for warning in caught] == [__file__]


@unwarned
def test_classes_keep_their_type_and_ignored_columns_are_not_read():
    frame = pd.DataFrame({"x": [1.5, 7.5], "day": ["01/02/2024", "03/04/2024"], "y": ["0", "1"]})
    assert dt.fit(frame, "y", "id3", ignore="day").predict(frame).tolist() == ["0", "1"]


def test_a_kind_that_was_chosen_stays(tmp_path, capsys):
    frame = dt.read_table(CODES.encode(), kinds={"A": "numeric"})
    model = dt.fit(frame, algorithm="id3")
    assert "A <= 0.5" in str(model)
    dt.Lesson.of(model).save(lesson := tmp_path / "codes.lesson.json")
    main(["fit", str(lesson)])
    assert "A <= 0.5" in capsys.readouterr().out


@pytest.mark.parametrize("dtype", ["float32", "Float32"])
def test_single_precision_is_the_number_that_was_meant(dtype):
    frame = pd.DataFrame({"a": pd.array([0.1, 0.3, 0.7, 0.9], dtype), "y": LABELS})
    model = dt.fit(frame)
    assert "a <= 0.3:" in str(model)
    assert model.predict(frame).tolist() == LABELS


@unwarned
def test_booleans_and_their_text_are_one():
    frames = dt.read_table(MEMBERS.encode()), by_pandas(MEMBERS)
    for training, cases in (frames, frames[::-1]):
        assert dt.fit(training).predict(cases).tolist() == ["yes", "no"] * 4


@pytest.fixture(scope="module")
def golf():
    return dt.fit(dt.load_dataset("golf"))


@pytest.mark.parametrize(
    "use",
    [
        lambda model, rows: model.predict(rows),
        lambda model, rows: model.predict_proba(rows),
        lambda model, rows: model.accuracy(rows),
        lambda model, rows: str(dt.evaluate(model, rows)),
        lambda model, rows: str(dt.trace(model, rows.iloc[0])),
        dt.with_predictions,
    ],
)
def test_surprises_are_warned_of_once_and_untested_columns_are_not_needed(golf, use):
    rows = dt.load_dataset("golf").drop(columns="temperature").astype(object)
    rows.loc[0, ["outlook", "humidity"]] = "fog", "damp"
    with pytest.warns(UserWarning) as caught:
        use(golf, rows)
    stray, unseen = (str(warning.message) for warning in caught)
    assert "“humidity” holds numbers, so these cells are read as missing: “damp”" in stray
    assert "outlook = “fog”" in unseen


@unwarned
def test_cases_and_validation_rows_get_the_training_spellings(golf):
    frame = dt.load_dataset("golf")
    untidy = frame.astype(str).map(lambda cell: f" {cell.upper()}")
    assert golf.predict(untidy).tolist() == golf.predict(frame).tolist()
    assert dt.evaluate(golf, untidy).accuracy == 1
    assert str(dt.fit(frame, pruning="reduced_error", validation=untidy)) == str(golf)


@unwarned
def test_the_commands_need_only_the_tested_columns_and_do_not_warn(tmp_path, capsys):
    target = dt.load_dataset("golf").columns[-1]
    cases = tmp_path / "cases.csv"
    cases.write_text(f"outlook,humidity,windy,{target}\novercast,70,true,Play\nfog,80,true,Play\n")
    for command in (["predict", "golf", cases], ["evaluate", "golf", "--test", cases]):
        assert not main(list(map(str, command)))
        assert "“fog”" in "".join(capsys.readouterr())
    assert not main(["predict", "golf", str(cases), "--row", "1"])


@pytest.mark.parametrize(
    ("cells", "text", "value"),
    [
        ([1.5, 2, 7, 8], "1,200.50", "1200.5"),
        ([1.5, 2, 7, 8], "5%", "0.05"),
        ([1.5, 2, 7, 8], "1.234", "1.234"),
        ([1.5, 2, 7, 8], "n/a", None),
        (pd.date_range("2022", periods=4), "25/10/2022", "2022-10-25"),
    ],
)
def test_a_typed_value_is_read_as_in_a_file(cells, text, value):
    assert typed_values(fitted(cells), {"x": text}) == {"x": value}


@quietly
def test_a_test_file_is_grouped_at_the_same_cuts():
    source = from_bytes(b"Hours,Mark\n1.5,20\n2,35\n5,50\n6,60\n8,80\n9,95\n", "marks")
    source = with_binned_target(source.with_target("Mark"), [40, 60])
    source = with_names(source, {source.target: "Grade"})
    model = dt.fit(source.frame, source.target, "id3", source.ignore)
    result = dt.evaluate(model, pd.DataFrame({"Hours": [1, 5.5, 9], "Mark": [40, 40.5, 61]}))
    assert result.predictions["actual"].tolist() == ["≤ 40", "(40, 60]", "> 60"]


def test_an_imputer_that_returns_objects_changes_nothing():
    X = dt.load_dataset("penguins")
    y = X.pop(X.columns[-1])
    pipeline = make_pipeline(SimpleImputer(strategy="most_frequent"), dt.TreeClassifier())
    with_arrays = pipeline.fit(X, y).predict_proba(X)
    with_frames = pipeline.set_output(transform="pandas").fit(X, y).predict_proba(X)
    np.testing.assert_array_equal(with_frames, with_arrays)
    assert [column.kind for column in pipeline[-1].model_.table.columns].count("numeric") == 4


def test_a_pickled_classifier_holds_no_rows():
    random = np.random.default_rng(0)
    X = pd.DataFrame({"a": random.normal(size=5000), "note": random.choice(["secret", "x"], 5000)})
    fresh = dt.TreeClassifier().fit(X, X["a"] > 0.3)
    data = pickle.dumps(fresh)
    assert len(data) < 5000
    assert b"secret" not in data
    again = pickle.loads(pickle.dumps(pickle.loads(data)))
    np.testing.assert_array_equal(again.predict_proba(X), fresh.predict_proba(X))
    for format in ("text", "rules", "json", "dot", "python"):
        assert again.model_.export(format) == fresh.model_.export(format)
    assert dt.trace(again.model_, {"a": 2}).label == "True"
    for use in (dt.evaluate, dt.Lesson.of, lambda m: m.explain(), lambda m: m.accuracy()):
        with pytest.raises(dt.DataError, match="needs the training rows"):
            use(again.model_)
    assert fresh.model_.accuracy() == 1
