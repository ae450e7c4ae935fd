"""Weka's ARFF, which declares each column's kind and the order of its values.

Read here because the libraries refuse ordinary files. liac-arff fails on dates, on tabs in the
header and on Weka's supermarket.arff; SciPy on Chinese, strings, sparse rows and soybean.arff.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Any, TextIO

import numpy as np
import pandas as pd
import pyarrow as pa

from dtree_core.data.notices import quoted
from dtree_core.data.reading.grid import ROWS, Grid, check_size, grid_of, mask
from dtree_core.errors import DataError
from dtree_core.i18n import _

BATCH_ROWS = 5_000
_QUOTED = r"""'(?:[^'\\]|\\.)*+'|"(?:[^"\\]|\\.)*+\""""
_CODE = re.compile(rf"(?:{_QUOTED}|[^%])*+")  # a line up to its comment
_ATTRIBUTE = re.compile(rf"(?i)@attribute\s+({_QUOTED}|[^\s{{]+)\s*(\S.*)")
_BETWEEN_COMMAS = re.compile(rf"(?:^|,)\s*+({_QUOTED}(?=\s*(?:,|$))|[^,]*)")
_BETWEEN_BLANKS = re.compile(rf"{_QUOTED}|[^\s,]+")
_KINDS = {"numeric": "numeric", "real": "numeric", "integer": "numeric", "date": "date"}
_ESCAPES = {"n": "\n", "r": "\r", "t": "\t"}


@dataclass(frozen=True)
class Attribute:
    name: str
    kind: str
    values: list[str] | None = None
    day_first: bool | None = None


def is_arff(stream: TextIO) -> bool:
    _number, first = next(_statements(stream), (0, ""))
    stream.seek(0)
    return re.match(r"(?i)@(relation|attribute)(\s|$)", first) is not None


def read_arff(stream: TextIO) -> tuple[list[Attribute], Grid]:
    statements = _statements(stream)
    attributes: list[Attribute] = []
    for number, line in statements:
        if line.lower().startswith("@data"):
            break
        if not line.lower().startswith("@relation"):
            attributes.append(_attribute(number, line))
            check_size(0, len(attributes))
    return attributes, grid_of(_batches(statements, attributes))


def declared_categories(attribute: Attribute, cells: pa.Array, lines: np.ndarray) -> Any:
    values = pd.Index(attribute.values or [], dtype="str")
    codes = values.get_indexer(pd.Index(cells.to_pandas()))
    if len(unknown := np.flatnonzero((codes < 0) & mask(cells.is_valid()))):
        message = _("Line {line}: {value} is not among the values declared for {column}.")
        value, column = quoted(cells[unknown[0]].as_py()), quoted(attribute.name)
        raise DataError(message.format(line=lines[unknown[0]], value=value, column=column))
    return pd.Categorical.from_codes(codes, values.astype(int) if {*values} == {*"01"} else values)


def _statements(stream: TextIO) -> Iterator[tuple[int, str]]:
    for number, line in enumerate(stream, 1):
        if "%" in line and (code := _CODE.match(line)):
            line = code[0]
        if line := line.removeprefix("\ufeff").strip():
            yield number, line


def _attribute(number: int, line: str) -> Attribute:
    if found := _ATTRIBUTE.fullmatch(line):
        name, declared = _unquote(found[1]), found[2]
        word = re.split(r"[\s\[(]", declared.lower())[0]
        if declared.startswith("{") and declared.endswith("}"):
            values = _split(declared[1:-1].strip(), at_least=2)
            return Attribute(name, "categorical", list(dict.fromkeys(filter(None, values))))
        if word == "date" and (order := re.search(r"dd?\W+M|M\W+d", declared[4:])):
            return Attribute(name, "date", day_first=order[0].startswith("d"))
        if word in _KINDS or word == "string":
            return Attribute(name, _KINDS.get(word, "categorical"))
    message = _("Line {line} is not an ARFF attribute that can be read: {text}.")
    raise DataError(message.format(line=number, text=quoted(line)))


def _batches(
    statements: Iterator[tuple[int, str]], attributes: list[Attribute]
) -> Iterator[tuple[pa.Array, np.ndarray]]:
    while batch := list(islice(statements, BATCH_ROWS)):
        rows = [_row(number, line, attributes) for number, line in batch]
        yield pa.array(rows, ROWS), np.array([number for number, _line in batch])


def _row(number: int, line: str, attributes: list[Attribute]) -> list[str]:
    if re.search(r",\s*\{[\d.]+\}$", line) if line.endswith("}") else False:
        raise DataError(
            _("Line {line} gives its row a weight, which cannot be used.").format(line=number)
        )
    if line.startswith("{") and line.endswith("}"):
        return _sparse_row(number, line[1:-1], attributes)
    row = _split(line, at_least=len(attributes))
    if len(row) > len(attributes):
        row = list(filter(None, row))  # Weka passes over a doubled or final comma
    if len(row) != len(attributes):
        message = _("Line {line} has {count} cells instead of {expected}. Is the file cut off?")
        raise DataError(message.format(line=number, count=len(row), expected=len(attributes)))
    return row


def _sparse_row(number: int, text: str, attributes: list[Attribute]) -> list[str]:
    """`{1 a, 4 2.5}` gives positions and values. The other cells are 0, or the first value."""
    row = [attribute.values[0] if attribute.values else "0" for attribute in attributes]
    words = _BETWEEN_BLANKS.findall(text)
    try:
        for position, value in zip(words[::2], words[1::2], strict=True):
            row[int(position)] = _unquote(value)
    except (ValueError, IndexError):
        raise DataError(_("Line {line} is not a valid sparse row.").format(line=number)) from None
    return row


def _split(text: str, at_least: int) -> list[str]:
    if "'" not in text and '"' not in text and len(cells := text.split(",")) >= at_least:
        return [cell.strip() for cell in cells]
    cells = _BETWEEN_COMMAS.findall(text)
    return list(map(_unquote, cells if len(cells) >= at_least else _BETWEEN_BLANKS.findall(text)))


def _unquote(word: str) -> str:
    if len(word) > 1 and word[0] == word[-1] and word[0] in "'\"":
        word = re.sub(r"\\(.)", lambda found: _ESCAPES.get(found[1], found[1]), word[1:-1])
    return word.strip()
