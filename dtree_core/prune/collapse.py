"""C4.5's collapsing: undo every split whose leaves make as many training errors as it would."""

from dtree_core.engine.flat_tree import children
from dtree_core.prune.steps import PruneStep, pinned_nodes, with_leaves
from dtree_core.tree.nodes import Tree

SLACK = 0.001


def collapse(tree: Tree) -> tuple[Tree, list[PruneStep]]:
    """Only the collapses are recorded: every other node simply has fewer errors below it."""
    as_leaf, as_subtree = tree.contents.errors, tree.sum_over_leaves(tree.contents.errors)
    useless = (as_subtree >= as_leaf - SLACK) & ~pinned_nodes(tree)
    steps: list[PruneStep] = []
    gone: set[int] = set()
    for node in tree.inner.tolist():
        if useless[node] and node not in gone:
            numbers = float(as_leaf[node]), float(as_subtree[node])
            steps.append(PruneStep("collapse", node, "pruned", *numbers))
        if useless[node] or node in gone:
            gone.update(children(tree.flat, node))
    return with_leaves(tree, steps), steps
