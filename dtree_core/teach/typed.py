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
    plain = "".join(unicodedata.normalize("NFKC", text).lower().translate(_SIGNS).split())
    if len(plain) > 60 or not (found := _ANSWER.fullmatch(plain)):
        return None
    top = Decimal(found[1]).scaleb(-2 if found[3] else 0)
    if found[2] is None:
        return Typed(float(top), max(0, -int(top.as_tuple().exponent)))
    return Typed(float(top) / float(found[2]), None) if float(found[2]) else None
