"""`fit` and `Model`: the face of the package."""

import warnings
from collections.abc import Hashable, Iterable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

import numpy as np
import pandas as pd
from pandas.api.types import is_list_like

from dtree_core.base.errors import DataError
from dtree_core.base.files import format_for, write_files
from dtree_core.base.i18n import _
from dtree_core.data.class_names import first_names, named_like
from dtree_core.data.columns import Column, name_of
from dtree_core.data.defaults import table_and_roles
from dtree_core.data.frames import Case, further_rows, one_row, understood_cases, warn
from dtree_core.data.table import Table, require_columns, with_text_names
from dtree_core.data.task import learner_for, task_asked
from dtree_core.data.weights import require_some_weight, with_weights
from dtree_core.draw.look import Look
from dtree_core.explanation.one_leaf import one_leaf
from dtree_core.explanation.working import ShownExplanation
from dtree_core.export import formats as exports
from dtree_core.export import nested
from dtree_core.export.rules import Rule, RuleList, rule_of, rules_of
from dtree_core.options import (
    PRESETS,
    TASKS,
    USING,
    options_for,
    require_one_of,
    spelt,
    unused_option,
)
from dtree_core.prune.cost_complexity import pruning_path
from dtree_core.prune.methods import prune, replay
from dtree_core.prune.steps import PruneStep
from dtree_core.recipe import Recipe
from dtree_core.text.titles import ALGORITHM_TITLES
from dtree_core.tree.cutoff import Cutoff, usual_positive
from dtree_core.tree.edits import Edit, edits_leading_to, grow_with_edits, threshold_in
from dtree_core.tree.nodes import Node, Tree

if TYPE_CHECKING:
    from dtree_core.player.page import Player

Place = Iterable[Any] | Node  # a path of branch names, or a node of this model


