import numpy as np
import pandas as pd
import pytest

import dtree_core as dt
from dtree_core.data.source import from_dataset


@pytest.fixture
def built_in():
    def built_in(name, algorithm="c45", **options):
        source = from_dataset(name)
        return dt.fit(source.frame, source.target, algorithm, source.ignore, **options)

    return built_in


@pytest.fixture
def mixed_table():
    """Every kind of column, with gaps."""

    def mixed_table(seed, n_rows=80):
        random = np.random.default_rng(seed)
        frame = pd.DataFrame(
            {
                "size": random.normal(size=n_rows).round(2),
                "count": random.integers(0, 9, n_rows),
                "day": pd.Timestamp("2024-02-20")
                + pd.to_timedelta(random.integers(0, 20, n_rows), "D"),
                "colour": pd.Categorical(
                    random.choice(["red", "None", "nan", "绿"], n_rows),
                    ["绿", "unused", "red", "None", "nan"],
                ),
                "grade": pd.Categorical(random.choice([1, 2, 3], n_rows)),
                "flag": random.choice([True, False], n_rows),
                "band": pd.cut(random.random(n_rows), [0, 0.3, 0.6, 1]),
            }
        )
        for name in ("size", "day", "colour", "grade"):
            frame[name] = frame[name].mask(random.random(n_rows) < 0.1)
        return frame.assign(label=random.choice(["a", "b", "c"], n_rows))

    return mixed_table
