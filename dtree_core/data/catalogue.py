"""The built-in datasets."""

import tomllib
from dataclasses import dataclass, field
from functools import cache

import pandas as pd

from dtree_core.base.errors import DataError
from dtree_core.base.i18n import _
from dtree_core.base.locations import APP_FOLDER

BOOK_ID = "book_id"  # in `frame.attrs`: the column that the book, too, leaves out
FOLDER = APP_FOLDER / "datasets"


@dataclass(frozen=True)
class Dataset:
    """Pass `title` and `lesson` through `_` when they are shown."""

    name: str
    title: str
    lesson: str
    credit: str
    id_column: str | None = None
    validation: str | None = None  # the name of its validation table
    values: dict[str, list[str]] = field(default_factory=dict)  # declared orders, by column


DATASETS = {
    name: Dataset(name, **entry)
    for name, entry in tomllib.loads((FOLDER / "catalogue.toml").read_text("utf-8")).items()
}


def load_dataset(name: str) -> pd.DataFrame:
    """A built-in table, with its ID column if it has one. The class is the last column."""
    if name not in DATASETS:
        message = _("There is no built-in dataset called “{name}”. Choose from: {names}.")
        raise DataError(message.format(name=name, names=", ".join(DATASETS)))
    return _load(name).copy()


def built_in(frame: pd.DataFrame) -> Dataset | None:
    """The dataset that this is, cell for cell."""
    header = ",".join(map(str, frame.columns))
    alike = (name for name in DATASETS if _header(name) == header)
    return next((DATASETS[name] for name in alike if _load(name).equals(frame)), None)


@cache
def _header(name: str) -> str:
    with (FOLDER / f"{name}.csv").open(encoding="utf-8") as file:
        return file.readline().strip()


@cache
def _load(name: str) -> pd.DataFrame:
    from dtree_core.data.read import read_table

    dataset = DATASETS[name]
    frame = read_table(FOLDER / f"{name}.csv", encoding="utf-8", delimiter=",", header=True)
    if dataset.id_column:
        identifiers = frame[dataset.id_column]
        frame[dataset.id_column] = pd.Categorical(identifiers, categories=list(identifiers))
        frame.attrs[BOOK_ID] = dataset.id_column
    for column, values in dataset.values.items():
        frame[column] = frame[column].cat.set_categories(values)
    return frame
