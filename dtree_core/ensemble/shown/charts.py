"""One tree beside all the trees so far, and the error as they are added.

With one or two numeric columns the charts show the whole model. Otherwise they show the rows.
"""

from functools import cached_property
from typing import Any

import numpy as np
import plotly.graph_objects as go

from dtree_core.analysis.regions.chart import extent
from dtree_core.base.colours import ACCENT, CLASS_COLOURS, MUTED, SHADES, class_colour, translucent
from dtree_core.base.i18n import _
from dtree_core.draw import charts
from dtree_core.draw.faces import clipped
from dtree_core.draw.shades import MeanScale
from dtree_core.ensemble.adaboost import AdaBoost
from dtree_core.ensemble.bagging import Bagging
from dtree_core.ensemble.gradient import GradientBoosting
from dtree_core.ensemble.members import answers_of
from dtree_core.ensemble.shown.replay import Replay
from dtree_core.text import escape

Trace = dict[str, Any]
CELLS = {1: 600, 2: 110}  # along each axis, by the number of axes
TINTS = 24  # of a class's colour, from a tied vote to a unanimous one
HEIGHT = 240
FEW_POINTS, LARGEST_POINT = 60, 34
_QUIET = {"hoverinfo": "skip", "showlegend": False}
_CLASS_TINTS = [
    [(label + end) / len(CLASS_COLOURS), translucent(colour, opacity)]
    for label, colour in enumerate(CLASS_COLOURS)
    for end, opacity in ((0, 0.04), (1, 0.32))
]
_MEAN_TINTS = [[at / 2, translucent(colour, 0.45)] for at, colour in enumerate(SHADES)]
_DEEPEST = TINTS * len(CLASS_COLOURS)


