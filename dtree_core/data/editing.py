"""Changing a table. Each function returns a new Source and leaves the old one as it was."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import pairwise

import numpy as np
import pandas as pd
import pyarrow as pa

from dtree_core.data.columns import kind_of
from dtree_core.data.identifiers import find_identifiers
from dtree_core.data.notices import quoted
from dtree_core.data.reading.categories import tidy
from dtree_core.data.reading.kinds import TextColumn, parse_columns, without_missing
from dtree_core.data.reading.layout import unique_names
from dtree_core.data.reading.settings import MISSING, Report, Settings
from dtree_core.data.source import Origin, Source, from_frame, from_origin
from dtree_core.errors import DataError
from dtree_core.i18n import _


def as_text(frame: pd.DataFrame) -> pd.DataFrame:
    """Cells as a person would type them, with None where missing.

    >>> as_text(pd.DataFrame({"x": [2.0, 0.25, None]}))["x"].tolist()
    ['2', '0.25', None]
    """
    return pd.DataFrame({name: _texts(cells) for name, cells in frame.items()}, dtype=object)


def _texts(cells: pd.Series) -> list[str | None]:
    return [None if pd.isna(value) else _text(value) for value in cells.tolist()]


def _text(value: object) -> str:
    if isinstance(value, str):
        return value
    return str(value).removesuffix(" 00:00:00" if isinstance(value, pd.Timestamp) else ".0")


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
        fresh, target=source.target, ignore=source.ignore, identifiers=source.identifiers
    )


def with_cells(source: Source, typed: pd.DataFrame) -> Source:
    """Replace the rows by typed ones, read by the rules for files. Empty rows are dropped."""
    typed = typed.astype(object).fillna("").map(str.strip).reset_index(drop=True)
    typed = typed[(typed != "").any(axis="columns")]
    lines = typed.index.to_numpy() + 1
    report = Report(Settings())
    columns = {}
    for name, old in source.frame.items():
        texts = [text or None for text in typed[name]]
        columns[name] = old if texts == _texts(old) else _retyped(old, texts, lines, report)
    frame = pd.DataFrame(columns)
    # One repeated or empty cell does not turn an ID column into a feature.
    kept = [
        name for name in source.identifiers if frame[name].nunique() >= 0.9 * frame[name].count()
    ]
    found = [
        name for name in find_identifiers(frame, source.target) if name not in source.identifiers
    ]
    ignore = {*source.ignore, *found} - ({*source.identifiers} - {*kept})
    changed = replace(source, identifiers=(*kept, *found), reading_notices=tuple(report.notices))
    return _with_frame(changed, frame).with_ignore(ignore)


def _retyped(
    old: pd.Series, texts: list[str | None], lines: np.ndarray, report: Report
) -> pd.Series:
    """The new cells decide the kind and the order of values, unless those were chosen before."""
    unaided = _parse(old, _texts(old), np.arange(len(old)), Report(Settings()))
    chosen = old.count() and kind_of(unaided) != kind_of(old)
    if kind_of(unaided) == kind_of(old) == "categorical" and old.count():
        old = old.astype("category")
        if list(unaided.cat.categories) != list(old.cat.categories):
            return _parse(old, texts, lines, report, "categorical", like=old)
    return _parse(old, texts, lines, report, kind_of(old) if chosen else None)


def _parse(
    old: pd.Series,
    texts: list[str | None],
    lines: np.ndarray,
    report: Report,
    kind: str | None = None,
    like: pd.Series | None = None,
) -> pd.Series:
    missing = tuple({*MISSING} - {*old.dropna().unique()})
    cells = without_missing(pa.chunked_array([texts], pa.string()), missing)
    column = TextColumn(str(old.name), cells, lines, kind, like)
    return pd.Series(parse_columns([column], report, {})[column.name])


def with_kind(source: Source, name: str, kind: str) -> Source:
    if source.origin:  # the file still has the cells that the old kind made missing
        kinds = {**(source.origin.settings.get("kinds") or {}), name: kind}
        changed = read_again(source, source.origin.with_settings(kinds=kinds))
    else:
        old, report = source.frame[name], Report(Settings())
        frame = source.frame.copy(deep=False)
        frame[name] = _parse(old, _texts(old), np.arange(len(old)) + 1, report, kind)
        changed = _with_frame(replace(source, reading_notices=tuple(report.notices)), frame)
    if source.frame[name].count() and not changed.frame[name].count():
        raise DataError(_("No cell of {column} is of that kind.").format(column=quoted(name)))
    return changed


def with_names(source: Source, names: Mapping[str, str]) -> Source:
    """Rename columns, from the keys to the values."""
    new = {old: tidy(names.get(old, old)) for old in source.frame.columns}
    _check_names(list(new.values()))
    renamed = replace(
        source,
        target=new[source.target],
        ignore=tuple(new[name] for name in source.ignore),
        identifiers=tuple(new[name] for name in source.identifiers),
        validation=None if source.validation is None else source.validation.rename(columns=new),
    )
    return _with_frame(renamed, source.frame.rename(columns=new))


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
    shown = list(map(_text, cuts))
    between = [f"({low}, {high}]" for low, high in pairwise(shown)]
    cells = source.frame[source.target]
    codes = np.where(cells.isna(), -1, sum(cells > cut for cut in cuts))
    groups = pd.Categorical.from_codes(
        codes, pd.Index([f"≤ {shown[0]}", *between, f"> {shown[-1]}"])
    )
    wanted = _("{column} (group)").format(column=source.target)
    name = unique_names([*source.frame.columns, wanted], Report(Settings()))[-1]
    frame = source.frame.copy(deep=False)
    frame[name] = groups.remove_unused_categories()
    changed = _with_frame(replace(source, target=name, validation=None), frame)
    return changed.with_ignore([*source.ignore, source.target])


def _with_frame(source: Source, frame: pd.DataFrame) -> Source:
    frame.attrs = source.frame.attrs
    return replace(source, frame=frame, dataset=None, origin=None, reading=None)
