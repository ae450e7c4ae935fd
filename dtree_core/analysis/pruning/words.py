"""Pruning in sentences: each method's rule and each verdict."""

from math import floor, log10

from dtree_core.analysis.pruning.decisions import PruningDecision
from dtree_core.base.i18n import N_, _, ngettext
from dtree_core.options import Options
from dtree_core.prune.steps import PruneStep
from dtree_core.text.numbers import (
    DIGITS,
    any_size,
    apart,
    number,
    percent,
    setting,
    weight,
)
from dtree_core.text.phrases import place, tied_vote, together
from dtree_core.tree.nodes import Node, Tree

LONGEST_PLACE = 50
_RULES = {
    "validation": N_(
        "Pre-pruning goes from the root down, and makes a split only if that alone raises the "
        "accuracy on the validation rows."
    ),
    "collapse": N_(
        "Before it prunes, C4.5 collapses every subtree that makes as many training errors as a "
        "leaf would."
    ),
    "error_based": N_(
        "Error-based pruning goes from the leaves up. It expects a leaf of N rows and E errors to "
        "make N × U(E, N) errors on new rows, where U is an upper confidence limit of its error "
        "rate, and keeps whichever tree is expected to make fewest."
    ),
    "reduced_error": N_(
        "Reduced-error pruning goes from the deepest test up, and makes a subtree a leaf if that "
        "raises the accuracy on the validation rows."
    ),
    "cost_complexity": N_(
        "Cost-complexity pruning charges α for each leaf. The weakest link is the subtree that "
        "saves the least impurity for each extra leaf, and it is cut if that is no more than α."
    ),
}
_REGRESSION_RULES = {
    "validation": N_(
        "Pre-pruning goes from the root down, and makes a split only if that alone lowers the "
        "mean squared error (MSE) on the validation rows."
    ),
    "reduced_error": N_(
        "Reduced-error pruning goes from the deepest test up, and makes a subtree a leaf if that "
        "lowers the mean squared error (MSE) on the validation rows."
    ),
    "cost_complexity": N_(
        "Cost-complexity pruning charges α for each leaf. The weakest link is the subtree that "
        "saves the least mean squared error for each extra leaf, and it is cut if that is no more "
        "than α."
    ),
}


def only_for_classes() -> str:
    return _(
        "Error-based pruning and its bound U count the rows that a leaf gets wrong. A regression "
        "tree's predictions are nearer or further, not right or wrong, so there is nothing to "
        "count. Cost-complexity and reduced-error pruning measure the squared error instead."
    )


def rule(method: str, options: Options) -> str:
    on_tie = method == "reduced_error" and options.prune_on_tie
    rules = _REGRESSION_RULES if options.is_regression else _RULES
    return together(_(rules[method]), _("A tie prunes too.") if on_tie else "")


def small(value: float, digits: int = DIGITS) -> str:
    """To significant figures, as costs and α are often far below 1.

    >>> small(0.012963), small(0.5), small(1e-17)
    ('0.0130', '0.500', '0')
    """
    return number(value, max(digits, digits - 1 - floor(log10(value)))) if value > 1e-14 else "0"


def cost(tree: Tree, value: float, digits: int = DIGITS) -> str:
    """R or α. What is tiny beside the root's cost is left over from rounding."""
    if not tree.is_regression:
        return small(value, digits)
    return any_size(value if value > 1e-14 * tree.contents.costs[0] else 0, digits)


def amount(tree: Tree, step: PruneStep, value: float, digits: int = DIGITS) -> str:
    """One of a step's competing numbers."""
    if tree.is_regression:
        return cost(tree, value, digits)
    if step.method in ("validation", "reduced_error"):
        return percent(value)
    return weight(value) if step.method == "collapse" else number(value, digits)


def name_of(node: Node) -> str:
    """A test with the branch above it, which is enough to find it in the picture."""
    test, arrival = node.test, node.arrival
    above = f"{arrival[0].statement(arrival[1])} › " if arrival else ""
    return above + (test.feature if test else node.label)


def title(decision: PruningDecision) -> str:
    node, where = decision.node, place(decision.node)
    assert node.test is not None
    if len(where) > LONGEST_PLACE and node.depth > 1 and node.arrival:
        where = f"… › {node.arrival[0].statement(node.arrival[1])}"
    return _("{place}: the test on {feature}").format(place=where, feature=node.test.feature)


