"""Neither many gaps nor a small unit spoils a tree."""

import numpy as np
import pandas as pd
import pytest

import dtree_core as dt


def gappy(n, share):
    random = np.random.default_rng(0)
    frame = pd.DataFrame(random.normal(size=(n, 5)).round(2)).add_prefix("x")
    signal = frame.x0 + frame.x1 + random.normal(size=n)
    for j in range(5):
        frame[f"c{j}"] = random.choice(list("abcde"), n)
    return frame.mask(random.random(frame.shape) < share).assign(y=np.where(signal > 0, "a", "b"))


def leaves_with_rows(tree):
    return sum(node.is_leaf and node.weight > 0 for node in tree.walk())


@pytest.mark.parametrize("algorithm", ["id3", "c45", "cart"])
@pytest.mark.parametrize(("n", "share"), [(30, 0.6), (100, 0.4), (1000, 0.4), (1000, 0.1)])
@pytest.mark.parametrize("columns", ["", "c|y"])
def test_there_are_no_more_leaves_than_rows(algorithm, n, share, columns):
    model = dt.fit(gappy(n, share).filter(regex=columns or "."), algorithm=algorithm)
    assert 1 <= leaves_with_rows(model.tree) <= leaves_with_rows(model.grown) <= n


def test_the_stop_has_its_reason():
    model = dt.fit(gappy(100, 0.4), algorithm="id3")
    leaves = (model.explain(node) for node in model.tree.walk() if node.is_leaf)
    stopped = next(leaf for leaf in leaves if leaf.reason == "fractions")
    assert stopped.node.weight <= 4
    assert "at most 4 rows in all" in str(stopped)


def test_whole_rows_are_still_split_when_the_limit_is_raised():
    complete = pd.DataFrame({"x0": [1.0, 2.0], "part": "complete", "y": ["a", "b"]})
    frame = pd.concat([gappy(100, 0.4).assign(part="gappy"), complete], ignore_index=True)
    model = dt.fit(frame, "y", "id3").with_split([], "part")
    assert model.grown.fraction_limit >= 2
    assert model.tree.find(["complete"]).n_leaves == 2


def test_the_rule_can_be_lifted():
    assert leaves_with_rows(dt.fit(gappy(40, 0.4), algorithm="id3", split_fractions=True).tree) > 40


@pytest.mark.parametrize("unit", [2.0**-14, 2.0**-20, 2.0**-60])
@pytest.mark.parametrize("name", ["iris", "golf", "moons"])
def test_a_small_unit_gives_the_same_c45_tree(name, unit):
    """Powers of two, since they scale a midpoint without touching its last bit."""
    frame = dt.load_dataset(name)
    small = frame.assign(**frame.select_dtypes("number") * unit)

    def outline(model, unit):
        tests = ((node.test, node.weights.tolist()) for node in model.tree.walk())
        return [(test and (test.feature, (test.threshold or 0) / unit), w) for test, w in tests]

    assert outline(dt.fit(small), unit) == outline(dt.fit(frame), 1)


@pytest.mark.parametrize(("step", "cut"), [("e-6", "2e-05"), ("e-5", "0.0002")])
def test_concentrations_are_cut(step, cut):
    frame = pd.DataFrame({"concentration": [float(f"{n}{step}") for n in range(1, 41)]})
    frame["toxic"] = ["no"] * 20 + ["yes"] * 20
    assert dt.fit(frame).tree.root.test.threshold == float(cut)
    assert dt.fit(frame).accuracy() == 1
