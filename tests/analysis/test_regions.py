import numpy as np
import pandas as pd

from dtree_core import fit, load_dataset
from dtree_core.analysis.regions.boxes import Box, best_plane, box_of, regions


def test_each_point_of_the_plane_lies_in_one_region_of_its_predicted_class():
    model = fit(load_dataset("moons"), algorithm="cart")
    x, y = model.features
    found = regions(model.tree, x, y)
    points = pd.DataFrame(np.random.default_rng(0).uniform(-2, 3, (300, 2)), columns=[x, y])
    for (a, b), label in zip(points.to_numpy(), model.predict_codes(points), strict=True):
        around = [
            r for r in found if r.box.left < a <= r.box.right and r.box.bottom < b <= r.box.top
        ]
        assert [region.label_index for region in around] == [label]
    assert all(box_of(region.node, x, y) == region.box for region in found)


def test_undecided_nodes_and_third_columns_give_no_class():
    model = fit(load_dataset("iris"), algorithm="cart")
    length, width = best_plane(model.tree)[:2]
    assert {length, width} == set(model.features[2:])
    for x, y, is_decided in [(length, width, lambda node: False), (*model.features[:2], bool)]:
        assert [(r.box, r.label_index) for r in regions(model.tree, x, y, is_decided)] == [
            (Box(), None)
        ]
    halves = regions(model.tree, length, width, lambda node: node.depth == 0)
    assert sorted(region.box for region in halves) == [Box(right=2.45), Box(left=2.45)]
