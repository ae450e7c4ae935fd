"""A whole comparison in words: the two names, the headline, the scoreboard and the ladder."""

from collections.abc import Sequence
from math import isclose, sqrt
from typing import Any

import pandas as pd

from dtree_core.analysis.comparison.causes import LEFT, RIGHT
from dtree_core.analysis.comparison.ladder import LadderEntry
from dtree_core.analysis.comparison.mechanisms import Names, in_sentence
from dtree_core.analysis.comparison.partings import Comparison, Pair
from dtree_core.analysis.comparison.scoreboard import RegressionScore, Score, only_guesses
from dtree_core.base.i18n import N_, _, ngettext
from dtree_core.model import Model
from dtree_core.options import CHOICES, PRESETS
from dtree_core.text import phrases
from dtree_core.text.document import Block, Grid, Paragraph
from dtree_core.text.numbers import any_size, apart, number, percent, setting
from dtree_core.text.phrases import rows_text, together
from dtree_core.text.titles import (
    ALGORITHM_TITLES,
    class_weights_text,
    option_help,
    option_title,
    value_title,
)

_STEP_WORDS = {
    "id3": ("ID3", N_("The column with the highest information gain wins, and nothing is pruned.")),
    "gain_ratio": (
        N_("Gain ratio"),
        N_("Each gain is divided by the split information, which is high for many branches."),
    ),
    "min_leaf": (N_("Minimum rows"), N_("A test needs two branches with at least two rows each.")),
    "thresholds": (
        N_("Threshold rules"),
        N_(
            "A cut needs enough rows on each side, pays a penalty and moves to a value in the "
            "table. Weka's tolerances apply."
        ),
    ),
    "pruning": (N_("Pruning"), N_("A subtree goes unless it lowers the estimated errors.")),
}


def side_names(left: Model, right: Model) -> Names:
    names = _name(left), _name(right)
    if names[LEFT] != names[RIGHT]:
        return names
    return _("Left {name}").format(name=names[LEFT]), _("Right {name}").format(name=names[RIGHT])


def _name(model: Model) -> str:
    """`C4.5`, `ID3 (gain ratio)` or, with several changes, `ID3 (changed)`."""
    changes = model.options.changes_from(PRESETS[model.algorithm])
    if not model.options.measures_bits:
        changes.pop("threshold_penalty", None)
    if model.is_regression:
        changes.pop("criterion", None)
    if not changes:
        return ALGORITHM_TITLES[model.algorithm]
    change = _("changed") if len(changes) > 1 else in_sentence(change_title(*changes.popitem()))
    algorithm = ALGORITHM_TITLES[model.algorithm]
    return _("{algorithm} ({change})").format(algorithm=algorithm, change=change)


def change_title(name: str, value: Any) -> str:
    """`Gain ratio`, `Collapsing off` or `Maximum depth 2`."""
    if name == "pruning" and value != "none":
        return _("{method} pruning").format(method=value_title(value))
    if name in CHOICES:
        return value_title(value)
    if name == "class_weights":
        return f"{option_title(name)} {in_sentence(class_weights_text(value))}"
    if name == "positive":
        return f"{option_title(name)} {value}"
    if isinstance(value, bool):
        return option_title(name) if value else _("{rule} off").format(rule=option_title(name))
    return f"{option_title(name)} {setting(value)}"


def headline(comparison: Comparison) -> str:
    if comparison.is_same and comparison.means_differ:
        return _("They make the same tests, but different rows give their leaves different means.")
    if comparison.is_same:
        return _("They are the same tree.")
    count = len(comparison.parting_ids)
    if comparison.difference_at(LEFT, comparison.parting_ids[0]) == "threshold":
        return ngettext(
            "They divide these rows alike, but write {count:,} threshold differently.",
            "They divide these rows alike, but write {count:,} thresholds differently.",
            count,
        ).format(count=count)
    sentence = ngettext("They part in {count:,} place.", "They part in {count:,} places.", count)
    return sentence.format(count=count)


def where(pair: Pair) -> str:
    """`Outlook = Sunny · 5 rows`"""
    return f"{phrases.place(pair.nodes[LEFT])} · {rows_text(pair.nodes[LEFT].weight)}"


def leaves(model: Model) -> str:
    count = model.tree.n_leaves
    return ngettext("{count:,} leaf", "{count:,} leaves", count).format(count=count)


def on_own_rows(model: Model) -> str:
    """The training accuracy, or RMSE."""
    return any_size(sqrt(model.score())) if model.is_regression else percent(model.score())


def tested(score: Score) -> str:
    """A fold of one row scores 0 or 100%, so leave-one-out has no spread worth showing."""
    if isinstance(score, RegressionScore):
        has_spread = score.folds.plan.method != "leave_one_out"
        return any_size(score.rmse) + (f" ± {any_size(score.spread, 2)}" if has_spread else "")
    if score.folds.plan.method == "leave_one_out":
        return percent(score.accuracy)
    return f"{percent(score.accuracy)} ± {number(100 * score.spread, 1)}"


