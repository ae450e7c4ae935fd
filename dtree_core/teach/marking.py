"""Checking an answer. A wrong one is put down to a slip only if that slip gives it."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Literal

from dtree_core.base.errors import DataError
from dtree_core.base.i18n import _
from dtree_core.data.columns import Column
from dtree_core.explanation import remarks, verdicts
from dtree_core.explanation.explain import Explanation
from dtree_core.teach import regression_slips
from dtree_core.teach.questions import Question, score_asked, shown, value_of
from dtree_core.teach.rounding import could_round_to, from_rounded_means
from dtree_core.teach.slips import SLIPS, at_root, slipped_values, undivided_values
from dtree_core.teach.typed import BY_HAND, Typed, is_grouped, read_number, readings
from dtree_core.text.numbers import number
from dtree_core.text.phrases import together
from dtree_core.tree.candidates import Candidate
from dtree_core.tree.edits import threshold_in

# "close" and "unreadable" ask for another go without counting as a mistake.
Result = Literal["right", "wrong", "close", "unreadable"]


@dataclass(frozen=True)
class Mark:
    result: Result
    message: str
    slips: tuple[str, ...] = ()  # keys of SLIPS


def check(question: Question, answer: str | None) -> Mark:
    """`answer` is what was typed, or one of the question's choices."""
    match question.asked:
        case "winner":
            return _check_winner(question.explanation, answer)
        case "label":
            return _check_label(question.explanation, answer)
        case "cut":
            return _check_cut(question.explanation, question.candidate, answer or "")
    if not (numbers := readings(answer or "")):
        return Mark("unreadable", _("Type a number, such as 0.247, 0,247 or 3/8."))
    if not question.explanation.criterion.is_regression:
        return _check_number(question, numbers[0])
    marks = [_check_amount(question, typed) for typed in numbers]
    return max(marks, key=lambda mark: (mark.result == "right", mark.result == "close", mark.slips))


def _check_amount(question: Question, typed: Typed) -> Mark:
    """A mean or a squared error."""
    exact, off = question.value, abs(typed.value - question.value)
    right = Mark("right", _("Right: {value}.").format(value=question.value_text))
    if could_round_to(question, exact, typed):
        return right
    is_honest = any(could_round_to(question, x, typed) for x in from_rounded_means(question))
    if is_honest and off <= 0.01 * exact:
        return right
    values = regression_slips.slipped_values(question)
    slips = [slip for slip, value in values if could_round_to(question, value, typed)]
    node = question.explanation.node
    scale = node.tree.root.spread if question.asks_mean else exact
    is_rough = off <= min(typed.rounding * (1 + 1e-9), 0.2 * scale)
    is_near = off <= 0.02 * (node.spread if question.asks_mean else exact)
    # With few places, a rough right answer often equals some slip's by chance.
    if (is_rough and typed.places) or ((is_rough or is_near) and not slips):
        return Mark("close", _("Close. Keep more digits all the way, and try again."))
    if is_honest:
        return Mark(
            "close", _("That comes from rounding a mean too soon. Keep more of its digits.")
        )
    return _wrong(slips, _("That is not it, and none of the usual slips gives that number."))


def slack_by_hand(question: Question) -> float:
    """For an impurity or a score of classes."""
    if question.asked == "score" and question.score == "ratio":  # dividing magnifies the rounding
        return BY_HAND / min(max(question.candidate.split_info, 0.3), 1)
    return BY_HAND


def _check_number(question: Question, typed: Typed) -> Mark:
    slack = slack_by_hand(question)
    if typed.is_rounding_of(question.value, slack):
        return Mark("right", _("Right: {value}.").format(value=number(question.value)))
    slips = [slip for slip, value in slipped_values(question) if typed.is_rounding_of(value, slack)]
    # With one or two places, a rough right answer often equals some slip's by chance.
    if typed.is_rough_for(question.value) and (not slips or typed.places in (1, 2)):
        return Mark("close", _("Close. Keep three decimal places all the way, and try again."))
    undivided = [slip for slip, value in undivided_values(question) if typed.is_rounding_of(value)]
    if undivided and not slips:
        mark, rest = _wrong(undivided, ""), _("Then divide the gain by the split information.")
        return Mark("wrong", together(mark.message, rest), (*mark.slips, "gain_for_ratio"))
    return _wrong(slips, _("That is not it, and none of the usual slips gives that number."))


