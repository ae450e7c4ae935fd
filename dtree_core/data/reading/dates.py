"""Dates as people write them: 2024-01-31, 31/01/2024, 31 Jan 2024 and 2024年1月31日."""

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from dtree_core.base.i18n import N_, _
from dtree_core.data.notices import quoted
from dtree_core.data.reading.grid import mask
from dtree_core.data.reading.settings import Report, SettingError

_TIME = r"((?:T|,? +)\d\d?:\d.*)?"
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
_DAY = r"\d\d?(?:st|nd|rd|th)?"
_YEAR_FIRST = rf"^(\d{{4}})[-/.年](\d\d?)[-/.月](\d\d?)日?{_TIME}$"
_YEAR_AND_MONTH = r"^((?:19|20)\d\d)(?:-(0[1-9]|1[0-2])|年(\d\d?)月)$"
_YEAR_LAST = rf"^(\d\d?)[-/.](\d\d?)[-/.](\d{{4}}|\d\d){_TIME}$"
_WITH_MONTH = rf"{_DAY}[- ]{_MONTH}[- ]|{_MONTH} {_DAY},? "
_NAMED_MONTH = rf"(?i)^({_WITH_MONTH})(\d{{4}}|\d\d){_TIME}$"
_SHORT_YEAR = rf"(?i)^(\d\d?[-/.]\d\d?[-/.]|{_WITH_MONTH})(\d\d){_TIME}$"
_NOT_A_DATE = r"^(\d\.\d\d?|\d\d\.\d)\.\d\d$|^\d-\d-\d\d$"  # versions and scores


def look_like_dates(cells: pa.Array) -> np.ndarray:
    shapes = f"({_YEAR_FIRST})|({_YEAR_AND_MONTH})|({_YEAR_LAST})|({_NAMED_MONTH})"
    dated, other = (mask(pc.match_substring_regex(cells, shape)) for shape in (shapes, _NOT_A_DATE))
    return dated & ~other


def parse_dates(name: str, cells: pa.Array, report: Report) -> pd.Series:
    """NaT where a cell is no date."""
    encoded = cells.dictionary_encode()
    written = encoded.dictionary.to_pandas().astype("str")
    texts = _with_centuries(name, written.where(look_like_dates(encoded.dictionary)), report)
    year_last = texts.str.extract(_YEAR_LAST).dropna(subset=[0]).fillna("")
    if len(year_last):
        day_first = _day_comes_first(name, written[year_last.index], year_last, report)
        day, month = (year_last[0], year_last[1]) if day_first else (year_last[1], year_last[0])
        texts[year_last.index] = year_last[2] + "-" + month + "-" + day + year_last[3]
    texts = texts.str.replace(_YEAR_FIRST, r"\1-\2-\3\4", regex=True)
    texts = texts.str.replace(_YEAR_AND_MONTH, r"\1-\2\3-01", regex=True)
    dates = to_dates(texts, "ISO8601")
    # The other parser is slow, and must not get the chance to swap an impossible month and a day.
    worded = texts.str.contains("[A-Za-z,]") & ~texts.str.match(r"\d{4}-(1[3-9]|[2-9]\d)")
    for form in ("%Y-%m-%d %I:%M:%S %p", "%Y-%m-%d %I:%M %p", "mixed"):
        dates = dates.fillna(to_dates(texts[dates.isna() & worded], form))
    codes = encoded.indices.fill_null(-1).to_numpy()
    return pd.Series(np.append(dates.to_numpy(), np.datetime64("NaT", "us"))[codes])


def _with_centuries(name: str, texts: pd.Series, report: Report) -> pd.Series:
    """By Excel's rule, as it wrote most such files."""
    parts = texts[texts.str.match(_SHORT_YEAR)].str.extract(_SHORT_YEAR).fillna("")
    if len(parts):
        texts[parts.index] = parts[0] + np.where(parts[1] < "30", "20", "19") + parts[1] + parts[2]
        message = N_("In {column}, years of two digits are read as 1930 to 2029.")
        report.tell(message, column=quoted(name))
    return texts


def to_dates(texts: pd.Series, form: str) -> pd.Series:
    dates = pd.to_datetime(texts, format=form, errors="coerce", utc=True)
    return dates.dt.tz_localize(None).dt.as_unit("us")


def _day_comes_first(name: str, texts: pd.Series, parts: pd.DataFrame, report: Report) -> bool:
    first, second, said = parts[0].astype(int), parts[1].astype(int), report.settings.day_first
    if said is None and (shown := int((first > 12).sum() - (second > 12).sum())):
        report.decide(day_first=(said := shown > 0))
    elif (first > 12).any() != (second > 12).any():  # this column's own order beats any other
        return bool((first > 12).any())
    if said is not None or (first == second).all() or texts.str.match(r"\d+\.").all():
        return said is not False  # points mean day.month.year
    message = _(
        "In {column}, {value} could have the day or the month first. "
        "Say which, or write dates as 2024-12-31."
    )
    value = quoted(texts[first != second].iloc[0])
    raise SettingError(message.format(column=quoted(name), value=value), "day_first")
