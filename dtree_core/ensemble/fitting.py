"""`fit_ensemble`: the way in."""

from collections.abc import Hashable, Iterable
from typing import Any

import pandas as pd

from dtree_core.analysis.evaluation.folds import Progress
from dtree_core.base.threads import at_most
from dtree_core.data.defaults import table_and_roles
from dtree_core.data.frames import warn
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
    own_task = _TASKS.get(method := method_named(method))
    asked = task_asked(task, options.get("criterion")) or own_task
    frame, roles = table_and_roles(frame, target, ignore, keep_identifiers, asked, weights)
    cells = frame[roles.target]
    task = task or (own_task if could_be_either(cells) else None)
    algorithm, options, notice = learner_for(cells, algorithm or "cart", task, **options)
    warn([notice] if notice else [])
    table = frame, roles.target, algorithm, roles.ignore
    recipe = recipe_as_told(*table, weights=roles.weights, **options)
    if recipe.validation is not None or options.get("validation", 0) is None:
        del options["validation"]  # it is rows, and the recipe has them
    options |= {"learning_rate": learning_rate, "max_features": max_features, "start": start}
    is_regression = recipe.options.is_regression
    spec = spec_for(
        method, is_regression, n_trees=n_trees, seed=seed, algorithm=algorithm, **options
    )
    with at_most(threads):
        return grow_ensemble(recipe, spec, progress)
