"""How much each column matters to a tree, judged on its training rows."""

import numpy as np
import pandas as pd

from dtree_core.nodes import Tree
from dtree_core.prune.cost_complexity import costs


def importances(tree: Tree) -> pd.Series:
    """Each column's share of the impurity that the tests remove, largest first.

    This is scikit-learn's `feature_importances_`. All are 0 where the tests remove nothing.
    """
    cost, below = costs(tree), tree.outline.order[1:]
    of_children = np.bincount(tree.flat.parent[below], cost[below], minlength=len(cost))
    removed = (cost - of_children)[tree.inner]
    removed[removed < 1e-12] = 0  # rounding, where a test gains nothing
    totals = np.bincount(tree.flat.column[tree.inner], removed, minlength=len(tree.columns))
    shares = pd.Series(totals / (totals.sum() or 1), [column.name for column in tree.columns])
    return shares.sort_values(ascending=False, kind="stable")
