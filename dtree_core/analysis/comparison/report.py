"""`compare` and its report: two trees of one table, and why they differ."""

import json
from collections.abc import Hashable, Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from numbers import Integral
from typing import Any

import pandas as pd

from dtree_core.analysis.comparison import noise, reasons, scoreboard, slopes
from dtree_core.analysis.comparison import summary as words
from dtree_core.analysis.comparison.causes import LEFT, RIGHT
from dtree_core.analysis.comparison.ladder import LadderEntry, ladder
from dtree_core.analysis.comparison.partings import SIDE_NAMES, Comparison, Pair
from dtree_core.analysis.comparison.player import comparison_player
from dtree_core.analysis.comparison.scoreboard import Score
from dtree_core.analysis.comparison.sides import Side, settle_sides
from dtree_core.analysis.evaluation.folds import Plan, make_folds
from dtree_core.base.errors import DataError
from dtree_core.base.i18n import _
from dtree_core.data.defaults import table_and_roles
from dtree_core.data.frames import further_rows, warn
from dtree_core.data.source import Source
from dtree_core.data.task import task_asked
from dtree_core.model import Model
from dtree_core.options import PRESETS, unused_option
from dtree_core.player.page import Player
from dtree_core.recipe import Recipe
from dtree_core.text import document
from dtree_core.text.document import Block, Heading, Paragraph, Shown
from dtree_core.text.numbers import DIGITS
from dtree_core.text.page import as_document

JSON_FORMAT = 1


@dataclass(frozen=True, eq=False, repr=False)
class ComparisonReport(Shown):
    """Make one with `compare`. Each finding is worked out when it is first asked for."""

    comparison: Comparison
    plan: Plan | None = None  # None: no cross-validation
    explained: int | None = 10  # how many partings the text and JSON hold; None for all
    stylesheet = document.STYLESHEET + slopes.STYLESHEET

    @property
    def left(self) -> Model:
        return self.comparison.models[LEFT]

    @property
    def right(self) -> Model:
        return self.comparison.models[RIGHT]

    @property
    def is_same(self) -> bool:
        return self.comparison.is_same

    @cached_property
    def partings(self) -> list[Pair]:
        """All of them, those with the most rows first."""
        return self.comparison.partings

    @cached_property
    def scores(self) -> list[Score]:
        if self.plan is None or self.left.recipe.frame[self.left.target].count() < 2:
            return []
        folds = make_folds(self.left, self.plan)
        return [Score.of(model, folds) for model in self.comparison.models]

    @cached_property
    def disagreements(self) -> pd.DataFrame:
        """The two trees' predictions where they differ, indexed by the row's position."""
        return scoreboard.disagreements(self.left, self.right)

    @cached_property
    def ladder(self) -> list[LadderEntry]:
        return ladder(self.left)

    @property
    def _is_id3_and_c45(self) -> bool:
        return {self.left.options, self.right.options} == {PRESETS["id3"], PRESETS["c45"]}

    def blocks(self, digits: int = DIGITS) -> list[Block]:
        names, shown = words.side_names(self.left, self.right), self.partings[: self.explained]
        title = _("{left} against {right}").format(left=names[LEFT], right=names[RIGHT])
        blocks: list[Block] = [Heading(title, 1), Paragraph(words.headline(self.comparison))]
        if self.is_same and not self.left.is_regression:
            blocks.append(Paragraph(_("Add an ID column to see how two algorithms can part.")))
        for pair in shown:
            blocks += [Heading(words.where(pair)), *reasons.reasons(pair, names, digits)]
            blocks += filter(None, [slopes.slopes(pair, names, digits)])
        if hidden := len(self.partings) - len(shown):
            blocks.append(Paragraph(_("Partings not shown: {count:,}").format(count=hidden)))
        return blocks + [block for section in self._endings(2) for block in section]

    def _endings(self, level: int) -> list[list[Block]]:
        names = words.side_names(self.left, self.right)
        sections: list[list[Block]] = [
            [
                Heading(_("Scoreboard"), level),
                *words.scoreboard(self.comparison.models, self.scores, names),
                Paragraph(words.disagreement(self.left, self.disagreements)),
            ]
        ]
        if self._is_id3_and_c45:
            title = Heading(_("One rule at a time"), level)
            sections.append([title, words.ladder_table(self.ladder)])
        return sections

    def show(self, *, height: int = 640, **details: Any) -> Player:
        """The player, for a notebook. `str` of it is the file."""
        player = comparison_player(self.comparison, self._endings(3), self.explained, **details)
        return replace(player, height=height)

    def to_dict(self) -> dict[str, Any]:
        names = words.side_names(self.left, self.right)
        found: dict[str, Any] = {"format": JSON_FORMAT, "same": self.is_same}
        for side, model in enumerate(self.comparison.models):
            found[SIDE_NAMES[side]] = {
                "algorithm": model.algorithm,
                "changes": model.options.changes_from(PRESETS[model.algorithm]),
                **_size(model),
                "cross_validation": self.scores[side].to_dict() if self.scores else None,
            }
        found["meaning"] = self.scores[LEFT].against(self.scores[RIGHT]) if self.scores else None
        found["n_partings"] = len(self.partings)
        found["partings"] = [
            {"sentence": reasons.verdict(pair, names), **pair.to_dict()}
            for pair in self.partings[: self.explained]
        ]
        found["disagreements"] = self.disagreements.reset_index(names="row").to_dict("records")
        found["ladder"] = [
            {"step": entry.step, "changed": entry.changed, **_size(entry.model)}
            for entry in (self.ladder if self._is_id3_and_c45 else ())
        ]
        return found

    def to_json(self) -> str:
        return json.dumps(self.to_dict(), ensure_ascii=False, indent=2)

    def to_document(self, format: str = "text", digits: int = DIGITS) -> str:
        """As "text", "markdown", "latex" a page of "html", or a "player"."""
        if format == "player":
            return str(self.show(digits=digits))
        return as_document(self.blocks(digits), format, self.left.target, slopes.STYLESHEET)


