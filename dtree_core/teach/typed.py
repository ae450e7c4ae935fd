"""A number as a student types it."""

import re
import unicodedata
from decimal import Decimal
from typing import NamedTuple

_NUMBER = r"[-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d{1,2})?"
_ANSWER = re.compile(rf"[=≈~]?({_NUMBER})(?:/({_NUMBER}))?(%?)(?:bits?|比特|位)?")
_SIGNS = str.maketrans("−–,。⁄÷", "--..//")
# Adding up terms that were each rounded to three places can be this far out.
BY_HAND = 0.0015


class Typed(NamedTuple):
    value: float
    places: int | None  # None for a fraction, which is exact

    @property
    def rounding(self) -> float:
        """Half of the last place."""
        return 0.0 if self.places is None else 0.5 * 10.0**-self.places

    def is_rounding_of(self, exact: float, slack: float = BY_HAND) -> bool:
        """To two places or more. A shorter number is taken at its word: 0.5 is 0.500."""
        rounding = 0.005 if self.places == 2 else 0.0
        return abs(self.value - exact) <= max(slack, rounding + slack / 3) + 1e-12

    def is_rough_for(self, exact: float) -> bool:
        """Near enough that more digits might make it right."""
        reach = {1: 0.05, 2: 0.015}.get(self.places or 0, 0.004)
        return abs(self.value - exact) <= reach


def read_number(text: str) -> Typed | None:
    """
    >>> read_number("0,247 bits"), read_number("3/4"), read_number("1/0")
    (Typed(value=0.247, places=3), Typed(value=0.75, places=None), None)
    """
    text = re.sub(r"[×x*]\s*10(?:\^|(?=[⁻⁰¹²³⁴⁵⁶⁷⁸⁹]))", "e", text)
    plain = "".join(unicodedata.normalize("NFKC", text).lower().translate(_SIGNS).split())
    if len(plain) > 60 or not (found := _ANSWER.fullmatch(plain)):
        return None
    top = Decimal(found[1]).scaleb(-2 if found[3] else 0)
    if found[2] is None:
        return Typed(float(top), max(0, -int(top.as_tuple().exponent)))
    return Typed(float(top) / float(found[2]), None) if float(found[2]) else None


def readings(text: str) -> list[Typed]:
    """Where a number may be large, a comma may set off its thousands.

    >>> [typed.value for typed in readings("1,250") + readings("1,250.5") + readings("2×10⁻³")]
    [1.25, 1250.0, 1250.5, 0.002]
    """
    texts = [text, text.replace(",", "")] if is_grouped(text) else [text]
    return [typed for typed in map(read_number, texts) if typed]


def is_grouped(text: str) -> bool:
    return bool(re.fullmatch(r"[-−]?[1-9]\d{0,2}(,\d{3})+(\.\d*)?", text.strip()))
