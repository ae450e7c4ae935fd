"""A regression tree's working and pictures, against the books' figures."""

import numpy as np
import pandas as pd
import pytest

import dtree_core as dt
from dtree_core.analysis.regions.boxes import Box, regions
from dtree_core.analysis.regions.chart import region_chart
from dtree_core.analysis.regions.fit_chart import fit_chart
from dtree_core.draw.faces import face
from dtree_core.draw.picture import picture
from dtree_core.draw.shades import colour_of, mean_scale
from dtree_core.explanation.cut_chart import cut_chart
from dtree_core.explanation.one_leaf import one_leaf
from dtree_core.explanation.verdicts import decision
from dtree_core.text.document import to_latex

CURVE = dt.load_dataset("curve_lihang")


def leaves(model):
    return [node for node in model.tree.walk() if node.is_leaf]


def test_li_hangs_exercise():
    model = dt.fit(CURVE, max_depth=2)
    root = model.explain([])
    assert root.impurity == pytest.approx(27.63236)
    assert root.chosen.branch_moments[1] == pytest.approx([1.0582, 2.30052])
    for line in [
        " + 8.7 + 9)/10 = 6.618",
        " + (9 − 6.618)² = 27.632",
        "SSE(S | x) = 1.058 + 2.301 = 3.359",
        "x ≤ 5.5 wins with the lowest squared error, 3.359.",
    ]:
        assert line in str(root)
    assert [child.test.threshold for child in model.tree.root.children] == [3.5, 7.5]
    assert [node.label for node in leaves(model)] == ["4.72", "5.57", "7.475", "8.643"]


def test_li_hangs_first_stump():
    said = str(dt.fit(dt.load_dataset("boosting_lihang")).explain([]))
    assert "x ≤ 6.5 wins with the lowest squared error, 1.930." in said


def test_figure_8_1():
    model = dt.fit(dt.load_dataset("hitters"), max_leaves=3)
    faces = [face(model.tree, node) for node in leaves(model)]
    assert [(*f.condition, *f.title, f.counts[1]) for f in faces] == [
        ("≤ 4.5", "5.1068", "n = 90"),
        ("≤ 117.5", "5.9984", "n = 90"),
        ("> 117.5", "6.7397", "n = 83"),
    ]
    juniors = model.table.frame.query("Years <= 4.5")["log(Salary)"]
    assert faces[0].counts[0] == f"5.11 ± {juniors.std(ddof=0):.2f}"
    assert "only 3 leaves" in (why := decision(model.explain(leaves(model)[0])))
    assert why.endswith("It predicts the mean of its rows, 5.1068.")
    svg = picture(model.tree).decode()
    assert all(end in svg for end in mean_scale(model.tree).ends)
    assert all(colour_of(node).lower() in svg for node in leaves(model))
    found = regions(model.tree, "Years", "Hits")
    assert sorted(round(region.mean, 4) for region in found) == [5.1068, 5.9984, 6.7397]
    chart = region_chart(model.table, "Years", "Hits", found)
    assert len({trace.fillcolor for trace in chart.data if trace.fill}) == 3


def test_categories_are_ordered_by_their_means():
    said = str(dt.fit(dt.load_dataset("auto_mpg"), max_depth=1).explain([]))
    assert "the values are America (20.033), Europe (27.603) and Japan (30.451)" in said


@pytest.mark.parametrize(
    ("unit", "error"), [(1e-8, "3.359e−16"), (1e-2, "0.000336"), (1e6, "3.359e12")]
)
def test_any_unit_keeps_its_digits(unit, error):
    root = dt.fit(CURVE.assign(y=CURVE["y"] * unit), task="regression").explain([])
    assert decision(root) == f"x ≤ 5.5 wins with the lowest squared error, {error}."
    assert ("10^{" in to_latex(root.blocks())) == ("e" in error)


def test_with_gaps_the_decrease_ranks():
    frame = CURVE.assign(x=CURVE["x"].mask(CURVE["x"] == 10))
    known = CURVE["y"][:9]
    decrease = known.var() * 8 - known[:5].var() * 4 - known[5:].var() * 3
    said = str(dt.fit(frame).explain([]))
    assert f"wins with the highest decrease in squared error, {decrease:.3f}." in said


def test_the_residuals_and_the_curve_follow_the_cut():
    root = dt.fit(CURVE).explain([])
    residuals, _points, means, curve, *_ = cut_chart(root, "x", root.cuts("x"), 3.5).data
    assert [means.y[0], means.y[-1]] == pytest.approx(
        [CURVE["y"][:3].mean(), CURVE["y"][3:].mean()]
    )
    lengths = np.diff(np.reshape(residuals.y, (-1, 3))[:, :2])
    assert (lengths**2).sum() == pytest.approx(curve.y[2])
    assert min(curve.y) == pytest.approx(1.0582 + 2.30052)


def test_the_steps_grow_with_the_tree():
    model = dt.fit(CURVE)

    def heights(depth):
        found = regions(model.tree, "x", None, lambda node: node.depth < depth)
        return fit_chart(model.table, "x", found, Box(), np.arange(10), 400).data[-1].y[::2]

    assert heights(0) == pytest.approx([6.618])
    assert heights(2) == pytest.approx([4.72, 5.57, 7.475, 8.6433], abs=1e-4)


def test_a_constant_target_says_so():
    model = dt.fit(pd.DataFrame({"x": [1, 2, 2, 4], "y": 2.5}), "y", task="regression")
    assert "y = 2.5" in str(one_leaf(model)) and "constant" in str(one_leaf(model))
    assert b"2.5" in picture(model.tree)


def test_rounding_is_no_decrease():
    frame = pd.DataFrame({"x": [1, 1, 1, 2, 2, 2], "y": [0.1, 0.7, 0.3, 0.2, 0.5, 0.4]})
    root = dt.fit(frame, "y", task="regression").explain([])
    assert root.candidate("x").decrease == 0 and "gains nothing yet" in decision(root)
