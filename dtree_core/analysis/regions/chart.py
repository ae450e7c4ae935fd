"""A scatter plot of two numeric columns, over the regions into which a tree cuts them.

x, y = best_plane(model.tree)[:2]
chart = region_chart(model.table, x, y, regions(model.tree, x, y))
st.plotly_chart(chart, config=charts.CONFIG)
"""

from collections.abc import Iterable
from typing import Any

import numpy as np
import plotly.graph_objects as go

from dtree_core.analysis.regions.boxes import Box, Region
from dtree_core.base.colours import ACCENT, MUTED, class_colour, shade, translucent
from dtree_core.data.columns import Column
from dtree_core.data.table import Table
from dtree_core.draw import charts
from dtree_core.draw.shades import MeanScale, mean_scale
from dtree_core.text import escape

BLANK = translucent(MUTED, 0)
N_SHADES = 32


def region_chart(
    table: Table,
    x: str,
    y: str,
    regions: list[Region],
    *,
    outline: Box | None = None,
    rows: np.ndarray | None = None,
    height: int = 420,
) -> go.Figure:
    """Regions without a class stay blank. Given `rows`, the other points are faint."""
    across, up = (table.columns[table.position(name)] for name in (x, y))
    frame = Box(*extent(across), *extent(up))

    def boxes(parts: Iterable[Box], **style: Any) -> dict[str, Any]:
        xs, ys = [], []
        for box in (part.within(frame) for part in parts):
            if not box.is_empty:
                xs += [box.left, box.right, box.right, box.left, box.left, np.nan]
                ys += [box.bottom, box.bottom, box.top, box.top, box.bottom, np.nan]
        corners = {"x": charts.plotted(across, xs), "y": charts.plotted(up, ys)}
        return {"mode": "lines", "hoverinfo": "skip", "showlegend": False, **corners, **style}

    tree = regions[0].node.tree
    if tree.is_regression:
        scale = mean_scale(tree)
        fills = [_fill(scale, region.mean) for region in regions]
        points = [mean_points(table, x, y, scale, rows)]
    else:
        fills = [_class_fill(region.label_index) for region in regions]
        points = _class_points(table, x, y, rows)
    traces = [
        boxes(
            (region.box for region, its in zip(regions, fills, strict=True) if its == fill),
            fill="toself",
            fillcolor=fill,
            line={"color": MUTED, "width": 1},
        )
        for fill in dict.fromkeys(fills)
    ]
    traces += points
    if outline:
        traces.append(boxes([outline], line={"color": ACCENT, "width": 3}))
    return charts.figure(
        traces,
        height,
        xaxis=charts.axis(across, frame.left, frame.right) | {"showgrid": False},
        yaxis=charts.axis(up, frame.bottom, frame.top) | {"showgrid": False},
        showlegend=0 < len(tree.classes) <= 10,
    )


def _class_fill(label: int | None) -> str:
    return BLANK if label is None else translucent(class_colour(label), 0.2)


def _fill(scale: MeanScale, mean: float | None) -> str:
    """Each shade costs a trace, so there are only as many as the eye tells apart."""
    if mean is None:
        return BLANK
    return translucent(shade(round(scale.place(mean) * N_SHADES) / N_SHADES), 0.45)


def _class_points(table: Table, x: str, y: str, rows: np.ndarray | None) -> list[dict[str, Any]]:
    shown = _shown(table)
    return [
        _points(table, x, y, shown[table.labels[shown] == label], rows)
        | {
            "name": escape.plotly(name),
            "marker": charts.class_marker(label, size=_size(shown), opacity=0.9),
        }
        for label, name in enumerate(table.target.names)
    ]


def mean_points(
    table: Table, x: str, y: str | None, scale: MeanScale, rows: np.ndarray | None
) -> dict[str, Any]:
    """Coloured by their targets. Without `y`, that is also their height."""
    shown = _shown(table)
    marker = charts.mean_marker(scale, table.targets[shown], size=_size(shown))
    if y is not None:
        title = {"text": escape.plotly(table.target.name), "side": "right"}
        marker["colorbar"] = {"title": title, "thickness": 10, "exponentformat": "none"}
    hover = "%{x}, %{y}" + (": %{marker.color}" if y else "") + "<extra></extra>"
    return _points(table, x, y, shown, rows) | {"marker": marker, "hovertemplate": hover}


def _points(
    table: Table, x: str, y: str | None, points: np.ndarray, rows: np.ndarray | None
) -> dict[str, Any]:
    def values(name: str) -> list[float]:
        position = table.position(name)
        return charts.plotted(table.columns[position], table.values(position, points))

    return {
        "x": values(x),
        "y": table.targets[points].tolist() if y is None else values(y),
        "mode": "markers",
        "selectedpoints": None if rows is None else np.isin(points, rows).nonzero()[0].tolist(),
        "unselected": {"marker": {"opacity": 0.22}},
    }


def _shown(table: Table) -> np.ndarray:
    return table.labelled_rows[charts.sample(len(table.labelled_rows))]


def _size(points: np.ndarray) -> int:
    return 9 if len(points) < 60 else 6


def extent(column: Column) -> tuple[float, float]:
    levels = column.levels
    return charts.padded(levels[0], levels[-1]) if len(levels) else (0.0, 1.0)
