"""RMSE, MAE and R², each as a formula filled in from the tested rows."""

from collections.abc import Callable, Mapping
from math import isnan

import numpy as np

from dtree_core.analysis.evaluation.residuals import ERROR_METRICS, Residuals
from dtree_core.base.i18n import N_, _
from dtree_core.text.document import Block, Formula, Grid, Paragraph, equation
from dtree_core.text.formula import Math, joined, math, quotient, root
from dtree_core.text.numbers import DIGITS, any_size, number, places, trimmed, weight

TITLES = {"rmse": "RMSE", "mae": "MAE", "r2": "R²"}
MOST_TERMS = 10  # a longer sum shows only its ends
_MEANINGS = {
    "rmse": N_(
        "RMSE, the root mean squared error, is in the units of {target}. Squaring makes a few "
        "large errors count for much."
    ),
    "mae": N_("MAE, the mean absolute error, is how far off a prediction is on average."),
    "r2": N_(
        "R² is the share of the squared error about the mean that the tree removes: 1 is perfect, "
        "0 is no better than the tested rows' mean, and below 0 is worse."
    ),
}
_SQUARED, _ABSOLUTE, _ABOUT_MEAN = map(math, ["Σ(y − ŷ)²", "Σ|y − ŷ|", "Σ(y − ȳ)²"])


def shown(residuals: Residuals, metric: str, digits: int = DIGITS) -> str:
    if isnan(value := getattr(residuals, metric)):
        return _("undefined")
    return number(value, digits) if metric == "r2" else any_size(value, digits)


def meaning(residuals: Residuals, metric: str, target: str) -> str:
    if isnan(getattr(residuals, metric)):
        return _("R² is undefined, as {target} is the same in every tested row.").format(
            target=target
        )
    return _(_MEANINGS[metric]).format(target=target)


def scores_grid(named: Mapping[str, Residuals], digits: int = DIGITS) -> Grid:
    rows = [
        [name, *(shown(residuals, metric, digits) for metric in ERROR_METRICS)]
        for name, residuals in named.items()
    ]
    return Grid(["", *TITLES.values()], rows)


def formula(residuals: Residuals, metric: str, digits: int = DIGITS) -> Formula:
    def filled(shown: int) -> Math:
        sums = residuals.squared, residuals.absolute, residuals.about_mean
        squared, absolute, about_mean = (any_size(x, shown) if x else "0" for x in sums)
        return _right_side(metric, squared, absolute, about_mean, weight(residuals.total, shown))

    name, value = math(TITLES[metric]), getattr(residuals, metric)
    general = _right_side(metric, _SQUARED, _ABSOLUTE, _ABOUT_MEAN, "n")
    if isnan(value):
        return Formula(name, [general], filled(digits).text, _("(undefined)"))
    show = number if metric == "r2" else any_size
    return equation(name, filled, value, digits, show=show, general=[general])


def _right_side(
    metric: str, squared: Math | str, absolute: Math | str, about_mean: Math | str, n: str
) -> Math:
    return {
        "rmse": root(quotient(squared, n)),
        "mae": quotient(absolute, n),
        "r2": math("1 − {}", quotient(squared, about_mean)),
    }[metric]


def sums(residuals: Residuals, digits: int = DIGITS) -> list[Block]:
    """The three sums of which the scores are made, a term for each row."""

    def square(text: str) -> str:
        return f"({text})²" if text.startswith("−") else f"{text}²"

    legend = _("y is a row's actual value, ŷ its prediction, and ȳ the mean of the n tested rows.")
    return [
        Paragraph(legend, "note"),
        _sum(_SQUARED, residuals.errors, square, residuals.squared, residuals.weights, digits),
        _sum(
            _ABSOLUTE, np.abs(residuals.errors), str, residuals.absolute, residuals.weights, digits
        ),
        _sum(
            _ABOUT_MEAN,
            residuals.deviations,
            square,
            residuals.about_mean,
            residuals.weights,
            digits,
        ),
    ]


def _sum(
    symbol: Math,
    amounts: np.ndarray,
    term: Callable[[str], str],
    value: float,
    weights: np.ndarray,
    digits: int,
) -> Formula:
    size = float(np.abs(amounts).mean())

    def terms(shown: int) -> Math:
        def written(some: slice) -> list[str]:
            return [
                f"{weight(times, shown)}·" * bool(times != 1)
                + term(trimmed(amount, places(size, shown)))
                for amount, times in zip(amounts[some], weights[some], strict=True)
            ]

        if len(amounts) <= MOST_TERMS:
            return joined("+", written(np.s_[:]))
        return joined("+", [*written(np.s_[:3]), "…", *written(np.s_[-1:])])

    return equation(symbol, terms, value, digits, show=any_size)
