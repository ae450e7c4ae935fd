"""The working of one comparison of pruning: the verdict, the competing numbers, their sources."""

from collections.abc import Callable
from functools import partial
from math import isclose
from typing import Any

import numpy as np
import pandas as pd

from dtree_core.analysis.pruning import bound
from dtree_core.analysis.pruning import words as prune_words
from dtree_core.analysis.pruning.decisions import PruningDecision
from dtree_core.base.i18n import _
from dtree_core.base.withholding import is_withholding
from dtree_core.data.table import with_text_names
from dtree_core.engine.impurity import impurity
from dtree_core.export.blocks import rows_grid, with_rest
from dtree_core.text.calculator import Show, enough_digits
from dtree_core.text.document import Bar, Bars, Block, Formula, Grid, Heading, Paragraph, equation
from dtree_core.text.formula import (
    MAX_TERMS,
    Math,
    fraction,
    joined,
    math,
    quotient,
    subscripted,
    unbroken,
    words,
)
from dtree_core.text.numbers import DIGITS, number, percent, places, trimmed, weight
from dtree_core.tree.nodes import Node

MOST_LINES = 12
MOST_LINKS = 6
MOST_SQUARES = 8  # of a longer sum, the first two show how it goes


def decision_working(decision: PruningDecision, digits: int = DIGITS) -> list[Block]:
    by_validation = _by_squared_errors if decision.model.is_regression else _by_accuracy
    arithmetic = {
        "collapse": _by_training_errors,
        "error_based": _by_estimates,
        "cost_complexity": _by_cost,
    }.get(decision.step.method, by_validation)
    blocks = arithmetic(decision, digits)
    if is_withholding() and arithmetic is by_validation:  # its only table lists validation rows
        blocks = [block for block in blocks if not isinstance(block, Grid)]
    return [
        Heading(prune_words.title(decision)),
        Paragraph(prune_words.verdict(decision, digits), "verdict"),
        *blocks,
    ]


def _rivals(decision: PruningDecision, measure: str, full: float = 0, digits: int = DIGITS) -> Bars:
    step = decision.step
    rivals = {
        "pruned": (_("As a leaf"), step.as_leaf),
        "kept": (_("As a subtree"), step.as_subtree),
    }
    if step.as_raised is not None:
        rivals["raised"] = _("Largest branch raised"), step.as_raised
    winner = "kept" if step.action == "pinned" else step.action
    bars = []
    for action, (name, value) in rivals.items():
        shown = prune_words.amount(decision.model.grown, step, value, digits)
        bars.append(Bar(name, value, shown, style="accent" if action == winner else "plain"))
    return Bars(("", measure, ""), bars, full or max(value for _name, value in rivals.values()))


def _listed(terms: np.ndarray) -> list:
    """Enough of a long sum's terms for `joined`, which leaves out its middle."""
    return [*terms[:MAX_TERMS], *terms[MAX_TERMS:][-1:]]


def _sum(name: Math, terms: np.ndarray, total: float, digits: int, show: Show = number) -> Formula:
    listed = _listed(terms)
    return equation(
        name, lambda shown: joined("+", [show(x, shown) for x in listed]), total, digits, show=show
    )


def _by_training_errors(decision: PruningDecision, digits: int) -> list[Block]:
    node = decision.node
    errors = node.tree.contents.errors[node.leaves]

    def minority(shown: int) -> Math:
        return math("{} − {}", weight(node.weight, shown), weight(node.weight - node.errors, shown))

    return [
        _rivals(decision, _("Training errors")),
        equation(words(_("As a leaf")), minority, node.errors, 2, show=weight),
        _sum(words(_("As a subtree")), errors, decision.step.as_subtree, 2, weight),
        Paragraph(prune_words.rule("collapse", decision.model.options), "note"),
    ]


