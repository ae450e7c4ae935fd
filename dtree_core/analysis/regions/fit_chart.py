"""A regression tree as a function of one numeric column: a step for each region."""

from typing import Any

import numpy as np
import plotly.graph_objects as go

from dtree_core.analysis.regions.boxes import Box, Region
from dtree_core.analysis.regions.chart import extent, mean_points
from dtree_core.base.colours import ACCENT, MUTED, translucent
from dtree_core.data.table import Table
from dtree_core.draw import charts
from dtree_core.draw.shades import mean_scale


def fit_chart(
    table: Table, x: str, regions: list[Region], outline: Box, rows: np.ndarray, height: int
) -> go.Figure:
    """Where another column decides, the step is dashed, at the mean of the node that asks."""
    across = table.columns[table.position(x)]
    frame = Box(*extent(across))

    def steps(is_settled: bool, **line: Any) -> dict[str, Any]:
        xs, ys = [], []
        for region in sorted(regions, key=lambda region: region.box.left):
            box = region.box.within(frame)
            xs += [box.left, box.right]
            ys += [region.node.value if (region.mean is not None) == is_settled else None] * 2
        return {"x": charts.plotted(across, xs), "y": ys, "mode": "lines", "line": line}

    here = outline.within(frame)
    x0, x1 = charts.plotted(across, [here.left, here.right])
    band = {"type": "rect", "x0": x0, "x1": x1, "yref": "paper", "y0": 0, "y1": 1, "layer": "below"}
    points = mean_points(table, x, None, mean_scale(regions[0].node.tree), rows)
    return charts.figure(
        [points, steps(False, color=MUTED, dash="dash"), steps(True, color=ACCENT, width=3)],
        height,
        xaxis=charts.axis(across, frame.left, frame.right) | {"showgrid": False},
        yaxis=charts.axis(table.target, *extent(table.target)),
        shapes=[band | {"fillcolor": translucent(ACCENT, 0.1), "line": {"width": 0}}],
        showlegend=False,
    )
