"""A step of the growth as a line of `textbook.py`, with a sentence."""

import inspect

from dtree_core import textbook
from dtree_core.base.i18n import N_, _
from dtree_core.explanation.explain import Explanation
from dtree_core.explanation.steps import Step
from dtree_core.options import PRESETS
from dtree_core.text.numbers import number

SOURCE = inspect.getsource(textbook)
START = inspect.getsourcelines(textbook.id3)[1]

# A moment in `id3`: words that only its line has, and what happens there.
MOMENTS = {
    "no_rows": ("if not rows:", N_("No row comes down this branch.")),
    "entropy": ("entropy(rows) == 0", N_("The entropy of the rows here is {figure} bits.")),
    "gain": ("gain[column] =", N_("The information gain of {feature} is {figure} bits.")),
    "best": ("best =", N_("{feature} gains most, so grow is called for each of its values.")),
    "tie": ("best =", N_("Of the columns that gain most, {feature} comes first, so it is tested.")),
    "empty": ("# empty branch", N_("With no rows, the leaf takes its parent's class: {label}.")),
    "pure": ("# all of one class", N_("All the rows have one class, so this is a leaf: {label}.")),
    "no_test": ("# nothing to test", N_("No column is left to test, so the rows vote: {label}.")),
    "zero_gain": ("# nothing to gain", N_("No column gains anything, so the rows vote: {label}.")),
}
QUESTIONS = {
    "rows": N_("What is the entropy of the rows here?"),
    "candidate": N_("What is the information gain of {feature}?"),
    "verdict": N_("Which line decides this node: a leaf, or the choice of a test?"),
}


def line_of(moment: str) -> int:
    """Counted from 1."""
    (found,) = (n for n, line in enumerate(SOURCE.splitlines(), 1) if MOMENTS[moment][0] in line)
    return found


def departure(explanation: Explanation) -> str | None:
    """Why `textbook.id3` would not grow this tree, and what to change. Not yet translated."""
    model, options = explanation.model, explanation.options
    if model.is_regression:
        return N_(
            "No line is lit: this code is ID3, which tells classes apart, and this tree predicts a "
            "number. Choose a table such as Play tennis."
        )
    if any(column.is_numeric for column in model.tree.columns):
        return N_(
            "No line is lit: this code knows only categories, and the table has numbers or dates. "
            "Leave those columns out on the Data page, or choose a table such as Play tennis."
        )
    if model.table.frame[model.features].isna().any(axis=None):
        return N_(
            "No line is lit: this code needs every value, and the table has gaps. "
            "Fill them on the Data page, or choose a table such as Play tennis."
        )
    if any(map(options.uses, options.changes_from(PRESETS["id3"]))):
        return N_("No line is lit: this code is plain ID3. Choose ID3, with no option changed.")
    if model.table.is_weighted:
        return N_("No line is lit: this code counts each row once, and these rows have weights.")
    if model.edits:
        return N_("No line is lit: this code knows nothing of your edits. Undo them to follow it.")
    return None


def narrate(step: Step, explanation: Explanation, digits: int) -> tuple[int | None, str]:
    """The line that a step of plain ID3 carries out, unless that is the question; a sentence."""
    node, feature, figure = step.node, "", explanation.entropy
    if step.stage == "rows":
        moment = "no_rows" if node.is_empty else "entropy"
    elif step.stage == "candidate":
        moment, feature = "gain", step.features[-1]
        figure = explanation.candidate(feature).gain
    elif node.test:
        is_tie = any(candidate.verdict == "tied" for candidate in explanation.candidates)
        moment, feature = "tie" if is_tie else "best", node.test.feature
    else:  # the book scores even a column that has one value here, and finds no gain
        moment = "zero_gain" if step.features else explanation.reason
    asks = step.is_question and moment != "no_rows"
    sentence = _(QUESTIONS[step.stage] if asks else MOMENTS[moment][1])
    line = None if asks and step.stage == "verdict" else line_of(moment)
    return line, sentence.format(feature=feature, figure=number(figure, digits), label=node.label)
