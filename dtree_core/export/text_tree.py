"""A tree as indented text, as Weka prints it."""

from collections.abc import Iterator

from dtree_core.base.i18n import _
from dtree_core.engine.codes import Kind
from dtree_core.text import escape
from dtree_core.text.phrases import cutoff_rule, leaf_counts
from dtree_core.tree.nodes import Node, Tree

MAX_INDENT = 40  # past this the depth is written as a number, or the text would grow as its square


def to_text(tree: Tree) -> str:
    body = "\n".join(indent(depth) + words for depth, words in lines(tree))
    size = _("Leaves: {leaves}\nNodes: {nodes}").format(leaves=tree.n_leaves, nodes=tree.n_nodes)
    return f"{body}\n\n{size}\n{escape.line(cutoff_rule(tree))}".removesuffix("\n")


def indent(depth: int) -> str:
    return "|   " * min(depth, MAX_INDENT) + (f"[{depth}] " if depth > MAX_INDENT else "")


def lines(tree: Tree) -> Iterator[tuple[int, str]]:
    """The depth and the words of each branch."""
    pending = [(-1, "", tree.root)]
    while pending:
        depth, words, node = pending.pop()
        if node.is_leaf:
            yield max(depth, 0), escape.line(f"{words}: {node.label} {leaf_counts(node)}")
            continue
        if node.id:
            yield depth, escape.line(words)
        pending += [(depth + 1, *branch) for branch in _branches(node)][::-1]


def _branches(node: Node) -> Iterator[tuple[str, Node]]:
    test = node.test
    assert test is not None
    for at, (name, child) in enumerate(zip(test.branches, node.children, strict=True)):
        condition = f"= {name}" if test.kind == Kind.MULTIWAY else test.comparison(at)
        yield f"{test.feature} {condition}", child
