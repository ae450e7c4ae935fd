"""What to predict and what to leave out, for the app, the commands and `fit` alike."""

from collections.abc import Hashable, Iterable, Sequence
from typing import NamedTuple

import pandas as pd

from dtree_core.data.identifiers import find_identifiers
from dtree_core.data.names import column_named
from dtree_core.data.notices import Notice, quoted, some
from dtree_core.data.table import roles
from dtree_core.data.target import guess_target
from dtree_core.errors import DataError
from dtree_core.i18n import N_, _


class Roles(NamedTuple):
    target: str
    ignore: tuple[str, ...]  # with the identifiers
    identifiers: tuple[str, ...]
    is_guess: bool


def default_roles(
    frame: pd.DataFrame,
    target: Hashable | None = None,
    ignore: Iterable[Hashable] = (),
    keep_identifiers: bool = False,
) -> Roles:
    """What the user says comes first, then what the file declares, then a guess."""
    names = list(frame.columns)
    ignored = [column_named(name, names) for name in ignore]
    declared = [name for name in frame.attrs.get("ignore", ()) if name in names]
    if target is None and frame.attrs.get("target") in set(names) - set(ignored):
        target = frame.attrs["target"]
    if is_guess := target is None:
        candidates = [name for name in names if name not in (*ignored, *declared)]
        target = guess_target(frame[candidates or names])
    target = column_named(target, names)
    if keep_identifiers:
        return Roles(target, tuple(ignored), (), is_guess)
    ignored += [name for name in declared if name not in (target, *ignored)]
    identifiers = find_identifiers(frame, target, ignored)
    return Roles(target, (*ignored, *identifiers), identifiers, is_guess)


def checked_roles(
    frame: pd.DataFrame, target: Hashable | None, ignore: Sequence[Hashable], keep_identifiers: bool
) -> tuple[Roles, list[Notice]]:
    """For Python: roles that can give a tree, and whatever in them would be a surprise."""
    if frame.empty:
        roles(frame, target, ignore)  # which refuses it
    found = default_roles(frame, target, ignore, keep_identifiers)
    used = [name for name in frame.columns if name not in found.ignore]
    require_features(used, found.identifiers, "keep_identifiers=True")
    roles(frame, found.target, found.ignore)
    notices = [identifiers_notice(found.identifiers)] if found.identifiers else []
    notices += declared_notices(frame, [name for name in found.ignore if name not in ignore])
    last = [name for name in frame.columns if name in (*used, *found.identifiers)][-1]
    if found.is_guess and found.target != last:
        notices.insert(0, guess_notice(found.target))
    return found, notices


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
