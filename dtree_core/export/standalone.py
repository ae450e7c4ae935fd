"""A tree as a Python file that needs only the standard library.

The tree is a table and not nested `if`s: a case with a missing value takes several branches at
once, and Python refuses more than 100 levels of indentation.
"""

from typing import Any

from dtree_core.data.columns import Column
from dtree_core.engine.codes import Kind
from dtree_core.export.text_tree import MAX_INDENT
from dtree_core.text import escape
from dtree_core.tree.cutoff import SLACK
from dtree_core.tree.nodes import Node, Tree

_HEAD = '''"""A decision tree. Call predict(case), where case is a dict from column names to values.

A missing value (None or NaN), or one that was not seen in training, is shared among the branches.
"""

from datetime import datetime
'''

_BY_MAJORITY = '''

def predict(case):
    """The likeliest class. A tie goes to the first."""
    winner, record = CLASSES[0], 0.0
    for label, probability in predict_proba(case).items():
        if probability - record > TOLERANCE:
            winner, record = label, probability
    return winner
'''

_BY_CUTOFF = '''

def predict(case):
    """POSITIVE once its probability reaches CUTOFF, or else the likeliest other class."""
    probabilities = predict_proba(case)
    if probabilities.pop(POSITIVE) >= CUTOFF - SLACK:
        return POSITIVE
    winner, record = next(iter(probabilities)), 0.0
    for label, probability in probabilities.items():
        if probability - record > TOLERANCE:
            winner, record = label, probability
    return winner
'''

_PROBABILITIES = '''

def predict_proba(case):
    """The probability of each class."""
    probabilities = dict.fromkeys(CLASSES, 0.0)
    for part, leaf in _leaves(case):
        for label, probability in leaf.items():
            probabilities[label] += part * probability
    return probabilities
'''

_REGRESS = '''

def predict(case):
    """The mean of the leaf that the case reaches, or the weighted sum of several."""
    prediction = 0.0
    for part, mean in _leaves(case):
        prediction += part * mean
    return prediction
'''

# It reaches the leaves in the engine's order, so that the sums agree to the last bit.
_DESCEND = '''

def _leaves(case):
    """Each leaf that the case reaches, after the part of the case that gets there."""
    case = {str(column): value for column, value in case.items()}
    waiting = [(0, 1.0)]
    while waiting:
        here, waiting = waiting, []
        for number, part in here:  # a case that divides adds to this list
            if not isinstance(TREE[number], tuple):
                yield part, TREE[number]
                continue
            column, test, operand, children, shares = TREE[number]
            value = _read(column, case[column])
            if value is None or (test == "one of" and value not in operand):
                here += [(child, part * share) for child, share in zip(children, shares) if share]
            elif test == "one of":
                waiting.append((children[operand.index(value)], part))
            else:
                passes = value <= operand if test == "<=" else value in operand
                waiting.append((children[0 if passes else 1], part))


def _read(column, value):
    """The value as the tree knows it, or None."""
    if value is None or str(value == value) != "True":  # NaN and its kin do not equal themselves
        return None
    if column in _KNOWN:
        known = _KNOWN[column].get(value, _KNOWN[column].get(_text(value)))
        if known is not None or column not in OPEN:
            return known
    if str(value).strip() in ("", "?", "NA", "N/A"):
        return None
    if column in OPEN:
        return value
    if COLUMNS[column] == "date":
        date = datetime.fromisoformat(str(value)).replace(tzinfo=None)
        return (date - datetime(1970, 1, 1)).total_seconds()
    return float(value)


def _text(value):
    return str(int(value) if isinstance(value, float) and value.is_integer() else value)


_KNOWN = {
    column: {key: value for value in values for key in (value, _text(value))}
    for column, values in COLUMNS.items()
    if isinstance(values, list)
}
'''


def to_python(tree: Tree) -> str:
    if tree.is_regression:
        classes, constants, leaf, code = [], [], "the mean of its rows", _REGRESS
    else:
        classes, leaf = plain_values(tree.target), "{class: probability}"
        code = (_BY_CUTOFF if tree.cutoff else _BY_MAJORITY) + _PROBABILITIES
        constants = [f"CLASSES = {escape.python(classes)}", f"TOLERANCE = {tree.tolerance!r}"]
        if tree.cutoff:
            constants.append(f"POSITIVE = {escape.python(classes[tree.cutoff.positive])}")
            constants += f"CUTOFF = {tree.cutoff.probability!r}", f"SLACK = {SLACK!r}"
    used = {position: tree.columns[position] for position in tree.columns_used}
    kinds = {at: c.kind if c.is_numeric else plain_values(c) for at, c in used.items()}
    lines = [
        _HEAD,
        f"TARGET = {escape.python(tree.target.name)}",
        *constants,
        "COLUMNS = {",
        *(f"    {escape.python(c.name)}: {escape.python(kinds[at])}," for at, c in used.items()),
        "}",
        "# In these columns, a value that was not seen is not missing: it is just in no list.",
        f"OPEN = {escape.python([column.name for column in used.values() if column.is_open])}",
        f"# A leaf is {leaf}. Any other node is",
        "# (column, test, operand, children, each child's share of a missing value).",
        "TREE = {",
        *(_line(node, kinds, classes) for node in tree.walk()),
        "}",
    ]
    return "\n".join(lines) + "\n" + code + _DESCEND


def plain_values(column: Column) -> list[Any]:
    """The categories as values that Python and JSON can write; any other goes by its name."""

    def is_plain(value: Any) -> bool:
        return type(value) in (str, int, bool) or (type(value) is float and value - value == 0)

    return [v if is_plain(v) else name for v, name in zip(column.values, column.names, strict=True)]


def _line(node: Node, kinds: dict[int, Any], classes: list[Any]) -> str:
    start = f"{'  ' * (2 + min(node.depth, MAX_INDENT))}{node.id}: "
    if (test := node.test) is None:
        if node.tree.is_regression:
            return f"{start}{node.value!r},"
        shares = zip(classes, node.probabilities.tolist(), strict=True)
        return f"{start}{escape.python({label: share for label, share in shares if share})},"
    values, children = kinds[test.position], node.children
    question: tuple[str, Any]
    if test.kind == Kind.THRESHOLD:
        question = "<=", test.threshold
    elif test.kind == Kind.MULTIWAY:
        question = "one of", values
    else:
        question = "in", [values[code] for code in test.codes]
    entry = test.feature, *question, [c.id for c in children], [c.share for c in children]
    date = f"  # {test.operand}" if test.column.kind == "date" else ""
    return f"{start}{escape.python(entry)},{date}"
