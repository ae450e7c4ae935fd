"""Classes or a number? The task that a target asks for, and the algorithm that goes with it."""

import re
from typing import Any, NamedTuple

import pandas as pd

from dtree_core.base.errors import DataError
from dtree_core.base.i18n import N_, _
from dtree_core.criteria import CRITERIA
from dtree_core.data.columns import is_continuous, kind_of
from dtree_core.data.names import words
from dtree_core.data.notices import Notice, quoted
from dtree_core.options import DEFAULT_ALGORITHM, PRESETS, TASKS, require_one_of, spelt

_NAMED_AS_CLASS = re.compile(r"(.* )?(class|label|category|type|code|digit|letter)|.*(类别?|标签)")


class Learner(NamedTuple):
    algorithm: str
    changes: dict[str, Any]  # to the algorithm's preset
    notice: Notice | None  # where the task was a guess


def learner_for(
    target: pd.Series, algorithm: str | None = None, task: str | None = None, **changes: Any
) -> Learner:
    """By default C4.5 for classes, and CART by squared error for a measurement.

    >>> learner_for(pd.Series([4.5, 4.75, 4.91, 5.34]))
    Learner(algorithm='cart', changes={'criterion': 'squared_error'}, notice=None)
    """
    algorithm, task = spelt(algorithm, PRESETS), spelt(task, TASKS)
    if task is not None:
        require_one_of("task", task, TASKS)
    criterion = CRITERIA.get(str(spelt(changes.get("criterion"), CRITERIA)))
    asks_classes = not criterion.is_regression if criterion else algorithm in ("id3", "c45")
    if criterion and criterion.is_regression and task != "classification":
        return Learner(algorithm or "cart", changes, None)
    if criterion and criterion.is_regression:
        raise DataError(_("Squared error is for regression, so it cannot go with classes."))
    notice = None
    if task is None:
        is_doubtful = could_be_either(target)
        task = "classification" if is_doubtful and asks_classes else usual_task(target)
        notice = task_notice(str(target.name), task) if is_doubtful and not asks_classes else None
    if task == "classification":
        return Learner(algorithm or DEFAULT_ALGORITHM, changes, notice)
    if asks_classes:
        method = _(criterion.title) if criterion else {"id3": "ID3", "c45": "C4.5"}[str(algorithm)]
        raise DataError(only_for_classes(str(target.name), method))
    return Learner(algorithm or "cart", changes | {"criterion": "squared_error"}, notice)


def task_asked(task: str | None, criterion: object = None) -> str | None:
    """What the user's settings say, before any target is known."""
    named = CRITERIA.get(str(spelt(criterion, CRITERIA)))
    return spelt(task, TASKS) or ("regression" if named and named.is_regression else None)


def only_for_classes(name: str, method: str) -> str:
    return _(
        "{column} is a measurement, and {method} only tells classes apart. Use CART, which "
        "predicts a number by squared error, or group the values into bands."
    ).format(column=quoted(name), method=method)


def usual_task(target: pd.Series) -> str:
    """A few whole numbers are amounts if few of them come twice."""
    are_varied = could_be_either(target) and target.nunique() > max(5, target.count() / 2)
    return "regression" if are_varied or is_continuous(target) else "classification"


def could_be_either(target: pd.Series) -> bool:
    """Are these a few numbers, which may be amounts or the codes of classes?"""
    if kind_of(target) != "numeric" or is_continuous(target) or target.nunique() < 3:
        return False
    return not _NAMED_AS_CLASS.fullmatch(words(str(target.name)))


def task_notice(name: str, task: str) -> Notice:
    if task == "regression":
        message = N_("{column} is taken as a number to predict. It could also be classes.")
    else:
        message = N_("{column} is taken as classes. It could also be a number to predict.")
    return Notice(message, {"column": quoted(name)}, setting="task")
