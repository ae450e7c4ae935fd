"""A limit on the leaves: make the splits that remove most impurity first, while there is room."""

import heapq

from dtree_core.engine.codes import Reason
from dtree_core.engine.flat_tree import FlatTree, children


def keep_best_splits(tree: FlatTree, max_leaves: int) -> None:
    """Make a leaf of every other test. A forced node is kept, and so are the tests above it."""
    spared = set()
    for node in (tree.reason == Reason.FORCED).nonzero()[0].tolist():
        node = node if tree.n_children[node] else tree.parent[node]
        while node not in spared:
            spared.add(node)
            node = tree.parent[node]

    def entry(node: int) -> tuple[bool, float, int]:
        """Rounded, so that of two equal gains the earlier node's comes first."""
        return node not in spared, -float(f"{tree.removed[node]:.7g}"), node

    n_leaves, waiting = 1, [entry(0)]
    while waiting:
        node = heapq.heappop(waiting)[-1]
        if (more := tree.n_children[node] - 1) < 0:
            continue
        if n_leaves + more > max_leaves and node not in spared:
            tree.n_children[node], tree.reason[node] = 0, Reason.MAX_LEAVES
            continue
        n_leaves += more
        for child in children(tree, node):
            heapq.heappush(waiting, entry(child))
