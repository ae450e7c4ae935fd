"""The target, the columns left out and a tree of one leaf: the same in every interface."""

import io
import warnings
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import dtree_core as dt
from dtree_core.analysis.overfitting.small_tree import without_identifiers
from dtree_core.cli import main
from dtree_core.data.columns import is_continuous
from dtree_core.data.source import from_bytes, from_frame
from dtree_core.explanation.one_leaf import one_leaf

FILES = Path(__file__).parent / "ordinary"
N = 400
RANDOM = np.random.default_rng(0)
YES_NO, OTHER_YES_NO = RANDOM.choice(["yes", "no"], (2, N))
PORT, COLOUR = RANDOM.choice(list("SCQ"), N), RANDOM.choice(["red", "green", "blue"], N)
SIZE, WEIGHT = RANDOM.normal(size=(2, N)).round(3)
CODES = RANDOM.integers(0, 110, N)
TEXT = [f"note {i}" for i in range(N)]
TENNIS, GOLF = dt.load_dataset("play_tennis"), dt.load_dataset("golf")


def command(capsys, *words):
    assert main(list(map(str, words))) == 0
    return capsys.readouterr()


def fitted(*arguments, **options):
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        return dt.fit(*arguments, **options), " ".join(str(w.message) for w in caught)


@pytest.mark.parametrize("algorithm", ["id3", "c45", "cart"])
@pytest.mark.parametrize(
    ("name", "root", "left_out"),
    [
        ("nearly-unique", "group", "booking"),
        ("id-with-repeat", "height", "Id"),
        ("shuffled-index", "height", "Column 1"),
        ("hours-1-to-10", "Hours studied", None),
    ],
)
def test_ordinary_files(capsys, name, root, left_out, algorithm):
    path = FILES / f"{name}.csv"
    out, err = command(capsys, "fit", path, "--algorithm", algorithm)
    assert out.startswith(root) and "The tree predicts" in err
    assert f"learn from: “{left_out}”" in err if left_out else "Left out" not in err
    model, said = fitted(pd.read_csv(path), algorithm=algorithm)
    assert f"{model}\n" == out and bool(said) == bool(left_out)
    kept, _said = fitted(pd.read_csv(path), keep_identifiers=True)
    assert len(kept.features) == 2


def test_a_guess_is_always_said_by_a_command_and_by_python_if_it_is_not_the_last(capsys):
    path = FILES / "class-first.csv"
    assert "predicts “class”" in command(capsys, "fit", path).err
    assert command(capsys, "fit", path, "--target", "CLASS").err == ""
    assert command(capsys, "fit", "golf").err == ""
    assert "predicts “class”" in fitted(pd.read_csv(path))[1]
    assert fitted(GOLF)[1] == ""


