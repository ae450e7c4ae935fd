"""The figures and trees of the textbooks. `datasets/catalogue.toml` credits the tables."""

import json
from pathlib import Path

import pytest

import dtree_core as dt
from dtree_core.criteria import Impurity
from dtree_core.data.catalogue import DATASETS
from dtree_core.engine.codes import Kind
from dtree_core.engine.impurity import impurity

FIGURES = json.loads(Path(__file__).with_name("figures.json").read_text("utf-8"))
TREES = json.loads(Path(__file__).with_name("trees.json").read_text("utf-8"))
VALIDATION = dt.load_dataset("watermelon_2_validation")
SETTINGS = {
    "golf": {"algorithm": "c45"},
    "golf_missing": {"algorithm": "c45"},
    "weather_numeric": {"algorithm": "c45"},
    "loan_default_gini": {"algorithm": "cart"},
    "watermelon_pre_pruned": {"validation_pre_pruning": True, "validation": VALIDATION},
    "watermelon_post_pruned": {"pruning": "reduced_error", "validation": VALIDATION},
}


def fit(table, keep=None, **settings):
    ignore = {DATASETS[table].id_column} - {keep, None}
    settings = {"algorithm": "id3", "keep_identifiers": True, **settings}
    return dt.fit(dt.load_dataset(table), ignore=ignore, **settings)


def zhou(**settings):
    return fit("watermelon_2_train", **settings).with_split([], "脐部")


@pytest.mark.parametrize(
    "figure",
    [figure for figure in FIGURES if figure["quantity"] != "accuracy"],
    ids=lambda figure: f"{figure['table']}-{figure['quantity']}-{figure['feature']}",
)
def test_figure(figure):
    quantity, feature, split = figure["quantity"], figure["feature"], figure["split"]
    criterion = "gini" if figure["table"] == "loan_default_tan" else "gain"
    model, path = fit(figure["table"], keep=feature, criterion=criterion), []
    for tested, branch in figure["path"]:
        model = model.with_split(path, tested)
        path.append(branch)
    if isinstance(split, list):
        model = model.with_split(path, feature, values=split)
    working = model.explain(path)
    if feature is None:
        found = working.entropy if quantity == "entropy" else working.gini
    else:
        is_cut = isinstance(split, float | int)
        candidate = working.try_cut(feature, split) if is_cut else working.candidate(feature)
        found = {
            **candidate.to_dict(),
            "entropy": impurity(Impurity.ENTROPY, candidate.known_weights),
        }[quantity]
    assert found == pytest.approx(figure["exact"], abs=1e-12)


def as_in_books(node):
    test = node.test
    if test is None:
        return node.label
    names = test.branches
    if test.kind == Kind.THRESHOLD:
        names = [name + test.operand for name in names]
    elif test.kind == Kind.SUBSET and len(test.column.names) > 2:
        names = ["|".join(test.values), "|".join(set(test.column.names) - set(test.values))]
    elif test.kind == Kind.SUBSET:
        names = test.column.names
    return {test.feature: dict(zip(names, map(as_in_books, node.children), strict=True))}


@pytest.mark.parametrize("book", TREES, ids=lambda book: book["name"])
def test_tree(book):
    settings = SETTINGS.get(book["name"], {})
    model = zhou(**settings) if "_train" in book["table"] else fit(book["table"], **settings)
    if book["name"] == "loan_default_slides":  # an illustration, made here by forcing its tests
        model = model.with_split([], "Home Owner")
        model = model.with_split(["No"], "Marital Status", values=["Single", "Divorced"])
        model = model.with_split(["No", "in"], "Annual Income", 80)
    assert as_in_books(model.tree.root) == book["tree"]
    for tie in book["ties"]:
        if "tied" in tie:
            working = model.explain(["in" if "|" in name else name for _, name in tie["path"]])
            leaders = ("won", "tied", "forced", "overruled")
            tied = [c.feature for c in working.candidates if c.verdict in leaders]
            assert all(map(str.startswith, tie["tied"], tied)) and len(tied) == len(tie["tied"])


def sevenths(model):
    return [
        (
            model.grown.node(step.node).test.feature,
            step.as_leaf * 7,
            step.as_subtree * 7,
            step.action,
        )
        for step in model.pruning
    ]


def test_zhous_accuracies():
    assert zhou().accuracy(VALIDATION) == 3 / 7
    assert fit("watermelon_2_train").accuracy(VALIDATION) == 2 / 7
    before = zhou(**SETTINGS["watermelon_pre_pruned"])
    assert sevenths(before) == [
        ("脐部", 3, 5, "kept"),
        ("色泽", 5, 4, "pruned"),
        ("根蒂", 5, 5, "pruned"),
    ]
    after = zhou(**SETTINGS["watermelon_post_pruned"])
    assert sevenths(after) == [
        ("纹理", 4, 3, "pruned"),
        ("色泽", 4, 4, "kept"),
        ("色泽", 5, 4, "pruned"),
        ("根蒂", 5, 5, "kept"),
        ("脐部", 3, 5, "kept"),
    ]
    assert before.accuracy(VALIDATION) == after.accuracy(VALIDATION) == 5 / 7
    on_tie = zhou(**SETTINGS["watermelon_post_pruned"], prune_on_tie=True)
    assert on_tie.to_dict() == before.to_dict()


def test_fish_as_harrington_prints_it():
    assert fit("fish").to_dict() == {
        "no surfacing": {0: "no", 1: {"flippers": {0: "no", 1: "yes"}}}
    }


def test_quinlans_case_with_unknown_humidity():
    model = fit("golf_missing", algorithm="c45")
    case = model.table.frame.head(1).assign(humidity=float("nan"))
    assert model.predict_proba(case).round(2).iloc[0].to_dict() == {
        "Play": 0.44,
        "Don't Play": 0.56,
    }
