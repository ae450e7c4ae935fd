"""Reading a fitted scikit-learn tree."""

import sys
from typing import Any

import numpy as np

from dtree_core.analysis.importing.records import (
    Comparison,
    WrittenNode,
    WrittenTree,
    require_within_limits,
)
from dtree_core.base.errors import DataError
from dtree_core.base.i18n import _

_CRITERIA = {"gini": "gini", "entropy": "gain", "log_loss": "gain"}


def read_estimator(estimator: Any) -> WrittenTree:
    """Its features are positions if it has no names for them, or comes after other steps."""
    from sklearn.pipeline import Pipeline
    from sklearn.tree import BaseDecisionTree

    estimator, steps = getattr(estimator, "best_estimator_", estimator), []
    while isinstance(estimator, Pipeline):
        steps += [step for _name, step in estimator.steps[:-1] if step not in (None, "passthrough")]
        estimator = estimator.steps[-1][1]
    if not isinstance(estimator, BaseDecisionTree):
        raise not_a_tree(estimator)
    if not hasattr(estimator, "tree_") or estimator.n_outputs_ != 1:
        raise DataError(_("The scikit-learn tree must be fitted, and to one target."))
    require_within_limits(estimator.get_depth(), estimator.tree_.node_count)
    names = None if steps else getattr(estimator, "feature_names_in_", None)
    return WrittenTree(
        _root(estimator, names),
        "sklearn",
        features=None if names is None else tuple(names),
        is_regression=not hasattr(estimator, "classes_"),
        algorithm="cart",
        options=_options(estimator),
        unfollowed=_unfollowed(estimator),
        n_features=estimator.n_features_in_,
        steps=tuple(steps),
    )


def not_a_tree(given: object) -> DataError:
    problem = _(
        "A {kind} cannot be imported. Give a nested dict, a scikit-learn decision tree or a "
        "Pipeline that ends in one, a model, or a tree's text."
    )
    return DataError(problem.format(kind=type(given).__name__))


def widened(threshold: float) -> float:
    """scikit-learn rounds a number to 32 bits first. This is the last one that then goes left.

    >>> widened(2.5), np.float32(widened(2.5)) <= 2.5
    (2.5000001192092896, np.True_)
    """
    if threshold >= float(np.finfo(np.float32).max):
        return sys.float_info.max
    below = np.float32(threshold)
    if float(below) > threshold:
        below = np.nextafter(below, np.float32(-np.inf))
    halfway = (float(below) + float(np.nextafter(below, np.float32(np.inf)))) / 2
    return halfway if np.float32(halfway) == below else float(np.nextafter(halfway, -np.inf))


def _root(estimator: Any, names: np.ndarray | None) -> WrittenNode:
    tree, classes = estimator.tree_, getattr(estimator, "classes_", np.array([])).tolist()
    nodes = [WrittenNode(weight=float(count)) for count in tree.n_node_samples]
    parts = [tree.children_left, tree.children_right, tree.feature, tree.threshold]
    parts += tree.missing_go_to_left, tree.value[:, 0]
    for node, *fields in zip(nodes, *(part.tolist() for part in parts), strict=True):
        left, right, feature, threshold, missing_goes_left, value = fields
        if left != right:
            node.feature, cut = feature if names is None else names[feature], widened(threshold)
            node.branches = [(Comparison("<=", cut), nodes[left])]
            node.branches += [(Comparison(">", cut), nodes[right])]
            node.shares = (1.0, 0.0) if missing_goes_left else (0.0, 1.0)
        elif classes:
            node.prediction = classes[value.index(max(value))]
            node.probabilities = dict(zip(classes, value, strict=True))
        else:
            node.prediction = value[0]
    return nodes[0]


def _unfollowed(estimator: Any) -> list[str]:
    usual = {"splitter": ["best"], "criterion": [*_CRITERIA, "squared_error", "friedman_mse"]}
    names = "class_weight", "max_features", "monotonic_cst", *usual
    settings = {name: getattr(estimator, name, None) for name in names}
    found = [
        f"{name}={value!r}"
        for name, value in settings.items()
        if value is not None and not (isinstance(value, str) and value in usual.get(name, ()))
    ]
    tree = estimator.tree_
    is_weighted = (tree.weighted_n_node_samples != tree.n_node_samples).any()
    return found + ["sample_weight"] * bool(is_weighted and settings["class_weight"] is None)


def _options(estimator: Any) -> dict[str, Any]:
    options: dict[str, Any] = {"criterion": _CRITERIA.get(estimator.criterion, "squared_error")}
    n_rows = estimator.tree_.n_node_samples[0]
    limits = (
        ("min_leaf", estimator.min_samples_leaf, 1),
        ("min_split", estimator.min_samples_split, 2),
    )
    for name, least, default in limits:
        if least != default:  # a float is a share of the rows
            options[name] = int(np.ceil(least * n_rows) if isinstance(least, float) else least)
    others = {"max_depth": estimator.max_depth, "max_leaves": estimator.max_leaf_nodes}
    others |= {"alpha": estimator.ccp_alpha}
    others |= {"class_weights": "balanced" if estimator.class_weight == "balanced" else None}
    return options | {name: value for name, value in others.items() if value}
