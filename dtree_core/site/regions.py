"""A link to the Regions panel of a regression tree on two numbers, for each count of leaves."""

from dataclasses import replace

import numpy as np

from dtree_core.analysis.regions.boxes import Box, regions
from dtree_core.analysis.regions.chart import extent
from dtree_core.base.i18n import _
from dtree_core.draw.shades import mean_scale
from dtree_core.ensemble.shown.sketch import STYLESHEET, Sketch, axis
from dtree_core.model import Model
from dtree_core.player.deck import still
from dtree_core.site.layout import Slider, panels
from dtree_core.text.document import Paragraph, to_html

MOST_LEAVES = 6


def is_plane(model: Model) -> bool:
    return model.is_regression and [x.is_numeric for x in model.table.columns] == [True, True]


def scene(model: Model) -> str:
    def panel(leaves: int) -> list[str]:
        grown = model.refit(options=replace(model.options, max_leaves=leaves))
        return [still(grown.tree), _picture(grown), to_html(map(Paragraph, grown.rules()))]

    counts = range(2, max(MOST_LEAVES, model.tree.n_leaves) + 1)
    slider = Slider(_("Leaves"), counts, model.tree.n_leaves)
    return f"<style>{STYLESHEET}</style>{panels([slider], panel)}"


def _picture(model: Model) -> str:
    table, rows = model.table, model.table.labelled_rows
    x, y = table.columns
    sketch, plane = (
        Sketch(axis(x.name, *extent(x)), axis(y.name, *extent(y))),
        Box(*extent(x), *extent(y)),
    )
    colours = map(mean_scale(model.tree).colour, table.targets[rows])
    for place, colour in zip(
        np.transpose([table.values(at, rows) for at in (0, 1)]), colours, strict=True
    ):
        sketch.point(place[0], place[1], 7, colour)
    for region in regions(model.tree, x.name, y.name):
        left, right, bottom, top = region.box.within(plane)
        sketch.line([left, right, right, left, left], [bottom, bottom, top, top, bottom], "inherit")
    return sketch.html(f"{_('Regions')} · {model.target}")
