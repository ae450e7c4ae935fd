"""Checking an answer. A wrong one is put down to a slip only if that slip gives it."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Literal

from dtree_core.base.errors import DataError
from dtree_core.base.i18n import _
from dtree_core.explanation import remarks, verdicts
from dtree_core.explanation.explain import Explanation
from dtree_core.teach.questions import Question, score_asked
from dtree_core.teach.slips import SLIPS, at_root, slipped_values, undivided_values
from dtree_core.teach.typed import BY_HAND, read_number
from dtree_core.text.numbers import number
from dtree_core.text.phrases import together
from dtree_core.tree.candidates import Candidate
from dtree_core.tree.edits import threshold_in


@dataclass(frozen=True)
class Mark:
    # "close" and "unreadable" ask for another go without counting as a mistake.
    result: Literal["right", "wrong", "close", "unreadable"]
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
    return _check_number(question, answer or "")


def _check_number(question: Question, text: str) -> Mark:
    typed = read_number(text)
    if typed is None:
        return Mark("unreadable", _("Type a number, such as 0.247, 0,247 or 3/8."))
    slack = BY_HAND
    if question.asked == "score" and question.score == "ratio":
        slack /= min(max(question.candidate.split_info, 0.3), 1)  # dividing magnifies the rounding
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
    return Mark("wrong", together(several, *said) or otherwise, found)


def _check_cut(here: Explanation, candidate: Candidate, text: str) -> Mark:
    """Any threshold that divides the rows as a best cut does is right."""
    if (threshold := _read_threshold(candidate, text)) is None:
        example = candidate.column.show(candidate.column.values[0])
        return Mark("unreadable", _("Type a threshold, such as {example}.").format(example=example))
    cuts = here.cuts(candidate.feature)
    found = cuts[(cuts["low"] <= threshold) & (threshold < cuts["high"])]
    if found.empty:
        return Mark("wrong", _("That threshold leaves every row here on the same side."))
    tried = here.try_cut(candidate.feature, threshold)
    if tried.verdict != "offered":
        return Mark("wrong", _("The rules do not allow that cut here."))
    if candidate.decrease - tried.decrease <= here.tolerance:
        is_same = (tried.branch_sizes == candidate.branch_sizes).all()
        tie = "" if is_same else _("Your cut ties for the best; the algorithm takes the lowest.")
        return Mark("right", together(_("Right."), tie, remarks.on_threshold(candidate)))
    overall = at_root(here).candidate(candidate.feature)
    slips = ["whole_table"] if threshold in (overall.midpoint, overall.threshold) else []
    worse = _("That cut gains {gain}, and another gains more.").format(gain=number(tried.decrease))
    return _wrong(slips, worse)


def _read_threshold(candidate: Candidate, text: str) -> float | None:
    text = text.strip().lstrip("<≤=> ")
    if candidate.column.kind == "date":
        try:
            return threshold_in(candidate.column, text)
        except DataError:
            return None
    is_grouped = re.fullmatch(r"-?[1-9]\d{0,2}(,\d{3})+(\.\d*)?", text)
    if is_grouped and max(map(abs, candidate.column.values)) >= 1000:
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
        return all(by(picked) > by(other) + 1e-9 for other in here.ranking if other is not picked)

    if score_asked(here) == "ratio" and leads(lambda each: each.gain):
        yield "gain_for_ratio"
    elif score_asked(here) == "gain" and leads(lambda each: each.gain_ratio):
        yield "ratio_for_gain"
    elif here.criterion.index and leads(lambda each: each.remainder(here.criterion.impurity)):
        yield "highest_index"


def _check_label(here: Explanation, label: str | None) -> Mark:
    if label == here.node.label or label in here.tied_classes:
        return Mark("right", together(_("Right."), verdicts.decision(here)))
    if here.node.is_empty:
        return Mark("wrong", _("No row comes here, so look at the rows of the node above."))
    return Mark("wrong", _("Another class has more of the rows here."))
