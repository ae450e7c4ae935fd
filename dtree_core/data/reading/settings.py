"""How a file is read, and the record of what was decided while reading it."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields, replace
from typing import Any

import pandas as pd

from dtree_core.base.errors import DataError
from dtree_core.base.i18n import _
from dtree_core.data.notices import Notice, quoted

KINDS = ("numeric", "categorical", "date")
MISSING = ("?", "？", "NA", "N/A", "n/a", "#N/A", "NaN", "nan", "-")


@dataclass(frozen=True)
class Settings:
    """None means: tell from the file."""

    encoding: str | None = None
    delimiter: str | None = None  # a character, or a name in `delimited.DELIMITERS`
    sheet: str | int | None = None  # a name, or a position from 0
    skip_rows: int | None = None  # lines above the table
    skip_footer: int | None = None  # rows below the table, not counting empty ones
    header: bool | None = None
    decimal: str | None = None  # "." or ","
    day_first: bool | None = None
    merge_spellings: bool | None = None  # are Yes and YES one value?
    missing: tuple[str, ...] = MISSING  # an empty cell is always missing
    kinds: Mapping[str, str] = field(default_factory=dict)  # by column, one of KINDS


class SettingError(DataError):
    """A problem that a setting would settle. Each interface has its own way to offer it."""

    def __init__(self, message: str, setting: str = "") -> None:
        super().__init__(message)
        self.setting = setting


def checked_settings(given: Mapping[str, Any]) -> Settings:
    names = [setting.name for setting in fields(Settings)]
    given = {name: value for name, value in given.items() if value is not None}
    for name, value in given.items():
        if name not in names:
            message = _("There is no reading setting {name}. Choose from: {names}.")
            raise DataError(message.format(name=quoted(name), names=", ".join(names)))
        if not _allowed(name, value):
            message = _("The setting {name} cannot be {value}.")
            raise DataError(message.format(name=name, value=quoted(value)))
    return Settings(**given)


def _allowed(name: str, value: Any) -> bool:
    match name:
        case "skip_rows" | "skip_footer":
            return isinstance(value, int) and value >= 0
        case "header" | "day_first" | "merge_spellings":
            return isinstance(value, bool)
        case "decimal":
            return value in (".", ",")
        case "missing":
            return isinstance(value, list | tuple) and all(isinstance(word, str) for word in value)
        case "kinds":
            return isinstance(value, Mapping) and all(kind in KINDS for kind in value.values())
        case "sheet":
            return isinstance(value, str | int)
    return isinstance(value, str)


@dataclass
class Report:
    """Handed from stage to stage. `settings` starts as the user's and fills up."""

    settings: Settings
    notices: list[Notice] = field(default_factory=list)
    sheets: tuple[str, ...] = ()
    written: pd.DataFrame | None = None

    def decide(self, **settings: Any) -> None:
        self.settings = replace(self.settings, **settings)

    def tell(self, message: str, setting: str = "", **fields: object) -> None:
        self.notices.append(Notice(message, fields, setting))
