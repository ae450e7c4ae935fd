"""The two settings to compare, from what was asked for and what the target is."""

from collections.abc import Mapping
from typing import Any

import pandas as pd

from dtree_core.data.notices import Notice
from dtree_core.data.task import learner_for
from dtree_core.options import TASKS, Options, options_for

Side = str | Mapping[str, Any]  # "c45", or {"algorithm": "c45", "min_leaf": 5}
Setting = tuple[str, Options]

# For either task: a tree that is grown in full, beside one that is held back.
USUAL_SIDES: dict[str, tuple[dict[str, Any], ...]] = {
    "classification": ({"algorithm": "id3"}, {"algorithm": "c45"}),
    "regression": ({"algorithm": "cart"}, {"algorithm": "cart", "max_leaves": 4}),
}


def task_of_sides(
    target: pd.Series, left: Side | None, right: Side | None, task: str | None = None
) -> tuple[str, Notice | None]:
    """A side that suits only one task decides for both. The notice is for a guess."""
    learners = [learner_for(target, task=task, **_fields(side)) for side in (left, right)]
    learner = min(learners, key=lambda learner: learner.notice is not None)
    options = options_for(learner.algorithm, **learner.changes)
    return TASKS[options.is_regression], learner.notice


def settle_sides(
    target: pd.Series, left: Side | None, right: Side | None, task: str | None = None
) -> tuple[Setting, Setting, Notice | None]:
    task, notice = task_of_sides(target, left, right, task)

    def setting(side: Side | None, usual: Side) -> Setting:
        learner = learner_for(target, task=task, **_fields(usual if side is None else side))
        return learner.algorithm, options_for(learner.algorithm, **learner.changes)

    one, other = map(setting, (left, right), USUAL_SIDES[task])
    return one, other, notice


def _fields(side: Side | None) -> dict[str, Any]:
    return dict(side) if isinstance(side, Mapping) else {"algorithm": side}
