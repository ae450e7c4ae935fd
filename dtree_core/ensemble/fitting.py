"""`fit_ensemble`: the way in."""

from collections.abc import Hashable, Iterable
from numbers import Real
from typing import Any

import pandas as pd

from dtree_core.analysis.evaluation.folds import Progress
from dtree_core.base.threads import at_most
from dtree_core.data.defaults import table_and_roles
from dtree_core.data.frames import warn
from dtree_core.data.notices import Notice
from dtree_core.data.task import could_be_either, learner_for, task_asked
from dtree_core.ensemble.adaboost import AdaBoost
from dtree_core.ensemble.bagging import Bagging
from dtree_core.ensemble.gradient import GradientBoosting
from dtree_core.ensemble.members import Ensemble
from dtree_core.ensemble.spec import USUAL_TREES, Spec, method_named, spec_for
from dtree_core.model import recipe_as_told
from dtree_core.recipe import Recipe

_KINDS: dict[str, type[Ensemble]] = {
    "bagging": Bagging,
    "forest": Bagging,
    "adaboost": AdaBoost,
    "gradient_boosting": GradientBoosting,
}
_OWN = ("n_trees", "seed", "learning_rate", "max_features", "start")  # the others are each tree's
_TASKS = {"adaboost": "classification", "gradient_boosting": "regression"}


def grow_ensemble(recipe: Recipe, spec: Spec, progress: Progress | None = None) -> Ensemble:
    """On the recipe's table, whatever its own options are."""
    return _KINDS[spec.method](recipe, spec, progress)


def fit_ensemble(
    frame: pd.DataFrame,
    target: Any = None,
    method: str = "forest",
    n_trees: int = USUAL_TREES,
    seed: int = 0,
    *,
    learning_rate: float | None = None,
    max_features: int | float | str | None = None,
    start: str | None = None,
    algorithm: str | None = None,
    ignore: Iterable[Hashable] | None = None,
    task: str | None = None,
    keep_identifiers: bool = False,
    weights: Any = None,
    progress: Progress | None = None,
    threads: int | None = None,
    **options: Any,
) -> Ensemble:
    """Grow many trees by "bagging", "forest", "adaboost" or "gradient_boosting".

    The table and each tree's options are as for `fit`, but the algorithm is by default CART.
    `max_features` is how many columns a forest draws at each node: a number, a share, "sqrt",
    "log2" or "third". `progress(done, total)` is called after each tree, and may raise to stop.
    """
    asked = task_asked(task, options.get("criterion"))
    frame, roles = table_and_roles(frame, target, ignore, keep_identifiers, asked, weights)
    options |= {"n_trees": n_trees, "seed": seed, "weights": roles.weights, "start": start}
    options |= {"learning_rate": learning_rate, "max_features": max_features}
    table = frame, roles.target, roles.ignore
    recipe, spec, notice = recipe_and_spec(*table, method, algorithm, task, **options)
    warn([notice] if notice else [])
    with at_most(threads):
        return grow_ensemble(recipe, spec, progress)


def recipe_and_spec(
    frame: pd.DataFrame,
    target: str,
    ignore: tuple[str, ...],
    method: str,
    algorithm: str | None,
    task: str | None,
    weights: str | None = None,
    **options: Any,
) -> tuple[Recipe, Spec, Notice | None]:
    """Once the columns' roles are decided. The notice is for a task that was a guess."""
    own = {name: options.pop(name) for name in _OWN if name in options}
    if task is None and could_be_either(frame[target]):
        task = _TASKS.get(method_named(method))
    algorithm, options, notice = learner_for(frame[target], algorithm or "cart", task, **options)
    recipe = recipe_as_told(frame, target, algorithm, ignore, (), weights, **options)
    if not isinstance(options.get("validation"), Real):
        options.pop("validation", None)  # rows, which the recipe has
    spec = spec_for(method, recipe.options.is_regression, algorithm=algorithm, **own, **options)
    return recipe, spec, notice
