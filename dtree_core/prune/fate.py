"""What pruning did to a node of the grown tree."""

from typing import Literal

from dtree_core.tree.nodes import Node, Tree

# Nothing; made it a leaf; moved its test up; put a test from below in its place; or took it away
# with a node above.
Fate = Literal["kept", "made_leaf", "raised", "replaced", "removed"]


def survivor(node: Node, pruned: Tree) -> Node | None:
    """Where the node's test, or else its place, is in the pruned tree."""
    id = pruned.raised_to.get(node.id, node.id)
    return pruned.node(id) if id in pruned else None


def fate(node: Node, pruned: Tree) -> Fate:
    if (after := survivor(node, pruned)) is None:
        return "removed"
    if after.id != node.id:
        return "raised"
    if after.is_leaf:
        return "kept" if node.is_leaf else "made_leaf"
    return "kept" if after.origin == node.id else "replaced"
