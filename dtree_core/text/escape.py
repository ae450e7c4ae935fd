"""Users' text stays text: one escaping function for each place it can go."""

import html as _html
import re
import unicodedata

from dtree_core.base.errors import DataError
from dtree_core.base.i18n import _

MATH_SIGNS = {
    "≤": r"\le",
    "≥": r"\ge",
    "≠": r"\ne",
    "≈": r"\approx",
    "∈": r"\in",
    "∉": r"\notin",
    "−": "-",
    "×": r"\times",
    "→": r"\to",
    "α": r"\alpha",
    "Δ": r"\Delta",
    "Σ": r"\sum",
    "ŷ": r"\hat y",
    "ȳ": r"\bar y",
    "₂": "{}_2",
    "²": "{}^2",
}
_LATEX = {
    **{character: "\\" + character for character in "{}$&#%_"},
    "\\": r"\textbackslash{}",
    "^": r"\textasciicircum{}",
    "~": r"\textasciitilde{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    "[": "{[}",  # after a line break in a table, a bracket would start an argument
    "]": "{]}",
    "*": "{*}",
    '"': r'\texttt{"}',  # the text font would curl these two
    "`": r"\texttt{`}",
    "-": "-{}",  # two hyphens would become a dash
    # TeX's text fonts lack these.
    "✓": r"\(\surd\)",
    "✗": r"\(\times\)",
    **{digit: rf"\({{}}_{at}\)" for at, digit in enumerate("₀₁₂₃₄₅₆₇₈₉")},
    **{sign: rf"\({command}\)" for sign, command in MATH_SIGNS.items()},
}
# MathJax prints commands inside \text{} as they stand, so these are written outside it.
_LATEX_MATH = {
    **{character: "\\" + character for character in "$&#%_"},
    **MATH_SIGNS,
    **{digit: f"{{}}_{at}" for at, digit in enumerate("₀₁₂₃₄₅₆₇₈₉")},
    **{character: rf"\texttt{{{character}}}" for character in '"`'},
    "{": r"\lbrace",
    "}": r"\rbrace",
    "[": r"\lbrack",
    "]": r"\rbrack",
    "\\": r"\backslash",
    "^": r"\hat{\ }",
    "~": r"\sim",
    "<": "<",
    ">": ">",
    "|": r"\vert",
    "*": r"\ast",
    "✓": r"\surd",
    "✗": r"\times",
}
_MATH_BREAKS = re.compile(f"([{re.escape(''.join(_LATEX_MATH))}]|(?<=-)(?=-))")
_CONTROL_CHARACTERS = re.compile(r"[\x00-\x1f\x7f\ufffe\uffff]")


def line(text: object) -> str:
    """For plain text, where a line break would start a new row and a terminal obeys escapes."""
    return _CONTROL_CHARACTERS.sub(" ", str(text))


def html(text: object) -> str:
    return _html.escape(str(text))


def markdown(text: object) -> str:
    r"""For Markdown files and every Streamlit label.

    Streamlit looks for arrows, emoji and links after it has removed the backslashes, so an
    invisible word joiner breaks up those patterns.

    >>> print(markdown("**b** >50K"))
    \*\*b\*\* \>50K
    """
    patterns = r"(?<=[<>~])(?=[=-])|(?<=-)(?=[->])|(?<=[:@])(?=\S)|(?<=www)"
    text = re.sub(patterns, "\u2060", line(text))
    return re.sub(r"[\\`*_{}\[\]<>#|$~&!]|^[-+=]|(?<=\d)[.)](?=\s|$)", r"\\\g<0>", text)


def latex(text: object) -> str:
    r"""For running text.

    >>> print(latex("5% of a_b"))
    5\% of a\_b
    """
    return "".join(_LATEX.get(character, character) for character in line(text))


def latex_math(text: object) -> str:
    r"""For words in a formula, in a form that TeX, MathJax and KaTeX all read.

    >>> print(latex_math("0<=X"))
    \text{0}{<}\text{=X}
    """
    pieces = filter(None, _MATH_BREAKS.split(line(text)))
    return "".join(
        f"{{{_LATEX_MATH[x]}}}" if x in _LATEX_MATH else rf"\text{{{x}}}" for x in pieces
    )


def dot(text: object) -> str:
    """For Graphviz's HTML-like labels."""
    return _html.escape(line(text)).replace("\\", "\\\\").replace("]", "&#93;")


def plotly(text: object) -> str:
    """Plotly reads tags in its labels, `%{…}` in hover templates and `$…$` as mathematics."""
    return _html.escape(str(text), quote=False).replace("%", "&#37;").replace("$", "&#36;")


def python(value: object) -> str:
    return repr(value)


def sql_text(text: str, quote: str = "'") -> str:
    if "\0" in text:
        raise DataError(_("SQL cannot hold the null character in {text}.").format(text=repr(text)))
    return quote + text.replace(quote, 2 * quote) + quote


def sql_name(name: str) -> str:
    return sql_text(name, '"')


def cells(text: str) -> int:
    """Measured without fonts, as the server may have none for Chinese.

    >>> cells("Wind"), cells("纹理")
    (4, 4)
    """
    if text.isascii():
        return len(text)
    return sum(2 if unicodedata.east_asian_width(letter) in "WF" else 1 for letter in text)
