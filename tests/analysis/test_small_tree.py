import numpy as np
import pandas as pd

import dtree_core as dt
from dtree_core.analysis.overfitting.small_tree import alpha_for_small_tree


def test_it_finds_the_rule_under_the_noise():
    random = np.random.default_rng(0)
    frame = pd.DataFrame(random.integers(0, 10, (300, 3)), columns=["a", "b", "noise"])
    frame["y"] = ((frame["a"] > 2) & (frame["b"] > 3)) ^ (random.random(300) < 0.1)
    model = dt.fit(frame, algorithm="cart")
    small = dt.fit(frame, algorithm="cart", alpha=alpha_for_small_tree(model))
    assert model.tree.n_leaves > 30 and small.tree.n_leaves == 3
    assert {*small.rules()[-1].conditions} == {"a > 2.5", "b > 3.5"}
