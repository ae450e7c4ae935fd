"""Renamed classes: the tree stays, and files that use the first names are still understood."""

import json

import pandas as pd
import pytest
from sklearn.tree import DecisionTreeClassifier

import dtree_core as dt
from dtree_core.cli import main

NAMES = {0: "Died", 1: "Survived"}
FRAME = pd.DataFrame({"age": [4.5, 8, 30, 41, 52, 60, 70, 8], "y": [1, 1, 0, 0, 1, 0, 0, 1]})


def test_the_names_are_everywhere_and_the_tree_is_the_same():
    plain = dt.fit(FRAME, algorithm="cart", class_weights={1: 3})
    for model in (
        plain.with_class_names(NAMES),
        plain.with_class_names({1: "Lived"}).with_class_names({"Lived": "Survived", 0: "Died"}),
        dt.fit(FRAME, algorithm="cart", class_names=NAMES, class_weights={1: 3}),
        dt.fit(FRAME, algorithm="cart", class_names=NAMES, class_weights={"Survived": 3}),
    ):
        assert model.classes == ("Survived", "Died")
        assert str(model) == str(plain).replace(": 1 (", ": Survived (").replace(
            ": 0 (", ": Died ("
        )
        assert model.predict(FRAME).tolist() == plain.predict(FRAME).map(NAMES).tolist()
        assert model.accuracy(FRAME) == model.accuracy(FRAME.assign(y=FRAME.y.map(NAMES))) == 1
    assert all("Survived" in model.export(format) for format in ("svg", "sql", "python", "rules"))


def test_a_lesson_keeps_the_first_names_too():
    model = dt.fit(FRAME, algorithm="cart", class_names=NAMES)
    again = dt.read_lesson(dt.Lesson.of(model).to_json().encode()).fit()
    assert str(again) == str(model) and again.accuracy(FRAME) == 1


def test_validation_rows_and_imported_leaves_follow():
    settings = {"algorithm": "cart", "pruning": "reduced_error", "validation": FRAME}
    assert dt.fit(FRAME, class_names=NAMES, **settings).accuracy() == 1
    imported = dt.import_tree(DecisionTreeClassifier().fit(FRAME[["age"]], FRAME.y), FRAME)
    model = imported.with_class_names(NAMES)
    assert model.is_imported and model.predict(FRAME).tolist() == FRAME.y.map(NAMES).tolist()


@pytest.mark.parametrize(
    ("names", "message"),
    [
        ({2: "x"}, "no class “2”"),
        ({0: "x", 1: "x"}, "name of its own"),
        ({0: " "}, "name of its own"),
        ({0: "1", 1: "0"}, "stands for another class"),
        (["Died"], "as a dict"),
    ],
)
def test_bad_names_are_refused(names, message):
    with pytest.raises(dt.DataError, match=message):
        dt.fit(FRAME, algorithm="cart", class_names=names)


def test_the_command_reads_a_test_file_by_the_first_names(tmp_path, capsys):
    FRAME.assign(y=FRAME.y.map({0: "<=50K", 1: ">50K"})).to_csv(
        file := tmp_path / "a.csv", index=False
    )
    flags = "--algorithm", "cart", "--class-names", "<=50K=Low", "--class-names", ">50K=High"
    main(["fit", str(file), *flags, "-o", lesson := str(tmp_path / "a.lesson.json")])
    main(["evaluate", lesson, "--test", str(file), "--format", "json"])
    report = capsys.readouterr().out
    assert json.loads(report)["accuracy"] == 1 and "Low" in report and "50K" not in report


def test_a_refit_on_the_raw_table_keeps_the_names():
    frame = dt.load_dataset("play_tennis")
    named = dt.fit(frame, class_names={"No": "Rest"}, class_weights={"No": 2}, cutoff=0.7)
    assert named.refit(frame=frame).to_json() == named.to_json()


def test_renaming_keeps_the_positive_class():
    model = dt.fit(dt.load_dataset("play_tennis"))
    named = model.with_class_names({"Yes": "Game", "No": "Rest"})
    assert dt.segments(named)["Rate (training)"].equals(dt.segments(model)["Rate (training)"])
