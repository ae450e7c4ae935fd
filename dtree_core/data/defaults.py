"""What to predict and what to leave out, for the app, the commands and `fit` alike."""

from collections.abc import Hashable, Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from pandas.api.types import is_list_like

from dtree_core.base.errors import DataError
from dtree_core.base.i18n import N_, _
from dtree_core.data.catalogue import BOOK_ID
from dtree_core.data.frames import understood, warn
from dtree_core.data.identifiers import find_identifiers
from dtree_core.data.names import column_named
from dtree_core.data.notices import Notice, not_about, quoted, some
from dtree_core.data.table import roles, with_text_names
from dtree_core.data.target import guess_target
from dtree_core.data.weights import require_weight_column, row_weights, with_weights


class Roles(NamedTuple):
    target: str
    ignore: tuple[str, ...]  # with the identifiers
    identifiers: tuple[str, ...]
    is_guess: bool
    weights: str | None = None  # which is in `ignore` too


def default_roles(
    frame: pd.DataFrame,
    target: Hashable | None = None,
    ignore: Iterable[Hashable] = (),
    keep_identifiers: bool = False,
    task: str | None = None,
    weights: str | None = None,
) -> Roles:
    """What the user says comes first, then what the file declares, then a guess."""
    names = list(frame.columns)
    ignored = [column_named(name, names) for name in ignore]
    declared = [name for name in frame.attrs.get("ignore", ()) if name in names]
    if weights is not None:
        weights = column_named(weights, names)
    elif frame.attrs.get("weights") in set(names) - {target, *ignored}:
        weights = frame.attrs["weights"]
    ignored += [weights] if weights is not None and weights not in ignored else []
    if target is None and frame.attrs.get("target") in set(names) - set(ignored):
        target = frame.attrs["target"]
    if is_guess := target is None:
        candidates = [name for name in names if name not in (*ignored, *declared)]
        target = guess_target(frame[candidates or names], task)
    target = column_named(target, names)
    require_weight_column(weights, target)
    if keep_identifiers:
        return Roles(target, tuple(ignored), (), is_guess, weights)
    ignored += [name for name in declared if name not in (target, *ignored)]
    identifiers = find_identifiers(frame, target, ignored)
    return Roles(target, (*ignored, *identifiers), identifiers, is_guess, weights)


def table_and_roles(
    frame: pd.DataFrame,
    target: Any,
    ignore: Any,
    keep_identifiers: bool,
    task: str | None = None,
    weights: Any = None,
) -> tuple[pd.DataFrame, Roles]:
    """The arguments of `fit` or `compare`, with a warning for each default that may surprise."""
    if is_list_like(target) and not isinstance(target, tuple):  # a tuple can be a column's name
        frame, target = _with_classes(frame, target)
    frame = with_text_names(frame)  # a copy, which the caller's later changes do not reach
    if frame.empty:
        roles(frame, target, ())  # which refuses it
    ignore = () if ignore is None else ignore if is_list_like(ignore) else [ignore]
    frame, weights = with_weights(frame, weights)
    given = default_roles(frame, target, ignore, keep_identifiers=True, task=task, weights=weights)
    if given.is_guess and [given.target] != [*frame.columns.drop(list(given.ignore))][-1:]:
        warn([guess_notice(given.target)])
    if not (counts := row_weights(frame, given.weights) > 0).all():
        frame = frame[counts]  # or they would have a say in the columns' kinds and values
    # First, as numbers that are held as text would pass for names.
    frame, notices = understood(frame, given.target, given.ignore)
    found = default_roles(
        frame, given.target, given.ignore, keep_identifiers, weights=given.weights
    )
    used = [name for name in frame.columns if name not in found.ignore]
    require_features(used, found.identifiers, "keep_identifiers=True")
    warn(not_about(notices, found.ignore))
    warn(declared_notices(frame, found.ignore[len(given.ignore) :]))
    if surprises := [name for name in found.identifiers if name != frame.attrs.get(BOOK_ID)]:
        warn([identifiers_notice(surprises)])
    return frame, found


def _with_classes(features: Any, y: Any) -> tuple[pd.DataFrame, str]:
    """scikit-learn's X and y as one table, row by row, and the name of y in it."""
    frame = with_text_names(pd.DataFrame(features) if np.ndim(features) == 2 else features)
    if np.shape(y) not in ((len(frame),), (len(frame), 1)):
        problem = _("The target must be a column's name, or a class for each of {count:,} rows.")
        raise DataError(problem.format(count=len(frame)))
    classes = pd.DataFrame(y).iloc[:, 0].set_axis(frame.index)
    name = classes.name if isinstance(classes.name, str) else "class"
    while name in frame and not frame[name].equals(classes):
        name += "_"
    frame[name] = classes
    return frame, name


def require_features(used: Sequence[str], identifiers: Sequence[str], remedy: str) -> None:
    """`used` has the target too."""
    if identifiers and len(used) < 2:
        problem = _("No column is left to learn from.")
        raise DataError(f"{problem} {identifiers_notice(identifiers)} ({remedy})")


def guess_notice(target: str) -> Notice:
    message = N_("The tree predicts {column}. That is a guess, as no target was given.")
    return Notice(message, {"column": quoted(target)}, setting="target")


def declared_notices(frame: pd.DataFrame, ignore: Sequence[str]) -> list[Notice]:
    names = [name for name in frame.attrs.get("ignore", ()) if name in ignore]
    message = N_("Left out, as the file itself asks: {columns}.")
    notice = Notice(message, {"columns": some(map(quoted, names))}, setting="keep_identifiers")
    return [notice] if names else []


def identifiers_notice(names: Sequence[str]) -> Notice:
    message = N_("Left out, as IDs or values too rare to learn from: {columns}.")
    return Notice(message, {"columns": some(map(quoted, names), 12)}, setting="keep_identifiers")
