"""`import_tree`: a tree from elsewhere, as a model in which every node is forced."""

import re
from collections.abc import Hashable, Mapping
from numbers import Real
from typing import Any

import chardet
import numpy as np
import pandas as pd

from dtree_core.analysis.importing.literals import read_literal
from dtree_core.analysis.importing.matching import match
from dtree_core.analysis.importing.nested import read_dict
from dtree_core.analysis.importing.printed import looks_indented, read_export_text, read_indented
from dtree_core.analysis.importing.records import GivenNode, GivenTree, WrittenTree
from dtree_core.analysis.importing.saved import is_saved, read_model, read_saved
from dtree_core.analysis.importing.scikit import not_a_tree, read_estimator
from dtree_core.base.errors import DataError
from dtree_core.base.i18n import _
from dtree_core.base.limits import MAX_IMPORT_MB
from dtree_core.engine.codes import Kind
from dtree_core.engine.driver import Route
from dtree_core.model import Model, fit_as_told
from dtree_core.options import without_unused
from dtree_core.tree.edits import Edit
from dtree_core.tree.given import Given

_DICT = re.compile(r"^[ \t]*(?:[^\n{|:：=]{1,80}[=:：][ \t]*)?\{", re.MULTILINE)
_DICT_AFTER_WORDS = re.compile(r"""\{\s*['"‘“][^\n{}]{1,200}[:：]\s*\{""")
_EXPORT_TEXT = re.compile(r"^[ \t]*\|-+ ", re.MULTILINE)
_PICKLES = b"\x80\x02", b"\x80\x03", b"\x80\x04", b"\x80\x05"
_AS_IT_IS = {"pruning": "none", "collapse": False, "validation_pre_pruning": False}


def import_tree(
    tree: Any,
    frame: pd.DataFrame,
    target: Hashable | None = None,
    *,
    weights: Any = None,
    class_weights: Any = None,
) -> Model:
    """A model that predicts as `tree` does, given the table that it was grown on.

    `tree` is a nested dict, a fitted scikit-learn tree or a Pipeline that ends in one, a model,
    or text: of a dict, of `export_text`, of Weka's J48 or Id3, or of our own JSON or text.
    Weights are as for `fit`. A model brings its own along, and scikit-learn's tree "balanced".
    """
    written = read_tree(tree)
    model = model_of(match(written, frame, target, weights, class_weights))
    return model.with_cutoff(*written.cutoff) if written.cutoff else model


def read_tree(tree: Any) -> WrittenTree:
    """Any kind of tree that can be imported, before it meets a table."""
    if isinstance(tree, bytes):  # a file's
        _require_short(tree)
        encoding = chardet.detect(tree, max_bytes=len(tree) + 1, compat_names=False)["encoding"]
        if encoding is None or tree.startswith(_PICKLES):
            raise DataError(_("This is a binary file. Give the tree as text."))
        tree = tree.decode(encoding, errors="replace")
    if isinstance(tree, str):
        return _read_text(tree.removeprefix("\ufeff"))
    if is_saved(tree):
        return read_saved(tree)
    if isinstance(tree, Mapping | Real | np.bool_):  # a tree of one leaf is just its prediction
        return read_dict(tree)
    if isinstance(model := getattr(tree, "model_", tree), Model):
        return read_model(model)
    if hasattr(tree, "get_params"):
        return read_estimator(tree)
    raise not_a_tree(tree)


def _require_short(text: str | bytes) -> None:
    if len(text) > MAX_IMPORT_MB * 2**20:
        raise DataError(_("A tree's text can have at most {limit} MB.").format(limit=MAX_IMPORT_MB))


def _read_text(text: str) -> WrittenTree:
    _require_short(text)
    if _EXPORT_TEXT.search(text):
        return read_export_text(text)
    if found := _DICT.search(text):
        return read_tree(read_literal(text, found.end() - 1))
    if found := _DICT_AFTER_WORDS.search(text):
        return read_tree(read_literal(text, found.start()))
    return read_indented(text) if looks_indented(text) else read_dict(text.strip())


def model_of(given: GivenTree) -> Model:
    """Its nodes have the routes of `given.walk()`. Its options only rank the candidates."""
    written = given.written
    kinds = {node.test.kind for _route, node in given.walk() if node.test}
    is_binary = given.is_regression or kinds & {Kind.SUBSET, Kind.ONE_VS_REST}
    algorithm = written.algorithm or ("cart" if is_binary else "id3")
    options: dict[str, Any] = {"criterion": "squared_error"} if given.is_regression else {}
    if Kind.ONE_VS_REST in kinds and written.source != "model":
        options["categorical_split"] = "one_vs_rest"
    options = without_unused(algorithm, options | written.options | _AS_IT_IS)
    edits = edits_of(given)
    table = given.frame, given.target, algorithm, given.ignore
    return fit_as_told(*table, edits, given.table.weight_column, **options)


def edits_of(given: GivenTree) -> tuple[Edit, ...]:
    """One for each node. They can be forced under any options."""
    return tuple(_edit(route, node, given) for route, node in given.walk())


def _edit(route: Route, node: GivenNode, tree: GivenTree) -> Edit:
    if (test := node.test) is None:
        probabilities = tuple(node.probabilities.items()) if node.probabilities else None
        return Edit(route, None, given=Given(node.prediction, probabilities))
    value = test.operand if test.kind == Kind.ONE_VS_REST else None
    values = test.values if test.kind == Kind.SUBSET else None
    given = Given(shares=node.shares, unseen_is_other=test.feature in tree.open_columns)
    return Edit(route, test.feature, test.threshold, value, values, given)
