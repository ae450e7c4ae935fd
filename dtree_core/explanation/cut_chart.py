"""The rows of a node above the score of every cut of one numeric column, on one axis."""

from typing import Any

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from dtree_core.base.colours import ACCENT, MUTED, class_colour, translucent
from dtree_core.base.i18n import N_, _
from dtree_core.data.columns import Column
from dtree_core.draw import charts
from dtree_core.draw.shades import mean_scale
from dtree_core.engine.codes import Kind
from dtree_core.explanation.explain import Explanation
from dtree_core.text import escape
from dtree_core.text.phrases import capitalised
from dtree_core.tree.candidates import Candidate
from dtree_core.tree.splits import Split

MOST_CUTS = 300
MOST_DOTS, HIGHEST_PILE = 60, 5  # more rows than this become a histogram
_FORBIDDEN = {
    "too_few_rows": N_("Not allowed: too few rows on one side"),
    "values_too_close": N_("Not allowed: the values are too close"),
}


def thinned(cuts: pd.DataFrame) -> pd.DataFrame:
    """Of very many cuts, the best in each short run, so that no peak is lost."""
    if len(cuts) <= MOST_CUTS:
        return cuts
    runs = np.arange(len(cuts)) * MOST_CUTS // len(cuts)
    allowed = (cuts["verdict"] == "offered").to_numpy()
    return cuts.loc[cuts["decrease"].groupby(2 * runs + allowed).idxmax().sort_values()]


def cut_chart(
    explanation: Explanation, feature: str, cuts: pd.DataFrame, cursor: float
) -> go.Figure:
    """Each point of the curve carries its midpoint as custom data."""
    table = explanation.model.table
    position = table.position(feature)
    column, values = table.columns[position], table.values(position, explanation.rows)
    known = ~np.isnan(values)
    values, weights = values[known], explanation.row_weights[known]
    ends = charts.padded(values.min(), values.max())
    fixed = {"exponentformat": "none", "fixedrange": True, "automargin": True}
    above: dict[str, Any]
    below: dict[str, Any]
    if explanation.criterion.is_regression:
        tried = explanation.try_split(Split(column, position, Kind.THRESHOLD, cursor))
        rows = _residuals(explanation, tried, ends)
        scores = (tried.known_moments.error - cuts["decrease"]).clip(lower=0)
        title, height = explanation.criterion.heading, 330
        below = {"domain": [0, 0.38], "exponentformat": "e"}
        above = {"domain": [0.44, 1], "title": {"text": escape.plotly(table.target.name)}}
        above |= {"zeroline": False}
    else:
        labels = table.labels[explanation.rows][known]
        is_few = len(values) <= MOST_DOTS and pd.Series(values).value_counts().max() <= HIGHEST_PILE
        draw = _dots if is_few else _histogram
        rows = draw(column, values, weights, labels, explanation.classes)
        scores, title, height = cuts["decrease"], explanation.criterion.decrease, 240
        below = {"domain": [0, 0.6]}
        above = {"domain": [0.66, 1], "visible": False, "rangemode": "tozero"}
    below |= {"title": {"text": capitalised(_(title)), "standoff": 14}, "rangemode": "tozero"}
    at = charts.plotted(column, cursor)
    line = {"type": "line", "x0": at, "x1": at, "yref": "paper", "y0": 0, "y1": 1}
    return charts.figure(
        [*rows, *_curve(column, cuts.assign(score=scores))],
        height=height,
        xaxis=charts.axis(column, *ends) | fixed,
        yaxis=fixed | below,
        yaxis2=fixed | above,
        shapes=[line | {"line": {"color": ACCENT, "width": 2}}],
        barmode="stack",
        bargap=0.05,
        hovermode="closest",
        hoverdistance=40,
    )


