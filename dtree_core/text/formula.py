"""Mathematics, written once and kept as plain text, LaTeX and HTML.

The HTML is typeset by `document.css`. MathML would not wrap on a phone, and `st.html` removes it.
"""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple
from unicodedata import normalize

from dtree_core.text import escape

MAX_TERMS = 12
_COMMANDS = {**escape.MATH_SIGNS, "·": r"\cdot", "…": r"\dots", "%": r"\%", "log₂": r"\log_2"}
_TOKENS = re.compile("|".join(["log₂", "[₀-₉]{2,}", *_COMMANDS, "[₀-₉]", r"[A-Za-z][A-Za-z_]+"]))


class Math(NamedTuple):
    text: str
    latex: str
    html: str


def math(template: str, *parts: Math | str) -> Math:
    r"""Fill the `{}` of a template. A string part is a number or a sign: users' text needs `words`.

    >>> math("−{}·log₂({})", fraction("9", "14"), "0.5")[:2]
    ('−9/14·log₂(0.5)', '- \\frac{9}{14}\\cdot \\log_2 (0.5)')
    """
    (text, latex, html), *between = map(_signs, template.split("{}"))
    for given, after in zip(parts, between, strict=True):
        part = given if isinstance(given, Math) else _signs(given)
        text += part.text + after.text
        latex += part.latex + after.latex
        html += part.html + after.html
    return Math(text, latex, html)


@lru_cache(maxsize=4096)
def _signs(text: str) -> Math:
    return Math(text, _to_latex(text), escape.html(text))


def _to_latex(text: str) -> str:
    def command(token: str) -> str:
        if token in _COMMANDS:
            return _COMMANDS[token] + " "
        if token.isdigit():
            return f"_{{{normalize('NFKC', token)}}}"
        return rf"\mathrm{{{escape.latex(token)}}}"

    text = _TOKENS.sub(lambda found: command(found[0]), text)
    return re.sub(r"(?<=\d)e(-? ?\d+)", r"{\\times}10^{\1}", text)


def words(text: str) -> Math:
    """A name or a phrase inside a formula."""
    return Math(text, escape.latex_math(text), escape.html(text))


def fraction(top: Math | str, bottom: Math | str) -> Math:
    """Of two numbers, such as 9/14. On screen it stays on the line."""
    a, b = (x if isinstance(x, Math) else _signs(x) for x in (top, bottom))
    return Math(f"{a.text}/{b.text}", rf"\frac{{{a.latex}}}{{{b.latex}}}", f"{a.html}/{b.html}")


def quotient(top: Math | str, bottom: Math | str) -> Math:
    """One expression over another. Only plain text needs the brackets.

    >>> quotient("1 + 2", "4").text
    '(1 + 2)/4'
    """
    parts = math("{}", top), math("{}", bottom)
    text = "/".join(f"({x.text})" if re.search(" [+−] ", x.text) else x.text for x in parts)
    over = '<span class="dt-unseen">/</span>'.join(f"<span>{x.html}</span>" for x in parts)
    return Math(text, fraction(*parts).latex, f'<span class="dt-over">{over}</span>')


def root(inside: Math) -> Math:
    html = f'<span class="dt-root"><span class="dt-unseen">√</span>{inside.html}</span>'
    return Math(f"√({inside.text})", rf"\sqrt{{{inside.latex}}}", html)


def times_root(factor: str, inside: Math) -> Math:
    """factor·√inside. They wrap together, or the root's bar would look like a fraction's."""
    return unbroken(math("{}·{}", factor, root(inside)))


def unbroken(term: Math) -> Math:
    """A line breaks before it, rather than inside."""
    return term._replace(html=f'<span class="dt-step">{term.html}</span>')


def power(base: str, exponent: str) -> Math:
    latex = f"{_to_latex(base)}^{{{_to_latex(exponent)}}}"
    return Math(f"{base}^({exponent})", latex, f"{base}<sup>{exponent}</sup>")


def subscripted(letter: str, index: str) -> Math:
    """
    >>> subscripted("U", "25%").text, subscripted("T", "t").latex
    ('U₂₅%', 'T_{t}')
    """
    text = letter + index.translate(str.maketrans("0123456789t", "₀₁₂₃₄₅₆₇₈₉ₜ"))
    latex = f"{_to_latex(letter)}_{{{_to_latex(index)}}}"
    return Math(text, latex, f"{letter}<sub>{index}</sub>")


def joined(sign: str, terms: Sequence[Math | str]) -> Math:
    """Terms with a sign between them. The middle of a very long sum is left out."""
    if len(terms) > MAX_TERMS:
        terms = [*terms[: MAX_TERMS - 2], "…", terms[-1]]
    return math(f" {sign} ".join(["{}"] * len(terms)), *terms)
