"""A tree whose branches grow on several threads is the same tree, down to its nodes' numbers."""

import numpy as np
import pandas as pd
import pytest

import dtree_core as dt
from dtree_core.base import threads
from dtree_core.engine import driver

CASES = [("id3", "class"), ("c45", "class"), ("cart", "class"), ("cart", "amount")]


@pytest.mark.parametrize(("algorithm", "target"), CASES)
@pytest.mark.parametrize("seed", range(3))
def test_forked_growth_gives_the_same_arrays(monkeypatch, seed, algorithm, target):
    random = np.random.default_rng(seed)
    kind = pd.Categorical(random.choice([*"abcd"], 300), categories=[*"abcde"])
    frame = pd.DataFrame({"kind": kind, "x": random.normal(size=300)})
    frame["shade"] = random.choice([*"pqr"], 300)
    amount = kind.codes % 3 + frame["x"] / 2 + random.normal(size=300) / 2
    frame[target] = amount if target == "amount" else np.where(amount > 1, "yes", "no")
    weights = random.integers(0, 3, 300) if seed else None
    settings = {"target": target, "algorithm": algorithm, "weights": weights}
    alone = dt.fit(frame, **settings).grown.flat

    grafts = []
    monkeypatch.setattr(driver, "CELLS_WORTH_FORKING", 0)
    monkeypatch.setattr(threads, "CELLS_WORTH_THREADS", 0)
    graft = driver.graft
    monkeypatch.setattr(driver, "graft", lambda *parts: grafts.append(graft(*parts)))
    forked = dt.fit(frame, **settings).grown.flat
    assert len(grafts) > 2
    for name, one, other in zip(alone._fields, alone, forked, strict=True):
        np.testing.assert_array_equal(one, other, name)
