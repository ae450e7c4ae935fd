"""Each step as a question, and its answer in a sentence."""

from dtree_core.base.i18n import _
from dtree_core.explanation import verdicts
from dtree_core.explanation.explain import Explanation
from dtree_core.explanation.steps import Step
from dtree_core.text.phrases import together


def question(step: Step, explanation: Explanation) -> str:
    if step.stage == "verdict":
        return _("Which test wins here, or is this a leaf?")
    if step.stage == "rows":
        impurity = _(explanation.criterion.impurity_name)
        return _("What is the {impurity} of the rows at this node?").format(impurity=impurity)
    title = explanation.candidate(step.features[-1]).title
    score = verdicts.figure_name(explanation)
    return _("What is the {score} of {test}?").format(score=score, test=title)


def answer(step: Step, explanation: Explanation, digits: int) -> str:
    if step.stage == "verdict":
        return verdicts.decision(explanation, digits)
    if step.stage == "rows":
        if explanation.node.is_empty:
            return _("With no rows, there is nothing to measure.")
        return _("The {impurity} of the rows at this node is {value}.").format(
            impurity=_(explanation.criterion.impurity_name),
            value=explanation.show(explanation.impurity, digits),
        )
    candidate, sentences = explanation.candidate(step.features[-1]), []
    if candidate.split:
        score, value = verdicts.figure_name(explanation), explanation.figure(candidate)
        told = _("The {score} of {test} is {value}.")
        sentences.append(
            told.format(score=score, test=candidate.title, value=explanation.show(value, digits))
        )
    if why := verdicts.obstacle(candidate, digits):
        sentences.append(_("{name} is ruled out: {why}.").format(name=candidate.feature, why=why))
    return together(*sentences)
