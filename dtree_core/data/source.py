"""A table ready to learn from: its rows, its target and the columns to leave out."""

import hashlib
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path, PurePath
from typing import Any

import pandas as pd

from dtree_core.base.errors import DataError
from dtree_core.base.i18n import N_, _
from dtree_core.data.catalogue import DATASETS, FOLDER, load_dataset
from dtree_core.data.defaults import declared_notices, default_roles, identifiers_notice
from dtree_core.data.identifiers import find_identifiers
from dtree_core.data.names import column_named
from dtree_core.data.notices import Notice, not_about, quoted
from dtree_core.data.read import Reading, read
from dtree_core.data.reading.settings import SettingError
from dtree_core.data.task import could_be_either, usual_task
from dtree_core.data.weights import require_weight_column, row_weights


@dataclass(frozen=True, eq=False)
class Origin:
    """A file and the user's settings for it, kept so that it can be read again another way."""

    name: str
    file: bytes | Path = field(repr=False)
    settings: Mapping[str, Any] = field(default_factory=dict)

    def with_settings(self, **changes: Any) -> "Origin":
        return replace(self, settings={**self.settings, **changes})


@dataclass(frozen=True, eq=False)
class Source:
    """Make one with the functions below, change it with the `with_` methods, never its frames."""

    name: str
    frame: pd.DataFrame
    target: str
    ignore: tuple[str, ...] = ()
    identifiers: tuple[str, ...] = ()
    dataset: str | None = None  # the catalogue's key; None for users' data
    validation: pd.DataFrame | None = None
    reading_notices: tuple[Notice, ...] = ()
    origin: Origin | None = None  # these two are None unless the frame is just what a file held
    reading: Reading | None = None
    is_settled: bool = True  # False until the owner of a file has seen the target that it got
    # Column, row and text of each cell that was typed otherwise than it is held, such as `3+`.
    typed: tuple[tuple[str, int, str], ...] = ()
    weights: str | None = None  # the column of the rows' weights, which is in `ignore` too

    @property
    def features(self) -> list[str]:
        return [name for name in self.frame.columns if name not in (self.target, *self.ignore)]

    @property
    def title(self) -> str:
        return _(DATASETS[self.dataset].title) if self.dataset else PurePath(self.name).stem

    @cached_property
    def usual_task(self) -> str:
        return usual_task(self.frame[self.target])

    @cached_property
    def could_be_either(self) -> bool:
        return could_be_either(self.frame[self.target])

    @cached_property
    def notices(self) -> tuple[Notice, ...]:
        """Show each as `str(notice)`, which translates it."""
        notices = not_about(self.reading_notices, self.ignore)
        classes = self.frame[self.target]
        if self.origin and classes.nunique() == 1 and not classes.hasnans:
            message = N_("Every row has the same value in {column}. Is that the right target?")
            notices.append(Notice(message, {"column": quoted(self.target)}, "target"))
        left_out = [
            name for name in self.identifiers if name in self.ignore and name != self.weights
        ]
        if left_out and not self.dataset:
            notices.append(identifiers_notice(left_out))
        notices += declared_notices(self.frame, [n for n in self.ignore if n != self.weights])
        if self.weights:
            message = N_("Each row counts as many times as its weight in {column}.")
            notices.append(Notice(message, {"column": quoted(self.weights)}))
        if unlabelled := int(classes.isna().sum()):
            message = N_("Rows left out because they have no value in {column}: {count}.")
            notices.append(Notice(message, {"column": quoted(self.target), "count": unlabelled}))
        return tuple(notices)

    @cached_property
    def key(self) -> str:
        """Equal only for equal contents, and roles of the columns: a key for caches."""
        roles = self.target, self.ignore, *([self.weights] if self.weights else [])
        digest = hashlib.sha256(repr((self.dataset, *roles)).encode())
        for frame in (self.frame, self.validation):
            digest.update(repr(None if frame is None else frame.shape).encode())
            for name, column in () if frame is None else frame.items():
                digest.update(repr((name, str(column.dtype))).encode())
                if isinstance(column.dtype, pd.CategoricalDtype):
                    digest.update(repr(column.cat.categories.tolist()).encode())
                    column = column.cat.codes
                values = column.to_numpy()
                digest.update(
                    repr(list(values)).encode() if values.dtype == object else values.tobytes()
                )
        return digest.hexdigest()

    def with_target(self, target: str) -> "Source":
        """Identifiers are looked for afresh; other ignored columns stay ignored."""
        target = column_named(target, self.frame.columns)
        if target == self.target:
            return self
        found = self.identifiers if self.dataset else find_identifiers(self.frame, target)
        fresh, stale = {*found} - {*self.identifiers}, {*self.identifiers} - {*found}
        weights = None if self.weights == target else self.weights
        changed = replace(self, target=target, identifiers=found, weights=weights)
        return changed.with_ignore({*self.ignore, *fresh} - stale)

    def with_ignore(self, ignore: Iterable[str]) -> "Source":
        """Leave out exactly these columns: `with_ignore([])` brings identifiers back."""
        names = {column_named(name, self.frame.columns) for name in ignore} - {self.target}
        ignored = (name for name in self.frame.columns if name in names or name == self.weights)
        return replace(self, ignore=tuple(ignored))

    def with_weights(self, name: str | None) -> "Source":
        """A column of weights is no feature. The one that held them before stays left out."""
        if name is not None:
            require_weight_column(name := column_named(name, self.frame.columns), self.target)
            row_weights(self.frame, name)  # which refuses bad ones
        identifiers = tuple(other for other in self.identifiers if other != name)
        return replace(self, weights=name, identifiers=identifiers).with_ignore(self.ignore)


