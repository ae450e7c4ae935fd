"""A question's mark scheme as plain data, for marking where the engine is not at hand.

Every verdict in it is one that `marking.check` gave, so it cannot drift from Practice.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from dtree_core.base.i18n import _
from dtree_core.teach import regression_slips, slips
from dtree_core.teach.marking import Mark, Result, check, slack_by_hand
from dtree_core.teach.questions import Question
from dtree_core.teach.rounding import from_rounded_means, widest_slack
from dtree_core.teach.typed import readings

EXACTLY = 1e-9


class Foreseen(NamedTuple):
    """An answer that a student may give, and what is said to it."""

    value: Any  # a number; or a choice, where None is for making a leaf
    tolerance: float | None  # None for a choice
    result: Result  # right, wrong or close
    feedback: str
    slips: tuple[str, ...]  # keys of SLIPS

    @property
    def is_rounding(self) -> bool:
        """Is it only an earlier answer again, to two places?"""
        return self.tolerance == EXACTLY

    def covers(self, number: float, tolerance: float = 0.0) -> bool:
        return self.tolerance is not None and abs(number - self.value) + tolerance <= self.tolerance


@dataclass(frozen=True)
class Scheme:
    answers: list[Foreseen]  # the first that fits an answer decides
    otherwise: str  # what is said when none does

    @property
    def is_choice(self) -> bool:
        """Then `answers` has every choice, in the order to offer them in."""
        return self.answers[0].tolerance is None

    @property
    def right(self) -> list[Foreseen]:
        return [each for each in self.answers if each.result == "right"]

    def mark(self, given: str | None) -> Mark:
        if self.is_choice:
            fits = [each for each in self.answers if each.value == given]
        elif numbers := readings(given or ""):
            fits = [each for each in self.answers if any(each.covers(n.value) for n in numbers)]
        else:
            return Mark("unreadable", _("Type a number, such as 0.247, 0,247 or 3/8."))
        return Mark(*fits[0][2:]) if fits else Mark("wrong", self.otherwise)

    def to_dict(self) -> dict[str, Any]:
        return {"answers": [each._asdict() for each in self.answers], "otherwise": self.otherwise}

    @classmethod
    def from_dict(cls, saved: dict[str, Any]) -> "Scheme":
        answers = [Foreseen(**each | {"slips": tuple(each["slips"])}) for each in saved["answers"]]
        return cls(answers, saved["otherwise"])


def mark_scheme(question: Question) -> Scheme:
    """The accepted answers with their tolerances, and then each slip's, in the current language.

    >>> import dtree_core as dt
    >>> model = dt.fit(dt.load_dataset("play_tennis"), algorithm="id3", ignore="Day")
    >>> scheme = mark_scheme(Question("impurity", model.explain()))
    >>> round(scheme.answers[0].value, 3), scheme.answers[0].tolerance, scheme.mark("0.652").slips
    (0.94, 0.0015, ('natural_log',))
    """
    if question.is_choice:
        return choice_scheme(question, question.choices)
    if question.asked == "cut":
        return _cuts(question)
    is_regression = question.explanation.criterion.is_regression
    bands = _amount_bands(question) if is_regression else _score_bands(question)
    answers: list[Foreseen] = []
    for text, tolerance in bands:
        value = float(text)
        if not any(each.covers(value, tolerance) for each in answers):
            answers.append(_foreseen(value, float(tolerance), check(question, text)))
    answers.sort(key=lambda each: each.result != "right")
    return Scheme(
        [*answers, _close(question)],
        _("That is not it, and none of the usual slips gives that number."),
    )


def _foreseen(value: Any, tolerance: float | None, mark: Mark) -> Foreseen:
    return Foreseen(value, tolerance, mark.result, mark.message, mark.slips)


def choice_scheme(question: Question, choices: list[str | None]) -> Scheme:
    return Scheme([_foreseen(each, None, check(question, each)) for each in choices], "")


def _cuts(question: Question) -> Scheme:
    """Each gap between neighbouring values, short of the higher one. Dates are chosen among."""
    column = question.candidate.column
    cuts = question.explanation.cuts(question.candidate.feature)
    if column.kind == "date":
        return choice_scheme(question, [column.show(low) for low in cuts["low"]])
    answers = []
    for low, high in zip(cuts["low"].tolist(), cuts["high"].tolist(), strict=True):
        middle, reach = (low + high) / 2, (high - low) / 2 * (1 - 1e-6)
        mark = check(question, repr(middle))
        # The middle itself comes first, as a course site shows that as the answer.
        answers += [_foreseen(middle, reach, mark), _foreseen(low, 0.0, mark)]
    answers.sort(key=lambda each: each.result != "right")
    return Scheme(answers, _("That threshold leaves every row here on the same side."))


def _in_full(value: float) -> str:
    return f"{value:.11e}" if abs(value) > 1e-90 else "0.000000"


def _score_bands(question: Question) -> Iterator[tuple[str, float]]:
    """Each value as it comes out by hand, and as it rounds to two places."""
    slack = slack_by_hand(question)
    slipped = [*slips.slipped_values(question), *slips.undivided_values(question)]
    wrong = [value for _slip, value in slipped if abs(value - question.value) > slack]
    for value in filter(math.isfinite, [question.value, *wrong]):
        yield _in_full(value), slack
        reach = 0.005 + slack / 3
        for hundredths in range(
            math.ceil((value - reach) * 100), math.floor((value + reach) * 100) + 1
        ):
            yield f"{hundredths / 100:.2f}", EXACTLY


def _amount_bands(question: Question) -> Iterator[tuple[str, float]]:
    exact = question.value
    slack = widest_slack(question, exact)
    yield _in_full(exact), slack
    honest = [x for x in from_rounded_means(question) if abs(x - exact) <= 0.01 * exact]
    wrong = [value for _slip, value in regression_slips.slipped_values(question)]
    for value in [*honest, *wrong, *from_rounded_means(question)]:
        if math.isfinite(value) and abs(value - exact) > slack:
            # Of two slips that lie close, the nearer is named.
            gaps = [abs(value - other) / 2 for other in wrong if not math.isclose(value, other)]
            yield _in_full(value), min([widest_slack(question, value), *gaps])


def _close(question: Question) -> Foreseen:
    node = question.explanation.node
    if not question.explanation.criterion.is_regression:
        words = _("Close. Keep three decimal places all the way, and try again.")
        return Foreseen(float(question.value), 0.004, "close", words, ())
    reach = 0.02 * (node.spread if question.asks_mean else abs(question.value))
    words = _("Close. Keep more digits all the way, and try again.")
    return Foreseen(float(question.value), float(reach), "close", words, ())