def _by_estimates(decision: PruningDecision, digits: int) -> list[Block]:
    node, step, level = decision.node, decision.step, decision.model.options.confidence
    blocks: list[Block] = [
        _rivals(decision, _("Estimated errors"), digits=digits),
        bound.estimate_formula(words(_("As a leaf")), node.errors, node.weight, level, digits),
        *_leaf_estimates(_("As a subtree"), node, step.as_subtree, level, digits),
    ]
    if step.branch is not None and step.as_raised is not None:
        branch = decision.before.node(step.branch)
        fields = {"branch": _steps_to(branch, node), "rows": weight(node.weight)}
        if branch.is_leaf:
            note = _("The largest branch, {branch}, is a leaf: raising it is the same as pruning.")
            blocks.append(Paragraph(note.format(**fields), "note"))
        else:
            note = _(
                "Raising sends all {rows} rows down the subtree of the largest branch, {branch}."
            )
            raised, name = decision.as_raised.node(node.id), _("Largest branch raised")
            blocks.append(Paragraph(note.format(**fields), "note"))
            blocks += _leaf_estimates(name, raised, step.as_raised, level, digits)
    return [*blocks, Heading(_("Where U comes from")), *_bounds(node, level, digits)]


def _leaf_estimates(name: str, top: Node, total: float, level: float, digits: int) -> list[Block]:
    ids = top.leaves
    sizes, errors = top.tree.contents.sizes[ids], top.tree.contents.errors[ids]
    limits = np.array([bound.bound(e, n, level) for e, n in zip(errors, sizes, strict=True)])
    lines = [
        [_steps_to(top.tree.node(id), top), *_estimate_cells(n, e, limit, digits)]
        for id, n, e, limit in zip(ids[:MOST_LINES], sizes, errors, limits, strict=False)
    ]
    header = [_("Leaf"), _("Rows N"), _("Errors E"), bound.symbol("E", "N", level).text, "N × U"]
    return [
        _sum(words(name), sizes * limits, total, digits),
        Grid(header, with_rest(lines, len(ids))),
    ]


def _estimate_cells(rows: float, errors: float, limit: float, digits: int) -> list[str]:
    shown, product = enough_digits(
        lambda shown: f"{weight(rows, shown)} × {number(limit, shown)}", rows * limit, digits
    )
    return [weight(rows, shown), weight(errors), number(limit, shown) if rows else "–", product]


def _bounds(node: Node, level: float, digits: int) -> list[Block]:
    """For the node and its first few leaves, those that use one formula together."""
    nodes = [node, *map(node.tree.node, node.leaves[:3])]
    pairs = {(round(n.errors, 9), round(n.weight, 9)): None for n in nodes if not n.is_empty}
    ways: dict[str, list[Block]] = {}
    for errors, rows in pairs:
        formula = bound.bound_formula(errors, rows, level, digits)
        ways.setdefault(bound.how_it_is_bounded(errors, rows, level), []).append(formula)
    return [
        block for way, formulas in ways.items() for block in (Paragraph(way, "note"), *formulas)
    ]


def _by_cost(decision: PruningDecision, digits: int) -> list[Block]:
    step, tree = decision.step, decision.before
    small = partial(prune_words.cost, tree)
    links = [
        Bar(
            prune_words.name_of(link),
            alpha,
            small(alpha, digits),
            style="plain" if at else "accent",
        )
        for at, (link, alpha) in enumerate(decision.links(MOST_LINKS))
    ]
    leaf, subtree = math("R(t)"), math("R({})", subscripted("T", "t"))

    def saving(shown: int) -> Math:
        costs = small(step.as_leaf, shown + 1), small(step.as_subtree, shown + 1)
        return _ratio(*costs, str(step.n_leaves))

    general = [_ratio(leaf, subtree, words(_("leaves")))]
    tie = _("Links that are equally weak are cut one at a time, and the same α cuts them all.")
    costs = _squared_costs if tree.is_regression else _impurity_costs
    return [
        Bars((_("Test"), _("α of the weakest links"), ""), links, max(b.value or 0 for b in links)),
        *(
            [Paragraph(tie, "note")]
            if links[1:] and isclose(links[1].value or 0, step.alpha or 0)
            else []
        ),
        *costs(decision, leaf, subtree, digits + 1),  # a digit more, as α is their difference
        equation(math("α"), saving, step.alpha or 0, digits, show=small, general=general),
        *([_alpha_for_sums(decision, digits)] if tree.is_regression else []),
    ]


