"""What else there is to say at a node: its threshold, its empty branches, and pruning."""

from dtree_core.analysis.candidates import Candidate
from dtree_core.analysis.explain import Explanation
from dtree_core.i18n import _
from dtree_core.prune.steps import PruneStep
from dtree_core.render.node.sentences import place, rows_text, some_of, together
from dtree_core.render.numbers import DIGITS, apart, number, percent, weight


def on_threshold(candidate: Candidate) -> str:
    """Why the cut is where it is: 77.5 by hand, and 75 in C4.5."""
    if candidate.midpoint is None or candidate.threshold is None:
        return ""
    show = candidate.column.show
    fields = {"midpoint": show(candidate.midpoint), "threshold": show(candidate.threshold)}
    by_hand = _("The best cut is at {midpoint}, midway between two neighbouring values here.")
    moved = _(
        "C4.5 writes it as {threshold}, the largest value in the whole table that is not above "
        "{midpoint}. The rows here divide in the same way."
    )
    is_moved = candidate.threshold != candidate.midpoint
    return together(by_hand.format(**fields), moved.format(**fields) if is_moved else "")


def on_subset(candidate: Candidate) -> str:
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
    if candidate.scored_missing:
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
        known=weight(known),
        total=weight(known + missing),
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
    return together(
        sentence.format(average=number(explanation.average_gain, digits)),
        _("Columns with many values are left out of that average: {names}.").format(
            names=some_of(left_out)
        )
        if left_out
        else "",
    )


def on_empty_branches(explanation: Explanation) -> str:
    node, test = explanation.node, explanation.node.test
    if test is None:
        return ""
    first = node.tree.flat.first_child[node.id]
    sizes = node.tree.flat.weights[first : first + len(test.branches)].sum(axis=1)
    empty = [test.branches[at] for at in (sizes < explanation.rules.tolerance).nonzero()[0]]
    if not empty:
        return ""
    return _(
        "No row goes to {branches}, so the majority class here, {label}, is used there."
    ).format(branches=some_of(empty), label=node.label)


def on_pruning(explanation: Explanation, digits: int = DIGITS) -> str:
    """What pruning did to the node afterwards; nothing if it left it alone."""
    step, final = explanation.pruning_step, explanation.final
    if step is None:
        if final is not None and abs(final.weight - explanation.node.weight) > 1e-6:
            sentence = _("After a subtree above was raised, this node holds {rows}.")
            return sentence.format(rows=rows_text(final.weight))
        return ""
    where = place(explanation.model.grown.node(step.node))
    match explanation.fate:
        case "made_leaf" if final is not None:
            what = _("Pruning then made this node a leaf of class {label}.").format(
                label=final.label
            )
        case "replaced":
            what = _("Pruning then removed this test and raised its heaviest branch in its place.")
        case "raised":
            what = _("Pruning then raised this test to take the place of: {place}.").format(
                place=where
            )
        case _:
            what = _("Pruning then removed this node, by a cut at: {place}.").format(place=where)
    return together(what, comparison(step, digits))


def comparison(step: PruneStep, digits: int = DIGITS) -> str:
    """The competing numbers of one step of pruning."""
    leaf, subtree = apart(step.as_leaf, step.as_subtree, digits)
    if step.method in ("validation", "reduced_error"):
        sentence = _(
            "Validation accuracy is {leaf} with a leaf there and {subtree} with the split."
        )
        leaf, subtree = percent(step.as_leaf), percent(step.as_subtree)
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
