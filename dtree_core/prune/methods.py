"""The pruning methods that the options ask for, in their order."""

from collections.abc import Sequence
from dataclasses import replace

import pandas as pd

from dtree_core.data.table import Table
from dtree_core.engine.flat_tree import copied
from dtree_core.options import Options
from dtree_core.prune.collapse import collapse
from dtree_core.prune.cost_complexity import prune_by_cost
from dtree_core.prune.error_based import prune_by_errors, refilled
from dtree_core.prune.raising import raise_branch
from dtree_core.prune.steps import PruneStep
from dtree_core.prune.validation import pre_prune, prune_by_validation
from dtree_core.tree.nodes import Tree


def prune(
    tree: Tree, table: Table, options: Options, validation: pd.DataFrame | None
) -> tuple[Tree, tuple[PruneStep, ...]]:
    early: list[PruneStep] = []
    collapsed: list[PruneStep] = []
    late: list[PruneStep] = []
    if options.validation_pre_pruning and validation is not None:
        tree, early = pre_prune(tree, table, validation)
    if options.collapse:
        tree, collapsed = collapse(tree)
    if options.pruning == "error_based":
        tree, late = prune_by_errors(
            tree, table.encoded, options.confidence, options.subtree_raising
        )
    elif options.pruning == "reduced_error" and validation is not None:
        tree, late = prune_by_validation(tree, table, validation, options.prune_on_tie)
    elif options.pruning == "cost_complexity":
        tree, late = prune_by_cost(tree, options.alpha)
    return tree, (*early, *collapsed, *late)


def replay(grown: Tree, table: Table, steps: Sequence[PruneStep]) -> Tree:
    """The tree as it stood after these steps."""
    flat, raised = copied(grown.flat), False
    for step in steps:
        if step.action == "pruned":
            flat.n_children[step.node] = 0
        elif step.action == "raised" and step.branch is not None:
            raise_branch(flat, step.node, step.branch)
            raised = True
    tree = replace(grown, flat=flat)
    return refilled(tree, table.encoded) if raised else tree
