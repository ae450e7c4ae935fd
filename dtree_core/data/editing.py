"""Changing a table. Each function returns a new Source and leaves the old one as it was."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import pairwise

import numpy as np
import pandas as pd
import pyarrow as pa

from dtree_core.base.errors import DataError
from dtree_core.base.i18n import _
from dtree_core.data.class_names import CLASS_NAMES, renamed
from dtree_core.data.columns import cell_text, kind_of
from dtree_core.data.identifiers import find_identifiers
from dtree_core.data.notices import quoted
from dtree_core.data.reading.categories import tidy, with_codes
from dtree_core.data.reading.kinds import TextColumn, Values, parse_columns, parse_table
from dtree_core.data.reading.layout import unique_names
from dtree_core.data.reading.settings import MISSING, Report, Settings
from dtree_core.data.source import Origin, Source, from_frame, from_origin


def as_text(frame: pd.DataFrame) -> pd.DataFrame:
    """Cells as a person would type them, with None where missing.

    >>> as_text(pd.DataFrame({"x": [2.0, 0.25, None]}))["x"].tolist()
    ['2', '0.25', None]
    """
    return pd.DataFrame({name: _texts(cells) for name, cells in frame.items()}, dtype=object)


def as_typed(source: Source) -> pd.DataFrame:
    """The cells as text, just as they were typed."""
    texts = as_text(source.frame)
    for name, row, text in source.typed:
        texts.loc[row, name] = text
    return texts


def with_unread_cells(source: Source) -> pd.DataFrame:
    """The frame to save: a typed word that counts as missing stands among the column's values."""
    frame = source.frame.copy(deep=False)
    for name, row, text in source.typed:
        if text not in MISSING and pd.isna(frame.loc[row, name]):
            frame[name] = frame[name].astype(object)
            frame.loc[row, name] = text
    return frame


def _texts(cells: pd.Series) -> list[str | None]:
    return [None if pd.isna(value) else cell_text(value) for value in cells.tolist()]


def blank_table(names: Sequence[str], name: str) -> Source:
    """A table to type into. The last column is the class."""
    columns = unique_names(names, Report(Settings()))
    return from_frame(pd.DataFrame(columns=columns, dtype="category"), name)


def read_again(source: Source, origin: Origin) -> Source:
    """The target and the ignored columns are kept, if the columns come out the same."""
    fresh = from_origin(origin)
    if list(fresh.frame.columns) != list(source.frame.columns):
        return fresh
    return replace(
        source,
        frame=fresh.frame,
        reading_notices=fresh.reading_notices,
        origin=origin,
        reading=fresh.reading,
    )


def with_cells(source: Source, typed: pd.DataFrame) -> Source:
    """Replace the rows by typed ones, read by the rules for files. Empty rows are dropped."""
    typed = typed.astype(object).fillna("").map(str.strip).reset_index(drop=True)
    typed = typed[(typed != "").any(axis="columns")]
    lines = typed.index.to_numpy() + 1
    report = Report(Settings())
    before = [_column(old, _texts(old), None) for _name, old in source.frame.items()]
    unaided = parse_table(before, Report(Settings()), {})
    columns: dict[str, Values] = {}
    settled = []
    for name, old in source.frame.items():
        texts = [text or None for text in typed[name]]
        column = _column(old, texts, lines, *_choices(old, pd.Series(unaided[str(name)])))
        is_same = texts == _texts(old)
        if is_same or column.kind:
            settled.append(column.name)
        columns |= {column.name: old} if is_same else parse_columns([column], report, {})
    frame = pd.DataFrame(with_codes(columns, settled, report))
    # One repeated or empty cell does not turn an ID column into a feature.
    now = find_identifiers(frame, source.target)
    kept = [
        name
        for name in source.identifiers
        if name in now or frame[name].nunique() >= 0.9 * frame[name].count()
    ]
    found = [name for name in now if name not in source.identifiers]
    ignore = {*source.ignore, *found} - ({*source.identifiers} - {*kept})
    changed = replace(source, identifiers=(*kept, *found), reading_notices=tuple(report.notices))
    as_written = tuple(
        (str(name), row, text)
        for name, cells in frame.items()
        for row, (text, held) in enumerate(zip(typed[name], _texts(cells), strict=True))
        if text and text != held
    )
    return _with_frame(replace(changed, typed=as_written), frame).with_ignore(ignore)


def _choices(old: pd.Series, unaided: pd.Series) -> tuple[str | None, pd.Series | None]:
    """A column's kind, and its order of values, where those are not what its cells would give."""
    if not old.count():
        return None, None
    if kind_of(unaided) == kind_of(old) == "categorical":
        old = old.astype("category")
        if list(unaided.cat.categories) != list(old.cat.categories):
            return "categorical", old
    return (kind_of(old) if kind_of(unaided) != kind_of(old) else None), None


def _column(
    old: pd.Series,
    texts: list[str | None],
    lines: np.ndarray | None,
    kind: str | None = None,
    like: pd.Series | None = None,
) -> TextColumn:
    values = {*old.dropna().unique()}
    missing = tuple(mark for mark in MISSING if mark not in values)
    return TextColumn(str(old.name), pa.array(texts, pa.string()), lines, kind, like, missing)


def with_kind(source: Source, name: str, kind: str) -> Source:
    if source.origin:  # the file still has the cells that the old kind made missing
        kinds = {**(source.origin.settings.get("kinds") or {}), name: kind}
        changed = read_again(source, source.origin.with_settings(kinds=kinds))
    else:
        old, report = source.frame[name], Report(Settings())
        frame = source.frame.copy(deep=False)
        texts = as_typed(source)[name].tolist() if source.typed else _texts(old)
        column = _column(old, texts, np.arange(len(old)) + 1, kind)
        frame[name] = parse_columns([column], report, {})[name]
        changed = _with_frame(replace(source, reading_notices=tuple(report.notices)), frame)
    if source.frame[name].count() and not changed.frame[name].count():
        raise DataError(_("No cell of {column} is of that kind.").format(column=quoted(name)))
    return changed


