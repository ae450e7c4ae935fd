"""A lesson file: a table, options, forced splits and a place in the app, as versioned JSON.

Lesson.of(model, step=3).save("week-4.lesson.json")
model = read_lesson("week-4.lesson.json").fit()
"""

import json
from collections.abc import Mapping
from dataclasses import astuple, dataclass, field, replace
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import Any
from zoneinfo import ZoneInfo

import numpy as np
import pandas as pd
import pyarrow as pa

from dtree_core.base import limits
from dtree_core.base.errors import DataError
from dtree_core.base.files import LESSON_ENDING, format_for, write_files
from dtree_core.base.i18n import _
from dtree_core.data.catalogue import DATASETS
from dtree_core.data.class_names import CLASS_NAMES
from dtree_core.data.columns import encode, kind_of
from dtree_core.data.frames import settled
from dtree_core.data.reading.grid import check_size
from dtree_core.data.source import Source, from_dataset
from dtree_core.data.table import require_columns, roles, with_text_names
from dtree_core.engine.workspace import SMALL
from dtree_core.export.standalone import plain_values
from dtree_core.model import Model
from dtree_core.options import Options, options_for
from dtree_core.recipe import Recipe
from dtree_core.tree.edits import Edit
from dtree_core.tree.given import Given

MARK = "dtree_lesson"  # the key that holds the version
VERSION = 2
NOTHING = type(None)
_UNREADABLE = LookupError, TypeError, ValueError, AttributeError, OverflowError, RecursionError


@dataclass(frozen=True, eq=False)
class Lesson:
    source: Source
    algorithm: str
    options: Options
    edits: tuple[Edit, ...] = ()
    page: str = "explore"
    position: Mapping[str, str] = field(default_factory=dict)  # the page's own URL values

    @classmethod
    def of(
        cls, model: Model, name: str = "", page: str = "explore", **position: object
    ) -> "Lesson":
        recipe, ignore = model.recipe, tuple(map(str, model.recipe.ignore))
        table = with_text_names(recipe.frame), model.target, ignore
        source = Source(
            name or model.target, *table, validation=recipe.validation, weights=recipe.weights
        )
        values = {key: str(value) for key, value in position.items()}
        return cls(source, model.algorithm, model.options, model.edits, page, values)

    def fit(self) -> Model:
        return Model(Recipe.of(self.source, self.algorithm, self.options, self.edits))

    def to_json(self) -> str:
        fields = {
            MARK: VERSION,
            "dataset": self.source.dataset,
            "algorithm": self.algorithm,
            # All that have an effect, so that the file does not depend on the presets.
            "options": self.options.in_use,
            "edits": [_edit_fields(edit) for edit in self.edits],
            "page": self.page,
            "position": dict(self.position),
            **table_fields(self.source),
        }
        lines = (
            f'"{key}": {json.dumps(value, ensure_ascii=False)}' for key, value in fields.items()
        )
        return "{\n" + ",\n".join(lines) + "\n}\n"

    def save(self, path: str | Path) -> None:
        format_for(path, {"lesson": LESSON_ENDING}, None, "lesson")
        write_files({Path(path): self.to_json()})


def is_lesson(name: str | Path) -> bool:
    """By the last suffix alone, as a browser may save `golf.lesson (1).json`."""
    return str(name).lower().endswith(".json")


def read_lesson(file: str | Path | bytes) -> Lesson:
    """From a path, or from the file's bytes."""
    try:
        size = len(file) if isinstance(file, bytes) else Path(file).stat().st_size
        if size > limits.MAX_FILE_MB * 2**20:
            message = _("A lesson file can have at most {limit} MB.")
            raise DataError(message.format(limit=limits.MAX_FILE_MB))
        data = file if isinstance(file, bytes) else Path(file).read_bytes()
    except OSError as error:
        message = _("The lesson file {name} cannot be opened: {cause}.")
        raise DataError(message.format(name=file, cause=error.strerror)) from None
    try:
        fields = json.loads(data)
    except (ValueError, RecursionError):
        raise DataError(_("This lesson file is damaged or cut off: it is not JSON.")) from None
    if not isinstance(fields, dict) or type(version := fields.get(MARK)) is not int or version < 1:
        raise DataError(_("This JSON file is not a lesson. Save a table as CSV or Excel instead."))
    if version > VERSION:
        message = _(
            "This lesson file has version {version}, and this program reads up to version "
            "{known}. Update dtree-explorer to open it."
        )
        raise DataError(message.format(version=version, known=VERSION))
    try:
        return _lesson(fields)
    except DataError as error:
        raise DataError(_("This lesson file is damaged. {cause}").format(cause=error)) from None


