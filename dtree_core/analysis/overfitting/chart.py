"""The overfitting picture, and what it shows in words."""

from typing import Any

import plotly.graph_objects as go

from dtree_core.analysis.evaluation.folds import Plan
from dtree_core.analysis.overfitting.curve import Curve, Point
from dtree_core.base.colours import ACCENT, MUTED, translucent
from dtree_core.base.i18n import _
from dtree_core.draw import charts
from dtree_core.text.numbers import percent, setting
from dtree_core.text.phrases import leaves_text, rows_text, together
from dtree_core.text.titles import option_title


def overfitting_chart(curve: Curve, chosen: Point) -> go.Figure:
    """The points stand evenly apart, and each one's x is its position in `curve.points`."""
    points, at = curve.points, curve.points.index(chosen)
    places, labels = list(range(len(points))), [setting(point.value) for point in points]
    measure, is_regression = curve.measure, chosen.options.is_regression

    def line(name: str, scores: list[float], colour: str, symbol: str, dash: str) -> dict[str, Any]:
        return {
            "type": "scatter",
            "mode": "lines+markers",
            "name": name,
            "x": places,
            "y": scores,
            "line": {"color": colour, "dash": dash},
            "marker": {"color": colour, "symbol": symbol, "size": 10},
            "unselected": {"marker": {"opacity": 1}},
            "text": [
                f"{measure.show(score)}, {leaves_text(point.n_leaves)}"
                for score, point in zip(scores, points, strict=True)
            ],
            "hoverinfo": "text",
        }

    band = {"type": "rect", "x0": at - 0.35, "x1": at + 0.35, "yref": "paper", "y0": 0, "y1": 1}
    band |= {"fillcolor": translucent(ACCENT, 0.16), "line": {"width": 0}, "layer": "below"}
    return charts.figure(
        [
            line(_(measure.training), [p.training for p in points], MUTED, "square", "dash"),
            line(held_out_title(curve), [p.held_out for p in points], ACCENT, "circle", "solid"),
        ],
        height=300,
        shapes=[band],
        xaxis={
            "title": {"text": option_title(curve.option), "standoff": 6},
            "tickvals": places,
            "ticktext": labels,
            "tickangle": -40 if len(labels) * max(map(len, labels)) > 60 else 0,
            "range": [-0.5, len(points) - 0.5],
            "zeroline": False,
            "fixedrange": True,
            "automargin": True,
        },
        yaxis={"fixedrange": True, "automargin": True}
        | (
            {"rangemode": "tozero", "exponentformat": "power"}
            if is_regression
            else {"tickformat": ".1~%"}
        ),
        hoverdistance=40,
    )


def held_out_title(curve: Curve) -> str:
    return _(curve.measure.held_out if curve.plan else curve.measure.test)


def finding(curve: Curve) -> str:
    best, largest, show = curve.best, curve.largest, curve.measure.show
    is_regression = best.options.is_regression
    if curve.merit(best) <= curve.merit(largest):
        return _(
            "No smaller tree beats the largest on held-out rows, where it scores {accuracy}: this "
            "picture shows no overfitting."
        ).format(accuracy=show(largest.held_out))
    sentence = _(
        "Held-out accuracy peaks at {best}, with {few}. The largest tree, with {many}, scores "
        "{training} on its training rows but {held_out} on held-out rows."
    )
    if is_regression:
        sentence = _(
            "The held-out mean squared error (MSE) is lowest, {best}, with {few}. The largest "
            "tree, with {many}, has {training} on its training rows but {held_out} on held-out "
            "rows."
        )
    return sentence.format(
        best=show(best.held_out),
        few=leaves_text(best.n_leaves),
        many=leaves_text(largest.n_leaves),
        training=show(largest.training),
        held_out=show(largest.held_out),
    )


def _how_tested(plan: Plan | None) -> str:
    if plan is None:
        return _("The held-out rows are the test rows.")
    how = {
        "k_fold": _("Rows are held out by {folds}-fold cross-validation with seed {seed}."),
        "leave_one_out": _("Rows are held out one at a time."),
        "holdout": _("{share} of the rows are held out, with seed {seed}."),
    }[plan.method]
    return how.format(folds=plan.folds, seed=plan.seed, share=percent(plan.share))


def method_note(curve: Curve, n_rows: float) -> str:
    """`n_rows` is how many were tested."""
    options = curve.largest.options
    has_minimum = options.min_leaf > 0 and curve.option != "min_leaf"
    rough = _("One row is worth {share} here, so the curve is rough.")
    if options.is_regression:
        rough = _("So few rows make the curve rough.")
    return together(
        _how_tested(curve.plan),
        rough.format(share=percent(1 / n_rows)) if n_rows < 100 else "",
        _("Other limits and pruning are off."),
        _("The minimum of {rows} for a branch stays.").format(rows=rows_text(options.min_leaf))
        if has_minimum
        else "",
        _("Collapsing stays on.") if options.collapse else "",
        _("The best score is a little optimistic, as it was picked afterwards."),
    )