@pytest.mark.parametrize(
    ("columns", "target"),
    [
        ({"Id": range(N), "Survived": YES_NO, "Age": SIZE, "Embarked": PORT}, "Survived"),
        ({"a": SIZE, "survived": YES_NO, "class": PORT, "alone": OTHER_YES_NO}, "survived"),
        ({"Class": PORT, "Age": SIZE, "Survived": YES_NO}, "Survived"),
        ({"amount": SIZE, "isFraud": YES_NO, "isFlaggedFraud": OTHER_YES_NO}, "isFraud"),
        ({"a": SIZE, "类别": PORT, "b": COLOUR}, "类别"),
        ({"x1": SIZE, "y": YES_NO, "x2": PORT}, "y"),
        ({"x": CODES % 5, "y": CODES % 7, "colour": COLOUR}, "colour"),
        ({"label": TEXT, "a": SIZE, "colour": COLOUR}, "colour"),
        ({"a": SIZE, "port": PORT, "notes": TEXT}, "port"),
        ({"a": SIZE, "port": PORT, "id": range(N), "year": 2024}, "port"),
        ({"port": PORT, "a": SIZE, "b": WEIGHT}, "port"),
        ({"port": PORT, "a": SIZE, "Price": WEIGHT}, "Price"),
        ({"a": SIZE, "left": CODES % 2, "salary": COLOUR}, "left"),
        ({"private": YES_NO, "a": SIZE, "graduation rate": CODES + 10}, "private"),
        ({"species": PORT, "a": SIZE, "colour": COLOUR}, "species"),
        ({"species": PORT, "a": SIZE, "bites": YES_NO}, "bites"),
    ],
)
def test_the_target(columns, target):
    assert from_frame(pd.DataFrame(columns), "").target == target


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize(
    ("columns", "task", "target"),
    [
        ({"port": PORT, "a": SIZE, "b": WEIGHT}, "regression", "b"),
        ({"a": SIZE, "b": WEIGHT, "sold": CODES % 2, "Id": range(N)}, "regression", "b"),
        ({"Sales": SIZE, "Price": WEIGHT, "a": CODES % 7, "US": YES_NO}, "regression", "Sales"),
        ({"x": SIZE, "price": WEIGHT, "y": CODES % 7, "p": PORT}, "regression", "price"),
        ({"price": WEIGHT, "a": SIZE, "quality": CODES % 7}, "regression", "quality"),
        ({"y": SIZE, "a": WEIGHT, "class": PORT}, "regression", "y"),
        ({"port": PORT, "a": SIZE, "Price": CODES + 30}, "classification", "Price"),
    ],
)
def test_the_guess_suits_the_task(columns, task, target, capsys, tmp_path):
    frame = pd.DataFrame(columns)
    assert dt.fit(frame, task=task, max_depth=1).target == target
    frame.to_csv(path := tmp_path / "table.csv", index=False)
    said = command(capsys, "fit", path, "--task", task, "--max-depth", 1).err
    assert f"predicts “{target}”" in said


@pytest.mark.parametrize(("name", "first"), [("vote", 1), ("wine", 1), ("vote", 0), ("lenses", 0)])
def test_the_class_of_a_file_without_names_is_found_at_either_end(name, first):
    frame = dt.load_dataset(name)
    text = frame[np.roll(frame.columns, first)].to_csv(index=False, header=False)
    source = from_bytes(text.encode(), "table.data", header=False)
    assert source.target == source.frame.columns[0 if first else -1]


