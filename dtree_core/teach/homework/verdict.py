"""What became of one answer on a sheet."""

from typing import NamedTuple

from dtree_core.base.i18n import N_, _
from dtree_core.teach.marking import check
from dtree_core.teach.questions import Question

RESULTS = {
    "right": N_("Correct"),
    "follows": N_("Follows from an earlier mistake"),
    "close": N_("Close"),
    "wrong": N_("Wrong"),
    "unreadable": N_("Not a number"),
    "blank": N_("Not answered"),
}


class Verdict(NamedTuple):
    title: str
    given: str
    expected: str
    result: str  # a key of RESULTS
    feedback: str = ""
    slips: tuple[str, ...] = ()
    size: int = 1  # the answers that it stands for, with those that it left no room for

    @property
    def earns(self) -> int:
        return self.size if self.result in ("right", "follows") else 0

    @property
    def is_mistake(self) -> bool:
        return self.result in ("wrong", "close")

    def followed(self) -> "Verdict":
        return self._replace(result="follows", feedback="", slips=())


def judge(title: str, question: Question, given: str) -> Verdict:
    if not given.strip():
        return Verdict(title, "", _expected(question), "blank")
    mark = check(question, given)
    feedback = mark.message if mark.result == "wrong" else ""  # the others ask for another go
    return Verdict(title, given, _expected(question), mark.result, feedback, mark.slips)


def _expected(question: Question) -> str:
    here = question.explanation
    match question.asked:
        case "winner":
            return here.chosen.feature if here.chosen else _("Leaf")
        case "cut":
            return question.candidate.title
        case "label":
            return here.node.label
    return question.value_text
