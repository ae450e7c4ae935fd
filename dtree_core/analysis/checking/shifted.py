"""The slip of a list of labels that gets out of step with the columns once one is removed.

Such a tree has the right branches under the wrong names, so it often does not fit the table at
all. Each way to make the slip can be run backwards, which gives the tree that was meant.
"""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from dtree_core.analysis.importing.branches import code_of, comparison_in
from dtree_core.analysis.importing.records import GivenNode, WrittenNode, WrittenTree
from dtree_core.engine.codes import Kind

# What happens to a used column: does it leave the rows, and how does it leave the labels?
WAYS = ((True, "shared"), (True, "never"), (False, "copied"), (False, "shared"))


class Mended(NamedTuple):
    tree: WrittenTree
    names: dict[WrittenNode, str]  # as they were written, where they were wrong

    def places(self, root: GivenNode) -> dict[GivenNode, str]:
        """The same, once the tree is matched to the table."""
        pairs = [(self.tree.root, root)]
        for written, node in pairs:
            for label, child in written.branches:
                pairs.append((child, node.children[_branch(label, node)]))
        return {node: self.names[written] for written, node in pairs if written in self.names}


def mended_trees(written: WrittenTree, columns: list[str]) -> Iterator[Mended]:
    for way in WAYS:
        mended = _mended(written, columns, *way)
        if mended and mended.names:
            yield mended


def _mended(tree: WrittenTree, columns: list[str], leaves_rows: bool, way: str) -> Mended | None:
    """Branches are visited in the order in which they were written, as they were grown."""
    root, names = WrittenNode(), {}
    pending = [(tree.root, root, list(columns), columns)]
    while pending:
        written, node, labels, in_rows = pending.pop()
        node.prediction, name = written.prediction, str(written.feature)
        if not written.branches:
            continue
        if name not in labels[: len(in_rows)]:
            return None
        node.feature = in_rows[at := labels.index(name)]
        if node.feature != name:
            names[node] = name
        if way == "shared":
            del labels[at]
        elif way == "copied":
            labels = labels[:at] + labels[at + 1 :]
        in_rows = in_rows[:at] + in_rows[at + 1 :] if leaves_rows else in_rows
        node.branches = [(label, WrittenNode()) for label, _child in written.branches]
        below = zip(written.branches, node.branches, strict=True)
        pending += [(old, new, labels, in_rows) for (_, old), (_, new) in below][::-1]
    return Mended(replace(tree, root=root), names)


def _branch(label: object, node: GivenNode) -> int:
    assert node.test is not None
    sign, operand = comparison_in(label, node.test.column)
    if node.test.kind == Kind.MULTIWAY:
        return code_of(operand, node.test.column) or 0
    return int(sign not in ("=", "in", "<", "<="))
