"""A tree whose branches grow on several threads is the same tree, down to its nodes' numbers."""

import threading

import numpy as np
import pandas as pd
import pytest

import dtree_core as dt
from dtree_core.base import threads
from dtree_core.base.waiting import check_in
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


def test_a_small_branch_late_in_the_table_may_outgrow_its_arrays(monkeypatch):
    x = np.arange(1000.0)
    noise = np.random.default_rng(0).normal(size=1000)
    frame = pd.DataFrame({"x": x, "y": (100 + noise) * (x >= 950)})
    monkeypatch.setattr(driver, "CELLS_WORTH_FORKING", 0)
    monkeypatch.setattr(driver, "MAX_SPARE_ENTRIES", 0)
    assert dt.fit(frame, "y", task="regression").tree.n_leaves == 51


def test_threads_stop_when_their_caller_gives_up(monkeypatch):
    monkeypatch.setattr(threads, "CORES", 2)
    started, stopped = threading.Event(), threading.Event()

    def work(is_endless):
        if not is_endless:
            return started.wait(60)
        started.set()
        try:
            for _ in range(6000):
                check_in()
                stopped.wait(0.01)
        except BaseException:
            stopped.set()

    with threads.at_most(2):
        results = threads.spread(work, [False, True], cells=10**6)
        next(results)
        results.close()
    assert stopped.wait(30)
