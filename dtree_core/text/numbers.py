"""Numbers as a textbook prints them."""

from collections.abc import Callable
from decimal import Decimal
from functools import lru_cache

from dtree_core.base.by_hand import rounded

DIGITS = 3
Show = Callable[[float, int], str]  # a number to so many digits, like `number` and `weight`


@lru_cache(maxsize=4096)
def number(value: float, digits: int = DIGITS) -> str:
    """Halves round up, as they do by hand, and zero has no sign.

    >>> number(0.0625), number(-1e-17), number(-0.25, 2)
    ('0.063', '0.000', '−0.25')
    """
    near = rounded(value, digits)
    return f"{near if near else abs(near):f}".replace("-", "−")


def trimmed(value: float, digits: int = DIGITS) -> str:
    """With no zeros at the end."""
    text = number(value, digits)
    return text.rstrip("0").removesuffix(".") if "." in text else text


def places(size: float, digits: int = DIGITS) -> int:
    """The decimals that show a number of this size as `digits` show one between 1 and 10."""
    return max(digits - Decimal(f"{size:.14g}").adjusted(), 0)


def weight(value: float, digits: int = 2) -> str:
    """A count of rows, which missing values can make fractional.

    >>> weight(14.0), weight(253.408), weight(0.0004)
    ('14', '253.41', '0.0004')
    """
    while 1e-9 < value < 0.5 * 10**-digits:
        digits += 1
    return trimmed(value, digits)


@lru_cache(maxsize=4096)
def true_weight(value: float, digits: int = 2) -> str:
    """A weight that looks whole only if it is, since a rule may turn on the difference.

    >>> true_weight(1.9996), true_weight(2.0), true_weight(253.408)
    ('1.9996', '2', '253.41')
    """
    while 1e-6 < abs(value - round(value)) < 0.5 * 10**-digits:
        digits += 1
    return weight(value, digits)


def setting(value: float) -> str:
    """The value of an option, as it was typed.

    >>> setting(2.0), setting(2e-5), setting(2e-11)
    ('2', '0.00002', '2e-11')
    """
    text = f"{value:.12g}"
    return f"{Decimal(text):f}" if -7 < _magnitude(value) < 10 else text


def any_size(value: float, digits: int = DIGITS) -> str:
    """An error, squared or not. A small one keeps its digits, and an extreme one has an exponent.

    >>> any_size(27.63236), any_size(0.000276), any_size(2763236.2), any_size(2.763236e-15)
    ('27.632', '0.000276', '2763236', '2.763e−15')
    """
    magnitude = _magnitude(value)
    if not -7 < magnitude < 7:
        return f"{number(value / 10.0**magnitude, digits)}e{magnitude}".replace("-", "−")
    return unit_like(value)(value, digits)


def unit_like(size: float, whole_digits: int = 4) -> Show:
    """Shows numbers with the decimals that suit `size`: more if it is small, and fewer if it has
    more than `whole_digits` before the point.

    >>> unit_like(0.00004)(0.0000661818, 3), unit_like(4_500_000)(6618181.8, 3)
    ('0.0000662', '6618182')
    """
    magnitude = _magnitude(size)
    more = max(-magnitude - 1, 0) - max(magnitude + 1 - whole_digits, 0)
    return lambda value, digits: number(value, max(digits + more, 0))


def _magnitude(value: float) -> int:
    return Decimal(f"{value:.14g}").adjusted()


def percent(share: float, digits: int = 1) -> str:
    """
    >>> percent(3 / 7)
    '42.9%'
    """
    return number(100 * share, digits) + "%"


def apart(a: float, b: float, digits: int = DIGITS, show: Show = number) -> tuple[str, str]:
    """Two different numbers, with enough digits to show that they differ.

    >>> apart(0.24697, 0.24675)
    ('0.2470', '0.2468')
    """
    differ = abs(a - b) > 1e-10 * (1 if show is number else abs(a))
    while digits < 10 and differ and show(a, digits) == show(b, digits):
        digits += 1
    return show(a, digits), show(b, digits)