class Model:
    """A tree that can predict, explain and export itself. Make one with `fit`."""

    table: Table  # the rows that grew the tree
    validation: pd.DataFrame | None  # the rows that judged its pruning
    grown: Tree
    tree: Tree  # after pruning
    pruning: tuple[PruneStep, ...]

    def __init__(self, recipe: Recipe, earlier: "Model | None" = None) -> None:
        """An `earlier` fit lends its table and its grown tree, where they would be the same."""
        self.recipe, self.algorithm, self.options = recipe, recipe.algorithm, recipe.options
        if earlier and recipe.has_rows_of(earlier.recipe):
            self.table, self.validation = earlier.table, earlier.validation
        else:
            earlier = None
            self.table, self.validation = recipe.rows()
        if earlier and recipe.grows_like(earlier.recipe):
            self.grown = earlier.grown
        else:
            self.grown = grow_with_edits(self.table, self.options, recipe.edits)
        self.tree, self.pruning = prune(self.grown, self.table, self.options, self.validation)
        if self.options.cutoff is not None:
            self._apply_cutoff(self.options.cutoff)
        elif self.options.positive is not None:
            self.class_position(self.options.positive)  # refuses a name that is no class

    def _apply_cutoff(self, probability: float) -> None:
        """The class is written into the recipe, so that a refit on other rows keeps to it."""
        positive = self.class_position(self.options.positive)
        self.options = replace(self.options, positive=self.classes[positive])
        self.recipe = replace(self.recipe, options=self.options)
        self.tree = replace(self.tree, cutoff=Cutoff(positive, probability))

    def class_position(self, name: Any = None) -> int:
        """In `classes`. By default, that of the positive class."""
        self._require_classes("positive")
        name = self.options.positive if name is None else name
        renamed = first_names(self.table.frame, self.target)
        if name is None:  # by the first names, so that renaming turns no rate over
            first = {now: old for old, now in renamed.items()}
            return usual_positive([first.get(x, x) for x in self.classes], self.class_sizes)
        name = renamed.get(name_of(name), name)
        if (position := self.table.target.code(name)) is None:
            raise DataError(_("There is no class {name}.").format(name=name))
        return position

    @property
    def unpruned(self) -> Tree:
        """The grown tree, with any cut-off."""
        return replace(self.grown, cutoff=self.tree.cutoff) if self.tree.cutoff else self.grown

    @property
    def class_sizes(self) -> np.ndarray:
        """[class]: its training rows, without any class weights."""
        sizes, factors = self.grown.root.weights, self.table.class_weights
        return sizes if factors is None else sizes / np.where(factors > 0, factors, 1)

    @property
    def test_rows(self) -> pd.DataFrame | None:
        """Those that `test_share` kept from the tree."""
        if not self.options.test_share:
            return None
        return with_text_names(self.recipe.frame).take(self.recipe.test_rows())

    def with_cutoff(self, cutoff: float | None, positive: Any = None) -> Self:
        """The same tree, saying `positive` once its probability reaches `cutoff`."""
        positive = self.classes[self.class_position(positive)] if cutoff is not None else None
        return self.refit(options=replace(self.options, cutoff=cutoff, positive=positive))

    def refit(self, **changes: Any) -> Self:
        """A new model with parts of the recipe changed, such as `frame`, `options` or `edits`.

        Another `algorithm` brings its own options, unless they are given too. An edit applies
        wherever the same columns still lead to its node. Weights are given as to `fit`.
        """
        if "frame" in changes:
            changes["frame"] = named_like(changes["frame"], self.recipe.frame)
        if changes.get("weights") is not None:
            frame = with_text_names(changes.get("frame", self.recipe.frame))
            changes["frame"], changes["weights"] = with_weights(frame, changes["weights"])
        changes["algorithm"] = spelt(changes.get("algorithm", self.algorithm), PRESETS)
        if changes["algorithm"] != self.algorithm and "options" not in changes:
            task, target = TASKS[self.is_regression], self.table.frame[self.target]
            learner = learner_for(target, changes["algorithm"], task)
            kept = {name: getattr(self.options, name) for name in USING}
            changes["options"] = options_for(learner.algorithm, **learner.changes | kept)
            changes.setdefault("class_weights", self.options.class_weights)
        if "class_weights" in changes:
            options = changes.get("options", self.options)
            changes["options"] = replace(options, class_weights=changes.pop("class_weights"))
        recipe = replace(self.recipe, **changes)
        return type(self)(replace(recipe, ignore=recipe.left_out), earlier=self)

    @property
    def target(self) -> str:
        return self.table.target.name

    @property
    def features(self) -> list[str]:
        return [column.name for column in self.table.columns]

    @property
    def classes(self) -> tuple[str, ...]:
        return self.tree.classes

    @property
    def is_regression(self) -> bool:
        return self.options.is_regression

    @property
    def tested(self) -> list[Column]:
        return [self.tree.columns[position] for position in self.tree.columns_used]

    def understand(self, cases: pd.DataFrame, *others: Column) -> pd.DataFrame:
        """A user's cases with the training table's kinds and spellings. Doubts are warnings."""
        return understood_cases(cases, self.tested, others, self.table.habits)

    def predict_proba(self, frame: pd.DataFrame) -> pd.DataFrame:
        """The probability of each class. The columns that the tree tests are found by name."""
        self._require_classes("predict_proba")
        probabilities = self._probabilities(self.understand(frame))
        return pd.DataFrame(probabilities, frame.index, self.table.target.levels, copy=False)

    def predict(self, frame: pd.DataFrame) -> pd.Series:
        values = self.tree.contents.values(self.predict_codes(self.understand(frame)))
        return pd.Series(values, index=frame.index, name=self.target)

    def predict_codes(self, frame: pd.DataFrame) -> np.ndarray:
        """Predictions as positions in `classes`, or as numbers, for rows that are understood."""
        return self.tree.contents.predictions(self._probabilities(frame))

    def _probabilities(self, frame: pd.DataFrame) -> np.ndarray:
        return self.tree.probabilities(self.table.numbers(frame, self.tree.columns_used))

    def accuracy(self, frame: pd.DataFrame | None = None) -> float:
        """The share of the rows with a class that get it. By default, training accuracy."""
        self._require_classes("accuracy")
        return self.score(frame)

    def score(self, frame: pd.DataFrame | None = None) -> float:
        """The accuracy or, in regression, the mean squared error."""
        rows = self.table.frame if frame is None else self.understand(frame, self.table.target)
        return self.score_on(rows)

    def score_on(self, frame: pd.DataFrame) -> float:
        """`score`, for rows that are understood already."""
        require_columns([self.target], frame.columns)
        if not (known := frame[self.target].notna().to_numpy()).any():
            raise DataError(_("The target {name} is empty in every row.").format(name=self.target))
        actual, contents = self.table.target.numbers(frame[self.target]), self.tree.contents
        losses = contents.losses(self.predict_codes(frame), actual)[known]
        weights = self.table.row_weights(frame)[known]
        require_some_weight(total := float(weights.sum()))
        return contents.score(float((losses * weights).sum()), total)

    def _require_classes(self, name: str) -> None:
        if self.is_regression:
            problem = _("A regression tree has no {name}. Use predict, or score for its error.")
            raise DataError(problem.format(name=name))

    def locate(self, place: Place) -> Node:
        """The node at a path. The path follows the pruned tree, and on into what was pruned."""
        if isinstance(place, Node):
            if place.tree is self.tree or place.tree.is_cut_from(self.grown):
                return place
            place = place.path  # another model's ids mean nothing here
        path = one_or_many(place)
        node = self.tree.root
        try:
            for name in path:
                node = (self.grown.node(node.id) if node.is_leaf else node).child(name)
        except DataError:
            if not any(step.action == "raised" for step in self.pruning):
                raise
            return self.grown.find(path)  # through a test that raising replaced
        return node

    @property
    def edits(self) -> tuple[Edit, ...]:
        """The recipe's edits that took effect."""
        nodes = ((edit, self.grown.at(edit.route)) for edit in self.recipe.edits)
        return tuple(edit for edit, node in nodes if node and node.is_forced)

    @property
    def is_imported(self) -> bool:
        """Does the tree, or the top of it, come from elsewhere?"""
        return bool(self.grown.given)

    def with_split(
        self,
        path: Place,
        feature: Hashable,
        threshold: Any = None,
        *,
        value: Any = None,
        values: Iterable[Any] | None = None,
    ) -> Self:
        """A new model with this test forced here, safe from pruning, and regrown below."""
        column = self.table.columns[self.table.position(feature)]
        node = self.locate(path)
        edit = Edit(
            node.route,
            column.name,
            None if threshold is None else threshold_in(column, threshold),
            None if value is None else _name_in(column, value),
            None if values is None else tuple(_name_in(column, x) for x in one_or_many(values)),
        )
        model = self._with_edit(node, edit)
        if edit not in model.edits:
            raise DataError(
                _("That test on {name} sends every row here down the same branch.").format(
                    name=column.name
                )
            )
        return model

    def with_leaf(self, path: Place) -> Self:
        """A new model in which this node is a leaf."""
        node = self.locate(path)
        return self._with_edit(node, Edit(node.route, None))

    def _with_edit(self, node: Node, edit: Edit) -> Self:
        new = *edits_leading_to(node), edit
        elsewhere = [old for old in self.edits if old.route[: len(new[0].route)] != new[0].route]
        return self.refit(edits=(*elsewhere, *new))

    def with_class_names(self, names: Mapping[Any, str]) -> Self:
        """The same tree with its classes renamed, as by `{1: "Survived"}`."""
        self._require_classes("with_class_names")
        return type(self)(self.recipe.with_class_names(self.target, names))

    def tree_after(self, n_steps: int) -> Tree:
        """The tree as it stood after the first steps of `pruning`."""
        return replay(self.grown, self.table, self.pruning[:n_steps])

    def cost_complexity_path(self) -> pd.DataFrame:
        """The alpha, impurity and leaves of each tree that cost-complexity pruning can give."""
        early = sum(step.method in ("validation", "collapse") for step in self.pruning)
        path = pruning_path(self.tree_after(early))
        return pd.DataFrame(path, columns=["alpha", "impurity", "leaves"])

    def explain(self, path: Place = ()) -> ShownExplanation:
        """The working at the node that these branches lead to."""
        return ShownExplanation(self, self.locate(path))

    def rules(self) -> RuleList:
        """An IF-THEN rule for each leaf, from left to right."""
        return rules_of(self.tree)

    def rule(self, path: Place) -> Rule:
        """The rule of one leaf, or of any node as if it were a leaf."""
        return rule_of(self.locate(path))

    def to_dict(self) -> Any:
        return nested.to_dict(self.tree)

    def to_json(self) -> str:
        return nested.to_json(self.tree)

    def to_dot(self) -> str:
        return str(self.export("dot"))

    def to_python(self) -> str:
        """The source of a file with a `predict(case)` that needs only the standard library."""
        return str(self.export("python"))

    def export(self, format: str, **details: Any) -> str | bytes:
        """In any of `export.formats.ENDINGS`. PNG and PDF are bytes.

        The `details` are those of `show` for a player, and of `look` for a picture.
        """
        require_one_of("format", format, exports.ENDINGS)
        if format in exports.PLAYERS:
            return str(self.show(format, **details))
        if details and format not in exports.PICTURES:
            problem = _("Only a player or a picture takes {names}.")
            raise DataError(problem.format(names=", ".join(details)))
        return exports.export(self.tree, format, self.look(**details))

    def show(self, format: str = "player", *, height: int = 640, **details: Any) -> "Player":
        """Step through the tree, or its "pruning", as the last line of a notebook's cell.

        `rows=True` puts in the rows of an own table. Also `title`, `digits` and `max_nodes`.
        """
        return replace(exports.player(self, format, **details), height=height)

    def save(self, path: str | Path, format: str | None = None, **details: Any) -> None:
        """Write the tree to a file, by default in the format that the file's ending names."""
        format = format_for(path, exports.ENDINGS, format, "text")
        write_files({Path(path): self.export(format, **details)})

    def look(self, case: Case | None = None, **choices: Any) -> Look:
        """A picture's `title`, `show`, `direction` and `depth`, with the path of a `case` lit."""
        for name in choices:
            require_one_of("option", name, ("title", "show", "direction", "depth", "case"))
        held_out = self.options.test_share
        look = Look(**choices, is_weighted=self.table.is_weighted, test_share=held_out)
        if (factors := self.table.class_weights) is not None:
            is_weighted = self.table.weight_column is not None
            look = replace(look, is_weighted=is_weighted, class_weights=tuple(factors.tolist()))
        if case is None:
            return look
        row = self.understand(one_row(self.table, case))
        return look.lighting(self.tree, self.table.numbers(row, self.tree.columns_used))

    def __str__(self) -> str:
        return str(self.export("text"))

    def __repr__(self) -> str:
        title = ALGORITHM_TITLES[self.algorithm]
        return f"<Model: {title}, target={self.target!r}, leaves={self.tree.n_leaves}>"

    def _repr_svg_(self) -> str:
        return str(self.export("svg"))


