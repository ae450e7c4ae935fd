"""The record of pruning tells the truth about the trees along the way."""

import numpy as np
import pytest

import dtree_core as dt
from dtree_core.export.nested import to_json
from dtree_core.prune.methods import replay
from tests.reference import random_table

METHODS = [
    {"algorithm": "c45"},
    {"algorithm": "id3", "pruning": "reduced_error"},
    {"algorithm": "id3", "validation_pre_pruning": True},
    {"algorithm": "cart", "alpha": 0.02},
    {"algorithm": "cart", "pruning": "error_based", "fractional_missing": False},
]


def validation_accuracy(model, steps):
    tree = replay(model.grown, model.table, steps)
    answers = tree.probabilities(model.table.numbers(model.validation, tree.columns_used))
    truth = model.table.target.numbers(model.validation[model.target])
    return np.mean(answers.round(8).argmax(axis=1) == truth)


@pytest.mark.parametrize("settings", METHODS, ids=str)
def test_replaying_the_record_gives_the_pruned_tree(settings):
    for seed in range(8):
        model = dt.fit(random_table(seed, rows=90), **settings)
        replayed = model.tree_after(len(model.pruning))
        assert to_json(model.tree_after(0)) == to_json(model.grown)
        assert replayed.outline.order.tolist() == model.tree.outline.order.tolist()
        order = replayed.outline.order
        np.testing.assert_allclose(replayed.flat.weights[order], model.tree.flat.weights[order])


@pytest.mark.parametrize("seed", range(6))
def test_reduced_error_compares_true_accuracies_even_with_missing_values(seed):
    frame = random_table(seed, rows=45, missing=0.15)
    model = dt.fit(frame, algorithm="id3", pruning="reduced_error")
    assert model.pruning
    for at, step in enumerate(model.pruning):
        earlier = model.pruning[:at]
        assert step.as_subtree == validation_accuracy(model, earlier)
        assert step.as_leaf == validation_accuracy(
            model, [*earlier, step._replace(action="pruned")]
        )
        assert step.changes_tree == (step.as_leaf > step.as_subtree)


@pytest.mark.parametrize("seed", range(6))
def test_pre_pruning_ends_on_the_accuracy_of_its_tree(seed):
    frame = random_table(seed, rows=90, missing=0.15)
    model = dt.fit(frame, algorithm="cart", validation_pre_pruning=True)
    last = model.pruning[-1]
    assert max(last.as_leaf, last.as_subtree) == model.accuracy(model.validation)


def test_rows_kept_aside_lend_no_threshold():
    model = dt.fit(dt.load_dataset("iris"), pruning="reduced_error")
    assert model.validation[model.target].value_counts().tolist() == [17, 17, 17]
    assert model.table.frame.index.intersection(model.validation.index).empty
    for node in model.grown.inner:
        test = model.grown.node(node).test
        assert test.threshold in set(model.table.frame[test.feature])


def test_every_node_knows_its_fate():
    model = dt.fit(dt.load_dataset("labor"))
    workings = [model.explain(node) for node in model.grown.walk()]
    assert {w.fate for w in workings} == {"kept", "made_leaf", "raised", "replaced", "removed"}
    assert all((w.pruning_step is None) == (w.fate == "kept") for w in workings)
    for node in model.tree.walk():
        assert node.is_leaf or model.explain(node.path).chosen.split == node.test


@pytest.mark.parametrize("settings", METHODS, ids=str)
def test_a_forced_test_survives_pruning(settings):
    model = dt.fit(dt.load_dataset("play_tennis"), ignore=["Day"], **settings)
    forced = model.with_split([], "Temperature")
    assert forced.tree.root.test.feature == "Temperature"
    assert forced.explain().chosen.verdict == "forced"
    assert model.edits == ()


def test_an_edit_replaces_those_below_it():
    model = dt.fit(dt.load_dataset("golf"), algorithm="id3")
    edited = model.with_split(["sunny"], "temperature", 70).with_leaf(["rain"])
    assert edited.tree.find(["sunny"]).test.title == "temperature ≤ 70"
    assert edited.explain(["rain"]).reason == "forced" and edited.tree.find(["rain"]).is_leaf
    assert [edit.feature for edit in edited.with_split([], "windy").edits] == ["windy"]
