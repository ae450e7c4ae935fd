"""Renaming the classes. The table remembers their first names, which further rows may still use."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from dtree_core.base.errors import DataError
from dtree_core.base.i18n import _
from dtree_core.data.columns import factorize, name_of
from dtree_core.data.notices import quoted, some
from dtree_core.data.reading.categories import categorical, fold, tidy
from dtree_core.data.table import encode_target, with_text_names
from dtree_core.options import ClassWeights, Options

CLASS_NAMES = "class_names"  # in `frame.attrs`: {column: {first name: name now}}


def new_names(frame: pd.DataFrame, target: str, names: Mapping[Any, Any]) -> dict[str, str]:
    """For every class, from its name now to its new one. `names` may use values or first names."""
    if not isinstance(names, Mapping):
        raise DataError(_("Give the classes' names as a dict from each old name to its new one."))
    column, first = encode_target(frame[target])[0], first_names(frame, target)
    changed = {name: name for name in column.names}
    for old, new in names.items():
        if (code := column.code(first.get(name_of(old), old))) is None:
            problem = _("{target} has no class {name}. Its classes are: {classes}.")
            classes = some(map(quoted, column.names))
            raise DataError(problem.format(target=target, name=quoted(old), classes=classes))
        changed[column.names[code]] = tidy(name_of(new))
    if "" in changed.values() or len(set(changed.values())) < len(changed):
        raise DataError(_("Each class needs a name of its own."))
    for old, new in changed.items():
        if first.get(new, new if new in changed else old) != old:
            problem = _("{name} already stands for another class in this table's files.")
            raise DataError(problem.format(name=quoted(new)))
    return changed


def first_names(frame: pd.DataFrame, column: str) -> dict[str, str]:
    return frame.attrs.get(CLASS_NAMES, {}).get(column, {})


def renamed(frame: pd.DataFrame, target: str, changed: Mapping[str, str]) -> pd.DataFrame:
    """`changed` is from `new_names`. The classes keep their order, which decides ties."""
    first = first_names(frame, target)
    record = {old: changed.get(now, now) for old, now in first.items()}
    record |= {old: new for old, new in changed.items() if old not in first.values()}
    frame = frame.assign(**{target: _with_names(frame[target], changed)})
    records = {**frame.attrs.get(CLASS_NAMES, {}), target: record}
    frame.attrs = {**frame.attrs, CLASS_NAMES: records}
    return frame


def renamed_like(rows: pd.DataFrame, habits: Mapping[Any, Any]) -> pd.DataFrame:
    """Further rows for a table with these `attrs`. Classes that have their new names keep them."""
    for column, record in habits.get(CLASS_NAMES, {}).items():
        if column in rows:
            rows = rows.assign(**{column: _with_names(rows[column], record)})
    return rows


def named_like(frame: pd.DataFrame, earlier: pd.DataFrame) -> pd.DataFrame:
    """A table that takes the place of an earlier one, whose classes may have been renamed."""
    if CLASS_NAMES in frame.attrs or CLASS_NAMES not in earlier.attrs:
        return frame
    frame = renamed_like(with_text_names(frame), earlier.attrs).copy(deep=False)
    frame.attrs = {**frame.attrs, CLASS_NAMES: earlier.attrs[CLASS_NAMES]}
    return frame


def weights_renamed(asked: ClassWeights, changed: Mapping[str, str]) -> ClassWeights:
    if not isinstance(asked, tuple):
        return asked
    return tuple((changed.get(name, name), weight) for name, weight in asked)


def options_renamed(options: Options, changed: Mapping[str, str]) -> Options:
    positive = options.positive and changed.get(options.positive, options.positive)
    weights = weights_renamed(options.class_weights, changed)
    return replace(options, class_weights=weights, positive=positive)


def _with_names(cells: pd.Series, names: Mapping[str, str]) -> pd.Categorical:
    codes, values = factorize(str(cells.name), cells)
    loosely = {fold(old): new for old, new in names.items()}

    def named(text: str) -> str:
        if text in names or text in names.values():
            return names.get(text, text)
        return loosely.get(fold(text.removesuffix(".0")), text)

    return categorical([named(name_of(value)) for value in values.tolist()], np.asarray(codes))
