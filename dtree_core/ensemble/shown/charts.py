"""One tree beside all the trees so far, and the error as they are added.

With one or two numeric columns the charts show the whole model. Otherwise they show the rows.
"""

from functools import cached_property

import numpy as np

from dtree_core.analysis.regions.chart import extent
from dtree_core.base.colours import ACCENT, CLASS_COLOURS, MUTED, class_colour, shade
from dtree_core.base.i18n import _
from dtree_core.data.columns import Column
from dtree_core.draw.charts import padded
from dtree_core.draw.faces import clipped
from dtree_core.draw.shades import MeanScale, mean_scale
from dtree_core.ensemble.adaboost import AdaBoost
from dtree_core.ensemble.bagging import Bagging
from dtree_core.ensemble.gradient import GradientBoosting
from dtree_core.ensemble.members import answers_of
from dtree_core.ensemble.shown.replay import Replay
from dtree_core.ensemble.shown.sketch import Axis, Sketch, axis
from dtree_core.ensemble.shown.working import trees_text
from dtree_core.text.numbers import setting

CELLS = {1: 600, 2: 120}  # along each axis, by the number of axes
TINTS = 24  # of a class's colour, from a tied vote to a unanimous one
FEW_POINTS, LARGEST_POINT = 60, 34
MOST_CLASSES = 12  # that are named along an axis
_CLASS_TINTS = (
    [colour for colour in CLASS_COLOURS for _tint in range(TINTS)],
    np.tile(np.linspace(0.12, 0.36, TINTS), len(CLASS_COLOURS)),
)
_SHADES = [shade(at / 255) for at in range(256)]
_MEAN_TINTS = _SHADES, np.full(len(_SHADES), 0.45)


