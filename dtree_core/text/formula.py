"""Mathematics, written once and kept as both plain text and LaTeX."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from dtree_core.text import escape

MAX_TERMS = 12
_COMMANDS = {**escape.MATH_SIGNS, "·": r"\cdot", "…": r"\dots", "%": r"\%", "log₂": r"\log_2"}
_TOKENS = re.compile("|".join(["log₂", *_COMMANDS, r"√", r"[A-Za-z][A-Za-z_]+"]))


class Math(NamedTuple):
    text: str
    latex: str


def math(template: str, *parts: Math | str) -> Math:
    r"""Fill the `{}` of a template. A string part is a number or a sign: users' text needs `words`.

    >>> math("−{}·log₂({})", fraction("9", "14"), "0.5")
    Math(text='−9/14·log₂(0.5)', latex='- \\frac{9}{14}\\cdot \\log_2 (0.5)')
    """
    filled = [part if isinstance(part, Math) else Math(part, _to_latex(part)) for part in parts]
    pieces = template.split("{}")
    latex = "".join(
        _to_latex(piece) + part.latex
        for piece, part in zip(pieces, [*filled, Math("", "")], strict=True)
    )
    return Math(template.format(*(part.text for part in filled)), latex)


def _to_latex(text: str) -> str:
    def command(token: str) -> str:
        if token == "√":
            return r"\surd "
        return (
            _COMMANDS[token] + " " if token in _COMMANDS else rf"\mathrm{{{escape.latex(token)}}}"
        )

    return _TOKENS.sub(lambda found: command(found[0]), text)


def words(text: str) -> Math:
    """A name or a phrase inside a formula."""
    return Math(text, rf"\text{{{escape.latex(text)}}}")


def fraction(top: Math | str, bottom: Math | str) -> Math:
    top, bottom = math("{}", top), math("{}", bottom)
    return Math(f"{top.text}/{bottom.text}", rf"\frac{{{top.latex}}}{{{bottom.latex}}}")


def joined(sign: str, terms: Sequence[Math | str]) -> Math:
    """Terms with a sign between them. The middle of a very long sum is left out."""
    if len(terms) > MAX_TERMS:
        terms = [*terms[: MAX_TERMS - 2], "…", terms[-1]]
    return math(f" {sign} ".join(["{}"] * len(terms)), *terms)