def _impurity_costs(
    decision: PruningDecision, leaf: Math, subtree: Math, digits: int
) -> list[Block]:
    node, step, criterion = decision.node, decision.step, decision.before.criterion

    def as_leaf(shown: int) -> Math:
        share = fraction(weight(node.weight, shown), weight(node.tree.root.weight, shown))
        return math("{} × {}", share, number(impurity(criterion.impurity, node.weights), shown))

    note = _(
        "R(t) is the node's share of the rows times its impurity ({measure}), and the subtree's R "
        "is the sum over its leaves."
    )
    return [
        Paragraph(note.format(measure=_(criterion.heading)), "note"),
        equation(leaf, as_leaf, step.as_leaf, digits, show=prune_words.small),
        _sum(subtree, decision.costs[node.leaves], step.as_subtree, digits, prune_words.small),
    ]


def _squared_costs(
    decision: PruningDecision, leaf: Math, subtree: Math, digits: int
) -> list[Block]:
    node, step, tree = decision.node, decision.step, decision.before
    rows, show = weight(tree.root.weight), partial(prune_words.cost, tree)

    def for_each_row(name: Math, errors: np.ndarray, value: float) -> Formula:
        def terms(shown: int) -> Math:
            return quotient(joined("+", [show(x, shown) for x in _listed(errors)]), rows)

        return equation(name, terms, value, digits, show=show)

    note = _(
        "R(t) is the node's sum of squared errors over the table's {rows} rows. The subtree's R "
        "adds up the squared errors of its leaves."
    )
    return [
        Paragraph(note.format(rows=rows), "note"),
        for_each_row(leaf, np.array([node.errors]), step.as_leaf),
        for_each_row(subtree, tree.contents.errors[node.leaves], step.as_subtree),
    ]


def _alpha_for_sums(decision: PruningDecision, digits: int) -> Paragraph:
    rows = decision.before.root.weight
    note = _(
        "A book that charges α against the sum of squared errors, not their mean, has {rows} times "
        "this α: {alpha}."
    )
    alpha = prune_words.cost(decision.before, rows * (decision.step.alpha or 0), digits)
    return Paragraph(note.format(rows=weight(rows), alpha=alpha), "note")


def _ratio(leaf: Math | str, subtree: Math | str, leaves: Math | str) -> Math:
    return quotient(math("{} − {}", leaf, subtree), math("{} − 1", leaves))


def _by_accuracy(decision: PruningDecision, digits: int) -> list[Block]:
    step, total = decision.step, decision.validation_weights.sum()
    rivals = {_("As a leaf"): step.as_leaf, _("As a subtree"): step.as_subtree}

    def marked(predicted: int, actual: float) -> str:
        return f"{'✓' if predicted == actual else '✗'} {decision.model.classes[predicted]}"

    return [
        _rivals(decision, _("Accuracy of the whole tree on the validation rows"), full=1),
        *(
            Formula(
                words(name),
                [fraction(weight(share * total, digits), weight(total, digits))],
                percent(share),
            )
            for name, share in rivals.items()
        ),
        Paragraph(prune_words.on_validation_rows(decision)),
        *([_validation_rows(decision, marked)] if len(decision.validation_rows.rows) else []),
    ]


