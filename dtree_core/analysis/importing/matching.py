"""Matching a written tree to a table: its names to columns, its labels to tests."""

import math
import sys
from collections import defaultdict
from collections.abc import Hashable, Iterator
from contextlib import suppress
from dataclasses import replace
from numbers import Real
from typing import Any

import numpy as np
import pandas as pd

from dtree_core.analysis.importing.branches import OPPOSITE, code_of, is_gap, members_in, number_in
from dtree_core.analysis.importing.coding import (
    COMPARE,
    NUMBERINGS,
    Coding,
    Question,
    codings,
    not_one_test,
    required_code,
)
from dtree_core.analysis.importing.records import (
    Comparison,
    GivenNode,
    GivenTree,
    WrittenNode,
    WrittenTree,
    misfit,
    require_within_limits,
    weighted_like,
)
from dtree_core.analysis.importing.recount import Fit, Recount
from dtree_core.base.errors import DataError
from dtree_core.base.i18n import _, listed
from dtree_core.criteria import Impurity
from dtree_core.data.columns import Column, kind_of, name_of
from dtree_core.data.defaults import default_roles, table_and_roles
from dtree_core.data.table import Table, make_table, with_text_names
from dtree_core.data.task import usual_task
from dtree_core.engine.codes import Kind
from dtree_core.options import Options
from dtree_core.recipe import Recipe
from dtree_core.text.phrases import together
from dtree_core.tree.edits import threshold_in
from dtree_core.tree.splits import Split

GAP = "?"  # the name of a gap, where a tree has a branch for it as for any value
Place = tuple[str, ...]


def match(
    written: WrittenTree,
    frame: pd.DataFrame,
    target: Hashable | None = None,
    weights: Any = None,
    class_weights: Any = None,
) -> GivenTree:
    """Raises a DataError that names the place where the tree does not fit.

    Where the source leaves something open, the reading that suits the rows best is taken.
    """
    raw = frame
    if class_weights is not None:
        written = replace(written, options=written.options | {"class_weights": class_weights})
    if weights is None and (own := written.weights) is not None:
        is_same = own.index.equals(with_text_names(frame).index)
        weights = own.name if own.name in frame else own.to_numpy() if is_same else None
    if target is None:
        target = _implied_target(written, with_text_names(frame))
    frame, roles = table_and_roles(frame, target, None, keep_identifiers=True, weights=weights)
    if written.steps:
        from dtree_core.analysis.importing.pipeline import undone  # which imports scikit-learn

        raw = with_text_names(pd.DataFrame(raw)).drop(columns=roles.target, errors="ignore")
        written = undone(written, raw.reset_index(drop=True), frame)
    criterion = "squared_error" if _is_regression(written, frame[roles.target]) else "gain"
    options = Options(criterion, class_weights=written.options.get("class_weights"))
    table = Recipe(frame, roles.target, (), "cart", options, weights=roles.weights).rows()[0]
    identifiers = default_roles(frame, roles.target, weights=roles.weights).ignore
    found: list[tuple[Fit, GivenTree]] = []
    problems, needs_codes = [], False
    for coding in codings(written, table, identifiers):
        if coding.numbering != NUMBERINGS[0] and not needs_codes:
            break
        try:
            for fit, given in _readings(written, coding, identifiers):
                found.append((fit, given))
                needs_codes |= given.orders.keys() > written.orders.keys()
                if not fit.misses and not coding.class_order:
                    return given
        except DataError as problem:
            problems.append(problem)
        if coding.class_order == "appearance" and any(not fit.misses for fit, _x in found):
            break
    if not found:
        raise problems[0]
    fit, given = min(found, key=lambda each: each[0])
    if fit.misses and (guessed := [name for name in given.orders if name not in written.orders]):
        message = _(
            "The tree takes {columns} as numbers, and no usual numbering of the values fits its "
            "leaves. Give just the rows that grew it, or the table of codes, or a Pipeline."
        )
        raise DataError(message.format(columns=listed(guessed)))
    if fit.misses and written.source in ("json", "text", "j48"):
        given = found[0][1]
        _share_by_printed_weights(given)
    return given


def _implied_target(written: WrittenTree, frame: pd.DataFrame) -> str | None:
    """The target that the tree names, or else the one column that could hold its classes."""
    if written.target in frame:
        return written.target
    nodes = list(written.root.walk())
    first = written.steps[0] if written.steps else None
    used = {*getattr(first, "feature_names_in_", written.features or ())}
    used |= {str(node.feature) for node in nodes if node.branches}
    others = [name for name in frame.columns if name not in used]
    classes = {name_of(n.prediction) for n in nodes if not n.branches and n.prediction is not None}
    holders = [name for name in others if classes <= {*map(name_of, frame[name].unique()[:1000])}]
    if len(holders) == 1 and not {*frame[holders[0]].unique()[:3]} <= {0, 1}:
        return holders[0]
    return others[0] if len(others) == 1 else None