def _wrong(slips: Iterable[str], otherwise: str) -> Mark:
    found = tuple(dict.fromkeys(slips))
    several = _("More than one slip leads to that.") if len(found) > 1 else ""
    said = [_(sentence) for slip in found for sentence in SLIPS[slip]]
    said = [each for at, each in enumerate(said) if each not in said[at + 1 :]]  # shared advice
    return Mark("wrong", together(several, *said) or otherwise, found)


def _check_cut(here: Explanation, candidate: Candidate, text: str) -> Mark:
    """Any threshold that divides the rows as a best cut does is right."""
    if (threshold := read_threshold(candidate.column, text)) is None:
        example = candidate.column.show(candidate.column.values[0])
        return Mark("unreadable", _("Type a threshold, such as {example}.").format(example=example))
    cuts = here.cuts(candidate.feature)
    found = cuts[(cuts["low"] <= threshold) & (threshold < cuts["high"])]
    if found.empty:
        return Mark("wrong", _("That threshold leaves every row here on the same side."))
    tried = here.try_cut(candidate.feature, threshold)
    if tried.verdict != "offered":
        return Mark("wrong", _("The rules do not allow that cut here."))
    if candidate.decrease - tried.decrease <= candidate.tolerance:
        is_same = (tried.branch_sizes == candidate.branch_sizes).all()
        tie = "" if is_same else _("Your cut ties for the best; the algorithm takes the lowest.")
        return Mark("right", together(_("Right."), tie, remarks.on_threshold(candidate)))
    overall = at_root(here).candidate(candidate.feature)
    slips = ["whole_table"] if threshold in (overall.midpoint, overall.threshold) else []
    worse = _("That cut gains {gain}, and another gains more.").format(gain=number(tried.decrease))
    if here.criterion.is_regression:
        left = shown(here, value_of("index", tried))
        worse = _("That cut leaves a squared error of {error}, and another leaves less.").format(
            error=left
        )
        least = cuts["decrease"][cuts["verdict"] == "offered"].min()
        slips += ["highest_error"] if tried.decrease <= least + candidate.tolerance else []
    return _wrong(slips, worse)


def read_threshold(column: Column, text: str) -> float | None:
    text = text.strip().lstrip("<≤=> ")
    if column.kind == "date":
        try:
            return threshold_in(column, text)
        except DataError:
            return None
    if is_grouped(text) and max(map(abs, column.values)) >= 1000:
        text = text.replace(",", "")
    return typed.value if (typed := read_number(text)) else None


def _check_winner(here: Explanation, feature: str | None) -> Mark:
    chosen = here.chosen
    if feature is None:
        if chosen is None:
            return Mark("right", together(_("Right."), _("The algorithm makes no test here.")))
        return Mark("wrong", _("The algorithm does not stop here: one of these tests is made."))
    picked = here.candidate(feature)
    if picked is chosen:
        return Mark("right", together(_("Right."), verdicts.decision(here)))
    if here.reason == "max_leaves" and picked.verdict in ("overruled", "tied"):
        return Mark(
            "right",
            together(_("Right: no test is better, but it is not made."), verdicts.decision(here)),
        )
    if chosen and picked.verdict == "tied":
        message = _(
            "Right. {test} ties with {other}. The algorithm takes the leftmost column, but your "
            "tree follows your choice."
        )
        return Mark("right", message.format(test=picked.title, other=chosen.title))
    if picked.verdict != "lower_score":
        message = _("{name} is ruled out: {why}.")
        return Mark("wrong", message.format(name=feature, why=verdicts.verdict(here, picked)))
    return _wrong(_winner_slips(here, picked), _("Another column scores better."))


def _winner_slips(here: Explanation, picked: Candidate) -> Iterable[str]:
    def leads(by: Callable[[Candidate], float]) -> bool:
        margin = 1e-9 * picked.scale
        return all(by(picked) > by(other) + margin for other in here.ranking if other is not picked)

    if score_asked(here) == "ratio" and leads(lambda each: each.gain):
        yield "gain_for_ratio"
    elif score_asked(here) == "gain" and leads(lambda each: each.gain_ratio):
        yield "ratio_for_gain"
    elif here.criterion.index and leads(lambda each: each.remainder(here.criterion.impurity)):
        yield "highest_error" if here.criterion.is_regression else "highest_index"


def _check_label(here: Explanation, label: str | None) -> Mark:
    if label == here.node.label or label in here.tied_classes:
        return Mark("right", together(_("Right."), verdicts.decision(here)))
    if here.node.is_empty:
        return Mark("wrong", _("No row comes here, so look at the rows of the node above."))
    return Mark("wrong", _("Another class has more of the rows here."))
