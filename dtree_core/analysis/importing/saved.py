"""Reading our own trees: a model, and the JSON that it saves."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

import pandas as pd

from dtree_core.analysis.importing.records import (
    Comparison,
    WrittenNode,
    WrittenTree,
    misfit,
    require_within_limits,
)
from dtree_core.base.errors import DataError
from dtree_core.base.i18n import _
from dtree_core.engine.codes import Kind
from dtree_core.export.nested import JSON_FORMAT
from dtree_core.model import Model
from dtree_core.options import PRESETS

_OPERANDS = ("threshold", "value", "values")


def read_model(model: Model) -> WrittenTree:
    require_within_limits(model.tree.depth, model.tree.n_nodes)
    nodes = {node.id: WrittenNode(weight=node.weight) for node in model.tree.walk()}
    for node in model.tree.walk():
        written = nodes[node.id]
        if test := node.test:
            labels = [Comparison("=", name) for name in test.branches]
            if test.kind != Kind.MULTIWAY:
                operand = next(value for key, value in test.to_dict().items() if key in _OPERANDS)
                labels = [Comparison(sign, operand) for sign in test.branches]
            written.feature, written.shares = test.feature, tuple(c.share for c in node.children)
            written.branches = [*zip(labels, (nodes[c.id] for c in node.children), strict=True)]
        elif model.is_regression:
            written.prediction = node.value
        else:
            written.prediction = model.classes[model.tree.contents.votes[node.id]]
            written.probabilities = dict(zip(model.classes, node.probabilities, strict=True))
    changes = model.options.changes_from(PRESETS[model.algorithm])
    cutoff, positive, _share = (changes.pop(n, None) for n in ("cutoff", "positive", "test_share"))
    return WrittenTree(
        nodes[0],
        "model",
        model.target,
        tuple(model.features),
        model.is_regression,
        model.algorithm,
        {name: value for name, value in changes.items() if model.options.uses(name)},
        cutoff=None if cutoff is None else (cutoff, positive),
        open_columns={column.name for column in model.tested if column.is_open},
        weights=_row_weights(model),
    )


def _row_weights(model: Model) -> pd.Series | None:
    with suppress(DataError):  # a pickled estimator has no rows
        return model.recipe.frame[name] if (name := model.recipe.weights) else None
    return None


def is_saved(fields: Any) -> bool:
    return isinstance(fields, Mapping) and "format" in fields and "tree" in fields


def read_saved(fields: Mapping[str, Any]) -> WrittenTree:
    if fields["format"] != JSON_FORMAT:
        problem = _("This tree's JSON has format {format}, and this program reads format {known}.")
        raise DataError(problem.format(format=fields["format"], known=JSON_FORMAT))
    target = str(fields["target"]) if "target" in fields else None
    tree, count = WrittenTree(WrittenNode(), "json", target), 0
    pending: list[tuple[WrittenNode, Any, tuple[str, ...]]] = [(tree.root, fields["tree"], ())]
    while pending:
        node, saved, place = pending.pop()
        require_within_limits(len(place), count := count + 1)
        try:
            tree.is_regression = "mean" in saved
            _fill(node, saved)
            if saved.get("unseen_is_other"):
                tree.open_columns.add(node.feature)
            for name, below in saved.get("children", {}).items():
                operand = next((saved[key] for key in _OPERANDS if key in saved), None)
                label = Comparison("=", name) if operand is None else Comparison(name, operand)
                node.branches.append((label, child := WrittenNode()))
                pending.append((child, below, (*place, f"{saved['feature']} {label}")))
        except (LookupError, TypeError, ValueError, AttributeError, OverflowError):
            raise misfit(place, _("This part of the JSON is damaged.")) from None
    for node in tree.root.walk():
        for _label, child in node.branches:  # where no row arrived, as at the node above
            child.probabilities = child.probabilities or node.probabilities
    if "cutoff" in fields:
        tree.cutoff = fields["cutoff"], str(fields.get("positive"))
        for node in tree.root.walk():
            if node.probabilities:
                node.prediction = max(node.probabilities, key=node.probabilities.__getitem__)
    return tree


def _fill(node: WrittenNode, saved: Mapping[str, Any]) -> None:
    if "children" in saved:
        node.feature = str(saved["feature"])
    if "missing" in saved:
        node.shares = tuple(
            float(s) for s, _x in zip(saved["missing"], saved["children"], strict=True)
        )
    if "mean" in saved:
        node.weight, node.prediction = (
            float(saved["weight"]),
            saved.get("prediction", saved["mean"]),
        )
        return
    node.weight, node.prediction = float(sum(saved["weights"].values())), saved["label"]
    parts = saved.get("probabilities", saved["weights"])
    if (total := sum(parts.values())) > 1e-9:
        node.probabilities = {name: part / total for name, part in parts.items()}