def _by_squared_errors(decision: PruningDecision, digits: int) -> list[Block]:
    step, tree, here = decision.step, decision.before, decision.validation_rows
    total, show = decision.validation_weights.sum(), partial(prune_words.cost, tree)

    weights = decision.validation_weights[here.rows]

    def target(value: float, shown: int) -> str:
        """With digits to suit the table's spread, whatever its unit and origin."""
        return trimmed(value, places(tree.root.spread, shown))

    def squares(name: str, predicted: np.ndarray) -> Formula:
        def terms(shown: int) -> Math:
            rows = zip(here.actual[:MOST_SQUARES], predicted, weights, strict=False)
            each = [
                _square(target(y, shown), target(p, shown), weight(w, shown)) for y, p, w in rows
            ]
            return joined("+", each if len(each) == len(predicted) else [*each[:2], "…"])

        value = float((weights * (here.actual - predicted) ** 2).sum())
        if is_withholding():
            return Formula(words(name), [], show(value, digits))
        return equation(words(name), terms, value, digits, show=show)

    def mean(name: str, predicted: np.ndarray, value: float) -> Formula:
        own = float((weights * (here.actual - predicted) ** 2).sum())
        parts = (
            [own, value * total - own]
            if len(here.rows) < np.count_nonzero(decision.validation_weights)
            else [own]
        )

        def terms(shown: int) -> Math:
            return quotient(
                joined("+", [show(part, shown) for part in parts]), weight(total, shown)
            )

        return equation(words(name), terms, value, digits, show=show)

    blocks: list[Block] = [
        _rivals(decision, _("MSE of the whole tree on the validation rows"), digits=digits),
        Paragraph(prune_words.on_validation_rows(decision)),
    ]
    if not len(here.rows):
        return blocks
    note = _(
        "The MSE adds the squared errors (SSE) of these rows to those of any other validation "
        "rows, and divides by all {count}."
    )
    return [
        *blocks,
        squares(_("SSE as a leaf"), here.as_leaf),
        squares(_("SSE as a subtree"), here.as_subtree),
        Paragraph(note.format(count=weight(total)), "note"),
        mean(_("MSE as a leaf"), here.as_leaf, step.as_leaf),
        mean(_("MSE as a subtree"), here.as_subtree, step.as_subtree),
        _validation_rows(decision, lambda predicted, _actual: target(predicted, digits)),
    ]


def _square(actual: str, predicted: str, times: str) -> Math:
    term = math("({} − {})²", actual, f"({predicted})" if predicted[0] == "−" else predicted)
    return unbroken(term if times == "1" else math("{}·{}", times, term))


def _validation_rows(decision: PruningDecision, answer: Callable[[Any, float], str]) -> Grid:
    """Those that reach the node; first the ones whose error changes most."""
    model, validation_rows, test = decision.model, decision.validation_rows, decision.node.test
    assert model.validation is not None and test is not None
    _rows, actual, as_subtree, as_leaf = validation_rows
    losses = model.grown.contents.losses
    changes = abs(losses(as_leaf, actual) - losses(as_subtree, actual))
    shown = np.argsort(-changes, kind="stable")[:MOST_LINES]
    frame = with_text_names(model.validation).take(validation_rows.rows[shown])
    # An ignored column whose values all differ is what the user knows the rows by.
    names = [
        str(name)
        for name in model.recipe.ignore
        if str(name) in frame and name != model.recipe.weights
    ]
    names = [name for name in names if with_text_names(model.validation)[name].is_unique][:1]
    grid = rows_grid(frame[[*names, test.feature, model.target]])
    is_counted = pd.api.types.is_integer_dtype(frame.index)
    numbers = frame.index + 1 if is_counted else frame.index

    lines = [
        [
            *([] if names else [str(row)]),
            *cells,
            answer(as_leaf[at], actual[at]),
            answer(as_subtree[at], actual[at]),
        ]
        for at, row, cells in zip(shown, numbers, grid.rows, strict=True)
    ]
    header = [*([] if names else [_("Row")]), *grid.header, _("As a leaf"), _("As a subtree")]
    return Grid(
        header, with_rest(lines, len(validation_rows.rows)), text_columns=range(len(header))
    )


def _steps_to(node: Node, top: Node) -> str:
    """The branch into the node, after a mark if there are more between it and `top`."""
    assert node.arrival is not None
    test, branch = node.arrival
    return ("" if node.parent == top else "… › ") + test.statement(branch)
