"""Predicted against actual: a perfect tree would put every row on the diagonal."""

from typing import Any

import numpy as np
import plotly.graph_objects as go

from dtree_core.analysis.evaluation.results import RegressionEvaluation
from dtree_core.base.colours import ACCENT, MUTED, class_colour
from dtree_core.base.i18n import _
from dtree_core.draw import charts
from dtree_core.text import escape


def scatter_chart(evaluation: RegressionEvaluation, chosen: int | None, height: int) -> go.Figure:
    """`chosen` is a place among the tested rows. A point's `customdata` is its row's number."""
    actual, predicted = evaluation.actual, evaluation.predicted
    both = np.concatenate([actual, predicted])
    ends = list(charts.padded(both.min(), both.max()))

    def points(places: np.ndarray, **marker: object) -> dict[str, object]:
        return {
            "x": actual[places].tolist(),
            "y": predicted[places].tolist(),
            "customdata": (evaluation.rows[places] + 1).tolist(),
            "hovertemplate": _("Row") + " %{customdata}<br>(%{x}, %{y})<extra></extra>",
            "mode": "markers",
            "marker": marker,
            "unselected": {"marker": {"opacity": marker["opacity"]}},
            "showlegend": False,
        }

    drawn = charts.sample(len(actual))
    line = {"color": MUTED, "dash": "dot", "width": 1.5}
    traces: list[dict[str, Any]] = [
        {"x": ends, "y": ends, "mode": "lines", "line": line, "hoverinfo": "skip"}
        | {"name": _("Predicted = actual")},
        points(drawn, color=class_colour(4), size=10 if len(drawn) < 50 else 6, opacity=0.8),
    ]
    if chosen is not None:
        error: dict[str, Any] = {
            "x": [actual[chosen]] * 2,
            "y": [actual[chosen], predicted[chosen]],
        }
        error |= {"mode": "lines", "line": {"color": ACCENT}, "hoverinfo": "skip"}
        traces.append(error | {"name": _("This row's error")})
        traces.append(points(np.array([chosen]), color=ACCENT, size=13, opacity=1))

    def axis(title: str) -> dict[str, object]:
        text = escape.plotly(title.format(target=evaluation.model.target))
        return charts.axis(evaluation.model.table.target, *ends) | {
            "title": {"text": text, "standoff": 12},
            "fixedrange": True,
        }

    return charts.figure(
        traces,
        height,
        xaxis=axis(_("Actual {target}")),
        yaxis=axis(_("Predicted {target}")),
        margin={"l": 56, "r": 8, "t": 8, "b": 8},
    )
