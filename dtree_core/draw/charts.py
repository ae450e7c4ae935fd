"""What the Plotly charts share. Plotly's script is large, so a page's first screen avoids it."""

from typing import Any

import numpy as np
import plotly.graph_objects as go

from dtree_core.base.colours import SHADES, class_colour
from dtree_core.data.columns import Column
from dtree_core.draw.shades import MeanScale
from dtree_core.text import escape

CONFIG = {"displayModeBar": False}  # for `st.plotly_chart`
MOST_POINTS = 1_500
_SYMBOLS = ("circle", "square", "diamond", "triangle-up", "triangle-down", "cross", "star")


def figure(traces: list[dict[str, Any]], height: int, **layout: Any) -> go.Figure:
    """Traces are plain dicts, and there is no template: both would cost more than the chart."""
    base = {
        "template": {},
        "height": height,
        "margin": {"l": 8, "r": 8, "t": 8, "b": 8},
        "legend": {"orientation": "h", "x": 0, "y": 1, "yanchor": "bottom", "traceorder": "normal"},
    }
    return go.Figure({"data": traces, "layout": base | layout})


def class_marker(index: int, **style: Any) -> dict[str, Any]:
    """A shape as well as a colour."""
    return {
        "color": class_colour(index),
        "symbol": _SYMBOLS[index % len(_SYMBOLS)],
        "line": {"width": 0},
        **style,
    }


def mean_marker(scale: MeanScale, values: np.ndarray, **style: Any) -> dict[str, Any]:
    colours = {"color": values.tolist(), "colorscale": list(SHADES)}
    return (
        colours
        | {"cmin": scale.low, "cmax": scale.high, "line": {"width": 0}, "opacity": 1}
        | style
    )


def axis(column: Column, low: float, high: float) -> dict[str, Any]:
    return {
        "title": {"text": escape.plotly(column.name), "standoff": 12},
        "type": "date" if column.kind == "date" else "linear",
        "range": plotted(column, [low, high]),
        "exponentformat": "none",
        "zeroline": False,
        "automargin": True,
    }


def plotted(column: Column, numbers: Any) -> Any:
    """The engine counts dates in seconds, and Plotly in milliseconds."""
    return (np.asarray(numbers, dtype=float) * (1000 if column.kind == "date" else 1)).tolist()


def padded(low: float, high: float) -> tuple[float, float]:
    margin = 0.05 * (high - low) or 0.5
    return low - margin, high + margin


def sample(count: int) -> np.ndarray:
    """The positions of the points to draw; always the same ones."""
    if count <= MOST_POINTS:
        return np.arange(count)
    return np.sort(np.random.default_rng(0).choice(count, MOST_POINTS, replace=False))
