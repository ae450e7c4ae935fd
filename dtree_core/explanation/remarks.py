"""What else there is to say at a node: its threshold, its empty branches, and pruning."""

import numpy as np

from dtree_core.base.i18n import _
from dtree_core.base.withholding import is_withholding
from dtree_core.data.columns import Column
from dtree_core.engine.codes import Kind, Verdict
from dtree_core.engine.decide import AVERAGE_SLACK
from dtree_core.explanation.explain import Explanation
from dtree_core.explanation.squares import show_target
from dtree_core.prune.steps import PruneStep
from dtree_core.text.numbers import (
    DIGITS,
    any_size,
    apart,
    number,
    setting,
    true_weight,
    weight,
)
from dtree_core.text.phrases import (
    class_counts,
    leaf_counts,
    overruled_vote,
    place,
    rows_text,
    some_of,
    tied_vote,
    together,
)
from dtree_core.tree.candidates import Candidate
from dtree_core.tree.nodes import Node, Tree


def on_threshold(candidate: Candidate) -> str:
    """Why the cut is where it is: 77.5 by hand, and 75 in C4.5."""
    if candidate.midpoint is None or candidate.threshold is None:
        return ""
    return together(
        _why_this_cut(candidate, candidate.midpoint),
        _why_moved(candidate.column, candidate.midpoint, candidate.threshold),
    )


def _why_this_cut(candidate: Candidate, midpoint: float) -> str:
    cuts, show = candidate.cuts, candidate.column.show
    allowed, lead = cuts["verdict"] == Verdict.OFFERED, cuts["decrease"] - candidate.decrease
    if not allowed.any():
        sentence = _("The rules allow no cut here. Without them it would be at {midpoint}.")
    elif not candidate.decrease:
        sentence = _("No cut that is allowed gains anything. The one shown is at {midpoint}.")
    elif (lead[~allowed] > 1e-9 * candidate.scale).any():
        sentence = _(
            "The best cut that the rules allow is at {midpoint}, midway between two neighbouring "
            "values here."
        )
    else:
        sentence = _("The best cut is at {midpoint}, midway between two neighbouring values here.")
    said = [sentence.format(midpoint=show(midpoint))]
    if candidate.decrease and allowed.sum() > 1:
        tied = cuts["midpoint"][allowed & (cuts["low"] > midpoint) & (lead > -candidate.tolerance)]
        if len(tied):
            tie = _("The cut at {other} is as good, and a tie goes to the lowest cut.")
            said.append(tie.format(other=show(tied[0])))
        if candidate.criterion.ratio:
            said.append(_("Cuts are compared by gain, not by ratio."))
    return together(*said)


def _why_moved(column: Column, midpoint: float, threshold: float) -> str:
    fields = {"midpoint": column.show(midpoint), "threshold": column.show(threshold)}
    if fields["midpoint"] == fields["threshold"]:
        return ""
    moved = _(
        "C4.5 writes it as {threshold}, the largest value in the whole table that is not above "
        "{midpoint}. The rows here divide in the same way."
    )
    skipped = _(
        "The table holds {midpoint} itself, but in floating point the midpoint comes out just "
        "below that."
    )
    next_value = column.levels[int(column.levels.searchsorted(midpoint, side="right"))]
    is_skipped = column.show(next_value) == fields["midpoint"]
    return together(moved.format(**fields), skipped.format(**fields) if is_skipped else "")


def _on_order(candidate: Candidate, digits: int) -> str:
    if candidate.split is None or candidate.split.kind != Kind.SUBSET:
        return ""
    means, show = candidate.value_means, show_target(candidate.sample.table)
    if len(means) < 3:
        return ""
    names = [f"{name} ({show(mean, digits)})" for name, mean in means.items()]
    names = list(means) if is_withholding() else names  # a value may have just one row
    sentence = _(
        "In order of their means, the values are {values}. Each cut of that order is tried."
    )
    return sentence.format(values=some_of(names))


def on_subset(candidate: Candidate, digits: int = DIGITS) -> str:
    if candidate.criterion.is_regression:
        return _on_order(candidate, digits)
    if not candidate.subset_is_approximate:
        return ""
    return _(
        "There are too many values to try every subset, so they were ordered by their share of the "
        "majority class and each cut of that order was tried."
    )


def on_missing(candidate: Candidate) -> str:
    missing = candidate.missing_weights.sum()
    if not missing:
        return ""
    if candidate.criterion.is_regression:
        sentence = _(
            "{name} is missing in {rows}, so its decrease is taken over the known rows. Being a "
            "sum over fewer rows, it needs no scaling."
        )
    elif candidate.scored_missing:
        sentence = _(
            "{name} is missing in {rows}, so its gain is taken over the known rows and scaled by "
            "their share, {known}/{total}."
        )
    else:
        sentence = _("{name} is missing in {rows}, so its gain is taken over the known rows alone.")
    known = candidate.known_weights.sum()
    return sentence.format(
        name=candidate.feature,
        rows=rows_text(missing),
        known=true_weight(known),
        total=true_weight(known + missing),
    )


