"""A file in, a table out: the one path for the app, the command line and `read_table`."""

import io
from contextlib import suppress
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import IO, Any

import chardet
import pandas as pd

from dtree_core.data.notices import Notice
from dtree_core.errors import DataError

File = str | PathLike[str] | bytes | IO[bytes]


@dataclass(frozen=True)
class Reading:
    frame: pd.DataFrame
    notices: tuple[Notice, ...]


def read(
    source: File, name: str = "", like: pd.DataFrame | None = None, **settings: Any
) -> Reading:
    try:
        if isinstance(source, str | PathLike):
            source = Path(source).read_bytes()
        data = source if isinstance(source, bytes) else source.read()
        text = data.decode(settings.get("encoding") or chardet.detect(data)["encoding"] or "utf-8")
        frame = pd.read_csv(
            io.StringIO(text),
            sep=settings.get("delimiter") or ",",
            dtype=str,
            keep_default_na=False,
            na_values=["", "?", "NA", "N/A"],
        )
    except (OSError, ValueError) as error:
        raise DataError(str(error)) from error
    for column in frame:
        with suppress(ValueError):
            frame[column] = pd.to_numeric(frame[column])
        values = frame[column]
        if values.dtype.kind not in "if" or values.dropna().isin([0, 1]).all():
            frame[column] = pd.Categorical(values, categories=values.dropna().unique())
    return Reading(frame, ())


def read_table(source: File, **settings: Any) -> pd.DataFrame:
    return read(source, **settings).frame
