"""CART on complete numeric data agrees with scikit-learn, up to tied splits."""

import numpy as np
import pandas as pd
import pytest
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

import dtree_core as dt

each_criterion = pytest.mark.parametrize(
    ("ours", "theirs"), [("gini", "gini"), ("gain", "entropy")]
)


def numeric_table(seed, rows=300):
    random = np.random.default_rng(seed)
    numbers = random.normal(size=(rows, 3)).astype(np.float32).astype(float)  # as they will see it
    labels = np.digitize(numbers[:, 0] + numbers[:, 1] ** 2 + random.normal(size=rows), [0, 1.5])
    return pd.DataFrame(numbers).assign(label=labels), numbers, labels


@each_criterion
def test_every_split_is_as_good(ours, theirs):
    frame, numbers, labels = numeric_table(0, rows=150)
    model = dt.fit(frame, algorithm="cart", criterion=ours)
    assert model.tree.n_leaves > 10
    for node in model.tree.inner:
        working = model.explain(model.tree.node(node))
        stump = DecisionTreeClassifier(criterion=theirs, max_depth=1)
        tree = stump.fit(numbers[working.rows], labels[working.rows]).tree_
        totals = tree.impurity * tree.n_node_samples / len(working.rows)
        assert working.chosen.score == pytest.approx(totals[0] - totals[1:].sum(), abs=1e-9)


@each_criterion
@pytest.mark.parametrize("seed", range(3))
def test_pruning_path_and_pruned_trees(ours, theirs, seed):
    frame, numbers, labels = numeric_table(seed)
    model = dt.fit(frame, algorithm="cart", criterion=ours, min_leaf=15)
    peer = DecisionTreeClassifier(criterion=theirs, min_samples_leaf=15, random_state=0)
    path, expected = (
        model.cost_complexity_path(),
        peer.cost_complexity_pruning_path(numbers, labels),
    )
    np.testing.assert_allclose(path["alpha"], expected.ccp_alphas, atol=1e-12)
    np.testing.assert_allclose(path["impurity"], expected.impurities, atol=1e-12)
    for alpha, _impurity, leaves in path.iloc[1::3].itertuples(index=False):
        pruned = dt.fit(frame, algorithm="cart", criterion=ours, min_leaf=15, alpha=alpha)
        peer.set_params(ccp_alpha=alpha + 1e-12).fit(numbers, labels)
        assert pruned.tree.n_leaves == leaves == peer.get_n_leaves()
        assert pruned.accuracy() == peer.score(numbers, labels)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(
    ("ours", "theirs", "value"),
    [
        ("max_depth", "max_depth", None),
        ("max_depth", "max_depth", 4),
        ("max_leaves", "max_leaf_nodes", 11),
        ("min_leaf", "min_samples_leaf", 7),
        ("min_split", "min_samples_split", 25),
        ("min_gain", "min_impurity_decrease", 0.02),
        ("alpha", "ccp_alpha", 0.02),
    ],
)
def test_regression_trees_divide_the_rows_alike(ours, theirs, value, seed):
    _frame, numbers, labels = numeric_table(seed, rows=150)
    targets = labels + np.random.default_rng(seed).normal(size=len(labels))
    tree = dt.TreeRegressor(**{ours: value}).fit(numbers, targets)
    peer = DecisionTreeRegressor(**{theirs: value}).fit(numbers, targets)
    assert (tree.model_.tree.n_leaves, tree.model_.tree.depth) == (
        peer.get_n_leaves(),
        peer.get_depth(),
    )
    np.testing.assert_allclose(tree.predict(numbers), peer.predict(numbers))