def fit(
    frame: pd.DataFrame,
    target: Hashable | pd.Series | np.ndarray | list[Any] | None = None,
    algorithm: str | None = None,
    ignore: Iterable[Hashable] | None = None,
    *,
    task: str | None = None,
    keep_identifiers: bool = False,
    weights: Any = None,
    class_names: Mapping[Any, str] | None = None,
    edits: Iterable[Edit] = (),
    **options: Any,
) -> Model:
    """Grow and prune a tree that predicts `target`: a column's name, or a value for each row.

    By default the target is a column named as the class, or else the last one, and columns that
    only name the rows are left out. Warnings tell of both, and of a tree that is one leaf.
    `algorithm` is "id3", "c45" or "cart", and any field of `Options` changes that preset. It is
    C4.5 for classes and CART for a measurement; `task` is "classification" or "regression".
    `validation` is a share of the rows to keep aside, or a DataFrame of other rows.
    `weights` is a column's name or a number for each row, and `class_weights` is "balanced" or
    a number for some of the classes. `class_names` renames classes, as in `{1: "Survived"}`.
    """
    task = task or ("classification" if class_names else None)
    asked = task_asked(task, options.get("criterion"))
    frame, roles = table_and_roles(frame, target, ignore, keep_identifiers, asked, weights)
    algorithm, options, notice = learner_for(frame[roles.target], algorithm, task, **options)
    warn([notice] if notice else [])
    told = frame, roles.target, algorithm, roles.ignore, edits, roles.weights
    recipe = recipe_as_told(*told, **options)
    model = Model(recipe.with_class_names(roles.target, class_names) if class_names else recipe)
    if leaf := one_leaf(model):
        changes = ", ".join(f"{name}={value!r}" for name, value in leaf.changes.items())
        warnings.warn(f"{leaf} ({changes})" if changes else str(leaf), stacklevel=2)
    return model


