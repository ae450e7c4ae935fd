"""Reading a nested dict: {column: {branch: subtree or prediction}}."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from dtree_core.analysis.importing.branches import readings
from dtree_core.analysis.importing.records import (
    WrittenNode,
    WrittenTree,
    misfit,
    require_within_limits,
)
from dtree_core.base.i18n import _


def read_dict(tree: Any) -> WrittenTree:
    root, count = WrittenNode(), 0
    pending: list[tuple[WrittenNode, Any, tuple[str, ...]]] = [(root, tree, ())]
    while pending:
        node, item, place = pending.pop()
        require_within_limits(len(place), count := count + 1)
        if not isinstance(item, Mapping):
            node.prediction = _plain(item)
            continue
        feature, branches = next(iter(item.items()), (None, None))
        if isinstance(branches, list | tuple) and len(branches) == 2 and readings(str(feature)):
            branches = dict(zip(("yes", "no"), branches, strict=True))  # {"x <= 2": [yes, no]}
        if repeated := getattr(item, "repeated", None) or getattr(branches, "repeated", None):
            problem = _("“{key}” is written twice under “{column}”. Keep only one.")
            if getattr(item, "repeated", None):
                problem = _("“{key}” is written twice. Put all its branches in one dict.")
            raise misfit(place, problem.format(key=str(repeated[0])[:80], column=str(feature)[:80]))
        if len(item) != 1 or not isinstance(branches, Mapping) or not branches:
            problem = _("A test is written as one column with its branches: {example}.")
            example = "{'Wind': {'Weak': 'Yes', 'Strong': 'No'}}"
            raise misfit(place, problem.format(example=example))
        node.feature = _plain(feature)
        for key, below in branches.items():
            node.branches.append((_plain(key), child := WrittenNode()))
            pending.append((child, below, (*place, f"{feature}: {key}")))
    return WrittenTree(root, "dict")


def _plain(item: Any) -> Any:
    return item.item() if isinstance(item, np.number | np.bool_ | np.str_) else item
