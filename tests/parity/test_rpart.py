"""Regression trees on categorical and numeric columns divide the rows as R's rpart does."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import dtree_core as dt

FOLDER = Path(__file__).with_name("rpart")


@pytest.mark.parametrize("minbucket", [1, 7])
@pytest.mark.parametrize("name", ["made_up", "auto_mpg"])
def test_the_leaves_are_rparts(name, minbucket):
    frame = (
        pd.read_csv(FOLDER / "made_up.csv") if name == "made_up" else dt.load_dataset(name).dropna()
    )
    leaves = np.loadtxt(FOLDER / f"{name}-{minbucket}.txt")
    model = dt.fit(frame, frame.columns[-1], min_leaf=minbucket, max_depth=6)
    assert not all(column.is_numeric for column in model.tested)
    assert model.tree.n_leaves == len(set(leaves))
    means = frame[model.target].groupby(leaves).transform("mean")
    np.testing.assert_allclose(model.predict(frame), means)
