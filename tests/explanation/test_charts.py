import numpy as np
import pandas as pd
import pytest

from dtree_core import fit, load_dataset
from dtree_core.analysis.regions.boxes import regions
from dtree_core.analysis.regions.chart import region_chart
from dtree_core.explanation.cut_chart import MOST_CUTS, cut_chart, thinned
from dtree_core.explanation.rows_table import rows_table


def test_the_cut_chart_sets_forbidden_cuts_apart():
    sunny = fit(load_dataset("weather_numeric"), algorithm="c45").explain(["sunny"])
    *rows, _line, allowed, forbidden = cut_chart(sunny, "humidity", sunny.cuts("humidity"), 80).data
    assert sorted(x for trace in rows for x in trace.x) == [70, 70, 85, 90, 95]
    assert (allowed.x, forbidden.x) == ((77.5, 87.5), (92.5,))
    assert allowed.y == pytest.approx([0.971, 0.420], abs=0.001)


def test_thinning_keeps_the_best_cut():
    cuts = (
        fit(load_dataset("credit-g"), algorithm="c45", max_depth=1).explain().cuts("credit_amount")
    )
    few = thinned(cuts)
    assert len(few) <= MOST_CUTS + 2 < len(cuts)
    assert few["decrease"].idxmax() == cuts["decrease"].idxmax()


def test_regions_are_cut_at_a_date_on_a_date_axis():
    days = pd.date_range("2024-01-01", periods=4, freq="2D")
    model = fit(pd.DataFrame({"day": days, "x": np.zeros(4), "y": list("aabb")}), algorithm="id3")
    chart = region_chart(model.table, "day", "x", regions(model.tree, "day", "x"))
    assert chart.layout.xaxis.type == "date"
    assert pd.Timestamp(chart.data[0].x[1], unit="ms") == pd.Timestamp("2024-01-04")


def test_the_table_greys_other_rows_and_weighs_shared_ones():
    model = fit(load_dataset("golf_missing"), algorithm="c45")
    html = rows_table(model.explain(model.tree.root.children[0])).html
    assert (html.count('class="here"'), html.count('class="elsewhere"')) == (6, 8)
    assert ">0.385<" in html
