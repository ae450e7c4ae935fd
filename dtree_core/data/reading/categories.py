"""Text values, and which spellings are one value."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Collection, Sequence, Set
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa

from dtree_core.base.i18n import N_
from dtree_core.data.notices import quoted, some
from dtree_core.data.reading.settings import Report

HAND_SIZED = 30  # rows
_INVISIBLE = re.compile("[\u200b\u2060\ufeff\u00ad\u200e\u200f\x00]")
_STRAIGHT = str.maketrans("‘’“”–", "''\"\"-")
_SHORT_WORDS = {"no", "ok", "ja", "si", "sí", "up", "on"}
_INITIALS = ({"y", "n"}, {"t", "f"}, {"m", "f"})
_GENOTYPE = re.compile(r"(([a-z])\2+[- /]?)+")  # AaBb, and bond ratings such as Aaa


def tidy(text: str) -> str:
    """Remove the differences that nobody can see."""
    if not (text.isascii() and text.isprintable()):
        text = unicodedata.normalize("NFC", _INVISIBLE.sub("", text))
    return " ".join(text.split())


def fold(text: str) -> str:
    """What is left of a value without its case, full-width letters or final full stop."""
    return _plain(tidy(text)).lower() or text


def is_caseless(key: str, keys: Set[str]) -> bool:
    """Do capitals make no difference to this folded value, among those of its column?"""
    is_word = sum(map(str.isalpha, key)) > 2 and not _GENOTYPE.fullmatch(key)
    return is_word or key in _SHORT_WORDS or keys in _INITIALS


def _plain(text: str) -> str:
    if not text.isascii():
        text = unicodedata.normalize("NFKC", text).translate(_STRAIGHT)
    return text.rstrip(".。")


def parse_categories(
    name: str, cells: pa.Array, report: Report, known: Sequence[Any] = ()
) -> pd.Categorical:
    """Values in order of first appearance, after the `known` ones, whose spellings win."""
    encoded = cells.dictionary_encode()
    codes = encoded.indices.fill_null(-1).to_numpy()
    written = [tidy(text) for text in encoded.dictionary.to_pylist()]
    counts: dict[str, float] = defaultdict(float)
    for text, count in zip(written, np.bincount(codes[codes >= 0]).tolist(), strict=True):
        counts[text] += count
    originals = {tidy(str(value)): value for value in known}
    merged = _merge_spellings(name, counts | dict.fromkeys(originals, np.inf), report)
    values = [merged.get(text, text) for text in written]
    return categorical([originals.get(value, value) for value in values], codes, known)


def numbers_as_categories(numbers: np.ndarray, known: Sequence[Any] = ()) -> pd.Categorical:
    codes, distinct = pd.factorize(numbers)
    return categorical([int(x) if x % 1 == 0 else x for x in distinct.tolist()], codes, known)


def with_codes(columns: dict[str, Any], settled: Collection[str], report: Report) -> dict[str, Any]:
    """0 and 1 are categories. So are 0, 1, 2 in a hand-sized table that holds no measurement."""
    numbers = {name: x for name, x in columns.items() if x.dtype.kind in "iuf"}
    flags = [name for name, x in numbers.items() if _are_flags(x[:100]) and _are_flags(x)]
    runs = {name: _run(x) for name, x in numbers.items() if name not in flags}
    codes = [name for name, run in runs.items() if 2 * run <= len(numbers[name]) and run <= 4]
    is_coded = all(name in codes or run == len(numbers[name]) for name, run in runs.items())
    if codes := [name for name in codes if is_coded and name not in settled]:
        text = N_("In so small a table, these numbers are read as codes, not amounts: {columns}.")
        report.tell(text, "kinds", columns=some(map(quoted, codes)))
    return columns | {x: numbers_as_categories(numbers[x]) for x in {*flags, *codes} - {*settled}}


def _are_flags(numbers: np.ndarray) -> bool:
    return bool(((numbers == 0) | (numbers == 1) | np.isnan(numbers)).all())


def _run(numbers: np.ndarray) -> float:
    """How many values a hand-sized column has, if they count up from 0 or 1. Otherwise infinity."""
    values = np.unique(numbers[~np.isnan(numbers)]) if len(numbers) <= HAND_SIZED else [np.inf]
    return len(values) if values[0] in (0, 1) and (np.diff(values) == 1).all() else np.inf


def categorical(values: list[Any], codes: np.ndarray, known: Sequence[Any] = ()) -> pd.Categorical:
    """`values[codes]`, where values may repeat, and where code -1 and "" are missing."""
    order = [value for value in dict.fromkeys([*known, *values]) if value != ""]
    position = {value: code for code, value in enumerate(order)}
    recode = np.array([*(position.get(value, -1) for value in values), -1])
    return pd.Categorical.from_codes(recode[codes], pd.Index(order))


def _merge_spellings(name: str, counts: dict[str, float], report: Report) -> dict[str, str]:
    """For each spelling that gives way, the commonest spelling of its value."""
    wanted = report.settings.merge_spellings
    keys = [] if wanted is False else list(map(fold, counts))
    if len(set(keys)) == len(keys):
        return {}
    groups = defaultdict(list)
    for key, text in zip(keys, counts, strict=True):
        groups[key].append(text)
    merged: dict[str, str] = {}
    joined, apart = [], []
    for key, spellings in (group for group in groups.items() if len(group[1]) > 1):
        known = sum(counts[text] == np.inf for text in spellings)
        caseless = is_caseless(key, groups.keys()) or len(set(map(_plain, spellings))) == 1
        if known < 2 and (wanted or caseless):
            best = max(spellings, key=lambda s: (counts[s], s == _plain(s), not s[2:].isupper()))
            merged |= dict.fromkeys(spellings, best)
            joined.append(" / ".join(map(quoted, spellings[:5])))
        elif known < len(spellings):
            apart.append(" / ".join(map(quoted, spellings[:5])))
    if joined:
        message = N_("In {column}, these spellings are read as one value: {values}.")
        report.tell(message, "merge_spellings", column=quoted(name), values=some(joined))
    if apart:
        message = N_("In {column}, these values are kept apart, as case may matter: {values}.")
        report.tell(message, "merge_spellings", column=quoted(name), values=some(apart))
    return merged
