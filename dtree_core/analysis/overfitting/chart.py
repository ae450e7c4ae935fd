"""The overfitting picture, and what it shows in words."""

from typing import Any

import plotly.graph_objects as go

from dtree_core.analysis.overfitting.curve import Curve, Point
from dtree_core.base.colours import ACCENT, MUTED, translucent
from dtree_core.base.i18n import _
from dtree_core.draw import charts
from dtree_core.text.numbers import percent, weight
from dtree_core.text.phrases import leaves_text, rows_text, together
from dtree_core.text.titles import option_title


def overfitting_chart(curve: Curve, chosen: Point) -> go.Figure:
    """The points stand evenly apart, and each one's x is its position in `curve.points`."""
    points, at = curve.points, curve.points.index(chosen)
    places, labels = list(range(len(points))), [value_text(point.value) for point in points]

    def line(name: str, shares: list[float], colour: str, symbol: str, dash: str) -> dict[str, Any]:
        return {
            "type": "scatter",
            "mode": "lines+markers",
            "name": name,
            "x": places,
            "y": shares,
            "line": {"color": colour, "dash": dash},
            "marker": {"color": colour, "symbol": symbol, "size": 10},
            "unselected": {"marker": {"opacity": 1}},
            "text": [
                f"{percent(share)}, {leaves_text(point.n_leaves)}"
                for share, point in zip(shares, points, strict=True)
            ],
            "hoverinfo": "text",
        }

    band = {"type": "rect", "x0": at - 0.35, "x1": at + 0.35, "yref": "paper", "y0": 0, "y1": 1}
    band |= {"fillcolor": translucent(ACCENT, 0.16), "line": {"width": 0}, "layer": "below"}
    return charts.figure(
        [
            line(_("Training accuracy"), [p.training for p in points], MUTED, "square", "dash"),
            line(_("Held-out accuracy"), [p.held_out for p in points], ACCENT, "circle", "solid"),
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
        yaxis={"tickformat": ".1~%", "fixedrange": True, "automargin": True},
        hoverdistance=40,
    )


def value_text(value: float) -> str:
    return weight(value, 12)


def finding(curve: Curve) -> str:
    best, largest = curve.best, curve.largest
    if best.held_out <= largest.held_out:
        return _(
            "No smaller tree beats the largest on held-out rows, where it scores {accuracy}: this "
            "picture shows no overfitting."
        ).format(accuracy=percent(largest.held_out))
    return _(
        "Held-out accuracy peaks at {best}, with {few}. The largest tree, with {many}, scores "
        "{training} on its training rows but {held_out} on held-out rows."
    ).format(
        best=percent(best.held_out),
        few=leaves_text(best.n_leaves),
        many=leaves_text(largest.n_leaves),
        training=percent(largest.training),
        held_out=percent(largest.held_out),
    )


def method_note(curve: Curve, n_rows: float) -> str:
    how = {
        "k_fold": _("Held-out accuracy is by {folds}-fold cross-validation with seed {seed}."),
        "leave_one_out": _("Held-out accuracy is by leave-one-out."),
        "holdout": _("Held-out accuracy is on {share} of the rows, kept aside with seed {seed}."),
    }[curve.plan.method]
    plan, options = curve.plan, curve.largest.options
    has_minimum = options.min_leaf > 0 and curve.option != "min_leaf"
    return together(
        how.format(folds=plan.folds, seed=plan.seed, share=percent(plan.share)),
        _("One row is worth {share} here, so the curve is rough.").format(share=percent(1 / n_rows))
        if n_rows < 100
        else "",
        _("Other limits and pruning are off."),
        _("The minimum of {rows} for a branch stays.").format(rows=rows_text(options.min_leaf))
        if has_minimum
        else "",
        _("Collapsing stays on.") if options.collapse else "",
        _("The peak is a little optimistic, as it was picked afterwards."),
    )
