"""Weka's ARFF, which declares each column's kind and the order of its values.

Read here because the libraries refuse ordinary files. liac-arff fails on dates, on tabs in the
header and on Weka's supermarket.arff; SciPy on Chinese, strings, sparse rows and soybean.arff.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, TextIO

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from dtree_core.base.errors import DataError
from dtree_core.base.i18n import _
from dtree_core.data.notices import quoted
from dtree_core.data.reading.dates import to_dates
from dtree_core.data.reading.grid import CellGrid, ColumnHead, batched, check_size
from dtree_core.data.reading.kinds import TextColumn
from dtree_core.data.weights import ROW_WEIGHT

_QUOTED = r"""'(?:[^'\\]|\\.)*+'|"(?:[^"\\]|\\.)*+\""""
_CODE = re.compile(rf"(?:{_QUOTED}|[^%])*+")  # a line up to its comment
_ATTRIBUTE = re.compile(rf"(?i)@attribute\s+({_QUOTED}|[^\s{{]+)\s*(\S.*)")
_BETWEEN_COMMAS = re.compile(rf"(?:^|,)\s*+({_QUOTED}(?=\s*(?:,|$))|[^,]*)")
_BETWEEN_BLANKS = re.compile(rf"{_QUOTED}|[^\s,]+")
_WEIGHT = re.compile(r",\s*\{\s*([-+.\deE]+)\s*\}$")  # after the row's cells
_KINDS = dict.fromkeys(("numeric", "real", "integer"), "numeric") | {"string": "categorical"}
_ESCAPES = {"n": "\n", "r": "\r", "t": "\t"}
# Java's date patterns, as strptime's. A run of letters that is not here goes by its first.
_DATE_FIELDS = {"yy": "%y", "MMM": "%b", "MMMM": "%B", "EEEE": "%A"}
_DATE_FIELDS |= {java: f"%{c}" for java, c in zip("yMdDHhmsSaEZXz", "YmdjHIMSfpazzZ", strict=True)}


def is_arff(stream: TextIO) -> bool:
    _number, first = next(_statements(stream), (0, ""))
    stream.seek(0)
    return re.match(r"(?i)@(relation|attribute)(\s|$)", first) is not None


def read_arff(stream: TextIO) -> tuple[list[ColumnHead], CellGrid]:
    height = sum(line.lstrip()[:1] not in "%@" for line in stream)  # sparse rows expand hugely
    stream.seek(0)
    weights: dict[int, str] = {}  # by line
    statements = _statements(stream)
    attributes: list[ColumnHead] = []
    for number, line in statements:
        if line.lower().startswith("@data"):
            break
        if not line.lower().startswith("@relation"):
            attributes.append(_attribute(number, line))
            check_size(height, len(attributes))

    def row(number: int, line: str) -> list[str | None]:
        if line.endswith("}") and (found := _WEIGHT.search(line)):
            line, weights[number] = line[: found.start()].rstrip(), found[1]
        return _row(number, line, attributes)

    batches = list(batched((number, row(number, line)) for number, line in statements))
    if not batches or not attributes:
        raise DataError(_("The table has column names but no rows."))
    rows = pa.chunked_array([rows for rows, _lines in batches])
    lines = np.concatenate([lines for _rows, lines in batches])
    columns = [pc.list_element(rows, i) for i in range(len(attributes))]
    if weights:  # first, so that the class stays last
        attributes.insert(0, ColumnHead(ROW_WEIGHT, "numeric", "weights"))
        columns.insert(0, pa.array([weights.get(line, "1") for line in lines.tolist()]))
    cells = pa.table({str(i): column for i, column in enumerate(columns)})
    return attributes, CellGrid(cells, lines, np.full(len(lines), len(attributes)))