def from_dataset(name: str) -> Source:
    frame, dataset = load_dataset(name), DATASETS[name]
    identifiers = (dataset.id_column,) if dataset.id_column else ()
    validation = load_dataset(dataset.validation) if dataset.validation else None
    return Source(name, frame, frame.columns[-1], identifiers, identifiers, name, validation)


def from_frame(frame: pd.DataFrame, name: str, notices: Iterable[Notice] = ()) -> Source:
    """With the default target, and identifiers left out."""
    if frame.shape[1] < 2:
        message = _("Only one column was found, but a tree needs a class and another column.")
        raise SettingError(message, "delimiter")
    roles = default_roles(frame)
    source = Source(name, frame, roles.target, (), roles.identifiers, weights=roles.weights)
    return replace(source, reading_notices=tuple(notices)).with_ignore(roles.ignore)


def from_origin(origin: Origin) -> Source:
    reading = read(origin.file, origin.name, **origin.settings)
    source = from_frame(reading.frame, origin.name, reading.notices)
    return replace(source, origin=origin, reading=reading, is_settled=False)


def from_bytes(data: bytes, name: str, **settings: Any) -> Source:
    return from_origin(Origin(name, data, settings))


def from_path(path: str | Path, **settings: Any) -> Source:
    return from_origin(Origin(Path(path).name, Path(path), settings))


def from_name_or_path(text: str, **settings: Any) -> Source:
    """A file wins over a built-in dataset of the same name."""
    if text in DATASETS and not Path(text).is_file():
        if kinds := settings.get("kinds"):  # the other settings have nothing to settle here
            source = from_path(FOLDER / f"{text}.csv", kinds=kinds)
            return replace(source.with_target(source.frame.columns[-1]), name=text, is_settled=True)
        return from_dataset(text)
    if re.fullmatch(r"[\w-]{1,40}", text) and not Path(text).exists():
        message = _("{name} is neither a file nor one of the built-in datasets: {names}.")
        raise DataError(message.format(name=quoted(text), names=", ".join(DATASETS)))
    return from_path(text, **settings)


def read_like(source: Source, text: str, **settings: Any) -> Reading:
    """More rows for `source`, from a path or a built-in dataset."""
    path = FOLDER / f"{text}.csv" if text in DATASETS and not Path(text).is_file() else text
    return read(path, like=source.frame, target=source.target, **settings)
