"""What a student is asked at one node, and the engine's answers."""

from dataclasses import dataclass
from typing import Literal

from dtree_core.explanation.explain import Explanation
from dtree_core.explanation.squares import show_target
from dtree_core.explanation.verdicts import obstacle
from dtree_core.text.numbers import DIGITS
from dtree_core.tree.candidates import Candidate

Asked = Literal["mean", "impurity", "cut", "score", "winner", "label", "prediction"]
Figure = Literal["gain", "ratio", "index", "decrease"]  # by which the criterion ranks tests


@dataclass(frozen=True, eq=False)
class Question:
    asked: Asked
    explanation: Explanation
    column: Candidate | None = None  # for a cut or a score

    @property
    def candidate(self) -> Candidate:
        assert self.column is not None
        return self.column

    @property
    def score(self) -> Figure:
        return score_asked(self.explanation)

    @property
    def is_choice(self) -> bool:
        """Otherwise the answer is typed."""
        return self.asked in ("winner", "label")

    @property
    def is_decision(self) -> bool:
        """Otherwise it is arithmetic on the way to one."""
        return self.asked in ("winner", "label", "prediction")

    @property
    def asks_mean(self) -> bool:
        return self.asked in ("mean", "prediction")

    @property
    def value(self) -> float:
        """The answer, where it is a mean, an impurity or a score."""
        if self.asks_mean:
            return self.explanation.node.mean
        if self.asked == "impurity":
            return self.explanation.impurity
        return value_of(self.score, self.candidate)

    @property
    def value_text(self) -> str:
        return shown(self.explanation, self.value, self.asks_mean)

    @property
    def choices(self) -> list[str | None]:
        """The classes; or the columns that were asked about, and None for making a leaf."""
        if self.asked == "label":
            return [*self.explanation.classes]
        return [*(each.feature for each in _competing(self.explanation)), None]


def shown(explanation: Explanation, value: float, is_mean: bool = False) -> str:
    """A number as the working shows it."""
    show = show_target(explanation.decision.sample.table) if is_mean else explanation.show
    return show(value, DIGITS)


def score_asked(explanation: Explanation) -> Figure:
    if explanation.options.measures_bits:
        return "ratio" if explanation.criterion.ratio else "gain"
    return "index" if explanation.ranks_by_index else "decrease"


def value_of(score: Figure, candidate: Candidate) -> float:
    match score:
        case "ratio":
            return candidate.gain_ratio
        case "index":
            return candidate.remainder(candidate.criterion.impurity)
    return candidate.decrease


def _competing(explanation: Explanation) -> list[Candidate]:
    return [each for each in explanation.candidates if each.split and not obstacle(each)]


def questions_at(explanation: Explanation) -> list[Question]:
    """In the order in which the algorithm answers them."""
    questions, is_regression = [], explanation.criterion.is_regression
    if explanation.ranking:
        if is_regression:
            questions.append(Question("mean", explanation))
        questions.append(Question("impurity", explanation))
        for candidate in _competing(explanation):
            if candidate.column.is_numeric and candidate.n_cuts > 1:
                questions.append(Question("cut", explanation, candidate))
            questions.append(Question("score", explanation, candidate))
        questions.append(Question("winner", explanation))
    if explanation.node.is_leaf:
        questions.append(leaf_question(explanation))
    return questions


def leaf_question(explanation: Explanation) -> Question:
    return Question("prediction" if explanation.criterion.is_regression else "label", explanation)
