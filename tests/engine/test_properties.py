"""Properties of growth, on seeded random tables."""

import json

import numpy as np
import pytest

import dtree_core as dt
from dtree_core.engine import compiler
from dtree_core.engine.impurity import impurity
from dtree_core.export.nested import to_json
from tests import reference
from tests.reference import assert_same_tree, random_table

SETTINGS = [
    {"algorithm": "id3"},
    {"algorithm": "id3", "criterion": "gain_ratio"},
    {"algorithm": "id3", "criterion": "gini", "min_leaf": 2},
    {"algorithm": "id3", "criterion": "error", "split_on_zero_gain": True},
    {"algorithm": "id3", "fractional_missing": False, "max_depth": 3, "min_gain": 0.1},
    {"algorithm": "id3", "categorical_split": "one_vs_rest"},
    {"algorithm": "id3", "split_fractions": True},
    {"algorithm": "c45"},
    {"algorithm": "c45", "categorical_split": "one_vs_rest", "min_leaf": 1},
    {"algorithm": "c45", "threshold_penalty": False, "average_gain_filter": False},
    {"algorithm": "cart", "categorical_split": "one_vs_rest"},
]
each_setting = pytest.mark.parametrize("settings", SETTINGS, ids=str)


@each_setting
def test_growth_equals_brute_force(settings):
    for seed in range(25):
        frame = random_table(seed)
        model = dt.fit(frame, **settings)
        grown = json.loads(to_json(model.grown))["tree"]
        assert_same_tree(grown, reference.grow(frame, model.options), (seed,))


@pytest.mark.parametrize("settings", [{}, {"criterion": "gain"}, {"min_leaf": 3}], ids=str)
def test_each_subset_is_as_good_as_brute_force(settings):
    """Subsets can tie within a column, so scores are compared, not trees."""
    for seed in range(25):
        frame = random_table(seed)
        model = dt.fit(frame, algorithm="cart", **settings)
        learner = reference.Learner(frame, model.options)
        for node in model.grown.inner[:6]:
            working = model.explain(model.grown.node(node))
            rows = list(zip(working.rows, working.row_weights, strict=True))
            for candidate in working.candidates:
                best = learner.offer(candidate.feature, rows)
                no_offer = ("one_value", "one_class", "too_few_rows")
                assert (best is None) == (candidate.verdict in no_offer)
                assert best is None or candidate.score == pytest.approx(best["score"], abs=1e-9)


@each_setting
def test_the_terms_shown_add_up_to_the_score_that_won(settings):
    for seed in range(12):
        model = dt.fit(random_table(seed), **settings)
        for node in model.grown.walk():
            working = model.explain(node)
            labels = model.table.labels[working.rows]
            counts = np.bincount(labels, working.row_weights, len(model.classes))
            assert counts.tolist() == node.weights.tolist()
            winners = [c.split for c in working.candidates if c.verdict == "won"]
            assert winners == ([node.test] if node.test else [])
            for c in working.ranking:
                known, measure = c.known_weights, working.criterion.impurity
                share = known.sum() / (known.sum() + c.scored_missing)
                net = share * (impurity(measure, known) - c.remainder(measure)) - c.penalty
                split_info = reference.entropy([*c.branch_sizes, c.scored_missing])
                score = net / split_info if working.criterion.ratio else net
                assert (c.score, c.split_info) == pytest.approx((score, split_info), abs=1e-9)


@pytest.mark.parametrize("settings", [*SETTINGS, {"algorithm": "cart", "alpha": 0.01}], ids=str)
def test_compiled_and_plain_runs_agree_to_the_last_bit(settings):
    for seed in range(4):
        frame, results = random_table(seed, rows=120, missing=0.1 * (seed % 2)), []
        for compiled in (False, True):
            with compiler.always(compiled):
                model = dt.fit(frame, **settings)
                probabilities = model.predict_proba(frame).to_numpy().tolist()
                results.append((model.to_json(), model.explain().to_dict(), probabilities))
        assert results[0] == results[1]


@pytest.mark.parametrize("algorithm", ["id3", "c45", "cart"])
def test_row_order_changes_nothing_once_values_are_declared(algorithm):
    for seed in range(15):
        frame = random_table(seed)
        frame = frame.astype(dict.fromkeys(frame.select_dtypes(exclude="number"), "category"))
        trees = [
            json.loads(dt.fit(rows, algorithm=algorithm).to_json())["tree"]
            for rows in (frame, frame.sample(frac=1, random_state=seed))
        ]
        assert_same_tree(*trees)


@pytest.mark.parametrize("algorithm", ["id3", "c45", "cart"])
def test_training_rows_reach_the_leaves_that_counted_them(algorithm):
    for seed in range(10):
        frame = random_table(seed, rows=60)
        model = dt.fit(frame, algorithm=algorithm)
        np.testing.assert_allclose(model.predict_proba(frame).sum(), model.tree.root.weights)