@pytest.mark.parametrize(
    ("name", "cells", "is_measurement"),
    [
        ("writing score", CODES // 2 + 40, True),
        ("cost", CODES // 2 * 50, True),
        ("letter", CODES % 26, False),
        ("TripType", CODES // 3 * 7, False),
        ("stars", CODES % 5 * 10, False),
    ],
)
def test_many_whole_numbers_are_classes_only_if_they_are_codes(name, cells, is_measurement):
    assert is_continuous(pd.Series(cells, name=name)) == is_measurement


def test_an_ignored_column_is_never_the_guess(capsys):
    path = FILES / "class-first.csv"
    out, err = command(capsys, "fit", path, "--ignore", "class")
    assert "predicts “place”" in err
    assert out == f"{fitted(pd.read_csv(path), ignore='class')[0]}\n"


def test_nothing_is_said_about_the_cells_of_a_column_that_is_left_out():
    tickets = [f"PC {i}" if i % 3 == 0 else str(1000 + i) for i in range(N)]
    frame = pd.DataFrame({"Ticket": tickets, "size": SIZE, "y": np.where(SIZE > 0, "a", "b")})
    source = from_bytes(frame.to_csv(index=False).encode(), "")
    assert [notice.setting for notice in source.notices] == ["keep_identifiers"]
    assert "read as categories" in str(source.with_ignore([]).notices[0])
    assert "read as categories" not in fitted(frame)[1]
    assert "read as categories" in fitted(frame, keep_identifiers=True)[1]


def test_stray_spaces_in_a_name_do_not_hide_its_column():
    spaced = GOLF.rename(columns="{} ".format)
    assert dt.fit(spaced).accuracy(GOLF) == dt.fit(GOLF).accuracy(spaced) == 1


@pytest.mark.parametrize(
    ("name", "algorithm", "tree", "notice"),
    [
        ("small-units", "c45", "concentration <= 2e-05: no (20)\n", ""),
        ("codes-0-1-2", "id3", "A = 0: 0 (2)\nA = 1: 1 (3)\nA = 2: 0 (2)\n", "read as codes"),
        ("region-na", "c45", ": yes (8/4)\n", "read as missing: “NA”"),
        ("dash-for-missing", "c45", "skin = smooth: yes (4/0.5)\n", "read as missing: “-”"),
        ("zero-padded", "c45", "amount <= 200: no (9)\n", "leading zeros"),
        ("numbers-as-text", "c45", "bill <= 4.5: no (4.5)\n", ""),
    ],
)
def test_ordinary_cells(capsys, name, algorithm, tree, notice):
    path = FILES / f"{name}.csv"
    out, err = command(capsys, "fit", path, "--algorithm", algorithm)
    assert out.startswith(tree) and notice in err
    assert f"{fitted(pd.read_csv(path), algorithm=algorithm)[0]}\n" == out


def test_a_rare_class_in_a_large_table():
    frame = pd.DataFrame({"Class": np.arange(200_000) == 77, "a": 1.5})
    assert from_frame(frame, "").target == "Class"


def test_what_a_file_declares_is_no_guess():
    frame = pd.DataFrame({"kind": YES_NO, "port": PORT, "colour": COLOUR, "class": OTHER_YES_NO})
    frame.attrs.update(target="kind", ignore=["port"])
    model, said = fitted(frame, algorithm="id3")
    assert (model.target, model.features) == ("kind", ["colour", "class"])
    assert "guess" not in said and "“port”" in said
    assert from_frame(frame, "").features == model.features


def test_a_target_by_number_and_cases_without_it(capsys):
    train, cases = (FILES.parent / "layouts" / f"headerless-{x}.data" for x in ("train", "cases"))
    out = command(capsys, "predict", train, cases, "--target", 1).out
    assert pd.read_csv(io.StringIO(out)).filter(like="redict").iloc[:, 0].tolist() == ["a", "b"]


@pytest.mark.parametrize(
    ("name", "cells", "is_left_out"),
    [
        ("Ticket", [f"T{code}" for code in RANDOM.integers(0, 600, N)], True),
        ("Cabin", [f"C{i // 8}" if i % 4 == 0 else None for i in range(N)], True),
        ("family", [f"F{code}" for code in CODES], True),
        ("patient_id", np.arange(N) // 8, True),
        ("Obs", np.arange(N) + 1, True),
        ("CUSTID", np.arange(N) + 7000, True),
        ("EmployeeNumber", np.arange(N) * 3, True),
        ("town", [f"{code // 2} {y}" for code, y in zip(CODES, YES_NO, strict=True)], False),
        ("country", [f"C{code % 40}" for code in CODES], False),
        ("store_id", CODES % 12, False),
        ("Week", np.arange(N) + 1, False),
        ("Amount paid", RANDOM.permutation(N) + 100_000, False),
    ],
)
def test_identifiers(name, cells, is_left_out):
    frame = pd.DataFrame({name: cells, "size": SIZE, "y": YES_NO})
    assert from_frame(frame, "").ignore == ((name,) if is_left_out else ())


@pytest.mark.parametrize(
    "names", [(0, 1, 2), ("2023", "2024", "size"), ("Column 1", "Column 2", "Column 3")]
)
def test_measurements_under_numbered_names_are_no_index(names):
    amounts = np.random.default_rng(0).integers(0, 5000, (N, 3))
    model, _said = fitted(pd.DataFrame(amounts, columns=names), YES_NO)
    assert len(model.features) == 3


def test_a_table_of_identifiers_alone_is_refused():
    with pytest.raises(dt.DataError, match=r"No column is left.*“text”.*keep_identifiers"):
        dt.fit(pd.DataFrame({"text": TEXT, "y": YES_NO}))


def test_mitchells_tree_everywhere():
    with warnings.catch_warnings(action="error"):
        model = dt.fit(TENNIS, algorithm="id3")
        report = dt.compare(TENNIS, folds=None)
        estimator = dt.TreeClassifier("id3").fit(TENNIS.iloc[:, :-1], TENNIS["PlayTennis"])
    assert (model.tree.root.test.feature, model.tree.n_leaves) == ("Outlook", 5)
    assert str(model) == str(report.left) == str(estimator.model_)


def test_only_a_built_in_table_loses_its_id_without_a_word():
    assert "“Day”" in fitted(pd.read_csv(io.StringIO(TENNIS.to_csv(index=False))))[1]


def test_a_small_tree_leaves_out_identifiers_that_were_brought_back():
    source = from_frame(pd.DataFrame({"text": TEXT, "size": SIZE, "y": YES_NO}), "")
    assert without_identifiers(source.with_ignore([])).features == ["size"]


RARE = pd.read_csv(FILES / "single-leaf.csv")


@pytest.mark.parametrize(
    ("frame", "options", "why"),
    [
        (RARE, {}, "score: nothing left of gain"),
        (GOLF[GOLF["class"] == "Play"], {}, "Every row here is Play"),
        (pd.DataFrame({"a": 1.5, "y": YES_NO}), {}, "no column is left"),
        (dt.load_dataset("xor"), {"algorithm": "id3"}, "gains anything"),
        (GOLF, {"max_depth": 0}, "depth limit is 0"),
        (GOLF, {"min_leaf": 8}, "too small"),
        (GOLF, {"algorithm": "cart", "min_leaf": 7, "ignore": GOLF.columns[1:3]}, "7 rows"),
        (GOLF, {"min_gain": 0.9}, "the minimum is 0.9"),
        (GOLF, {"algorithm": "cart", "alpha": 0.5}, "α = 0.5"),
        (GOLF, {"confidence": 0.001}, "estimated errors"),
        (RARE, {"algorithm": "id3", "max_depth": 1, "collapse": True}, "collapsed"),
        (RARE, {"algorithm": "id3", "validation_pre_pruning": True}, "did not raise"),
        (RARE, {"algorithm": "id3", "pruning": "reduced_error", "prune_on_tie": True}, "no better"),
    ],
)
def test_one_leaf_says_why_and_its_advice_works(frame, options, why):
    model, said = fitted(frame, **options)
    assert "single leaf" in said and why in said
    if changes := one_leaf(model).changes:
        kept = {k: v for k, v in options.items() if k not in ("confidence", "prune_on_tie")}
        assert fitted(frame, **kept | changes)[0].tree.n_leaves > 1


def test_the_command_says_why_there_is_one_leaf(capsys):
    out, err = command(capsys, "fit", FILES / "single-leaf.csv")
    assert out.startswith(": no (30/2)") and "penalty" in err and "(--algorithm cart)" in err


def test_refit_with_another_algorithm():
    model = dt.fit(GOLF, algorithm="id3").refit(algorithm="cart")
    assert model.algorithm == "cart" and str(model) == str(dt.fit(GOLF, algorithm="cart"))


def test_compare_ignores_a_column_by_its_number():
    assert dt.compare(GOLF.set_axis(range(5), axis=1), ignore=0).left.features == ["1", "2", "3"]


@pytest.mark.parametrize("form", [pd.Series.copy, pd.Series.to_frame, np.array, list])
def test_x_and_y(form):
    features, y = GOLF.drop(columns="class"), GOLF["class"]
    assert str(dt.fit(features, form(y))) == str(dt.fit(GOLF)) == str(dt.fit(GOLF, y))
    with pytest.raises(dt.DataError, match="each of 14 rows"):
        dt.fit(features, form(y[:5]))


def test_names_as_the_books_spell_them(capsys):
    expected = dt.fit(GOLF, "class", "c45", criterion="gain")
    model = dt.fit(GOLF, "Class", "C4.5", criterion="entropy")
    assert (model.algorithm, model.options) == ("c45", expected.options)
    flags = "--algorithm", "C4.5", "--criterion", "entropy", "--target", "Class"
    assert command(capsys, "fit", "golf", *flags).out == f"{expected}\n"
