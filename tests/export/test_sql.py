"""The SQL is run in SQLite and DuckDB, and must answer as `predict` does."""

import sqlite3
from contextlib import closing

import duckdb
import numpy as np
import pandas as pd
import pytest
from sklearn.compose import make_column_transformer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

import dtree_core as dt
from dtree_core.cli import main
from dtree_core.export import sql
from dtree_core.export.sql_terms import number

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")


def in_sqlite(query, cases):
    with closing(sqlite3.connect(":memory:")) as database:
        cases.to_sql("cases", database, index=False)
        return [row[-1] for row in database.execute(query)]


def in_duckdb(query, cases):
    with duckdb.connect(config={"threads": 1}) as database:
        database.register("given", cases)
        database.execute("CREATE TABLE cases AS FROM given")
        return [row[-1] for row in database.execute(query).fetchall()]


def assert_agrees(model, cases, databases=(in_sqlite, in_duckdb)):
    query, expected = model.export("sql"), model.predict(cases).tolist()
    cases = cases.astype(dict.fromkeys(cases.select_dtypes("category"), object)).infer_objects()
    for answers in databases:
        wanted = pytest.approx(expected, rel=1e-12) if model.is_regression else expected
        assert answers(query, cases) == wanted, answers.__name__


def with_gaps(frame, share=0.25):
    holes = np.random.default_rng(0).random(frame.shape) < share
    return pd.concat([frame, frame.convert_dtypes().mask(holes)], ignore_index=True)


@pytest.mark.parametrize(
    ("name", "algorithm"),
    [
        ("play_tennis", "id3"),
        ("golf_missing", "c45"),
        ("watermelon_2", "id3"),
        ("fish", "id3"),
        ("xor", "cart"),
        ("labor", "cart"),
        ("vote", "c45"),
        ("penguins", "c45"),
        ("iris", "cart"),
    ],
)
def test_real_tables_with_gaps(built_in, name, algorithm):
    assert_agrees(built_in(name, algorithm), with_gaps(dt.load_dataset(name)))


def test_regression():
    frame = dt.load_dataset("auto_mpg")
    assert_agrees(dt.fit(frame, max_depth=4), with_gaps(frame))


@pytest.mark.parametrize(
    "settings",
    [
        {"algorithm": "id3"},
        {"algorithm": "cart"},
        {"algorithm": "cart", "categorical_split": "one_vs_rest", "fractional_missing": False},
    ],
)
def test_every_kind_of_column(mixed_table, settings):
    frame, cases = (mixed_table(seed, 60).astype({"band": str}) for seed in (0, 1))
    cases = with_gaps(cases.astype({"colour": object, "grade": "Int64"}), 0.1)
    cases.loc[::5, "colour"], cases.loc[::7, "grade"] = "never seen", 7
    assert_agrees(dt.fit(frame, **settings), cases)


def test_the_rules_come_first_and_read_plainly(built_in):
    lines = built_in("golf_missing").export("sql").splitlines()
    assert lines[0] == "SELECT"
    assert lines[8].strip() == (
        """WHEN cases."outlook" = 'sunny' AND CAST(cases."humidity" AS FLOAT8) > 75 """
        "THEN 'Don''t Play'  -- Leaf 2"
    )


@pytest.mark.parametrize("name", ["labor", "penguins", "auto_mpg"])
def test_a_file_that_was_loaded_as_text(name):
    frame = dt.load_dataset(name)
    cases = with_gaps(frame, 0.1).astype("string")
    for at, column in enumerate(cases):
        cases[column] = cases[column].fillna(["", " ", "NA", "?"][at % 4])
    assert_agrees(dt.fit(frame, algorithm="cart", max_depth=4), cases)


@pytest.mark.parametrize("run", [in_sqlite, in_duckdb])
def test_text_that_is_no_plain_number_gets_no_answer(run):
    model = dt.fit(pd.DataFrame({"fee": [2, 3, 4, 1100, 1200, 1300], "y": [*"aaabbb"]}), "y")
    cases = pd.DataFrame({"fee": ["1,200", "$5", "12%", " 1200", "-1.5e-3", "NA"]})
    assert run(model.export("sql"), cases) == [None, None, None, "b", "a", "a"]


def test_text_stays_text():
    words = [
        "O'Brien",
        'a"b',
        "'); DROP TABLE cases; --",
        "back\\",
        "50%_",
        "/*",
        "绿",
        "NULL",
        "a, b",
    ]
    frame = pd.DataFrame({'it\'s "x"; --': pd.Categorical([*words, "two\nlines"] * 2)})
    frame["select\n*/"] = pd.Categorical([*words[::-1], "?1"] * 2)
    model = dt.fit(frame, algorithm="id3", keep_identifiers=True)
    assert model.tree.n_leaves == 10
    assert_agrees(model, with_gaps(frame))