def table_fields(source: Source) -> dict[str, Any]:
    """The parts of a lesson that hold its table, as plain values."""
    return {
        "name": source.name,
        "target": source.target,
        "ignore": source.ignore,
        "identifiers": source.identifiers,
        **({"weights": source.weights} if source.weights else {}),
        "table": _columns(source.frame),
        "validation": None if source.validation is None else _columns(source.validation),
        CLASS_NAMES: source.frame.attrs.get(CLASS_NAMES, {}),
    }


def read_table_fields(fields: dict[str, Any]) -> Source:
    """The table need not be ready to learn from: it may have no rows yet."""
    part = partial(_part, fields)
    source = Source(
        part("name", _text),
        part("table", _frame),
        part("target", _text),
        part("ignore", _texts),
        part("identifiers", _texts),
        validation=part("validation", lambda columns: None if columns is None else _frame(columns)),
    )
    require_columns([source.target, *source.ignore, *source.identifiers], source.frame.columns)
    if "weights" in fields:  # checked when a tree is grown, as a table may be half typed
        require_columns([weights := part("weights", _text)], source.frame.columns)
        source = replace(source, weights=weights).with_ignore(source.ignore)
    if fields.get(CLASS_NAMES):
        source.frame.attrs[CLASS_NAMES] = part(CLASS_NAMES, _class_names)
    return source


def _class_names(records: dict[str, dict[str, str]]) -> dict[str, dict[str, str]]:
    return {
        _text(column): {_text(old): _text(new) for old, new in record.items()}
        for column, record in records.items()
    }


def _part(fields: dict[str, Any], name: str, read: Any) -> Any:
    try:
        return read(fields[name])
    except DataError:
        raise
    except _UNREADABLE:
        raise DataError(_("Its part “{name}” cannot be read.").format(name=name)) from None


def _lesson(fields: dict[str, Any]) -> Lesson:
    source, part = read_table_fields(fields), partial(_part, fields)
    roles(source.frame, source.target, source.ignore)
    algorithm = part("algorithm", _text)
    implied = _options_of_version_1(source) if fields[MARK] == 1 else {}
    return Lesson(
        part("dataset", lambda name: _as_built_in(source, name)),
        algorithm,
        part("options", lambda options: options_for(algorithm, **implied | options)),
        part("edits", lambda edits: tuple(read_edit(**edit) for edit in _only([edits], list)[0])),
        part("page", _text),
        part("position", lambda values: {_text(k): _text(v) for k, v in values.items()}),
    )


def _options_of_version_1(source: Source) -> dict[str, bool]:
    """Its trees were grown without two rules, so each is off if the table could meet it."""
    features = source.frame[source.features]
    largest = features.select_dtypes("number").abs().max()
    return {
        "split_fractions": bool(features.isna().any(axis=None)),
        "small_units": not (largest < SMALL).any(),
    }


def _as_built_in(source: Source, name: str | None) -> Source:
    """A table counts as built in only while every cell and declared order is as it is there."""
    if name not in DATASETS:
        return source
    built_in = replace(
        from_dataset(name), target=source.target, ignore=source.ignore, weights=source.weights
    )

    def contents(source: Source) -> list[Any]:
        return [_columns(rows) for rows in (source.frame, source.validation) if rows is not None]

    return built_in if contents(built_in) == contents(source) else source