def on_sharing(candidate: Candidate) -> str:
    if candidate.scored_missing:
        return _(
            "A row without {name} goes down every branch, in proportion to the known rows:"
        ).format(name=candidate.feature)
    return _("A row without {name} follows the heaviest branch:").format(name=candidate.feature)


def on_average(explanation: Explanation, digits: int = DIGITS) -> str:
    if explanation.average_gain is None:
        return ""
    sentence = _("To win, a column needs at least the average gain, {average}.")
    offering = {c.feature for c in explanation.ranking if c.verdict != "too_few_rows"}
    left_out = [name for name in explanation.many_valued if name in offering]
    average = explanation.average_gain
    gains = (c.net_gain for c in explanation.ranking if c.verdict in ("won", "tied", "lower_score"))
    return together(
        sentence.format(average=number(average, digits)),
        _("It may fall short by up to {slack}.").format(slack=AVERAGE_SLACK)
        if any(gain < average - 1e-9 for gain in gains)
        else "",
        _("Columns with many values are left out of that average: {names}.").format(
            names=some_of(left_out)
        )
        if left_out
        else "",
    )


def on_empty_branches(explanation: Explanation) -> str:
    node, test = explanation.drawn, explanation.drawn.test
    if test is None:
        return ""
    empty = [
        name for name, child in zip(test.branches, node.children, strict=True) if child.is_empty
    ]
    if not empty:
        return ""
    if node.given:
        return _("No row goes to {branches}.").format(branches=some_of(empty))
    if node.tree.is_regression:
        sentence = _("No row goes to {branches}, so the mean here, {mean}, is used there.")
        return sentence.format(branches=some_of(empty), mean=node.label)
    sentence = (
        _("No row goes to {branches}, so the rows here decide its class.")
        if tied_vote(node) or node.is_overruled
        else _("No row goes to {branches}, so the majority class here, {label}, is used there.")
    )
    return together(sentence.format(branches=some_of(empty), label=node.label), tied_vote(node))


def on_pruning(explanation: Explanation, digits: int = DIGITS) -> str:
    """What pruning did to the node afterwards; nothing if it left it alone."""
    step, final = explanation.pruning_step, explanation.final
    if step is None:
        if explanation.is_pinned:
            return _(
                "Pruning would have removed this test, but it spares what you forced and the tests "
                "above that."
            )
        is_untold = final is not None and final.is_leaf and not explanation.drawn.tree.cutoff
        overruled = overruled_vote(final) if final and is_untold else ""
        return together(_after_raising(explanation), overruled)
    where = place(explanation.model.grown.node(step.node))
    match explanation.fate:
        case "made_leaf" if final is not None and final.tree.is_regression:
            what = _("Pruning then made this node a leaf that predicts {mean}.")
            what = what.format(mean=final.label)
        case "made_leaf" if final is not None:
            what = _("Pruning then made this node a leaf of class {label}.").format(
                label=final.label
            )
            what = together(what, tied_vote(final), overruled_vote(final))
        case "replaced":
            what = _("Pruning then removed this test and raised its heaviest branch in its place.")
        case "raised":
            what = _("Pruning then raised this test to take the place of: {place}.").format(
                place=where
            )
        case _ if step.action == "raised":
            what = _("Pruning then removed this node, by raising a branch at: {place}.").format(
                place=where
            )
        case _:
            what = _("Pruning then removed this node, by a cut at: {place}.").format(place=where)
    cost = _("Each leaf costs α = {alpha}.").format(alpha=setting(explanation.options.alpha))
    return together(
        what,
        comparison(explanation.model.grown, step, digits),
        cost if step.method == "cost_complexity" else "",
        _after_raising(explanation) if explanation.fate == "made_leaf" else "",
    )


def _after_raising(explanation: Explanation) -> str:
    """Raising sends a node other rows than it was grown on, which can change its class."""
    node, final = explanation.node, explanation.final
    if final is None:
        return ""
    held = _("In the pruned tree, where a subtree was raised, it holds {rows}.")
    relabelled = _("Its class is now {label}.")
    is_relabelled = final.is_leaf and final.tree.contents.votes[final.id] != node.label_index
    if final.tree.is_regression:
        is_relabelled = final.is_leaf and final.label != node.label
    if not is_relabelled and abs(final.weights - node.weights).max() < 1e-6:
        return ""
    return together(
        "" if explanation.is_refilled else held.format(rows=rows_text(final.weight)),
        relabelled.format(label=final.label) if is_relabelled and node.is_leaf else "",
    )


