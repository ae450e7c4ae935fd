"""The whole of pruning in short: what it did to the tree, and a line for each comparison."""

from collections.abc import Sequence
from copy import copy

from dtree_core.analysis.pruning.decisions import PruningDecision
from dtree_core.analysis.pruning.examples import as_in_the_book
from dtree_core.analysis.pruning.words import amount, cost, name_of, rule
from dtree_core.base.i18n import N_, _
from dtree_core.export.blocks import with_rest
from dtree_core.model import Model
from dtree_core.options import Options
from dtree_core.prune.steps import PruneStep
from dtree_core.text.document import Block, Grid, Heading, Paragraph
from dtree_core.text.measures import measure_of
from dtree_core.text.numbers import DIGITS
from dtree_core.text.phrases import cutoff_rule, leaves_text, some_of, together

MOST_LISTED = 40
_ACTIONS = {
    "kept": N_("kept"),
    "pruned": N_("pruned"),
    "raised": N_("raised"),
    "pinned": N_("forced by you"),
}


def overview(model: Model, steps: Sequence[PruneStep], dataset: str | None = None) -> list[Block]:
    """What is said before the first comparison, and after the last."""
    is_whole = model.tree.n_leaves == model.grown.n_leaves
    blocks: list[Block] = [Paragraph(outcome(model), "verdict")]
    blocks.append(Paragraph(_why_whole(model, steps)) if is_whole else before_and_after(model))
    if not is_whole and (tie := on_tie(model)):
        blocks.append(Paragraph(together(tie, as_in_the_book(dataset))))
    if rule := cutoff_rule(model.tree):
        order = _("Growing and pruning go by the majority. The cut-off then labels the leaves.")
        blocks.append(Paragraph(together(order, rule)))
    if model.validation is not None:
        blocks.append(Paragraph(on_validation(model), "note"))
    if not is_whole:
        blocks.append(Paragraph(_("Step forward, or click a test, to see its working."), "note"))
    return blocks


def _why_whole(model: Model, steps: Sequence[PruneStep]) -> str:
    if model.tree.root.is_leaf:
        return _("It is a single leaf, so there is nothing to cut.")
    if not steps and model.options.pruning == "none" and not model.options.validation_pre_pruning:
        return _(
            "No pruning method is chosen. A full tree also fits the noise in its training rows, "
            "and pruning cuts the subtrees that are unlikely to help on new ones."
        )
    if steps and model.options.pruning == "cost_complexity":
        return _("α is too small to cut any link. Step forward to see what a larger α would cut.")
    return _("No comparison led to a cut. Step forward to see each one.")


def outcome(model: Model) -> str:
    """What pruning did in all."""
    before, after = model.grown.n_leaves, model.tree.n_leaves
    if before == after:
        return _("Nothing is pruned: the tree keeps its {leaves}.").format(
            leaves=leaves_text(after)
        )
    sentence = _("Pruning takes the tree from {before} leaves to {after}.")
    early = sum(step.method in ("validation", "collapse") for step in model.pruning)
    collapsed = model.tree_after(early).n_leaves
    has_collapse = any(step.method == "collapse" for step in model.pruning)
    return together(
        sentence.format(before=before, after=after),
        _("After collapsing it has {count}.").format(count=collapsed) if has_collapse else "",
    )


def on_validation(model: Model) -> str:
    assert model.validation is not None
    sentence = _(
        "Rows that grew the tree: {grown}. Other rows that judged it: {judged}. As they chose the "
        "cuts, their accuracy flatters the pruned tree."
    )
    if model.is_regression:
        sentence = _(
            "Rows that grew the tree: {grown}. Other rows that judged it: {judged}. As they chose "
            "the cuts, their error flatters the pruned tree."
        )
    return sentence.format(grown=len(model.table.labelled_rows), judged=len(model.validation))


def on_tie(model: Model) -> str:
    """Why a book may have other figures for the same rows; nothing unless the root is tied."""
    root = model.explain(model.grown.root)
    tied = [candidate.title for candidate in root.candidates if candidate.verdict == "tied"]
    if not tied or root.chosen is None or root.node.is_forced:
        return ""
    return _(
        "At the root, {test} ties with {others} and wins as the leftmost column. A book that "
        "breaks the tie another way grows another tree, and its figures differ."
    ).format(test=root.chosen.title, others=some_of(tied))


def before_and_after(model: Model) -> Grid:
    trees = model.grown, model.tree
    lines = [[_("Leaves"), *(str(tree.n_leaves) for tree in trees)]]
    measure = measure_of(model.options)
    tables = {_(measure.training): model.table.frame, _(measure.validation): model.validation}
    unpruned = copy(model)
    unpruned.tree = model.unpruned
    for name, frame in tables.items():
        if frame is not None:
            lines.append(
                [name, *(measure.show(each.score_on(frame)) for each in (unpruned, model))]
            )
    return Grid(["", _("Grown"), _("Pruned")], lines)


def listing(model: Model, steps: Sequence[PruneStep], digits: int = DIGITS) -> list[Block]:
    """For each method at work, its rule and its first comparisons."""
    blocks: list[Block] = []
    for method in dict.fromkeys(step.method for step in steps):
        blocks.append(Paragraph(rule(method, model.options), "note"))
        if method == "collapse":
            continue
        title, header = _titles(method, model.options)
        places = [at for at, step in enumerate(steps) if step.method == method]
        lines = [_line(model, steps, at, digits) for at in places[:MOST_LISTED]]
        header = [_("Test"), *header, _("Verdict")]
        grid = Grid(header, with_rest(lines, len(places)), text_columns=(0, len(header) - 1))
        blocks += [Heading(title), grid]
    return blocks


def _titles(method: str, options: Options) -> tuple[str, list[str]]:
    if method == "cost_complexity":
        return _("The weakest links, in order"), ["α", _("Leaves lost")]
    if method == "error_based":
        return _("Estimated errors"), [
            _("Leaf"),
            _("Subtree"),
            *[_("Raised")] * options.subtree_raising,
        ]
    return _(measure_of(options).validation), [_("Leaf"), _("Subtree")]


def _line(model: Model, steps: Sequence[PruneStep], index: int, digits: int) -> list[str]:
    step = steps[index]
    # Raising moves tests about, and only then is the tree of the moment worth working out.
    has_moved = any(earlier.action == "raised" for earlier in steps[:index])
    node = PruningDecision(model, steps, index).node if has_moved else model.grown.node(step.node)
    if step.method == "cost_complexity":
        numbers = [cost(model.grown, step.alpha or 0, digits), str((step.n_leaves or 1) - 1)]
    else:
        rivals = step.as_leaf, step.as_subtree, step.as_raised
        numbers = [
            amount(model.grown, step, value, digits) for value in rivals if value is not None
        ]
    action = step.action if index < len(model.pruning) else "kept"
    return [name_of(node), *numbers, _(_ACTIONS[action])]