def _is_regression(written: WrittenTree, target: pd.Series) -> bool:
    if written.is_regression is not None:
        return written.is_regression
    if kind_of(target) != "numeric":
        return False
    with suppress(DataError):
        leaves = [node.prediction for node in written.root.walk() if not node.branches]
        numbers = {number_in(leaf) for leaf in leaves if leaf is not None}
        new = numbers - {*target.unique()}  # whole ones may be the codes of classes
        if any(number % 1 for number in new) or (new and (target.dropna() % 1).any()):
            return True
    return usual_task(target) == "regression"


def _readings(
    written: WrittenTree, coding: Coding, identifiers: tuple[str, ...]
) -> Iterator[tuple[Fit, GivenTree]]:
    """The tree under one coding, with each rule of its learner that its text does not tell."""
    questions: dict[WrittenNode, Question] = {}
    for node, place in _placed(written.root):
        try:
            questions |= {node: coding.question(node)} if node.branches else {}
        except DataError as error:
            raise misfit(place, error) from None
    frame, target = _frame_for(questions, coding.table), coding.table.target
    tested = {question.column.name for question in questions.values()}
    offered = [coding.feature(name) for name in written.features or ()] or coding.layout
    used = {feature.column.name for feature in offered if feature} or {*frame} - {*identifiers}
    ignore = tuple(name for name in frame.columns if name not in {*used, *tested, target.name})
    if len(ignore) == frame.shape[1] - 1:
        ignore = tuple(name for name in ignore if name == coding.table.weight_column)
    table = weighted_like(make_table(frame, target.name, ignore, target.is_numeric), coding.table)
    own = {q.column.name: q.encoding for q in questions.values() if q.encoding}
    dummies = {f.column.name: "one_hot" for f in offered if f and f.is_dummy}
    orders = {name: tuple(map(name_of, values)) for name, values in written.orders.items()}
    for name in (name for name, encoding in own.items() if encoding == "codes"):
        orders[name] = tuple(coding.order(table.columns[table.position(name)]))
    encodings = written.encodings | dummies | own
    rules = [(Impurity.GINI, True)]
    rules += [(Impurity.ENTROPY, True)] * (written.source == "export_text")
    rules += [(Impurity.GINI, False)] * (written.source in ("json", "text"))
    is_guess = coding.layout or coding.class_order or "codes" in own.values()
    for rule in rules:
        given = GivenTree(
            _matched(written.root, questions, table, coding, encodings),
            written,
            frame,
            target.name,
            ignore,
            table,
            target.is_numeric,
            tuple(name for name in identifiers if name in tested),
            encodings,
            orders,
            written.open_columns | {name for name in own if own[name] == "one_hot"},
        )
        is_whole = written.source in ("dict", "sklearn", "model", "weka_id3") and not is_guess
        yield Fit(0, 0) if is_whole else Recount(given, *rule).run(), given


def _placed(root: WrittenNode) -> Iterator[tuple[WrittenNode, Place]]:
    pending: list[tuple[WrittenNode, Place]] = [(root, ())]
    while pending:
        yield (last := pending.pop())
        node, place = last
        for label, child in reversed(node.branches):
            sign = " " if isinstance(label, Comparison) else ": "
            pending.append((child, (*place, f"{node.feature}{sign}{label}"[:60])))


def _frame_for(questions: dict[WrittenNode, Question], table: Table) -> pd.DataFrame:
    """Each column as the tree uses it: numbers may be categories, and so may gaps."""
    frame = table.frame.copy(deep=False)
    uses: dict[Column, list[Comparison]] = defaultdict(list)
    for question in questions.values():
        uses[question.column] += question.labels
    for column, labels in uses.items():
        cells = frame[column.name]
        if all(label.sign in COMPARE for label in labels):
            frame[column.name] = cells if column.is_numeric else cells.astype(float)
            continue
        cells = cells.astype("category") if column.is_numeric else cells
        gaps = [x.operand for x in labels if x.sign in ("=", "!=") and is_gap(x.operand)]
        if cells.isna().any() and any(code_of(gap, column) is None for gap in gaps):
            cells = cells.astype("category").cat.add_categories(GAP).fillna(GAP)
        frame[column.name] = cells
    return frame


