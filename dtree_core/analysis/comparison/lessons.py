"""Lessons in comparing: a table, two algorithms, and a moral computed from their trees."""

from dataclasses import dataclass
from typing import Any

from dtree_core.analysis.comparison.partings import Comparison
from dtree_core.base.i18n import N_, _
from dtree_core.explanation.explain import Explanation
from dtree_core.text.calculator import enough_digits
from dtree_core.text.numbers import DIGITS, number, percent
from dtree_core.text.phrases import rows_text

ID3, C45 = {"algorithm": "id3"}, {"algorithm": "c45"}
PLAIN_RATIO = {"algorithm": "id3", "criterion": "gain_ratio"}


@dataclass(frozen=True)
class CompareLesson:
    """Pass `title` through `_`. The sides are as `compare` takes them."""

    title: str
    dataset: str
    left: dict[str, Any]
    right: dict[str, Any]
    words: str
    with_id: bool = False
    random_values: int | None = None
    view: str = "trees"

    def moral(self, comparison: Comparison, digits: int = DIGITS) -> str:
        """For a comparison made as this lesson says. A `rival` is the right side's root."""
        left, right = (Explanation(model, model.grown.root) for model in comparison.models)
        pick, rival = left.chosen, right.chosen
        assert pick is not None and rival is not None
        scores = {
            "gain": pick.gain,
            "rival_gain": rival.gain,
            "rival_ratio": rival.gain_ratio,
            "scaled_gain": right.candidate(pick.feature).gain,
        }

        def division(shown: int) -> str:
            return f"{number(pick.gain, shown)} / {number(pick.split_info, shown)}"

        shown, ratio = enough_digits(division, pick.gain_ratio, digits)
        return _(self.words).format(
            **{name: number(score, digits) for name, score in scores.items()},
            division=f"{division(shown)} = {ratio}",
            pick=pick.title,
            column=pick.feature,
            rival=rival.feature,
            branches=len(pick.branch_sizes),
            smaller_side=rows_text(pick.branch_sizes.min()),
            known=rows_text(pick.known_weights.sum()),
            total=len(left.rows),
            minimum=rows_text(right.options.min_leaf),
            leaves=left.model.tree.n_leaves,
            rival_leaves=right.model.tree.n_leaves,
            accuracy=percent(left.model.accuracy()),
            rival_accuracy=percent(right.model.accuracy()),
        )


COMPARE_LESSONS = {
    "id": CompareLesson(
        N_("The ID column"),
        "play_tennis",
        ID3,
        C45,
        N_(
            "{column} only names the rows, yet it has the highest gain. Gain ratio does not cure "
            "that: {division} still beats {rival}'s {rival_ratio}. What saves "
            "C4.5 is its rule that two branches must hold {minimum} each."
        ),
        with_id=True,
    ),
    "many_values": CompareLesson(
        N_("Many values"),
        "lenses",
        ID3,
        PLAIN_RATIO,
        N_(
            "A column of {branches} random values gains {gain} by chance, more than {rival}'s "
            "{rival_gain}. Here gain ratio alone is the cure: {division}, "
            "against {rival_ratio}."
        ),
        random_values=14,
    ),
    "lopsided_cut": CompareLesson(
        N_("A lopsided cut"),
        "weather_numeric",
        PLAIN_RATIO,
        C45,
        N_(
            "Gain ratio has a bias of its own. {pick} isolates {smaller_side} and gains only "
            "{gain}, but its split information is so low that {division} "
            "beats {rival}'s {rival_ratio}. C4.5 has further rules against this."
        ),
    ),
    "missing": CompareLesson(
        N_("Missing values"),
        "labor",
        {"algorithm": "c45", "fractional_missing": False},
        C45,
        N_(
            "{column} is known in only {known} of {total}. Judged on those alone it gains {gain} "
            "and takes the root. C4.5 scales that by the known share, to {scaled_gain}, and "
            "prefers {rival}."
        ),
    ),
    "noise": CompareLesson(
        N_("Noise and pruning"),
        "moons",
        ID3,
        {"algorithm": "id3", "pruning": "error_based"},
        N_(
            "ID3 grows {leaves} leaves to get {accuracy} of its own rows right. Pruning keeps "
            "{rival_leaves} and gets {rival_accuracy}. Cross-validation shows what the other "
            "leaves were worth on new rows."
        ),
        view="scores",
    ),
}