def scoreboard(models: Sequence[Model], scores: Sequence[Score], names: Names) -> list[Block]:
    """`scores` is empty until the models have been cross-validated."""
    own, new = _("Training accuracy"), _("Cross-validated accuracy")
    if models[LEFT].is_regression:
        own, new = _("Training RMSE"), _("Cross-validated RMSE")
    rows = [
        [_("Leaves"), *(f"{model.tree.n_leaves:,}" for model in models)],
        [_("Depth"), *(f"{model.tree.depth:,}" for model in models)],
        [own, *map(on_own_rows, models)],
    ]
    if not scores:
        return [Grid(["", *names], rows)]
    rows.append([new, *map(tested, scores)])
    verdicts = [
        *map(_guessing, models, scores, names),
        judgement(scores[LEFT], scores[RIGHT], names),
    ]
    return [
        Grid(["", *names], rows),
        *(Paragraph(verdict, "verdict") for verdict in verdicts if verdict),
        Paragraph(how_tested(scores[LEFT]), "note"),
    ]


def _guessing(model: Model, score: Score, name: str) -> str:
    test = model.tree.root.test
    if test is None or not only_guesses(model, score):
        return ""
    return _(
        "{name} has never seen a new row's {column}, so it always guesses the majority class. Its "
        "{accuracy} takes no learning at all."
    ).format(name=name, column=test.feature, accuracy=percent(score.accuracy))


def how_tested(score: Score) -> str:
    if score.folds.plan.method == "leave_one_out":
        return _("Each row is tested by a tree grown on all the others.")
    if isinstance(score, RegressionScore):
        return _(
            "Every tree is tested on the same {count} folds. RMSE is the root mean squared error "
            "over all their rows, and ± is its standard deviation among the folds."
        ).format(count=len(score.folds))
    return _(
        "Every tree is tested on the same {count} folds. ± is the standard deviation among them, "
        "in points."
    ).format(count=len(score.folds))


def _judgement_of_errors(left: RegressionScore, right: RegressionScore, names: Names) -> str:
    if isclose(left.rmse, right.rmse):
        return _("They have the same error on unseen rows.")
    low, high = apart(min(left.rmse, right.rmse), max(left.rmse, right.rmse), show=any_size)
    lead = _("{name} has the lower RMSE on unseen rows, {low} against {high}.")
    worth = {
        "few_rows": _("With only {count} rows a difference means little."),
        "clear": _("That is more than chance would usually give (paired t-test, 5%)."),
        "chance": _("Chance alone could give that (paired t-test, 5%)."),
    }[left.against(right)]
    return together(
        lead.format(name=names[LEFT if left.rmse < right.rmse else RIGHT], low=low, high=high),
        worth.format(count=len(left.predictions.rows)),
    )


def judgement(left: Score, right: Score, names: Names) -> str:
    """What the difference in cross-validation is worth."""
    if isinstance(left, RegressionScore) and isinstance(right, RegressionScore):
        return _judgement_of_errors(left, right, names)
    gap = round(float(left.predictions.weights @ (left.right.astype(float) - right.right)), 2)
    n_rows, found = len(left.right), left.against(right)
    if not gap:
        lead = _("They get the same number of unseen rows right.")
    else:
        lead = ngettext(
            "{name} gets {count:,} more unseen row right.",
            "{name} gets {count:,} more unseen rows right.",
            more := int(abs(gap)) if gap.is_integer() else abs(gap),
        ).format(name=names[LEFT if gap > 0 else RIGHT], count=more)
    if found == "few_rows" and (left.predictions.weights != 1).any():
        caution = _("With only {count} rows a difference means little.")
        return together(caution.format(count=n_rows), lead)
    if found == "few_rows":
        caution = _(
            "With only {count} rows a difference means little: each is worth {points} points."
        )
        return together(caution.format(count=n_rows, points=number(100 / n_rows, 1)), lead)
    if found == "clear":
        return together(
            lead, _("That is more than chance would usually give (McNemar's test, 5%).")
        )
    chance = _("Chance alone could give that (McNemar's test, 5%).")
    return together(lead, chance if gap else "")


def disagreement(model: Model, found: pd.DataFrame) -> str:
    """`found` is from `scoreboard.disagreements`."""
    count, n_rows = len(found), len(model.recipe.frame)
    if model.is_regression and not count:
        return _("The two trees predict the same number for every row of the table.")
    if model.is_regression:
        return _(
            "The two trees' predictions differ on {count:,} of the {total:,} rows, by up to {gap}."
        ).format(
            count=count, total=n_rows, gap=any_size((found["left"] - found["right"]).abs().max())
        )
    if not count:
        return _("The two trees give every row of the table the same class.")
    sentence = _("The two trees give different classes to {count:,} of the {total:,} rows.")
    return sentence.format(count=count, total=n_rows)


def tested_disagreement(count: int) -> str:
    sentence = _("In cross-validation, where each row is new to them, they disagree on {count:,}.")
    return sentence.format(count=count)


def rule_title(step: str) -> str:
    return _(_STEP_WORDS[step][0]) if step in _STEP_WORDS else option_title(step)


def step_title(step: str) -> str:
    return rule_title(step) if step == "id3" else f"+ {rule_title(step)}"


def step_help(step: str) -> str:
    return _(_STEP_WORDS[step][1]) if step in _STEP_WORDS else option_help(step)


def step_effect(entry: LadderEntry) -> str:
    if entry.change is None:
        return _("the start")
    return _("changes the tree") if entry.changed else _("no change")


def ladder_table(entries: Sequence[LadderEntry]) -> Grid:
    header = [_("Step"), _("Leaves"), _("Depth"), _("Training accuracy"), _("Effect")]
    rows = [
        [
            step_title(entry.step),
            f"{entry.model.tree.n_leaves:,}",
            f"{entry.model.tree.depth:,}",
            percent(entry.model.accuracy()),
            step_effect(entry),
        ]
        for entry in entries
    ]
    return Grid(header, rows, text_columns=(0, 4))
