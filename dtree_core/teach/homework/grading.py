"""One student's answers, checked as in Practice. A mistake is paid for once."""

from collections.abc import Iterator
from dataclasses import dataclass

from dtree_core.analysis.prediction.tracing import Trace
from dtree_core.base.i18n import _
from dtree_core.explanation.explain import Explanation
from dtree_core.teach import regression_slips
from dtree_core.teach.exercise import Exercise
from dtree_core.teach.homework.form import WORTH, field_title, numbers_asked
from dtree_core.teach.homework.handed_in import Answers
from dtree_core.teach.homework.own_tree import OwnTree
from dtree_core.teach.homework.verdict import Verdict, judge
from dtree_core.teach.marking import slack_by_hand
from dtree_core.teach.questions import Question, leaf_question
from dtree_core.teach.rounding import could_round_to
from dtree_core.teach.sheet import tasks
from dtree_core.teach.slips import OTHER_BASES
from dtree_core.teach.typed import readings


@dataclass(frozen=True)
class Graded:
    verdicts: dict[str, list[Verdict]]  # by task, in the order of the sheet

    @property
    def marks(self) -> dict[str, float]:
        """Each task's marks are shared equally among its answers."""
        return {
            task: round(WORTH[task] * sum(v.earns for v in found) / sum(v.size for v in found), 2)
            for task, found in self.verdicts.items()
        }

    @property
    def total(self) -> float:
        return round(sum(self.marks.values()), 2)

    @property
    def n_followed(self) -> int:
        return sum(each.result == "follows" for each in self.everything)

    @property
    def everything(self) -> list[Verdict]:
        return [verdict for found in self.verdicts.values() for verdict in found]

    @property
    def slips(self) -> list[str]:
        """As in Practice, a number that several slips give is put down to none."""
        named = (each.slips for each in self.everything if len(each.slips) == 1)
        return [*dict.fromkeys(slip for (slip,) in named)]


def grade(exercise: Exercise, answers: Answers) -> Graded:
    asked, numbers = numbers_asked(exercise), dict[str, Verdict]()
    for name, question in asked.items():
        verdict = judge(field_title(question), question, answers.get(name, ""))
        if verdict.is_mistake and any(
            _is_about(question, verdict.given, value) for value in _carried(question, numbers)
        ):
            verdict = verdict.followed()
        numbers[name] = verdict
    scores = {asked[name]: each for name, each in numbers.items() if asked[name].column}
    tree = OwnTree(exercise.model, answers)
    at_root, below = tree.verdicts()
    if at_root[0].is_mistake and tree.root_column == _best_by(scores):
        at_root[0] = at_root[0].followed()
    names = tasks(exercise)
    verdicts = {
        "impurity": [each for name, each in numbers.items() if not asked[name].column],
        "scores": [*scores.values()] or at_root,
        "winner": at_root,
        "tree": below or at_root,
        "case": [_case(exercise, tree, answers.get("case", ""))] if "case" in names else [],
    }
    return Graded({name: verdicts[name] for name in names})


def _is_about(question: Question, text: str, value: float) -> bool:
    if question.explanation.criterion.is_regression:
        return any(could_round_to(question, value, typed) for typed in readings(text))
    return any(each.is_rounding_of(value, slack_by_hand(question)) for each in readings(text)[:1])


def _carried(question: Question, earlier: dict[str, Verdict]) -> Iterator[float]:
    """What the answer comes to from the student's own wrong mean or impurity."""
    here = question.explanation
    source = earlier.get("impurity" if question.column else "mean")
    if source is None or source.result in ("right", "blank"):
        return
    for theirs in (typed.value for typed in readings(source.given)):
        if not question.column:
            rows = regression_slips.rows_at(here)
            yield rows.error_about(theirs)
            yield rows.error_about(0) - rows.size * theirs**2
        elif question.score != "index" and not question.candidate.missing_weights.any():
            per = question.candidate.split_info if question.score == "ratio" else 1
            yield question.value + (theirs - here.impurity) / per
    if question.column and question.score == "gain":  # the same logarithm all the way
        yield from (question.value * OTHER_BASES[s] for s in source.slips if s in OTHER_BASES)


def _best_by(scores: dict[Question, Verdict]) -> str | bool:
    """The column that wins by the student's own scores, if they gave them all and one does."""
    theirs = {}
    for question, verdict in scores.items():
        if not (numbers := readings(verdict.given)):
            return False
        here = question.explanation
        is_amount = here.criterion.is_regression
        value = min(numbers, key=lambda n: abs(n.value - question.value) * is_amount).value
        if question.candidate.verdict in ("won", "tied", "lower_score"):
            theirs[question.candidate.feature] = -value if here.ranks_by_index else value
    best = [name for name, value in theirs.items() if value == max(theirs.values())]
    return len(best) == 1 and best[0]


def _case(exercise: Exercise, tree: OwnTree, given: str) -> Verdict:
    assert exercise.case is not None
    trace = Trace(exercise.model, exercise.case)
    question = leaf_question(Explanation(exercise.model, trace.leaves[0].node))
    verdict = judge(_("New case"), question, given)._replace(slips=(), feedback="")
    if not verdict.is_mistake or not (theirs := tree.prediction(trace.case)):
        return verdict
    if question.is_choice:
        return verdict.followed() if given == theirs else verdict
    is_theirs = any(_is_about(question, given, typed.value) for typed in readings(theirs))
    return verdict.followed() if is_theirs else verdict