class Charts:
    """It holds no words. A point's `customdata` is its row's number."""

    def __init__(self, replay: Replay) -> None:
        self.replay, self.ensemble, self.axes = replay, replay.ensemble, replay.axes
        self.is_curve = self.ensemble.is_regression and len(self.axes) == 1
        self._ticks = [np.linspace(*extent(c), CELLS[len(self.axes)]) for c in self.axes]

    def one_tree(self, round: int, chosen: int | None = None) -> go.Figure:
        """A point is as large as its row was heavy for this tree, and hollow if it was left out."""
        replay, tree = self.replay, self.replay.rounds[round].tree
        if isinstance(self.ensemble, GradientBoosting):
            return self._residuals(round, chosen)
        is_bag = isinstance(self.ensemble, Bagging)
        weights = replay.draws(round) if is_bag else replay.weights[round] * replay.n_rows
        answers = replay.answers[round]
        if not self.axes:
            heights = answers if self.ensemble.is_regression else None
            return self._rows(heights, weights, chosen, _("This tree's answer"), answers)
        surface = answers_of(tree, self._grid)
        if not self.ensemble.is_regression:
            surface = surface[:, None] == np.arange(len(self.ensemble.classes))
        return self._model(self._packed(surface), weights, chosen)

    def all_trees(self, round: int, chosen: int | None = None) -> go.Figure:
        """In AdaBoost, with the weights that the round leaves."""
        replay, weights = self.replay, np.ones(len(self.replay.rows))
        if isinstance(self.ensemble, AdaBoost):
            weights = replay.weights[round + 1] * replay.n_rows
        if self.axes:
            return self._model(self._surfaces[round], weights, chosen, round)
        title = _("Prediction") if self.ensemble.is_regression else _("Votes for its own class")
        return self._rows(replay.support[round], weights, chosen, title)

    # The whole model

    @cached_property
    def _grid(self) -> np.ndarray:
        return np.array([ticks.ravel() for ticks in np.meshgrid(*self._ticks)])

    @cached_property
    def _surfaces(self) -> list[np.ndarray]:
        return [self._packed(stage) for stage in self.ensemble.stages(self._grid)]

    def _packed(self, stage: np.ndarray, scale: MeanScale | None = None) -> np.ndarray:
        """A byte for each cell's tint, or the heights of a curve."""
        if self.is_curve:
            return stage.ravel()
        if self.ensemble.is_regression:
            low, high, _ends = scale or self.replay.scale
            depth = np.clip((stage.ravel() - low) / (high - low or 1), 0, 1) * _DEEPEST
        else:
            shares = np.ascontiguousarray(stage.T, dtype=float)
            winners, even = self.ensemble.codes(stage.astype(float)), 1 / max(len(shares), 2)
            lead = (shares.max(axis=0) - even) / (1 - even)
            depth = winners % len(CLASS_COLOURS) * TINTS + 1 + lead * (TINTS - 2)
        return depth.round().astype(np.uint8)

    def _model(
        self, surface: np.ndarray, weights: np.ndarray, chosen: int | None, round: int = 0
    ) -> go.Figure:
        replay, target = self.replay, self.ensemble.table.target
        xs, across = self._along(0)
        if len(self.axes) == 2:
            ys, up = self._along(1)
            behind = [self._heatmap(surface, charts.plotted(self.axes[1], self._ticks[1]))]
        elif self.is_curve:
            ys, up = replay.actual, charts.axis(target, *extent(target))
            behind = [self._curve(surface, color=ACCENT, width=3)]
            if round:
                before = self._curve(self._surfaces[round - 1], color=MUTED, width=1.5, dash="dot")
                behind.insert(0, before)
        else:
            ys, up = replay.actual, self._class_axis(target.name)
            behind = [self._heatmap(surface, sorted(up["range"]))]
        return _figure([*behind, *self._points(xs, ys, weights, chosen)], across, up)

    def _along(self, position: int) -> tuple[np.ndarray, Trace]:
        column = self.ensemble.table.columns[position]
        values = charts.plotted(column, self.ensemble.numbers[position, self.replay.rows])
        return np.array(values), charts.axis(column, *extent(column))

    def _heatmap(self, surface: np.ndarray, ys: list[float]) -> Trace:
        return {
            "type": "heatmap",
            "x": charts.plotted(self.axes[0], self._ticks[0]),
            "y": ys,
            "z": surface.reshape(-1, len(self._ticks[0])),
            "zmin": 0,
            "zmax": _DEEPEST,
            "colorscale": _MEAN_TINTS if self.ensemble.is_regression else _CLASS_TINTS,
            "showscale": False,
            "hoverinfo": "skip",
        }

    def _curve(self, heights: np.ndarray, **line: Any) -> Trace:
        xs = np.array(charts.plotted(self.axes[0], self._ticks[0]))
        return {"x": xs, "y": heights, "mode": "lines", "line": line | {"shape": "hvh"}} | _QUIET

    def _residuals(self, round: int, chosen: int | None) -> go.Figure:
        replay, tree = self.replay, self.replay.rounds[round].tree
        residuals, ones = replay.residuals[round], np.ones(len(replay.rows))
        reach = float(np.abs(residuals).max())
        scale = MeanScale(-reach, reach, ("", ""))
        if len(self.axes) == 2:
            (xs, across), (ys, up) = self._along(0), self._along(1)
            surface = self._packed(answers_of(tree, self._grid), scale)
            behind = self._heatmap(surface, charts.plotted(self.axes[1], self._ticks[1]))
            points = self._points(xs, ys, ones, chosen, (scale, residuals))
            return _figure([behind, *points], across, up)
        test = tree.root.test
        is_along = self.axes or (test and tree.columns[test.position].is_numeric)
        xs, across = self._along(test.position if test else 0) if is_along else self._by_row()
        if self.axes:
            fit = self._curve(answers_of(tree, self._grid), color=ACCENT, width=3)
        else:
            dash = {"symbol": "line-ew-open", "color": ACCENT, "size": 10, "line": {"width": 2}}
            fit = {"x": xs, "y": replay.answers[round], "mode": "markers", "marker": dash} | _QUIET
        points = self._points(xs, residuals, ones, chosen, (scale, residuals))
        up = _axis(_("Residual"), zeroline=True, zerolinecolor=MUTED)
        return _figure([*points, fit], across, up)

    # The rows

    def _rows(
        self,
        heights: np.ndarray | None,
        weights: np.ndarray,
        chosen: int | None,
        title: str,
        classes: np.ndarray | None = None,
    ) -> go.Figure:
        """Each row at a height, or else level with one of `classes`."""
        if self.ensemble.is_regression:
            target = self.ensemble.table.target
            xs, ends = self.replay.actual, extent(target)
            across, up = charts.axis(target, *ends), _axis(title, range=ends)
        else:
            (xs, across), ends = self._by_row(), (0, 1)
            up = _axis(title, range=(-0.1, 1.1), tickformat=".0%", dtick=0.5, showgrid=True)
        if heights is None:
            assert classes is not None
            jitter = np.random.default_rng(0).uniform(-0.3, 0.3, len(xs)) * (len(xs) >= FEW_POINTS)
            heights, up = classes + jitter, self._class_axis(title)
        traces = self._points(xs, heights, weights, chosen)
        if self.ensemble.is_regression:
            line = {"color": MUTED, "dash": "dot", "width": 1.5}
            traces.insert(0, {"x": ends, "y": ends, "mode": "lines", "line": line} | _QUIET)
        return _figure(traces, across, up)

    def _by_row(self) -> tuple[np.ndarray, Trace]:
        numbers = self.replay.row_numbers
        return numbers, _axis(_("Row"), range=charts.padded(numbers[0], numbers[-1]))

    def _class_axis(self, title: str) -> Trace:
        classes = self.ensemble.classes
        names = [escape.plotly(clipped(name, classes, 12)) for name in classes]
        ticks = {"tickvals": [*range(len(names))], "ticktext": names}
        return _axis(title, range=[len(names) - 0.5, -0.5], **ticks)

    def _points(
        self,
        xs: np.ndarray,
        ys: np.ndarray,
        weights: np.ndarray,
        chosen: int | None,
        shading: tuple[MeanScale, np.ndarray] | None = None,
    ) -> list[Trace]:
        """A point's area is its weight."""
        replay = self.replay
        usual = 12 if len(xs) < FEW_POINTS else 6 if len(xs) < 500 else 4
        sizes = np.clip(usual * np.sqrt(np.where(weights, weights, 1)), 2, LARGEST_POINT)
        is_hollow = (weights == 0) & isinstance(self.ensemble, Bagging)
        sizes[(weights == 0) & ~is_hollow] = 2

        def trace(places: np.ndarray, marker: Trace) -> Trace:
            return {
                "x": xs[places],
                "y": ys[places],
                "customdata": replay.row_numbers[places].tolist(),
                "hovertemplate": _("Row") + " %{customdata}<extra></extra>",
                "mode": "markers",
                "marker": {"size": sizes[places], "opacity": 0.9} | marker,
                "unselected": {"marker": {"opacity": 0.9}},
            }

        traces = []
        for hollow in (True, False):
            among = np.flatnonzero(is_hollow == hollow)
            if self.ensemble.is_regression:
                scale, values = shading or (replay.scale, replay.actual)
                groups = [(among, charts.mean_marker(scale, values[among], symbol="circle"))]
            else:
                labels = replay.actual[among].astype(int)
                groups = [(among[labels == k], charts.class_marker(k)) for k in np.unique(labels)]
            for places, marker in groups:
                if hollow:
                    marker |= {"symbol": marker["symbol"] + "-open", "line": {"width": 1}}
                traces += [trace(places, marker)] if len(places) else []
        if chosen is not None:
            ring = {"symbol": "circle-open", "color": ACCENT, "line": {"width": 2.5}}
            traces.append(trace(np.array([chosen]), ring | {"size": sizes[chosen] * 1.3 + 9}))
        return traces


