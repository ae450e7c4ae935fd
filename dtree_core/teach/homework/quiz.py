"""What a course site asks about one exercise. No question gives away another's answer."""

from typing import NamedTuple

import numpy as np

from dtree_core.analysis.prediction.tracing import Trace
from dtree_core.base.i18n import _
from dtree_core.explanation.explain import Explanation
from dtree_core.explanation.verdicts import figure_name
from dtree_core.teach import prompts
from dtree_core.teach.exercise import Exercise
from dtree_core.teach.questions import Question, leaf_question, questions_at
from dtree_core.teach.scheme import Foreseen, Scheme, choice_scheme, mark_scheme
from dtree_core.text.phrases import together


class Item(NamedTuple):
    slot: str  # the same for the like question of every variant
    words: str
    scheme: Scheme


def quiz_items(exercise: Exercise) -> list[Item]:
    items: list[Item] = []
    for question in questions_at(exercise.root):
        slot: str = question.asked
        if question.asked == "score":
            slot += f"-{exercise.model.table.position(question.candidate.feature) + 1}"
        elif question.asked == "cut":
            slot += f"-{sum(item.slot.startswith('cut') for item in items) + 1}"
        items.append(Item(slot, _at_root(question), mark_scheme(question)))
    return [*items, *_below_root(exercise), *_new_case(exercise)]


def choice_text(answer: Foreseen) -> str:
    return _("None: make a leaf") if answer.value is None else answer.value


def plain(number: float) -> str:
    """With no exponent, which not every system reads.

    >>> plain(6.6e-05), plain(0.1 + 0.2), plain(-0.0)
    ('0.000066', '0.3', '0')
    """
    return np.format_float_positional(number + 0.0, 12, fractional=False, trim="-")


def _at_root(question: Question) -> str:
    here = question.explanation
    match question.asked:
        case "mean":
            return _("Find the mean of “{target}” over the whole table.").format(
                target=here.model.target
            )
        case "impurity":
            return _("Find the {impurity} of the whole table.").format(
                impurity=prompts.impurity_name(here)
            )
        case "cut":
            return _("At the root, where is the best place to cut {name}?").format(
                name=question.candidate.feature
            )
        case "score":
            words = (
                _("At the root, what squared error does the best test on {name} leave?")
                if here.criterion.is_regression and question.score == "index"
                else _("At the root, what is the {score} of the best test on {name}?")
                if question.candidate.title != question.candidate.feature
                else _("At the root, what is the {score} of {name}?")
            )
            return words.format(score=figure_name(here), name=question.candidate.feature)
        case "winner":
            return _("Which column is tested at the root?")
    return prompts.prompt(question)


def _below_root(exercise: Exercise) -> list[Item]:
    """The largest branch that is split again. It is named by a row, as its test is an answer."""
    root = exercise.root
    inner = [here for here in exercise.nodes if here.node.depth == 1 and not here.node.is_leaf]
    if not inner or any(candidate.verdict == "tied" for candidate in root.candidates):
        return []
    here = max(inner, key=lambda here: here.node.weight)
    where = _("Take the branch of the root that row {number} of the table goes down.").format(
        number=_a_row_of(here)
    )
    impurity, winner = Question("impurity", here), Question("winner", here)
    every_column = choice_scheme(winner, [*exercise.model.features, None])
    return [
        Item("next-impurity", together(where, prompts.prompt(impurity)), mark_scheme(impurity)),
        Item("next-winner", together(where, prompts.prompt(winner)), every_column),
    ]


def _a_row_of(here: Explanation) -> int:
    """One that comes here whole, counted from 1 as on the sheet."""
    row = here.rows[here.row_weights == here.row_weights.max()].min()
    return int(np.searchsorted(here.model.table.labelled_rows, row)) + 1


def _new_case(exercise: Exercise) -> list[Item]:
    if exercise.case is None:
        return []
    leaf = Trace(exercise.model, exercise.case).leaves[0].node
    scheme = mark_scheme(leaf_question(Explanation(exercise.model, leaf)))
    if scheme.is_choice:  # what Practice says about the leaf would not help to find it
        advice = _("Follow the case down the tree, one test at a time.")
        answers = [
            a if a.result == "right" else a._replace(feedback=advice) for a in scheme.answers
        ]
        scheme = Scheme(answers, "")
    words = _("Grow the whole tree. What does it predict for {case}?")
    return [Item("case", words.format(case=exercise.case_in_words), scheme)]