def _columns(frame: pd.DataFrame) -> list[dict[str, Any]]:
    columns = []
    for name, cells in frame.items():
        entry: dict[str, Any] = {"name": str(name), "kind": kind_of(cells)}
        if entry["kind"] == "categorical":
            column, codes = encode(str(name), cells, "categorical")
            entry["values"] = plain_values(column)
            written = pd.Series([*entry["values"], None], dtype=object).take(codes)
        else:
            if entry["kind"] == "date":
                dates = pa.array(cells)
                zone = getattr(dates.type, "tz", None)
                entry |= {"zone": zone} if zone else {}
                written = dates.to_pandas(date_as_object=False).astype("str")
            elif pd.api.types.is_integer_dtype(cells):
                written = cells
            else:
                written = pd.Series(cells.to_numpy(dtype=float, na_value=np.nan))
            written = written.astype(object).where(cells.notna().to_numpy(), None)
        columns.append(entry | {"cells": written.tolist()})
    return columns


def _frame(columns: list[dict[str, Any]]) -> pd.DataFrame:
    check_size(len(columns[0]["cells"]), len(columns))
    series = [_cells(column).rename(_text(column["name"])) for column in columns]
    if len({len(cells) for cells in series}) != 1:
        raise ValueError
    return settled(pd.concat(series, axis="columns"))


def _cells(column: dict[str, Any]) -> pd.Series:
    cells = column["cells"]
    match column["kind"]:
        case "numeric":
            is_whole = {*map(type, _only(cells, int, float, NOTHING))} == {int}
            return pd.Series(cells, dtype="int64" if is_whole else float)
        case "date":
            texts = pd.Series(_only(cells, str, NOTHING), dtype="str")
            if "zone" not in column:
                return pd.to_datetime(texts, format="ISO8601")
            name = _text(column["zone"])
            zone = datetime.strptime(name, "%z").tzinfo if name[0] in "+-" else ZoneInfo(name)
            return pd.to_datetime(texts, format="ISO8601", utc=True).dt.tz_convert(zone)
        case "categorical":
            values = _only(column["values"], str, int, float, bool)
            _texts([value for value in values if isinstance(value, str)])
            code_of = {None: -1} | {value: code for code, value in enumerate(values)}
            codes = [code_of[cell] for cell in _only(cells, str, int, float, bool, NOTHING)]
            return pd.Series(pd.Categorical.from_codes(codes, pd.Index(values)))
    raise ValueError


def read_edit(
    route: Any, feature: Any, threshold: Any, value: Any, values: Any, given: Any = None
) -> Edit:
    """From the JSON of a lesson or a link."""
    return Edit(
        tuple((_text(name), _only([branch], int)[0]) for name, branch in route),
        None if feature is None else _text(feature),
        None if threshold is None else float(threshold),
        None if value is None else _text(value),
        None if values is None else _texts(values),
        None if given is None else _given(*given),
    )


def _given(prediction: Any, probabilities: Any, shares: Any, unseen_is_other: Any) -> Given:
    def part(number: Any) -> float:
        if not 0 <= number <= 1:
            raise ValueError
        return float(number)

    if prediction is not None:
        prediction = _text(prediction) if isinstance(prediction, str) else float(prediction)
    return Given(
        prediction,
        None if probabilities is None else tuple((_text(c), part(p)) for c, p in probabilities),
        None if shares is None else tuple(map(part, shares)),
        bool(unseen_is_other),
    )


def _edit_fields(edit: Edit) -> dict[str, Any]:
    fields = {name: value for name, value in vars(edit).items() if name != "given"}
    return fields | ({"given": astuple(edit.given)} if edit.given else {})


def _only(items: Any, *types: type) -> list[Any]:
    if not isinstance(items, list) or not {*map(type, items)} <= {*types}:
        raise TypeError
    return items


def _texts(items: Any) -> tuple[str, ...]:
    return tuple(item.encode().decode() for item in _only(items, str))  # JSON allows half a letter


def _text(item: Any) -> str:
    return _texts([item])[0]
