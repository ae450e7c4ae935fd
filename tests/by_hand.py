"""A reader with a calculator, who sees only what is printed."""

import math
import re

from dtree_core.text.document import Formula, Grid, to_text

KEYS = {"−": "-", "·": "*", "×": "*", "²": "**2", "^": "**", "log₂": "log2", "√": "sqrt"}
NUMBER = r"\d+(?:\.\d+)?"


def typed_in(text):
    """The value of plain arithmetic; None if it has symbols, or terms that are left out."""
    if re.search(r"[^\d\s.()/+−·×²^√%]", re.sub(r"log₂|ln|(?<=\d)e(?=[−\d])", "", text)):
        return None
    for sign, python in {**KEYS, "%": "/100"}.items():
        text = text.replace(sign, python)
    return eval(text, {"log2": math.log2, "ln": math.log, "sqrt": math.sqrt})


def holds(terms, result):
    """Is it within half a unit of the result's last digit?"""
    digits, _e, exponent = result.rstrip("%").replace("−", "-").partition("e")
    places = len(digits.partition(".")[2]) + 2 * result.endswith("%") - int(exponent or 0)
    found = typed_in(terms)
    return found is None or abs(found - typed_in(result)) <= 0.5 * 10**-places + 1e-12 * abs(found)


def equations_in(block):
    """Those of a formula, of a table whose last column is a product, and of a sentence."""
    if isinstance(block, Formula):
        return [(step.text, block.result) for step in block.steps if block.result != "0/0"]
    if isinstance(block, Grid) and block.header[-1] in ("N × U", "Area"):
        return [(f"{row[1]} × {row[-2]}", row[-1]) for row in block.rows if row[-1]]
    return re.findall(rf"({NUMBER} [/×+−] {NUMBER}) = ({NUMBER})", to_text([block]))


def faults_in(blocks):
    return [pair for block in blocks for pair in equations_in(block) if not holds(*pair)]