def as_declared(attribute: ColumnHead, column: TextColumn) -> Any:
    """A nominal, string or date attribute's values, with nothing guessed."""
    texts = column.written.to_pandas()
    if attribute.date_format:
        values: Any = to_dates(texts, attribute.date_format)
    else:
        order = pd.Index(attribute.values or texts.dropna().unique(), dtype="str")
        binary = {*(attribute.values or ())} == {"0", "1"}
        codes = order.get_indexer(pd.Index(texts))
        values = pd.Categorical.from_codes(codes, order.astype(int) if binary else order)
    if len(unknown := np.flatnonzero(np.asarray(pd.isna(values)) & texts.notna())):
        message = _("Line {line}: {value} does not match what is declared for {column}.")
        line, value = np.asarray(column.lines)[unknown[0]], quoted(texts[unknown[0]])
        raise DataError(message.format(line=line, value=value, column=quoted(column.name)))
    return values


def _statements(stream: TextIO) -> Iterator[tuple[int, str]]:
    for number, line in enumerate(stream, 1):
        if "%" in line and (code := _CODE.match(line)):
            line = code[0]
        if line := line.removeprefix("\ufeff").strip():
            yield number, line


def _attribute(number: int, line: str) -> ColumnHead:
    if found := _ATTRIBUTE.fullmatch(line):
        name, declared = _value(found[1]) or "?", found[2]
        word = re.split(r"[\s\[(]", declared.lower())[0]
        if declared.startswith("{") and declared.endswith("}"):
            values = filter(None, _split(declared[1:-1].strip()))
            return ColumnHead(name, "categorical", values=list(dict.fromkeys(values)))
        if word in _KINDS:
            return ColumnHead(name, _KINDS[word])
        with suppress(KeyError, ValueError, re.error):
            if word == "date":
                return ColumnHead(name, "date", date_format=_strptime(_value(declared[4:].strip())))
    message = _("Line {line} is not an ARFF attribute that can be read: {text}.")
    raise DataError(message.format(line=number, text=quoted(line)))


def _strptime(pattern: str | None) -> str:
    def field(found: re.Match[str]) -> str:
        return found[1] or _DATE_FIELDS.get(found[0]) or _DATE_FIELDS[found[0][0]]

    form = re.sub(r"'([^']+)'|([A-Za-z])\2*", field, pattern) if pattern else "ISO8601"
    pd.to_datetime(["?"], format=form, errors="coerce")  # a bad pattern raises here
    return form


def _row(number: int, line: str, attributes: list[ColumnHead]) -> list[str | None]:
    if line.startswith("{") and line.endswith("}"):
        return _sparse_row(number, line[1:-1], attributes)
    if len(row := _split(line, len(attributes))) != len(attributes):
        message = _("Line {line} has {count} cells instead of {expected}. Is the file cut off?")
        raise DataError(message.format(line=number, count=len(row), expected=len(attributes)))
    return row


def _sparse_row(number: int, text: str, attributes: list[ColumnHead]) -> list[str | None]:
    """`{1 a, 4 2.5}` gives positions and values. The other cells are 0, or the first value."""
    row: list[str | None] = [column.values[0] if column.values else "0" for column in attributes]
    words = _BETWEEN_BLANKS.findall(text)
    try:
        for position, value in zip(words[::2], words[1::2], strict=True):
            row[int(position)] = _value(value)
    except (ValueError, IndexError):
        raise DataError(_("Line {line} is not a valid sparse row.").format(line=number)) from None
    return row


def _split(text: str, count: int = 0) -> list[str | None]:
    """At commas, so that a bare value may hold spaces. Failing that, at blanks too, as in Weka."""
    if "'" not in text and '"' not in text and len(cells := text.split(",")) == count:
        return [None if cell in ("?", "") else cell for cell in map(str.strip, cells)]  # faster
    cells = _BETWEEN_COMMAS.findall(text)
    fits = len(cells) == count if count else len(cells) > 1
    return list(map(_value, cells if fits else _BETWEEN_BLANKS.findall(text)))


def _value(word: str) -> str | None:
    """None for a missing value, which is a bare question mark: '?' is a value like any other."""
    if (word := word.strip()) and word[0] in "'\"" and word[1:].endswith(word[0]):
        word = re.sub(r"\\(.)", lambda found: _ESCAPES.get(found[1], found[1]), word[1:-1])
        return word.strip() or None
    return None if word in ("?", "") else word
