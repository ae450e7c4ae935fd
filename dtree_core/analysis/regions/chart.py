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
from dtree_core.base.colours import ACCENT, MUTED, class_colour, translucent
from dtree_core.data.columns import Column
from dtree_core.data.table import Table
from dtree_core.draw import charts
from dtree_core.text import escape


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
    frame = Box(*_extent(across), *_extent(up))

    def boxes(parts: Iterable[Box], **style: Any) -> dict[str, Any]:
        xs, ys = [], []
        for box in (part.within(frame) for part in parts):
            if not box.is_empty:
                xs += [box.left, box.right, box.right, box.left, box.left, np.nan]
                ys += [box.bottom, box.bottom, box.top, box.top, box.bottom, np.nan]
        corners = {"x": charts.plotted(across, xs), "y": charts.plotted(up, ys)}
        return {"mode": "lines", "hoverinfo": "skip", "showlegend": False, **corners, **style}

    traces = [
        boxes(
            (region.box for region in regions if region.label_index == label),
            fill="toself",
            fillcolor=translucent(class_colour(label or 0), 0 if label is None else 0.2),
            line={"color": MUTED, "width": 1},
        )
        for label in dict.fromkeys(region.label_index for region in regions)
    ]
    shown = table.labelled_rows[charts.sample(len(table.labelled_rows))]
    for label, name in enumerate(table.target.names):
        points = shown[table.labels[shown] == label]
        size = 9 if len(shown) < 60 else 6
        traces.append(
            {
                "x": charts.plotted(across, table.values(table.position(x), points)),
                "y": charts.plotted(up, table.values(table.position(y), points)),
                "mode": "markers",
                "name": escape.plotly(name),
                "marker": charts.class_marker(label, size=size, opacity=0.9),
                "selectedpoints": None
                if rows is None
                else np.isin(points, rows).nonzero()[0].tolist(),
                "unselected": {"marker": {"opacity": 0.22}},
            }
        )
    if outline:
        traces.append(boxes([outline], line={"color": ACCENT, "width": 3}))
    return charts.figure(
        traces,
        height,
        xaxis=charts.axis(across, frame.left, frame.right) | {"showgrid": False},
        yaxis=charts.axis(up, frame.bottom, frame.top) | {"showgrid": False},
        showlegend=len(table.target.names) <= 10,
    )


def _extent(column: Column) -> tuple[float, float]:
    levels = column.levels
    return charts.padded(levels[0], levels[-1]) if len(levels) else (0.0, 1.0)