def _squared_comparison(step: PruneStep, digits: int) -> str:
    if step.method == "cost_complexity":
        sentence = _(
            "It was the weakest link, saving only {alpha} of mean squared error for each extra "
            "leaf."
        )
        is_rounding = step.as_leaf - step.as_subtree < 1e-14 * step.as_leaf
        return sentence.format(alpha=any_size(0 if is_rounding else step.alpha or 0, digits))
    leaf, subtree = apart(step.as_leaf, step.as_subtree, digits, any_size)
    sentence = _("The validation MSE is {leaf} with a leaf there and {subtree} with the split.")
    is_tie = step.changes_tree and step.as_leaf == step.as_subtree
    return together(
        sentence.format(leaf=leaf, subtree=subtree), _("A tie goes to the leaf.") if is_tie else ""
    )


def comparison(tree: Tree, step: PruneStep, digits: int = DIGITS) -> str:
    """The competing numbers of one step of pruning."""
    if tree.is_regression:
        return _squared_comparison(step, digits)
    leaf, subtree = apart(step.as_leaf, step.as_subtree, digits)
    if step.method in ("validation", "reduced_error"):
        sentence = _(
            "Validation accuracy is {leaf} with a leaf there and {subtree} with the split."
        )
        leaf, subtree = (f"{x}%" for x in apart(100 * step.as_leaf, 100 * step.as_subtree, 1))
        if step.changes_tree and step.as_leaf == step.as_subtree:
            sentence = together(sentence, _("A tie goes to the leaf."))
    elif step.method == "collapse":
        sentence = _(
            "The split did not reduce the training errors: {subtree}, against {leaf} as a leaf."
        )
        leaf, subtree = weight(step.as_leaf), weight(step.as_subtree)
    elif step.method == "cost_complexity":
        sentence = _(
            "It was the weakest link, saving only {alpha} of impurity for each extra leaf."
        )
    elif step.action == "raised":
        sentence = _("Estimated errors: {raised} raised, {subtree} as it was and {leaf} as a leaf.")
    else:
        sentence = _("Estimated errors: {leaf} as a leaf and {subtree} as a subtree.")
    more = {
        "raised": number(step.as_raised or 0, digits),
        "alpha": weight(step.alpha or 0, digits + 1),
    }
    is_close = step.method == "error_based" and step.changes_tree
    chosen = step.as_leaf if step.action == "pruned" else step.as_raised or 0
    slack = _("The simpler tree wins unless it is worse by more than 0.1.")
    return together(
        sentence.format(leaf=leaf, subtree=subtree, **more),
        slack if is_close and chosen > step.as_subtree else "",
    )


def leaf_counts_sentence(node: Node, is_weighted: bool = False) -> str:
    """Nothing where the counts speak for themselves."""
    if node.tree.is_regression:
        return ""
    fractional = bool((np.abs(node.weights - node.weights.round()) > 1e-9).any())
    if node.errors > node.tree.tolerance:
        sentence = _(
            "{counts} means that this leaf holds {rows}, with {errors} not of class {label}."
        )
    elif fractional:
        sentence = _("{counts} means that this leaf holds {rows}, all of class {label}.")
    else:
        return ""
    fields = {"rows": rows_text(node.weight), "errors": weight(node.errors), "label": node.label}
    return together(
        sentence.format(counts=leaf_counts(node), **fields),
        _("Rows with a missing value were shared among branches, hence the fractions.")
        if fractional and not is_weighted
        else "",
    )


def rows_sentence(explanation: Explanation) -> str:
    """The drawn node's rows first, and then those of the working, if they are others."""
    node, table = explanation.drawn, explanation.model.table
    fractions = (explanation.row_weights < table.weights[explanation.rows]).any()
    if node.is_empty:
        return _("No training row comes here.")
    sentence = _("This node holds {rows}: {counts}.")
    if node.tree.is_regression:
        sentence = _("This node holds {rows}, and y is {target}.")
        if node.tree.target.name == "y":
            sentence = _("This node holds {rows}.")
    return together(
        sentence.format(
            rows=rows_text(node.weight), counts=class_counts(node), target=node.tree.target.name
        ),
        _grown_on(explanation.node) if explanation.is_refilled else "",
        _("Each row counts as many times as its weight.") * table.is_weighted,
        _("A row whose value was missing at a test above counts as a fraction.") * bool(fractions),
    )


def _grown_on(node: Node) -> str:
    if node.is_empty:
        return _("They came when pruning raised a subtree. It was grown on none.")
    return _(
        "Pruning changed its rows by raising a subtree. The working is for the {rows} that it was "
        "grown on: {counts}."
    ).format(rows=rows_text(node.weight), counts=class_counts(node))