def _matched(
    written: WrittenNode,
    questions: dict[WrittenNode, Question],
    table: Table,
    coding: Coding,
    encodings: dict[str, str],
) -> GivenNode:
    nodes, count = {written: GivenNode()}, 1
    for source, place in _placed(written):
        node = nodes[source]
        try:
            if not source.branches:
                _fill_leaf(node, source, coding)
                continue
            question = questions[source]
            node.test, sides = _test(question, table, encodings.get(question.column.name))
        except DataError as error:
            raise (misfit(place, error) if written.branches else _no_tree(error)) from None
        require_within_limits(len(place), count := count + len(node.test.branches))
        node.children = [GivenNode(is_absent=True) for _name in node.test.branches]
        for side, (_label, child) in zip(sides, source.branches, strict=True):
            node.children[side] = nodes[child] = GivenNode(weight=child.weight)
        shares = dict(zip(sides, question.shares or (), strict=False))
        if GAP in node.test.column.names[-1:] and question.column.code(GAP) is None:
            gap = np.array([len(node.test.column.levels) - 1])
            shares = {int(node.test.branches_for(gap)[0]): 1.0}
        if any(shares.values()):
            node.shares = tuple(shares.get(side, 0.0) for side in range(len(node.children)))
    nodes[written].weight = written.weight
    for node in reversed(nodes.values()):
        weights = [child.weight for child in node.children if child.weight is not None]
        node.weight = sum(weights) if weights and node.weight is None else node.weight
    return nodes[written]


def _no_tree(error: DataError) -> DataError:
    """Any line of text is first taken for the class of a tree of one leaf."""
    advice = _("Give a nested dict, scikit-learn's export_text, or Weka's J48 or Id3 tree.")
    return DataError(together(str(misfit((), error)), advice))


def _fill_leaf(node: GivenNode, source: WrittenNode, coding: Coding) -> None:
    if source.prediction is None:
        return
    if coding.table.target.is_numeric:
        node.prediction = number_in(source.prediction)
        if isinstance(source.prediction, str) and "e" not in source.prediction:
            node.rounding = 0.5 * 10.0 ** -len(source.prediction.partition(".")[2])
        return
    node.prediction = coding.class_name(source.prediction)
    if parts := source.probabilities:
        node.probabilities = {coding.class_name(c): float(p) for c, p in parts.items() if p}


def _test(question: Question, table: Table, encoding: str | None) -> tuple[Split, list[int]]:
    """The test, and which of its branches each label is."""
    position, labels = table.position(question.column.name), question.labels
    column, signs = table.columns[position], {label.sign for label in labels}
    if signs == {"="}:
        sides = [_code(label.operand, column) for label in labels]
        tests = {Split(column, position, Kind.MULTIWAY)}
    elif signs == {"in"} and len(labels) == 2:  # each branch lists its values
        first, second = (_binary(x, column, position, False, encoding) for x in labels)
        sides, tests = [0, 1], {first, second} if {*first.codes} & {*second.codes} else {first}
    else:
        sides = [int(label.sign not in ("=", "in", "<", "<=")) for label in labels]
        # With "< 5" and "> 5", or "<= 5" and ">= 5", the author means the usual test.
        is_strict = signs <= {"<", ">="}
        tests = {_binary(x, column, position, is_strict, encoding) for x in labels}
    if len(tests) > 1 or len(set(sides)) < len(sides):
        raise not_one_test(column, labels)
    return tests.pop(), sides


def _binary(
    label: Comparison, column: Column, position: int, is_strict: bool, encoding: str | None
) -> Split:
    sign, operand = label
    if sign in COMPARE and operand == "":
        problem = _("The branches of {column} do not give its threshold, as “<=2.5” would.")
        raise DataError(problem.format(column=column.name))
    if sign in COMPARE and column.is_numeric:
        if column.kind != "date" or isinstance(operand, Real):
            operand = min(number_in(operand), sys.float_info.max)
        cut = threshold_in(column, operand)
        cut = math.nextafter(cut, -math.inf) if is_strict else cut
        return Split(column, position, Kind.THRESHOLD, cut)
    if sign in COMPARE:  # elsewhere in the tree these numbers are categories
        passes, cut = COMPARE["<" if is_strict else "<="], number_in(operand)
        values = [v for v in column.values if isinstance(v, Real) and passes(v, cut)]
    elif sign in OPPOSITE:
        values = members_in(operand, column) if sign.endswith("in") else [operand]
    else:
        raise not_one_test(column, [label])
    codes = tuple(sorted({_code(value, column) for value in values}))
    is_one = sign in ("=", "!=") or (encoding == "one_hot" and len(codes) == 1)
    return Split(column, position, Kind.ONE_VS_REST if is_one else Kind.SUBSET, codes=codes)


def _code(value: Any, column: Column) -> int:
    is_for_gaps = code_of(value, column) is None and is_gap(value) and GAP in column.names
    return required_code(GAP if is_for_gaps else value, column)


def _share_by_printed_weights(given: GivenTree) -> None:
    """The tree was grown on other rows than these, so its own counts divide a missing value."""
    for _route, node in given.walk():
        counts = np.array([child.weight or 0 for child in node.children])
        if node.shares is None and counts.any():
            node.shares = tuple((counts / counts.sum()).tolist())
