"""The rows of a node above the score of every cut of one numeric column, on one axis."""

from typing import Any

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from dtree_core.base.colours import ACCENT, MUTED, class_colour, translucent
from dtree_core.base.i18n import N_, _
from dtree_core.data.columns import Column
from dtree_core.draw import charts
from dtree_core.explanation.explain import Explanation
from dtree_core.text import escape
from dtree_core.text.phrases import capitalised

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
    labels = table.labels[explanation.rows][known]
    few = (
        len(values) <= MOST_DOTS and np.unique(values, return_counts=True)[1].max() <= HIGHEST_PILE
    )
    rows = (_dots if few else _histogram)(column, values, weights, labels, explanation.classes)
    at = charts.plotted(column, cursor)
    line = {"type": "line", "x0": at, "x1": at, "yref": "paper", "y0": 0, "y1": 1}
    gain = capitalised(_(explanation.criterion.decrease))
    fixed = {"exponentformat": "none", "fixedrange": True, "automargin": True}
    return charts.figure(
        [*rows, *_curve(column, cuts)],
        height=240,
        xaxis=charts.axis(column, *charts.padded(values.min(), values.max())) | fixed,
        yaxis={"domain": [0, 0.6], "title": {"text": gain, "standoff": 14}, "rangemode": "tozero"}
        | fixed,
        yaxis2={"domain": [0.66, 1], "visible": False, "rangemode": "tozero"} | fixed,
        shapes=[line | {"line": {"color": ACCENT, "width": 2}}],
        barmode="stack",
        bargap=0.05,
        hovermode="closest",
        hoverdistance=40,
    )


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
            "y": part["decrease"].tolist(),
            "customdata": part["midpoint"].tolist(),
            "mode": "markers",
            "cliponaxis": False,
            "hovertemplate": "%{x}: %{y:.3f}<extra></extra>",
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