def fit_as_told(
    frame: pd.DataFrame,
    target: str,
    algorithm: str,
    ignore: tuple[str, ...],
    edits: Iterable[Edit] = (),
    weights: str | None = None,
    **options: Any,
) -> Model:
    """`fit` once the columns' roles are decided: it guesses nothing and warns of nothing."""
    return Model(recipe_as_told(frame, target, algorithm, ignore, edits, weights, **options))


def recipe_as_told(
    frame: pd.DataFrame,
    target: str,
    algorithm: str,
    ignore: tuple[str, ...],
    edits: Iterable[Edit] = (),
    weights: str | None = None,
    **options: Any,
) -> Recipe:
    algorithm = spelt(algorithm, PRESETS)
    validation = options.get("validation")
    given = with_text_names(validation) if isinstance(validation, pd.DataFrame) else None
    if validation is None or given is not None:
        options.pop("validation", None)
    settings = options_for(algorithm, **options)
    if given is not None and not settings.needs_validation:
        raise unused_option("validation", settings)
    given = further_rows(given, frame, target, ignore)
    return Recipe(frame, target, ignore, algorithm, settings, given, tuple(edits), weights)


def one_or_many(given: Any) -> tuple[Any, ...]:
    """A lone name or value stands for a list of one."""
    return tuple(given) if is_list_like(given) else (given,)


def _name_in(column: Column, value: Any) -> str:
    code = None if column.is_numeric else column.code(value)
    return str(value) if code is None else column.names[code]


def require_model(model: object) -> None:
    if not isinstance(model, Model):
        problem = _("A model made by fit is needed, not {kind}.")
        raise DataError(problem.format(kind=type(model).__name__))