def _residuals(
    explanation: Explanation, cut: Candidate, ends: tuple[float, float]
) -> list[dict[str, Any]]:
    """The rows, the mean on each side of the cut, and a line from each row to its mean."""
    table, column, means = explanation.model.table, cut.column, cut.branch_moments[0]
    sides = cut.branch_of_rows
    shown = np.flatnonzero(sides >= 0)
    shown = shown[charts.sample(len(shown))]
    x = table.values(table.position(cut.feature), explanation.rows[shown])
    y, gaps = cut.sample.targets[shown], np.full(len(shown), np.nan)

    def trace(xs: Any, ys: Any, **style: Any) -> dict[str, Any]:
        points = {"x": charts.plotted(column, np.ravel(xs)), "y": np.ravel(ys).tolist()}
        return points | {"yaxis": "y2", "mode": "lines", "showlegend": False} | style

    is_few = len(shown) <= MOST_DOTS
    sizes = (0.5 + 0.5 * np.sqrt(cut.sample.weights[shown])) * (9 if is_few else 5)
    marker = charts.mean_marker(mean_scale(explanation.node.tree), y, size=sizes.tolist())
    return [
        trace(
            np.column_stack([x, x, gaps]),
            np.column_stack([y, means[sides[shown]], gaps]),
            line={"color": translucent(MUTED, 0.9 if is_few else 0.3), "width": 1 + is_few},
            hoverinfo="skip",
        ),
        trace(
            x,
            y,
            mode="markers",
            marker=marker,
            hoverinfo="x+y",
            unselected={"marker": {"opacity": 1}},
        ),
        trace(
            [ends[0], cut.threshold, np.nan, cut.threshold, ends[1]],
            [means[0], means[0], np.nan, means[1], means[1]],
            line={"color": ACCENT, "width": 3},
            hoverinfo="y",
        ),
    ]


def _dots(
    column: Column,
    values: np.ndarray,
    weights: np.ndarray,
    labels: np.ndarray,
    classes: tuple[str, ...],
) -> list[dict[str, Any]]:
    """Rows with the same value pile up, and a part of a row is a smaller dot."""
    piles = pd.Series(values).groupby(values).cumcount().to_numpy() + 0.6
    return [
        {
            "x": charts.plotted(column, values[labels == label]),
            "y": piles[labels == label].tolist(),
            "yaxis": "y2",
            "mode": "markers",
            "cliponaxis": False,
            "hoverinfo": "x+name",
            "name": escape.plotly(classes[label]),
            "marker": charts.class_marker(
                label, size=(4 + 8 * np.sqrt(weights[labels == label])).tolist(), opacity=1
            ),
            "unselected": {"marker": {"opacity": 1}},
        }
        for label in np.unique(labels)
    ]


def _histogram(
    column: Column,
    values: np.ndarray,
    weights: np.ndarray,
    labels: np.ndarray,
    classes: tuple[str, ...],
) -> list[dict[str, Any]]:
    edges = np.linspace(values.min(), values.max(), 41)
    present = np.unique(labels)
    return [
        {
            "type": "bar",
            "x": charts.plotted(column, edges[:-1] / 2 + edges[1:] / 2),
            "y": np.histogram(values, edges, weights=weights * (labels == label))[0].tolist(),
            "yaxis": "y2",
            "hoverinfo": "y+name",
            "name": escape.plotly(classes[label]),
            "showlegend": len(present) <= 6,
            "marker": {"color": class_colour(label)},
            "unselected": {"marker": {"opacity": 1}},
        }
        for label in present
    ]


def _curve(column: Column, cuts: pd.DataFrame) -> list[dict[str, Any]]:
    def points(part: pd.DataFrame, **style: Any) -> dict[str, Any]:
        return {
            "x": charts.plotted(column, part["midpoint"]),
            "y": part["score"].tolist(),
            "customdata": part["midpoint"].tolist(),
            "mode": "markers",
            "cliponaxis": False,
            "hovertemplate": "%{x}: %{y:.4~r}<extra></extra>",
            "unselected": {"marker": {"opacity": 1}},
            **style,
        }

    size = 9 if len(cuts) <= MOST_DOTS else 4
    thread = {"color": translucent(MUTED, 0.6), "width": 1.5}
    traces = [points(cuts, mode="lines", line=thread, showlegend=False)]
    for verdict, part in cuts.groupby("verdict"):
        if verdict == "offered":
            traces.append(points(part, marker={"color": ACCENT, "size": size}, showlegend=False))
        else:
            marker = {"color": MUTED, "size": size, "symbol": "x"}
            traces.append(points(part, marker=marker, name=_(_FORBIDDEN[str(verdict)])))
    return traces
