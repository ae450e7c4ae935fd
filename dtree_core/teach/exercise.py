"""Tables to work by hand: fresh ones from a seed, or the user's own."""

from dataclasses import dataclass, replace
from functools import cached_property
from random import Random

import pandas as pd

from dtree_core.base.errors import DataError
from dtree_core.base.i18n import _
from dtree_core.data.identifiers import find_identifiers
from dtree_core.data.weights import unused_name
from dtree_core.explanation.explain import Explanation
from dtree_core.export.blocks import rows_grid
from dtree_core.model import Model
from dtree_core.options import Options
from dtree_core.teach.generator import TableGenerator
from dtree_core.teach.handout import explanations
from dtree_core.teach.regression_generator import STOPPING, RegressionGenerator
from dtree_core.teach.spec import SEEDS, ExerciseSpec, require_within
from dtree_core.teach.stories import STORIES
from dtree_core.text.document import Grid
from dtree_core.tree.nodes import Tree

MOST_ROWS, MOST_COLUMNS = 60, 12


@dataclass(frozen=True, eq=False)
class Exercise:
    title: str
    model: Model  # its pruning changes nothing
    setting: str = ""  # the story, in a sentence
    variant: int | None = None
    identifiers: tuple[str, ...] = ()  # columns that only name the rows
    case: pd.DataFrame | None = None  # one new row to predict
    pruned: Tree | None = None  # what the algorithm would go on to make of the tree

    @cached_property
    def nodes(self) -> list[Explanation]:
        """In the order of `Tree.walk`."""
        return explanations(self.model)

    @property
    def root(self) -> Explanation:
        return self.nodes[0]

    @cached_property
    def table(self) -> Grid:
        table = self.model.table
        names = [*self.identifiers, *self.model.features, self.model.target]
        frame = table.frame[names]
        if table.is_weighted:
            frame = frame.assign(**{unused_name(_("Weight"), frame): table.weights.round(6)})
        return rows_grid(frame.iloc[table.labelled_rows])

    @cached_property
    def case_in_words(self) -> str:
        if self.case is None:
            return ""
        row = rows_grid(self.case)
        return _(", ").join(map(" = ".join, zip(row.header, row.rows[0], strict=True)))


def make_exercise(spec: ExerciseSpec, seed: int, variant: int = 1) -> Exercise:
    """The same arguments give the same table, in every language."""
    require_within("seed", seed, SEEDS)
    story = STORIES[spec.story or [*STORIES][(seed + variant - 1) % len(STORIES)]]
    chance = Random(f"{seed}/{variant}")
    is_regression = spec.task == "regression"
    setting = story.amount_setting if is_regression else story.setting
    while True:
        generator = (RegressionGenerator if is_regression else TableGenerator)(chance, spec, story)
        if model := generator.settle():
            case = generator.new_case()
            return Exercise(_(story.title), model, _(setting), variant, (_("ID"),), case)


def own_exercise(model: Model, title: str) -> Exercise:
    """Growing the model's tree, by the algorithm alone: forced tests are left out."""
    if not isinstance(model, Model):
        raise DataError(_("A worksheet is made from a model. Call fit on the table first."))
    require_hand_sized(len(model.table.labelled_rows), len(model.features))
    model = model.refit(edits=()) if model.edits else model
    model = model.with_cutoff(None) if model.tree.cutoff else model  # the sheet asks for votes
    if needs_a_stop(model.options):
        model = model.refit(options=replace(model.options, max_depth=STOPPING["max_depth"]))
    frame = model.table.frame
    left_out = [
        name
        for name in find_identifiers(frame, model.target)
        if name not in (*model.features, model.recipe.weights)
    ]
    return Exercise(
        title or model.target,
        model.refit(frame=frame, options=replace(growing_only(model.options), test_share=0)),
        identifiers=tuple(left_out[:1]),
        pruned=model.tree if model.tree.n_nodes < model.grown.n_nodes else None,
    )


def needs_a_stop(options: Options) -> bool:
    """Left alone, a regression tree grows until each row has a leaf of its own."""
    limits = options.max_leaves, options.min_split, options.min_leaf, options.min_gain
    return options.is_regression and options.max_depth is None and not any(limits)


def growing_only(options: Options) -> Options:
    voting = replace(options, cutoff=None, positive=None)
    return replace(voting, pruning="none", collapse=False, validation_pre_pruning=False)


def require_hand_sized(n_rows: int, n_columns: int, most_rows: int = MOST_ROWS) -> None:
    if n_rows > most_rows or n_columns > MOST_COLUMNS:
        message = _(
            "This table is too large to work by hand (rows: {rows:,}; columns to test: "
            "{columns:,}). The limit is {most_rows} rows and {most_columns} columns."
        )
        raise DataError(
            message.format(
                rows=n_rows, columns=n_columns, most_rows=most_rows, most_columns=MOST_COLUMNS
            )
        )