def test_stray_spaces_and_capitals_are_read_as_predict_reads_them():
    frame = pd.DataFrame({"job": [" Private", " State", " Private"], "y": ["a", "b", "a"]})
    cases = pd.DataFrame({"job": [" State", "STATE ", "state", "?", "", "other"]})
    assert_agrees(dt.fit(frame, algorithm="id3"), cases)


def test_a_column_that_the_table_lacks_is_an_error(built_in):
    with pytest.raises(sqlite3.OperationalError, match="Outlook"):
        in_sqlite(built_in("play_tennis").export("sql"), pd.DataFrame({"x": [1]}))


@pytest.mark.parametrize("algorithm", ["c45", "cart"])
def test_dates_however_they_are_held(algorithm):
    days = pd.date_range("2024-02-25", periods=8)
    model = dt.fit(
        pd.DataFrame({"day": days, "y": list("aaaabbbb")}), None, algorithm, keep_identifiers=True
    )
    times = pd.Series(pd.date_range("2024-02-27", periods=12, freq="6h"))
    for cells in (times, times.dt.date, times.dt.strftime("%Y-%m-%dT%H:%M:%S")):
        assert_agrees(model, pd.DataFrame({"day": cells}))


def test_true_and_false_however_they_are_held():
    model = dt.fit(
        pd.DataFrame({"x": [True, False, False], "y": [True, False, False]}), None, "id3"
    )
    for cells in ([True, False, None], ["True", "False", None], [1, 0, 1]):
        assert_agrees(model, pd.DataFrame({"x": cells}).convert_dtypes())


def test_yes_and_no_that_duckdb_has_read_as_booleans():
    frame = pd.DataFrame({"x": ["Yes", "No"] * 3, "n": [1, 1, 1, 1, 2, 2], "y": list("ababbb")})
    model, cases = dt.fit(frame, None, "cart"), frame.assign(n=np.nan)
    answers = in_duckdb(model.export("sql"), cases.assign(x=cases["x"] == "Yes"))
    assert answers == model.predict(cases).tolist() == list("ababab")


def test_sqlite_and_duckdb_read_numbers_to_the_last_bit():
    random = np.random.default_rng(0)
    values = [*random.normal(size=1000).tolist(), *random.random(4000).round(9).tolist()]
    query = "VALUES " + ", ".join(f"(CAST({number(value)} AS DOUBLE))" for value in values)
    for answers in (in_sqlite, in_duckdb):
        assert answers(query, pd.DataFrame({"x": [1]})) == values


@pytest.mark.parametrize("learner", [DecisionTreeClassifier, DecisionTreeRegressor])
def test_an_imported_tree_with_its_own_way_for_gaps_and_unseen_values(learner):
    frame = dt.load_dataset("penguins")[["island", "sex", "body_mass_g", "flipper_length_mm"]]
    frame = frame.dropna(subset="flipper_length_mm").astype({"island": object, "sex": object})
    y = frame.pop("flipper_length_mm")
    frame["y"] = y if learner is DecisionTreeRegressor else y > 195
    coder = OneHotEncoder(handle_unknown="ignore"), ["island", "sex"]
    steps = make_column_transformer(coder, remainder="passthrough"), learner(max_depth=5)
    pipeline = make_pipeline(*steps).fit(frame.drop(columns="y"), frame["y"])
    cases = with_gaps(frame).astype({"island": object})
    cases.loc[::3, "island"], cases.loc[::10, "island"] = "Atlantis", "?"
    model = dt.import_tree(pipeline, frame)
    assert any(column.is_open for column in model.tested)
    assert_agrees(model, cases)


def test_a_tree_1200_levels_deep():
    frame = pd.DataFrame({"x": np.arange(1201) + 0.5, "y": ["a", "b"] * 600 + ["a"]})
    model = dt.fit(frame, algorithm="cart", keep_identifiers=True)
    assert model.tree.depth == 1200
    assert_agrees(model, pd.DataFrame({"x": [0, 601, 1199.2, 1200, np.nan]}))


def test_a_test_with_1200_branches():
    codes = [f"k{at}" for at in range(1200)]
    frame = pd.DataFrame({"code": codes, "y": ["a", "b", "c"] * 400})
    model = dt.fit(frame, algorithm="id3", keep_identifiers=True)
    assert len(model.export("sql")) < 400_000
    assert_agrees(model, pd.DataFrame({"code": ["k1", "k1199", "new", None]}))


def test_a_lone_leaf(built_in):
    assert_agrees(built_in("play_tennis", max_depth=0), dt.load_dataset("play_tennis"))


def test_too_large_a_tree_is_refused(built_in, monkeypatch):
    monkeypatch.setattr(sql, "MAX_SQL_CONDITIONS", 5)
    with pytest.raises(dt.DataError, match="more than 5 conditions"):
        built_in("play_tennis").export("sql")


def test_the_command(built_in, tmp_path):
    main(["fit", "golf_missing", "--algorithm", "c45", "-o", str(tmp_path / "tree.sql")])
    assert (tmp_path / "tree.sql").read_text() == built_in("golf_missing").export("sql")
