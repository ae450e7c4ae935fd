"""How a file is read, and the record of what was decided while reading it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from dtree_core.base.errors import DataError
from dtree_core.base.i18n import _
from dtree_core.data.notices import Notice, quoted

KINDS = ("numeric", "categorical", "date")
MISSING = ("?", "？", "NA", "N/A", "n/a", "#N/A", "NaN", "nan", "-")
_RULES: dict[str, Callable[[Any], bool]] = {  # for the settings whose type does not say it all
    "skip_rows": lambda count: isinstance(count, int) and count >= 0,
    "skip_footer": lambda count: isinstance(count, int) and count >= 0,
    "decimal": lambda mark: mark in (".", ","),
    "missing": lambda words: isinstance(words, list | tuple) and {*map(type, words)} <= {str},
    "kinds": lambda kinds: isinstance(kinds, Mapping) and all(x in KINDS for x in kinds.values()),
}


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
    types = Settings.__annotations__
    given = {name: value for name, value in given.items() if value is not None}
    for name, value in given.items():
        if name not in types:
            message = _("There is no reading setting {name}. Choose from: {names}.")
            raise DataError(message.format(name=quoted(name), names=", ".join(types)))
        if not (_RULES[name](value) if name in _RULES else isinstance(value, types[name])):
            message = _("The setting {name} cannot be {value}.")
            raise DataError(message.format(name=name, value=quoted(value)))
    return Settings(**given)


@dataclass
class Report:
    """Handed from stage to stage. `settings` starts as the user's and fills up."""

    settings: Settings
    notices: list[Notice] = field(default_factory=list)
    sheets: tuple[str, ...] = ()
    literal: list[int] = field(default_factory=list)  # columns that we ourselves saved as text

    def decide(self, **settings: Any) -> None:
        self.settings = replace(self.settings, **settings)

    def suggest(self, **settings: Any) -> None:
        """Decide only what is still open."""
        self.decide(**{k: v for k, v in settings.items() if getattr(self.settings, k) is None})

    def tell(self, message: str, setting: str = "", **fields: object) -> None:
        self.notices.append(Notice(message, fields, setting))
