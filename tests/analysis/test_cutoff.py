"""A cut-off belongs to the model, so everything that answers must answer by it."""

import json

import numpy as np
import pandas as pd
import pytest

import dtree_core as dt
from dtree_core.analysis.evaluation import rare
from dtree_core.cli import main
from dtree_core.explanation.verdicts import decision
from tests.export.test_sql import assert_agrees, with_gaps

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")


@pytest.fixture(scope="module")
def buyers():
    """Those over 5 buy three times in ten, and the others hardly ever."""
    random = np.random.default_rng(0)
    frame = pd.DataFrame(random.integers(0, 8, (500, 2)), columns=["age", "noise"])
    buys = random.random(500) < np.where(frame["age"] > 5, 0.3, 0.01)
    return frame.assign(buys=np.where(buys, "buyer", "other"))


@pytest.fixture(scope="module")
def stump(buyers):
    return dt.fit(buyers, algorithm="cart", max_depth=1)


@pytest.mark.parametrize(
    ("name", "positive", "cutoff"),
    [
        ("golf_missing", "Play", 0.7),
        ("play_tennis", "No", 0.4),  # which one leaf has exactly
        ("iris", "virginica", 0.05),
        ("iris", "versicolor", 0.95),
        ("iris", "setosa", 0),
    ],
)
def test_everything_answers_by_it(name, positive, cutoff):
    frame = dt.load_dataset(name)
    plain = dt.fit(frame, algorithm="id3", max_depth=1 + (name == "iris"))
    model, cases = plain.with_cutoff(cutoff, positive), with_gaps(frame[plain.features])
    chances = plain.predict_proba(cases)
    others = chances.drop(columns=positive).round(9).idxmax(axis=1).astype(object)
    expected = others.mask(chances[positive].round(9) >= cutoff, positive).tolist()
    assert expected != plain.predict(cases).tolist()

    lesson = dt.read_lesson(dt.Lesson.of(model).to_json().encode()).fit()
    imported = [dt.import_tree(tree, frame) for tree in (model, model.to_json())]
    for same in (model, lesson, model.refit(frame=frame.copy()), *imported):
        assert same.predict(cases).tolist() == expected
    assert_agrees(model, cases)
    exec(model.to_python(), program := {})
    records = cases.astype(object).where(cases.notna(), None).to_dict("records")
    assert [*map(program["predict"], records)] == expected

    whole = dt.with_predictions(model, frame.dropna())
    labels = [model.rules()[leaf - 1].label for leaf in whole["Leaf"]]
    assert labels == whole[f"Predicted {model.target}"].tolist()
    assert dt.import_tree(str(model), frame).to_dict() == model.to_dict()


def test_a_changed_leaf_says_why(stump):
    model = stump.with_cutoff(0.1)
    low, high = model.tree.root.children
    assert (model.options.positive, low.label, high.label) == ("buyer", "other", "buyer")
    reason = decision(model.explain(high))
    assert "would say other" in reason and "reaches the cut-off of 0.1, so it says buyer" in reason
    assert "majority" not in reason and "cut-off" not in decision(model.explain(low))
    assert "by the cut-off of 0.1" in model.rules()[1]
    assert "reaches the cut-off" in str(dt.trace(model, {"age": 7}))
    for format in ("text", "sql", "svg", "player"):
        assert "P(buyer)" in model.export(format), format
    assert model.with_cutoff(None).to_json() == stump.to_json()


def test_it_follows_its_class_through_new_names(stump):
    model = stump.with_cutoff(0.1).with_class_names({"buyer": "A"}).with_class_names({"A": "B"})
    assert [rule.label for rule in model.rules()] == ["other", "B"]


@pytest.mark.parametrize("options", [{"cutoff": 1.5}, {"cutoff": "x"}, {"positive": "Maybe"}])
def test_refusals(options):
    with pytest.raises(dt.DataError, match=r"cutoff must be|no class Maybe"):
        dt.fit(dt.load_dataset("play_tennis"), **options)


def test_the_suggestion_is_the_cheapest_on_held_out_rows(stump):
    deeper = stump.refit(options=dt.Options(criterion="gini", max_depth=2))
    result = dt.evaluate(deeper, folds=3)
    best = result.suggest_cutoff(miss=8)

    def cost(evaluation):
        return 8 * evaluation.matrix.loc["buyer", "other"] + evaluation.matrix.loc["other", "buyer"]

    moved = (
        result.with_cutoff_of(deeper.with_cutoff(c)) for c in result.roc("buyer").thresholds[1:]
    )
    assert best.cost == min(map(cost, moved)) < cost(result)
    assert best.cost == cost(dt.evaluate(deeper.with_cutoff(best.cutoff), folds=3))
    with pytest.raises(dt.DataError, match="has not seen"):
        dt.evaluate(deeper, training=True).suggest_cutoff()
    with pytest.raises(dt.DataError, match="cost of a mistake"):
        result.suggest_cutoff(miss=-1)


def test_a_class_that_is_never_predicted_is_named_and_found(stump):
    assert "never predicts buyer" in str(dt.evaluate(stump, training=True))
    options, _words = rare.remedy(stump, lambda options: stump.refit(options=options))
    assert options.changes_from(stump.options) == {"class_weights": "balanced"}
    assert dt.small_tree(stump).to_dict() == {"age": {"<= 5.5": "other", "> 5.5": "buyer"}}


def test_the_remedy_lifts_a_limit_where_weights_cannot_help():
    model = dt.fit(dt.load_dataset("iris"), max_depth=1)
    options, _words = rare.remedy(model, lambda options: model.refit(options=options))
    assert options.max_depth is None


def test_the_command_suggests_one_and_uses_it(buyers, tmp_path, capsys):
    buyers.to_csv(file := tmp_path / "buyers.csv", index=False)
    flags = [str(file), "--algorithm", "cart", "--max-depth", "1"]
    assert main(["evaluate", *flags, "--folds", "3", "--miss-cost", "8", "--format", "json"]) == 0
    cutoff = json.loads(capsys.readouterr().out)["suggested"]["cutoff"]
    assert main(["predict", *flags, "--cutoff", str(cutoff), "--value", "age=7"]) == 0
    assert "says buys = buyer" in capsys.readouterr().out


def test_a_comparison_names_it_as_the_cause():
    stump = {"algorithm": "id3", "max_depth": 1}
    careful = stump | {"cutoff": 0.3, "positive": "No"}
    report = str(dt.compare(dt.load_dataset("play_tennis"), left=stump, right=careful, folds=None))
    assert "because of one rule: cut-off" in report and "P(No) ≥ 0.3" in report
