"""How much each column matters to a tree, judged on its training rows."""

import pandas as pd

from dtree_core.tree.nodes import Tree


def importances(tree: Tree) -> pd.Series:
    """Each column's share of the impurity that the tests remove, largest first.

    This is scikit-learn's `feature_importances_`. All are 0 where the tests remove nothing.
    """
    removed = tree.contents.costs - tree.sum_over_children(tree.contents.costs)
    removed[removed < 1e-12 * tree.contents.costs[0]] = 0  # rounding, where a test gains nothing
    totals = tree.sum_by_column(removed)
    shares = pd.Series(totals / (totals.sum() or 1), [column.name for column in tree.columns])
    return shares.sort_values(ascending=False, kind="stable")