class Charts:
    """Each is HTML, for `sketch.STYLESHEET`. `chosen` is the place of a row to ring."""

    def __init__(self, replay: Replay) -> None:
        self.replay, self.ensemble, self.axes = replay, replay.ensemble, replay.axes
        self.is_curve = self.ensemble.is_regression and len(self.axes) == 1
        edges = (np.linspace(*extent(c), CELLS[len(self.axes)] + 1) for c in self.axes)
        self._middles = [(each[:-1] + each[1:]) / 2 for each in edges]

    def one_tree(self, round: int, chosen: int | None = None) -> str:
        """A point is as large as its row was heavy for this tree, and hollow if it was left out."""
        replay, ensemble = self.replay, self.ensemble
        if isinstance(ensemble, GradientBoosting):
            title = _("The residuals, and tree {number} fitted to them")
            return self._residuals(round, chosen).html(title.format(number=round + 1))
        if isinstance(ensemble, Bagging):
            title, weights = _("Tree {number}; hollow rows were left out"), replay.draws(round)
        else:
            title = _("Tree {number}; heavy rows are large")
            weights = replay.weights[round] * replay.n_rows
        if self.axes:
            surface = answers_of(replay.rounds[round].tree, self._grid)
            if not ensemble.is_regression:
                surface = surface[:, None] == np.arange(len(ensemble.classes))
            sketch = self._model(self._packed(surface.astype(float)), weights, chosen)
        elif ensemble.is_regression:
            sketch = self._fit(replay.answers[round], _("This tree's answer"), weights, chosen)
        else:
            count = len(replay.rows)
            jitter = np.random.default_rng(0).uniform(-0.3, 0.3, count) * (count >= FEW_POINTS)
            sketch = Sketch(self._row_axis, self._class_axis(_("This tree's answer")))
            self._add_rows(
                sketch, replay.row_numbers, replay.answers[round] + jitter, weights, chosen
            )
        return sketch.html(title.format(number=round + 1))

    def all_trees(self, round: int, chosen: int | None = None) -> str:
        replay, weights = self.replay, np.ones(len(self.replay.rows))
        title = _("Together: {trees}")
        if isinstance(self.ensemble, AdaBoost):
            title = _("The vote of {trees}; new weights")
            weights = replay.weights[round + 1] * replay.n_rows
        elif isinstance(self.ensemble, GradientBoosting):
            title = _("The sum of {trees}")
        if self.axes:
            sketch = self._model(self._surfaces[round], weights, chosen, round)
        elif self.ensemble.is_regression:
            sketch = self._fit(replay.support[round], _("Prediction"), weights, chosen)
        else:
            up = Axis(_("Votes for its own class"), -0.08, 1.08, {0: "0%", 0.5: "50%", 1: "100%"})
            sketch = Sketch(self._row_axis, up, ruled=True)
            self._add_rows(sketch, replay.row_numbers, replay.support[round], weights, chosen)
        return sketch.html(title.format(trees=trees_text(round + 1)))

    def errors(self, round: int) -> str:
        """The trees that are still to come are faint."""
        ensemble, counts = self.ensemble, np.arange(1, len(self.replay.rounds) + 1)
        curves, single = [(_("Training"), self.replay.errors, class_colour(4))], np.nan
        if isinstance(ensemble, Bagging) and not np.isnan((bag := ensemble.out_of_bag).errors[-1]):
            curves.insert(0, (_("Out of bag"), bag.errors, ACCENT))
            single = float(np.nanmean(bag.alone))
        highest = np.nanmax([single, *(np.nanmax(errors) for _name, errors, _colour in curves)])
        up = axis("", 0, 1.08 * highest or 1)
        if not ensemble.is_regression:
            up = up._replace(ticks={at: f"{setting(100 * at)}%" for at in up.ticks})
        sketch = Sketch(axis(_("Trees"), *padded(1, len(counts)), least_step=1), up, ruled=True)
        for name, errors, colour in curves:
            sketch.line(counts, errors, colour, "faint")
            sketch.line(counts[: round + 1], errors[: round + 1], colour, name=name)
            sketch.point(round + 1, errors[round], 9, colour)
        if not np.isnan(single):
            sketch.line(sketch.across[1:3], [single] * 2, MUTED, "dashed", _("One tree"))
        return sketch.html("MSE" if ensemble.is_regression else _("Error rate"))

    @cached_property
    def _grid(self) -> np.ndarray:
        return np.array([each.ravel() for each in np.meshgrid(*self._middles)])

    @cached_property
    def _surfaces(self) -> list[np.ndarray]:
        return [self._packed(stage) for stage in self.ensemble.stages(self._grid)]

    def _packed(self, stage: np.ndarray, scale: MeanScale | None = None) -> np.ndarray:
        """A byte for each cell's tint, or the heights of a curve."""
        if self.is_curve:
            return stage.ravel()
        if self.ensemble.is_regression:
            tints = _shades(stage, scale or self.replay.scale)
        else:
            even = 1 / max(stage.shape[1], 2)
            lead = (np.ascontiguousarray(stage.T).max(axis=0) - even) / (1 - even)
            winners = self.ensemble.codes(stage) % len(CLASS_COLOURS)
            tints = winners * TINTS + (lead * (TINTS - 1)).round()
        return tints.astype(np.uint8).reshape(-1, len(self._middles[0]))

    def _model(
        self, surface: np.ndarray, weights: np.ndarray, chosen: int | None, round: int = 0
    ) -> Sketch:
        """A curve has the one of the round before behind it."""
        (xs, across), ys = self._along(0), self.replay.actual
        if self.is_curve:
            before = self._surfaces[round - 1] if round else surface
            sketch = Sketch(across, _around(self.ensemble.target, ys, surface, before))
            sketch.line(self._middles[0], before, MUTED, "dashed")
            sketch.line(self._middles[0], surface, ACCENT)
        else:
            ys, up = (
                self._along(1) if self.axes[1:] else (ys, self._class_axis(self.ensemble.target))
            )
            sketch = Sketch(across, up)
            sketch.backdrop(surface, *_MEAN_TINTS if self.ensemble.is_regression else _CLASS_TINTS)
            if self.ensemble.is_regression:
                sketch.colour_key(self.replay.scale)
        self._add_rows(sketch, xs, ys, weights, chosen)
        return sketch

    def _residuals(self, round: int, chosen: int | None) -> Sketch:
        """In a wide table, they are set out along the column that the tree tests first."""
        replay, tree = self.replay, self.replay.rounds[round].tree
        residuals, ones = replay.residuals[round], np.ones(len(replay.rows))
        scale = mean_scale(tree)
        if len(self.axes) == 2:
            (xs, across), (ys, up) = self._along(0), self._along(1)
            sketch = Sketch(across, up)
            sketch.backdrop(self._packed(answers_of(tree, self._grid), scale), *_MEAN_TINTS)
            sketch.colour_key(scale)
            self._add_rows(sketch, xs, ys, ones, chosen, _shades(residuals, scale))
            return sketch
        position = tree.root.test.position if tree.root.test else 0
        is_numeric = tree.columns[position].is_numeric
        xs, across = self._along(position) if is_numeric else (replay.row_numbers, self._row_axis)
        answers = replay.answers[round]
        sketch = Sketch(across, _around(_("Residual"), residuals, answers), ruled=True)
        self._add_rows(sketch, xs, residuals, ones, chosen, _shades(residuals, scale))
        if self.axes:
            sketch.line(self._middles[0], answers_of(tree, self._grid), ACCENT)
        else:
            for x, answer in {*zip(xs.tolist(), answers.tolist(), strict=True)}:
                sketch.point(x, answer, 8, ACCENT, style="dash")
        return sketch

    def _fit(self, said: np.ndarray, title: str, weights: np.ndarray, chosen: int | None) -> Sketch:
        """A row that is predicted exactly is on the diagonal."""
        across = _around(self.ensemble.target, self.replay.actual, said)
        sketch = Sketch(across, across._replace(title=title))
        sketch.line(across[1:3], across[1:3], MUTED, "dashed")
        self._add_rows(sketch, self.replay.actual, said, weights, chosen)
        return sketch

    def _along(self, position: int) -> tuple[np.ndarray, Axis]:
        column = self.ensemble.table.columns[position]
        return self.ensemble.numbers[position, self.replay.rows], _column_axis(column)

    @property
    def _row_axis(self) -> Axis:
        return axis(_("Row"), *padded(*self.replay.row_numbers[[0, -1]]), least_step=1)

    def _class_axis(self, title: str) -> Axis:
        names = self.ensemble.classes
        named = names if len(names) <= MOST_CLASSES else ()
        ticks = {float(at): clipped(name, names, 12) for at, name in enumerate(named)}
        return Axis(title, len(names) - 0.5, -0.5, ticks)

    def _add_rows(
        self,
        sketch: Sketch,
        xs: np.ndarray,
        ys: np.ndarray,
        weights: np.ndarray,
        chosen: int | None,
        shades: np.ndarray | None = None,
    ) -> None:
        """A point's area is its weight."""
        replay = self.replay
        usual = 12 if len(xs) < FEW_POINTS else 6 if len(xs) < 500 else 4
        is_out = (weights == 0) & isinstance(self.ensemble, Bagging)
        sizes = np.clip(usual * np.sqrt(weights + is_out), 2, LARGEST_POINT).round(1).tolist()
        if self.ensemble.is_regression:
            shades = _shades(replay.actual, replay.scale) if shades is None else shades
            colours, shapes = [_SHADES[at] for at in shades], [0] * len(xs)
        else:
            shapes = replay.actual.astype(int).tolist()
            colours = [*map(class_colour, shapes)]
        styles = ["hollow" * out for out in is_out.tolist()]
        sketch.points(xs, ys, sizes, colours, shapes, styles, replay.row_numbers.tolist())
        if chosen is not None:
            sketch.point(xs[chosen], ys[chosen], sizes[chosen] * 1.3 + 9, ACCENT, style="ring")


def _shades(values: np.ndarray, scale: MeanScale) -> np.ndarray:
    places = np.clip((values - scale.low) / (scale.high - scale.low or 1), 0, 1)
    return (places * (len(_SHADES) - 1)).round().astype(int)


def _around(title: str, *values: np.ndarray) -> Axis:
    every = np.concatenate(values)
    return axis(title, *padded(every.min(), every.max()))


def _column_axis(column: Column) -> Axis:
    if column.kind != "date" or not len(column.levels):
        return axis(column.name, *extent(column))
    ticks = np.quantile(column.levels, [0.1, 0.9], method="nearest").tolist()
    return Axis(column.name, *extent(column), {at: column.date_text(at) for at in ticks})