def verdict(decision: PruningDecision, digits: int = DIGITS) -> str:
    step, node = decision.step, decision.node
    tree = node.tree
    leaf, subtree = (amount(tree, step, x, digits) for x in (step.as_leaf, step.as_subtree))
    if tree.is_regression:
        leaf, subtree = apart(step.as_leaf, step.as_subtree, digits, any_size)
    elif step.method == "error_based":
        leaf, subtree = apart(step.as_leaf, step.as_subtree, digits)
    elif leaf == subtree and step.method != "collapse":
        leaf, subtree = (f"{x}%" for x in apart(100 * step.as_leaf, 100 * step.as_subtree, 1))
    fields = {
        "leaf": leaf,
        "subtree": subtree,
        "raised": number(step.as_raised or 0, digits),
        "label": node.label,
        "alpha": cost(tree, step.alpha or 0, digits),
        "limit": setting(decision.model.options.alpha),
    }
    chosen = step.as_leaf if step.action == "pruned" else step.as_raised or 0
    best = min(step.as_subtree, step.as_subtree if step.as_raised is None else step.as_raised)
    is_close = step.method == "error_based" and step.changes_tree and chosen > best + 1e-9
    slack = _("The simpler tree wins unless it is worse by more than 0.1.") if is_close else ""
    tie = tied_vote(node) if step.action == "pruned" else ""
    return together(_verdict(decision).format(**fields), slack, tie)


def _verdict(decision: PruningDecision) -> str:
    step = decision.step
    is_tie = step.as_leaf == step.as_subtree
    match step.method, step.action:
        case _, "pinned":
            return _("Kept only because you forced a test here or below.")
        case "collapse", _:
            return _("Collapsed to the leaf {label}: the subtree corrects no training error.")
        case "error_based", "pruned":
            return _(
                "Pruned to the leaf {label}, with {leaf} estimated errors against the subtree's "
                "{subtree}."
            )
        case "error_based", "raised":
            return _(
                "The largest branch is raised in its place, with {raised} estimated errors against "
                "the subtree's {subtree}. It is then pruned again, from its leaves up."
            )
        case "error_based", _:
            return _("Kept, with {subtree} estimated errors against a leaf's {leaf}.")
        case "cost_complexity", _ if decision.is_made:
            return _(
                "This is the weakest link, with α = {alpha}. That is no more than {limit}, so it "
                "is pruned to the leaf {label}."
            )
        case "cost_complexity", _:
            return _(
                "This is the weakest link, with α = {alpha}. It stays at the chosen α of {limit}; "
                "a larger one would prune it to the leaf {label}."
            )
        case _ if decision.model.is_regression:
            return _verdict_by_error(step)
        case "validation", "kept":
            return _("The split is made: validation accuracy rises from {leaf} to {subtree}.")
        case "validation", _ if is_tie:
            return _("No split: validation accuracy would stay at {leaf}. This is a leaf, {label}.")
        case "validation", _:
            return _(
                "No split: validation accuracy would fall from {leaf} to {subtree}. This is a "
                "leaf, {label}."
            )
        case _, "pruned" if is_tie:
            return _("Pruned to the leaf {label}: validation accuracy stays at {leaf}.")
        case _, "pruned":
            return _(
                "Pruned to the leaf {label}: validation accuracy rises from {subtree} to {leaf}."
            )
        case _ if is_tie:
            return _("Kept: validation accuracy would stay at {leaf}, and only a rise prunes.")
    return _("Kept: with a leaf here, validation accuracy would fall from {subtree} to {leaf}.")


def _verdict_by_error(step: PruneStep) -> str:
    is_tie = step.as_leaf == step.as_subtree
    match step.method, step.action:
        case "validation", "kept":
            return _("The split is made: the validation MSE falls from {leaf} to {subtree}.")
        case "validation", _ if is_tie:
            return _(
                "No split: the validation MSE would stay at {leaf}. The leaf predicts {label}."
            )
        case "validation", _:
            return _(
                "No split: the validation MSE would rise from {leaf} to {subtree}. The leaf "
                "predicts {label}."
            )
        case _, "pruned" if is_tie:
            return _("Pruned to the leaf {label}: the validation MSE stays at {leaf}.")
        case _, "pruned":
            return _(
                "Pruned to the leaf {label}: the validation MSE falls from {subtree} to {leaf}."
            )
        case _ if is_tie:
            return _("Kept: the validation MSE would stay at {leaf}, and only a fall prunes.")
    return _("Kept: with a leaf here, the validation MSE would rise from {subtree} to {leaf}.")


def on_validation_rows(decision: PruningDecision) -> str:
    step, count = decision.step, len(decision.validation_rows.rows)
    if not count:
        return _("No validation row reaches this node.")
    here = ngettext(
        "{count} validation row reaches this node.",
        "{count} validation rows reach this node.",
        count,
    )
    if (decision.validation_weights[decision.validation_rows.rows] != 1).any():
        here = together(here, _("Each counts by its weight."))
    counts = {"leaf": len(step.right_as_leaf), "subtree": len(step.right_as_subtree)}
    if decision.model.is_regression:
        nearer = _("The leaf is nearer for {leaf}, and the subtree for {subtree}.")
        return together(here.format(count=count), nearer.format(**counts))
    if not step.right_as_leaf and not step.right_as_subtree:
        return together(here.format(count=count), _("None changes between right and wrong."))
    changes = _("The leaf corrects {leaf} of them and spoils {subtree}.")
    return together(here.format(count=count), changes.format(**counts))
