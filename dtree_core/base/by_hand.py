"""Rounding as it is done by hand."""

from decimal import ROUND_HALF_UP, Context, Decimal

_HALVES_UP = Context(prec=400, rounding=ROUND_HALF_UP)


def rounded(value: float, digits: int, figures: int = 14) -> Decimal:
    """Halves round up. Beyond `figures`, a float is taken to hold only noise.

    >>> print(rounded(8.912499999999998, 3))
    8.913
    """
    return _HALVES_UP.quantize(Decimal(f"{value:.{figures}g}"), Decimal(1).scaleb(-digits))