def with_names(source: Source, names: Mapping[str, str]) -> Source:
    """Rename columns, from the keys to the values."""
    new = {old: tidy(names.get(old, old)) for old in source.frame.columns}
    _check_names(list(new.values()))
    changed = replace(
        source,
        target=new[source.target],
        ignore=tuple(new[name] for name in source.ignore),
        identifiers=tuple(new[name] for name in source.identifiers),
        weights=source.weights and new[source.weights],
        typed=tuple((new[name], row, text) for name, row, text in source.typed),
        validation=None if source.validation is None else source.validation.rename(columns=new),
    )
    changed = _with_frame(changed, source.frame.rename(columns=new))
    if records := source.frame.attrs.get(CLASS_NAMES):
        changed.frame.attrs[CLASS_NAMES] = {new[name]: record for name, record in records.items()}
    return changed


def with_class_names(source: Source, changed: Mapping[str, str]) -> Source:
    """`changed` is from `class_names.new_names`."""
    target, rows = source.target, source.validation
    return replace(
        source,
        frame=renamed(source.frame, target, changed),
        validation=None if rows is None else renamed(rows, target, changed),
        typed=tuple(cell for cell in source.typed if cell[0] != target),
        dataset=None,
        origin=None,
        reading=None,
    )


def with_empty_column(source: Source, name: str) -> Source:
    name = tidy(name)
    _check_names([*source.frame.columns, name])
    frame = source.frame.copy(deep=False)
    position = list(frame.columns).index(source.target)
    frame.insert(position, name, pd.Series(None, frame.index, dtype="category"))
    return _with_frame(replace(source, validation=None), frame)


def _check_names(names: list[str]) -> None:
    if "" in names or len(set(names)) < len(names):
        raise DataError(_("Each column needs a name of its own."))


def cut_points(cells: pd.Series, count: int, equal_widths: bool = False) -> list:
    """Cuts that make up to `count` groups, of about the same number of rows or of the same width.

    >>> marks = pd.Series([10, 20, 30, 40, 50, 100])
    >>> cut_points(marks, 3), cut_points(marks, 3, equal_widths=True)
    ([20, 40], [40.0, 70.0])
    """
    known = cells.dropna().sort_values()
    lowest, highest = known.iloc[0], known.iloc[-1]
    if equal_widths:
        width = (highest - lowest) / count
        cuts = [lowest + width * step for step in range(1, count)]
        if kind_of(cells) == "date":
            cuts = [cut.floor("D" if width >= pd.Timedelta(days=1) else "s") for cut in cuts]
        else:
            cuts = [round(float(cut), 2 - int(np.floor(np.log10(width)))) for cut in cuts]
    else:
        cuts = known.iloc[
            [max(0, len(known) * step // count - 1) for step in range(1, count)]
        ].tolist()
    # With most rows at the top value, the only useful cut is just below it.
    return sorted({cut for cut in cuts if cut < highest}) or known[known < highest].tail(1).tolist()


def with_binned_target(source: Source, cuts: Sequence) -> Source:
    """The groups become the target. The measurement is ignored, as it would give them away."""
    cuts = sorted(set(cuts))
    if not cuts:
        raise DataError(_("At least one cut point is needed."))
    groups = _groups(source.frame[source.target], cuts, list(map(cell_text, cuts)))
    wanted = _("{column} (group)").format(column=source.target)
    name = unique_names([*source.frame.columns, wanted], Report(Settings()))[-1]
    frame = source.frame.copy(deep=False)
    frame[name] = groups.remove_unused_categories()
    changed = _with_frame(replace(source, target=name, validation=None), frame)
    return changed.with_ignore([*source.ignore, source.target])


def _groups(cells: pd.Series, cuts: Sequence, shown: list[str]) -> pd.Categorical:
    between = [f"({low}, {high}]" for low, high in pairwise(shown)]
    names: pd.Index = pd.Index([f"≤ {shown[0]}", *between, f"> {shown[-1]}"])
    codes = np.where(cells.isna(), -1, sum(cells > cut for cut in cuts))
    return pd.Categorical.from_codes(codes, names)


def grouped_like(rows: pd.DataFrame, training: pd.DataFrame, target: str) -> pd.DataFrame:
    """Rows that hold the measurement behind a grouped target, with their groups added.

    The groups' names hold the cuts, so this works after renaming, and for a lesson file.
    """
    if target in rows:
        return rows
    classes = training[target].dropna()
    bounds = [re.fullmatch(r"[≤>] (.+)|\((.+), (.+)\]", str(name)) for name in classes.unique()]
    texts = {text for found in bounds if found for text in found.groups() if text}
    for name in rows.columns.intersection(training.columns) if all(bounds) else ():
        if (kind := kind_of(training[name])) == kind_of(rows[name]) != "categorical":
            with suppress(ValueError, TypeError):  # the cuts are of another kind
                read = float if kind == "numeric" else pd.Timestamp
                shown = sorted(texts, key=read)
                cuts = list(map(read, shown))
                again = _groups(training[name][training[target].notna()], cuts, shown)
                if np.mean(np.asarray(again) == np.asarray(classes)) > 0.9:  # cells can be edited
                    return rows.assign(**{target: _groups(rows[name], cuts, shown)})
    return rows


def _with_frame(source: Source, frame: pd.DataFrame) -> Source:
    frame.attrs = source.frame.attrs
    return replace(source, frame=frame, dataset=None, origin=None, reading=None)
