"""One tree and some ensembles, side by side on the same folds."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from dtree_core.analysis.comparison.scoreboard import RegressionScore, Score
from dtree_core.analysis.evaluation.folds import Plan, Predictions, Progress, make_folds
from dtree_core.analysis.evaluation.importance import importances
from dtree_core.base.i18n import _
from dtree_core.ensemble.fitting import grow_ensemble
from dtree_core.ensemble.members import Ensemble
from dtree_core.ensemble.spec import USUAL_TREES, Spec, methods_for, spec_for
from dtree_core.model import Model, require_model
from dtree_core.text.document import Block, Grid, Heading, Paragraph, Shown
from dtree_core.text.numbers import DIGITS, any_size, percent
from dtree_core.text.phrases import together
from dtree_core.text.titles import ALGORITHM_TITLES

USUAL_FOLDS = 5
MOST_COLUMNS = 15


class Entry(NamedTuple):
    spec: Spec | None  # None for the single tree
    score: Score
    importances: pd.Series  # on the whole table


class Scoreboard(Shown):
    """Progress is counted in trees."""

    def __init__(
        self, model: Model, specs: Sequence[Spec], plan: Plan, progress: Progress | None = None
    ) -> None:
        self.model, self.folds = model, make_folds(model, plan)
        self.entries = [Entry(None, Score.of(model, self.folds), importances(model.tree))]
        folds, done = self.folds, 0
        total = sum(spec.n_trees for spec in specs) * (len(folds) + 1)

        def tell(more: int, _of: int = 0) -> None:
            if progress:
                progress(done + more, total)

        def grown(spec: Spec, frame: pd.DataFrame) -> Ensemble:
            nonlocal done
            ensemble = grow_ensemble(replace(model.recipe, frame=frame), spec, tell)
            done += spec.n_trees  # even if it stopped early
            tell(0)
            return ensemble

        for spec in specs:
            predicted = [
                grown(spec, folds.frame.take(folds.training(fold))).predict_codes(
                    folds.test_frame(fold)
                )
                for fold in range(len(folds))
            ]
            predictions = Predictions.gather(folds.actual, folds.weights, folds.tests, predicted)
            score = (RegressionScore if model.is_regression else Score)(folds, predictions)
            self.entries.append(Entry(spec, score, grown(spec, folds.frame).importances))

    def title(self, entry: Entry) -> str:
        one = _("One tree ({algorithm})").format(algorithm=ALGORITHM_TITLES[self.model.algorithm])
        return entry.spec.title if entry.spec else one

    def scores(self, digits: int = DIGITS) -> list[Block]:
        single = self.entries[0].score

        def merit(score: Score) -> float:
            return -score.rmse if isinstance(score, RegressionScore) else score.accuracy

        def line(entry: Entry) -> list[str]:
            score = entry.score
            if isinstance(score, RegressionScore):
                figures = [any_size(score.rmse, digits), any_size(score.spread, digits)]
            else:
                figures = [percent(score.accuracy), percent(score.spread)]
            meaning = {
                "few_rows": _("too few rows to tell"),
                "chance": _("could be chance"),
                "clear": _("better") if merit(score) > merit(single) else _("worse"),
            }[score.against(single)]
            trees = f"{entry.spec.n_trees:,}" if entry.spec else "1"
            return [self.title(entry), trees, *figures, meaning if entry.spec else ""]

        measure = "RMSE" if self.model.is_regression else _("Accuracy")
        header = ["", _("Trees"), measure, "±", _("Against one tree")]
        note = together(
            _("All were tested on the same {count:,} folds.").format(count=len(self.folds)),
            _("± is the standard deviation among them."),
        )
        return [
            Grid(header, [*map(line, self.entries)], text_columns=(0, 4)),
            Paragraph(note, "note"),
        ]

    @property
    def importances(self) -> pd.DataFrame:
        """[column, entry]; first the columns that matter most on average."""
        table = pd.concat([entry.importances for entry in self.entries], axis="columns")
        table = table.set_axis([*map(self.title, self.entries)], axis="columns")
        return table.iloc[np.argsort(-table.mean(axis="columns").to_numpy(), kind="stable")]

    def importance_grid(self) -> Grid:
        table = self.importances.head(MOST_COLUMNS)
        rows = [[str(name), *map(percent, shares)] for name, shares in table.iterrows()]
        return Grid([_("Column"), *table.columns], rows)

    def blocks(self, digits: int = DIGITS) -> list[Block]:
        return [*self.scores(digits), Heading(_("Column importance")), self.importance_grid()]

    def to_dict(self) -> dict[str, Any]:
        return {
            "folds": len(self.folds),
            "entries": [
                {
                    "method": spec.method if spec else "tree",
                    **score.to_dict(),
                    "importances": shares.to_dict(),
                }
                for spec, score, shares in self.entries
            ],
        }


def scoreboard(
    model: Model,
    *,
    n_trees: int = USUAL_TREES,
    folds: int = USUAL_FOLDS,
    seed: int = 0,
    progress: Progress | None = None,
) -> Scoreboard:
    """Cross-validate a tree beside bagging, a forest and boosting, each with its defaults."""
    require_model(model)
    shared: dict[str, Any] = {
        "n_trees": n_trees,
        "seed": seed,
        "class_weights": model.options.class_weights,
    }
    specs = [spec_for(m, model.is_regression, **shared) for m in methods_for(model.is_regression)]
    return Scoreboard(model, specs, Plan(folds=folds, seed=seed), progress)
