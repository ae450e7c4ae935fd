"""The arithmetic of C4.5's upper confidence bound, U(E, N)."""

from dtree_core.base.i18n import _
from dtree_core.prune.estimate import EMPTY, confidence_of, estimated_errors
from dtree_core.text.document import Block, Formula, Paragraph
from dtree_core.text.formula import Math, fraction, math
from dtree_core.text.numbers import DIGITS, number, weight

_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


def bound(errors: float, rows: float, level: float) -> float:
    return estimated_errors(rows, errors, confidence_of(level)) / rows if rows >= EMPTY else 0.0


def symbol(errors: float | str, rows: float | str, level: float) -> Math:
    """
    >>> symbol(0, 6, 0.25).text
    'U₂₅%(0, 6)'
    """
    share = weight(100 * level, 4)
    name = Math(f"U{share.translate(_SUBSCRIPTS)}%", rf"U_{{{share}\%}}")
    return math(
        "{}({}, {})", name, *(x if isinstance(x, str) else weight(x) for x in (errors, rows))
    )


def bound_formula(errors: float, rows: float, level: float, digits: int = DIGITS) -> Formula:
    """It follows the cases of `estimated_errors`, which gives the result."""
    z, n, e = confidence_of(level).z, weight(rows, digits + 1), weight(errors, digits + 1)
    errors = 0 if errors < 1e-9 else errors
    if level > 0.5:
        steps = [fraction(e, n)]
    elif errors == 0:
        cf = weight(level, 6)
        steps = [math("1 − {}", Math(f"{cf}^(1/{n})", f"{cf}^{{1/{n}}}"))]
    elif errors < 1:
        ends = (number(bound(count, rows, level), digits) for count in (0, 1))
        form = "(1 − {})·{} + {}·{}"
        steps = [
            math(form, e, symbol(0, rows, level), e, symbol(1, rows, level)),
            math(form, e, next(ends), e, next(ends)),
        ]
    elif errors + 0.5 >= rows:
        steps = []
    else:
        steps = [_wilson(weight(errors + 0.5, digits + 1), n, number(z, digits + 1))]
    return Formula(symbol(errors, rows, level), steps, number(bound(errors, rows, level), digits))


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
        estimate_formula(math("N × U"), errors, rows, level, digits),
    ]


def estimate_formula(name: Math, errors: float, rows: float, level: float, digits: int) -> Formula:
    limit = bound(errors, rows, level)
    parts = symbol(errors, rows, level), number(limit, digits + 1)
    steps = [math("{} × {}", weight(rows), part) for part in parts]
    return Formula(name, steps, number(rows * limit, digits))


def _wilson(h: str, n: str, z: str) -> Math:
    inside = math("{}·(1 − {}) + {}²/4", h, fraction(h, n), z)
    root = Math(f"√({inside.text})", rf"\sqrt{{{inside.latex}}}")
    top, bottom = math("{} + {}²/2 + {}·{}", h, z, z, root), math("{} + {}²", n, z)
    return Math(f"[{top.text}] / ({bottom.text})", fraction(top, bottom).latex)
