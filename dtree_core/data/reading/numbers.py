"""Numbers as people write them: 1,234.5 and 1.234,5, 12%, $3 and (4)."""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from dtree_core.data.reading.grid import mask
from dtree_core.data.reading.settings import Settings


@dataclass(frozen=True)
class Numbers:
    """A column read with each decimal mark. NaN stands where a cell is no number that way."""

    by_mark: dict[str, np.ndarray]
    two_ways: str | None = None  # a cell such as 1.234, whose value depends on the mark
    percent: bool = False

    @property
    def mark(self) -> str | None:
        """The decimal mark, if the column shows it by making more sense one way."""
        point, comma = (np.isfinite(self.by_mark[mark]).sum() for mark in ".,")
        return None if point == comma else "." if point > comma else ","

    def choose_mark(self, usual: str | None, settings: Settings) -> str:
        """`usual` is the mark that the other columns show."""
        shown, two_ways = self.mark, self.two_ways or ""
        if shown == "." and not two_ways:  # 0.5 is a half, whatever the other columns do
            return "."
        if settings.delimiter is None and "." in two_ways:  # as a workbook's own numbers are
            usual = "."
        likely = "," if settings.delimiter == "semicolon" and "," in two_ways else "."
        return settings.decimal or shown or usual or likely


def parse_numbers(cells: pa.Array) -> Numbers:
    encoded = cells.dictionary_encode()
    distinct, codes = encoded.dictionary, encoded.indices.fill_null(-1).to_numpy()
    texts, percent = _without_ornaments(distinct)
    point, comma = _with_mark(texts, ".", percent), _with_mark(texts, ",", percent)
    differ = np.flatnonzero(np.isfinite(point + comma) & (point != comma))
    by_mark = {".": np.append(point, np.nan)[codes], ",": np.append(comma, np.nan)[codes]}
    return Numbers(by_mark, distinct[differ[0]].as_py() if len(differ) else None, percent)


def parse_plain_numbers(cells: pa.Array) -> Numbers | None:
    """The usual column, in one pass: nothing but numbers, without thousands or ornaments."""
    mark = "," if pc.any(pc.match_substring(cells[:100], ",")).as_py() else "."
    if mark == ",":  # a point becomes two, so that the cast refuses it
        cells = pc.replace_substring(pc.replace_substring(cells, ".", ".."), ",", ".")
    try:
        pc.cast(cells[:100], pa.float64())  # a cast that fails takes as long as one that works
        numbers = pc.cast(cells, pa.float64()).to_numpy(zero_copy_only=False)
    except pa.ArrowInvalid:
        return None
    numbers = np.where(np.isfinite(numbers), numbers, np.nan)
    for part in (cells[:100], cells):  # the first cells nearly always show the mark
        marked = part.filter(pc.match_substring(part, "."))
        if not mask(pc.match_substring_regex(marked, r"^[-+]?[1-9]\d{0,2}\.\d{3}$")).all():
            nothing = np.broadcast_to(np.nan, numbers.shape)
            return Numbers({".": nothing, ",": nothing, mark: numbers})
    return None if len(marked) else Numbers({".": numbers, ",": numbers})


def _without_ornaments(texts: pa.Array) -> tuple[pa.Array, bool]:
    if not pc.all(pc.string_is_ascii(texts)).as_py():
        texts = pc.replace_substring_regex(pc.utf8_normalize(texts, "NFKC"), "^[−–]", "-")
    bracketed = r"^\((.*\d.*)\)$"
    if not pc.all(pc.match_substring_regex(texts, bracketed)).as_py():  # (1), (2), (3) are labels
        texts = pc.replace_substring_regex(texts, bracketed, r"-\1")
    signs = [sign for sign in "$€£¥₹" if pc.any(pc.match_substring(texts, sign)).as_py()]
    if len(signs) == 1:
        texts = pc.replace_substring_regex(texts, f" ?[{signs[0]}] ?", "")
    with_digits = mask(pc.match_substring_regex(texts, "[1-9]")).sum()
    percent = bool(mask(pc.match_substring_regex(texts, r"\d ?%$")).sum() > with_digits / 2)
    return texts, percent


def _with_mark(texts: pa.Array, mark: str, percent: bool) -> np.ndarray:
    thousands = "[, '’]" if mark == "." else "[. '’]"
    whole = rf"(\d+|[1-9]\d{{0,2}}({thousands}\d{{3}})+)"
    number = rf"[-+]?({whole}([{mark}]\d*)?|[{mark}]\d+)"
    pattern = rf"^({number} ?%|0)$" if percent else rf"^{number}([eE][-+]?\d+)?$"
    texts = pc.if_else(pc.match_substring_regex(texts, pattern), texts, None)
    texts = pc.replace_substring(pc.replace_substring_regex(texts, thousands, ""), mark, ".")
    texts = pc.replace_substring(texts, "%", "e-2")
    numbers = pc.cast(texts, pa.float64()).to_numpy(zero_copy_only=False)
    return np.where(np.isfinite(numbers), numbers, np.nan)
