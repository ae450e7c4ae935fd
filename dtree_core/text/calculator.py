"""A student checks an equation on a calculator, with the digits that are shown. So do we."""

import ast
import math
import operator
from collections.abc import Callable
from typing import Any

from dtree_core.text.numbers import Show, number

MOST_EXTRA_DIGITS = 8

_KEYS = str.maketrans({"−": "-", "·": "*", "×": "*", "^": "**", "²": "**2", "₂": "2", "√": "sqrt"})
_FUNCTIONS: dict[str, Any] = {"log2": math.log2, "ln": math.log, "exp": math.exp, "sqrt": math.sqrt}
_OPERATORS: dict[type, Any] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.Pow: operator.pow,
}


def calculate(text: str) -> float:
    """
    >>> calculate("1 − (1/2)² × log₂(4)")
    0.5
    """
    return _value(ast.parse(text.translate(_KEYS), mode="eval").body)


def _value(node: ast.expr) -> float:
    match node:
        case ast.Constant(int() | float() as value):
            return value
        case ast.UnaryOp(ast.USub(), operand):
            return -_value(operand)
        case ast.BinOp(left, sign, right):
            return _OPERATORS[type(sign)](_value(left), _value(right))
        case ast.Call(ast.Name(name), [argument]):
            return _FUNCTIONS[name](_value(argument))
    raise TypeError(f"Not arithmetic: {ast.unparse(node)}")


def enough_digits(
    terms: Callable[[int], str], value: float, digits: int, show: Show = number
) -> tuple[int, str]:
    """The fewest digits, from `digits` up, with which the terms come to the result; and the result.

    >>> enough_digits(lambda d: f"{number(0.94029, d)} − {number(0.69354, d)}", 0.24675, 3)
    (4, '0.247')

    Rounded terms may never reach a result that ends in an exact half, so that is given in full.

    >>> enough_digits(lambda d: f"3/16·{number(1 / 3, d)}", 0.0625, 3)
    (4, '0.0625')
    """
    for places in (digits, digits + 1):
        result = show(value, places)
        for shown in range(places, places + MOST_EXTRA_DIGITS + 1):
            if _comes_to(terms(shown), result, places, show):
                return shown, result
    return digits + MOST_EXTRA_DIGITS, show(value, digits)


def _comes_to(terms: str, result: str, places: int, show: Show) -> bool:
    if "…" in terms:  # some are left out, so there is nothing to check
        return True
    try:
        return show(calculate(terms), places) == result
    except (ZeroDivisionError, ValueError):  # a term was rounded to 0
        return False