def error_curve(replay: Replay, round: int) -> go.Figure:
    """The trees that are still to come are faint."""
    ensemble, counts = replay.ensemble, np.arange(1, len(replay.rounds) + 1)

    def curve(name: str, errors: np.ndarray, colour: str) -> list[Trace]:
        line = {"mode": "lines", "name": name, "hovertemplate": "%{x}: %{y}<extra></extra>"}
        dot = {"mode": "markers", "marker": {"color": colour, "size": 9}} | _QUIET
        so_far = {"x": counts[: round + 1], "y": errors[: round + 1]}
        faint = {"color": translucent(colour, 0.25)}
        return [
            line | {"x": counts, "y": errors, "line": faint, "showlegend": False},
            line | so_far | {"line": {"color": colour, "width": 2.5}},
            dot | {"x": [round + 1], "y": errors[round : round + 1]},
        ]

    traces = curve(_("Training"), replay.errors, class_colour(4))
    if isinstance(ensemble, Bagging) and not np.isnan((bag := ensemble.out_of_bag).errors[-1]):
        single = {"x": counts[[0, -1]], "y": [np.nanmean(bag.alone)] * 2, "name": _("One tree")}
        single |= {"mode": "lines", "line": {"color": MUTED, "dash": "dash"}, "hoverinfo": "skip"}
        traces = [*curve(_("Out of bag"), bag.errors, ACCENT), single, *traces]
    up = _axis(_("Error rate"), tickformat=".0%", hoverformat=".1%")
    up = _axis("MSE") if ensemble.is_regression else up
    across = _axis(
        _("Trees"), range=charts.padded(1, len(counts)), dtick=1 if len(counts) <= 10 else None
    )
    chart = _figure(traces, across, up | {"rangemode": "tozero", "showgrid": True})
    return chart.update_layout(showlegend=True, margin_l=56)


def _axis(title: str, **more: Any) -> Trace:
    return {"title": {"text": escape.plotly(title)}, "zeroline": False, "automargin": True} | more


def _figure(traces: list[Trace], across: Trace, up: Trace) -> go.Figure:
    def fixed(axis: Trace) -> Trace:  # so that a finger scrolls the page
        title = axis["title"] | {"standoff": 8}
        return {"showgrid": False, **axis, "title": title, "fixedrange": True, "ticks": ""}

    return charts.figure(traces, HEIGHT, xaxis=fixed(across), yaxis=fixed(up), showlegend=False)
