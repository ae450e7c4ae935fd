"""Which ensemble to grow. Nothing here needs pandas, so `--help` can read it."""

import math
from dataclasses import dataclass, replace
from numbers import Integral, Real
from typing import Any

from dtree_core.base.errors import DataError
from dtree_core.base.i18n import N_, _
from dtree_core.base.limits import MAX_TREES
from dtree_core.options import PRESETS, USING, Options, options_for, require_one_of, spelt

METHODS = {
    "bagging": N_("Bagging"),
    "forest": N_("Random forest"),
    "adaboost": N_("AdaBoost"),
    "gradient_boosting": N_("Gradient boosting"),
}
USUAL_TREES = 100
USUAL_RATES = {"adaboost": 1.0, "gradient_boosting": 0.1}
USUAL_DEPTHS = {"adaboost": 1, "gradient_boosting": 3}
STARTS = ("mean", "zero")
_DRAWS = {"sqrt": math.sqrt, "log2": math.log2, "third": lambda count: count / 3}


def methods_for(is_regression: bool) -> tuple[str, ...]:
    return "bagging", "forest", "gradient_boosting" if is_regression else "adaboost"


@dataclass(frozen=True)
class Spec:
    """Make one with `spec_for`. It is hashable, so it can be a cache's key."""

    method: str
    n_trees: int
    seed: int
    learning_rate: float | None  # of boosting
    max_features: int | float | str | None  # a count, a share, or a rule's name
    start: str  # of gradient boosting
    algorithm: str  # these two are for each tree
    options: Options

    @property
    def title(self) -> str:
        return _(METHODS[self.method])

    def options_for(self, n_columns: int) -> Options:
        """With the number of columns to draw, unless that is all of them."""
        asked = self.max_features
        if isinstance(asked, str):
            count = _DRAWS[asked](n_columns)
        else:
            count = asked * n_columns if isinstance(asked, float) else asked or n_columns
        count = max(int(count + 1e-9), 1)
        return replace(self.options, max_features=count if count < n_columns else None)


def spec_for(
    method: str = "forest",
    is_regression: bool = False,
    *,
    n_trees: int = USUAL_TREES,
    seed: int = 0,
    learning_rate: float | None = None,
    max_features: int | float | str | None = None,
    start: str | None = None,
    algorithm: str | None = None,
    **options: Any,
) -> Spec:
    """Checked, and with the method's own defaults. The trees are CART's unless told otherwise.

    >>> spec_for("random forest").options_for(n_columns=20).max_features
    4
    """
    method, algorithm = method_named(method), spelt(algorithm or "cart", PRESETS)
    if method not in methods_for(is_regression):
        raise DataError(
            _("AdaBoost tells classes apart. For a number, use gradient boosting.")
            if is_regression
            else _("Gradient boosting predicts a number. For classes, use AdaBoost.")
        )
    if not _is_a(n_trees, Integral) or not 1 <= n_trees <= MAX_TREES:
        problem = _("The number of trees must be a whole number from 1 to {limit:,}, not {value}.")
        raise DataError(problem.format(limit=MAX_TREES, value=repr(n_trees)))
    for name, value, is_used in (
        ("learning_rate", learning_rate, method in USUAL_RATES),
        ("max_features", max_features, method != "bagging"),
        ("start", start, method == "gradient_boosting"),
        *((name, options.get(name), False) for name in USING),
    ):
        if value is not None and not is_used:
            problem = _("{name} has no effect with method={method}.")
            raise DataError(problem.format(name=name, method=method))
    require_one_of("start", start := start or STARTS[0], STARTS)
    if max_features is None and method == "forest":  # Breiman's
        max_features = "third" if is_regression else "sqrt"
    if is_regression:
        options.setdefault("criterion", "squared_error")
    if options.get("max_leaves") is None:
        options.setdefault("max_depth", USUAL_DEPTHS.get(method))
    return Spec(
        method,
        int(n_trees),
        Options(seed=seed).seed,
        USUAL_RATES.get(method) if learning_rate is None else _rate(learning_rate),
        _draw(max_features),
        start,
        algorithm,
        options_for(algorithm, **options),
    )


def method_named(name: Any) -> str:
    method = "forest" if spelt(name, ["random_forest"]) == "random_forest" else spelt(name, METHODS)
    require_one_of("method", method, METHODS)
    return method


def _rate(given: Any) -> float:
    if not _is_a(given, Real) or not 0 < given <= 2:  # beyond 2, each tree makes the error larger
        problem = _("learning_rate must be above 0 and at most 2, not {value}.")
        raise DataError(problem.format(value=repr(given)))
    return float(given)


def _draw(given: Any) -> int | float | str | None:
    if given is None or (isinstance(given, str) and given in _DRAWS):
        return given
    if _is_a(given, Integral) and given >= 1:
        return int(given)
    if _is_a(given, Real) and 0 < given <= 1:
        return float(given)
    problem = _(
        "max_features must be a number of columns, a share, or one of {names}, not {value}."
    )
    raise DataError(problem.format(names=", ".join(_DRAWS), value=repr(given)))


def _is_a(value: Any, kind: type) -> bool:
    return isinstance(value, kind) and not isinstance(value, bool)
