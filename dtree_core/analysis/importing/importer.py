"""`import_tree`: a tree from elsewhere, as a model in which every node is forced."""

from collections.abc import Hashable
from typing import Any

import pandas as pd

from dtree_core.analysis.importing.literals import read_literal
from dtree_core.analysis.importing.matching import match
from dtree_core.analysis.importing.nested import read_dict
from dtree_core.analysis.importing.records import GivenNode, GivenTree, WrittenTree
from dtree_core.engine.codes import Kind
from dtree_core.engine.driver import Route
from dtree_core.model import Model, fit_as_told
from dtree_core.tree.edits import Edit
from dtree_core.tree.given import Given


def import_tree(tree: Any, frame: pd.DataFrame, target: Hashable | None = None) -> Model:
    """A model that predicts as `tree` does, with the table that it was grown on."""
    return model_of(match(read_tree(tree), frame, target))


def read_tree(tree: Any) -> WrittenTree:
    """Any kind of tree that can be imported, before it meets a table."""
    return read_dict(read_literal(tree) if isinstance(tree, str) else tree)


def model_of(given: GivenTree) -> Model:
    """Its nodes have the routes of `given.walk()`, and nothing is pruned."""
    algorithm, options = "id3", {}
    if given.is_regression:
        algorithm, options = "cart", {"criterion": "squared_error"}
    return fit_as_told(
        given.frame, given.target, algorithm, given.ignore, edits_of(given), **options
    )


def edits_of(given: GivenTree) -> tuple[Edit, ...]:
    """One for each node. They can be forced under any options."""
    return tuple(_edit(route, node) for route, node in given.walk())


def _edit(route: Route, node: GivenNode) -> Edit:
    if (test := node.test) is None:
        return Edit(route, None, given=Given(node.prediction))
    value = test.operand if test.kind == Kind.ONE_VS_REST else None
    values = test.values if test.kind == Kind.SUBSET else None
    return Edit(route, test.feature, test.threshold, value, values, Given(shares=node.shares))