def compare(
    frame: pd.DataFrame,
    target: Hashable | None = None,
    left: Side | None = None,
    right: Side | None = None,
    ignore: Iterable[Hashable] | None = None,
    *,
    task: str | None = None,
    keep_identifiers: bool = False,
    weights: Any = None,
    add_id: bool = False,
    add_random: int | None = None,
    validation: pd.DataFrame | None = None,
    folds: int | None = 10,
    seed: int = 0,
    explained: int | None = 10,
) -> ComparisonReport:
    """Grow two trees on the same rows, and find where and why they differ.

    Columns, weights and task are as for `fit`, and the sides are by default `USUAL_SIDES`.
    `add_random` adds a column with that many values. `validation` holds the rows for a side that
    prunes by them. `folds=None` skips cross-validation.
    """
    if explained is not None and (not isinstance(explained, Integral) or explained < 0):
        problem = _("The number of partings must be a whole number, 0 or more, not {value}.")
        raise DataError(problem.format(value=repr(explained)))
    plan = None if folds is None else Plan(folds=folds, seed=seed)
    asked = task_asked(task)
    frame, roles = table_and_roles(frame, target, ignore, keep_identifiers, asked, weights=weights)
    name, ignored = roles.target, roles.ignore
    (algorithm, options), (other, other_options), notice = settle_sides(
        frame[name], left, right, task
    )
    warn([notice] if notice else [])
    if validation is not None and not (options.needs_validation or other_options.needs_validation):
        raise unused_option("validation", options)
    aside = further_rows(validation, frame, name, ignored)
    source = Source("", frame, name, ignored, validation=aside, weights=roles.weights)
    if add_id:
        source = noise.with_id(source)
    if add_random is not None:
        source = noise.with_random(source, add_random)
    first = Model(Recipe.of(source, algorithm, options))
    second = first.refit(algorithm=other, options=other_options)
    return ComparisonReport(Comparison(first, second), plan, explained)


def _size(model: Model) -> dict[str, Any]:
    size = {"leaves": model.tree.n_leaves, "depth": model.tree.depth}
    if model.is_regression:
        return {**size, "training_rmse": model.score() ** 0.5}
    return {**size, "training_accuracy": model.accuracy()}
