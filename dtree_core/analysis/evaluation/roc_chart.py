"""ROC curves: what a class's recall costs in false alarms as the threshold on it falls."""

from collections.abc import Mapping

import numpy as np
import plotly.graph_objects as go

from dtree_core.analysis.evaluation.metrics import Roc, Scores
from dtree_core.analysis.evaluation.scores import title
from dtree_core.base.colours import ACCENT, MUTED, class_colour
from dtree_core.base.i18n import _
from dtree_core.draw import charts
from dtree_core.text import escape
from dtree_core.text.numbers import number

MOST_POINTS = 400
MOST_MARKERS = 40


def roc_chart(
    curves: Mapping[int, Roc], scores: Scores, chosen: int, height: int, digits: int
) -> go.Figure:
    """The `chosen` class has the bold line, and a star where its confusion matrix stands."""
    guessing = {"color": MUTED, "dash": "dot", "width": 1}
    traces = [{"x": [0, 1], "y": [0, 1], "mode": "lines", "line": guessing, "name": _("Guessing")}]
    for label, curve in curves.items():
        count = len(curve.recall)
        shown = np.linspace(0, count - 1, min(count, MOST_POINTS)).round().astype(int)
        name = escape.plotly(scores.classes[label])
        size = 1 if count > MOST_MARKERS else 8 if label == chosen else 5
        traces.append(
            {
                "x": curve.false_alarm_rate[shown].tolist(),
                "y": curve.recall[shown].tolist(),
                "text": [_threshold(name, p, digits) for p in curve.thresholds[shown]],
                **({"customdata": shown.tolist()} if label == chosen else {}),
                "unselected": {"marker": {"opacity": 1}},
                "hovertemplate": "%{text}<br>(%{x:.3f}, %{y:.3f})<extra></extra>",
                "mode": "lines+markers",  # only a marker can be clicked,
                "line": {"color": class_colour(label), "width": 3.5 if label == chosen else 1.2},
                "marker": charts.class_marker(label, size=size),
                "name": f"{name} (AUC {number(curve.area, digits)})",
            }
        )
    traces.append(
        {
            "x": [scores.value(chosen, "false_alarm_rate")],
            "y": [scores.value(chosen, "recall")],
            "mode": "markers",
            "marker": {"symbol": "star", "size": 16, "color": ACCENT},
            "name": _("The confusion matrix"),
        }
    )
    axis = {"range": [-0.03, 1.03], "dtick": 0.2, "zeroline": False, "automargin": True}
    axis |= {"constrain": "domain", "fixedrange": True}
    return charts.figure(
        traces,
        height,
        xaxis=axis | {"title": {"text": title("false_alarm_rate")}},
        yaxis=axis | {"title": {"text": title("recall")}, "scaleanchor": "x"},
        legend={"x": 0.99, "y": 0.03, "xanchor": "right", "yanchor": "bottom"},
    )


def _threshold(name: str, probability: float, digits: int) -> str:
    return f"P({name}) " + (f"≥ {number(probability, digits)}" if probability <= 1 else "&gt; 1")
