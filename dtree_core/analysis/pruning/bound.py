"""The arithmetic of C4.5's upper confidence bound, U(E, N)."""

from dtree_core.base.i18n import _
from dtree_core.prune.estimate import EMPTY, confidence_of, estimated_errors
from dtree_core.text.document import Block, Formula, Paragraph, equation
from dtree_core.text.formula import (
    Math,
    fraction,
    math,
    power,
    quotient,
    subscripted,
    times_root,
    words,
)
from dtree_core.text.numbers import DIGITS, number, weight


def bound(errors: float, rows: float, level: float) -> float:
    return estimated_errors(rows, errors, confidence_of(level)) / rows if rows >= EMPTY else 0.0


def symbol(errors: float | str, rows: float | str, level: float) -> Math:
    """
    >>> symbol(0, 6, 0.25).text
    'U₂₅%(0, 6)'
    """
    name = subscripted("U", f"{weight(100 * level, 4)}%")
    return math(
        "{}({}, {})", name, *(x if isinstance(x, str) else weight(x) for x in (errors, rows))
    )


def bound_formula(errors: float, rows: float, level: float, digits: int = DIGITS) -> Formula:
    """It follows the cases of `estimated_errors`, which gives the result."""
    errors = 0 if errors < 1e-9 else errors
    name, value = symbol(errors, rows, level), bound(errors, rows, level)
    if level <= 0.5 and errors >= 1 and errors + 0.5 >= rows:
        return Formula(name, [], number(value, digits))
    between, general = "(1 − {})·{} + {}·{}", []
    if level <= 0.5 and 0 < errors < 1:
        general = [math(between, "E", symbol(0, rows, level), "E", symbol(1, rows, level))]

    def terms(shown: int) -> Math:
        n, e = weight(rows, shown + 1), weight(errors, shown + 1)
        if level > 0.5:
            return fraction(e, n)
        if errors == 0:
            return math("1 − {}", power(weight(level, max(shown, 6)), f"1/{n}"))
        if errors < 1:
            none, one = (number(bound(count, rows, level), shown) for count in (0, 1))
            return math(between, e, none, e, one)
        return _wilson(
            weight(errors + 0.5, shown + 1), n, number(confidence_of(level).z, shown + 1)
        )

    return equation(name, terms, value, digits, general=general)


def how_it_is_bounded(errors: float, rows: float, level: float) -> str:
    """Which formula applies, in words."""
    if level > 0.5:
        return _("Above a confidence of 0.5, U is simply the error rate that was seen.")
    if errors < 1e-9:
        sentence = _(
            "With no errors, U is the rate at which N clean rows have a chance of {level}."
        )
    elif rows < 1:
        sentence = _(
            "This leaf holds less than one row. U goes in a straight line from 0 errors to 1, "
            "which here can take it above 1, as it does in J48."
        )
    elif errors < 1:
        sentence = _("Between 0 errors and 1, U goes in a straight line from one to the other.")
    elif errors + 0.5 >= rows:
        sentence = _("With half a row added, every row is an error, so U is 1.")
    else:
        sentence = _(
            "With errors, U is the normal approximation (Wilson's limit) with E + 0.5 in place of "
            "E, and with z = {z} for a confidence of {level}."
        )
    return sentence.format(level=weight(level, 6), z=number(confidence_of(level).z, 4))


def bound_working(errors: float, rows: float, level: float, digits: int = DIGITS) -> list[Block]:
    """From E errors in N rows to the errors that C4.5 expects of that leaf."""
    return [
        Paragraph(how_it_is_bounded(errors, rows, level), "note"),
        bound_formula(errors, rows, level, digits),
        estimate_formula(words(_("Estimated errors")), errors, rows, level, digits),
    ]


def estimate_formula(name: Math, errors: float, rows: float, level: float, digits: int) -> Formula:
    limit, general = bound(errors, rows, level), symbol(errors, rows, level)

    def terms(shown: int) -> Math:
        return math("{} × {}", weight(rows, shown), number(limit, shown + 1))

    return equation(name, terms, rows * limit, digits, general=[math("N × {}", general)])


def _wilson(h: str, n: str, z: str) -> Math:
    square = math("{}²", z)
    root = times_root(z, math("{}·(1 − {}) + {}", h, quotient(h, n), quotient(square, "4")))
    top = math("{} + {} + {}", h, quotient(square, "2"), root)
    return quotient(top, math("{} + {}", n, square))
