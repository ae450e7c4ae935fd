"""Seeded tables for the benchmarks."""

import numpy as np
import pandas as pd


def _signal(x: np.ndarray) -> np.ndarray:
    return x[0] + x[1] * x[2] + np.sin(2 * x[3]) + 0.5 * x[4]


def continuous(rows: int, columns: int = 20, classes: int = 3, seed: int = 0) -> pd.DataFrame:
    """Normal columns, a class that depends on five of them, and 5% of the labels drawn afresh."""
    random = np.random.default_rng(seed)
    x = random.normal(size=(columns, rows))
    signal = _signal(x)
    labels = np.digitize(signal, np.quantile(signal, np.linspace(0, 1, classes + 1)[1:-1]))
    noisy = random.random(rows) < 0.05
    labels[noisy] = random.integers(classes, size=noisy.sum())
    frame = pd.DataFrame(x.T, columns=[f"x{at}" for at in range(columns)], copy=False)
    return frame.assign(
        label=pd.Categorical.from_codes(labels, [f"c{at}" for at in range(classes)])
    )


def measured(rows: int) -> pd.DataFrame:
    """The same columns, and the number behind the class, with normal noise."""
    frame, noise = continuous(rows), np.random.default_rng(1).normal(scale=0.5, size=rows)
    return frame.assign(label=_signal(frame.iloc[:, :5].to_numpy().T) + noise)


def whole_numbers(rows: int) -> pd.DataFrame:
    return continuous(rows).round()


def categorical(rows: int) -> pd.DataFrame:
    return whole_numbers(rows).astype("category")


def mixed(rows: int) -> pd.DataFrame:
    """Every second column categorical, and a tenth of the cells missing."""
    frame, random = continuous(rows), np.random.default_rng(1)
    for at, name in enumerate(frame.columns[:-1]):
        cells = frame[name].mask(random.random(rows) < 0.1)
        frame[name] = (cells.round().clip(-2, 2) + 0.0).astype("category") if at % 2 else cells
    return frame


def customers(rows: int, seed: int = 0) -> pd.DataFrame:
    """As an analyst's file looks: IDs, names, dates, uneven categories, gaps and a noisy class."""
    random = np.random.default_rng(seed)
    months, calls = random.integers(1, 73, rows), random.poisson(1.5, rows)
    plan = random.choice(["monthly", "yearly", "two years"], rows, p=[0.55, 0.25, 0.2])
    fee = random.lognormal(4, 0.4, rows).round(2)
    risk = 1.5 * (plan == "monthly") - months / 25 + calls / 2 + fee / 60 - 2.5
    frame = pd.DataFrame(
        {
            "Customer": [f"C{number:07}" for number in random.permutation(rows)],
            "Name": [f"Name {number}" for number in random.integers(10 * rows, size=rows)],
            "City": [f"City {number}" for number in random.zipf(1.4, rows) % 40],
            "Joined": np.datetime64("2020-01-01") + random.integers(1500, size=rows),
            "Age": random.normal(42, 13, rows).clip(18).round(),
            "Income": random.lognormal(10.5, 0.6, rows).round(-2),
            "Sex": random.choice(["female", "male"], rows),
            "Payment": random.choice(["card", "transfer", "cheque", "cash"], rows),
            "Plan": plan,
            "Months": months,
            "Calls": calls,
            "Fee": fee,
            "Churn": np.where(random.logistic(size=rows) < risk, "yes", "no"),
        }
    )
    for name, share in ("Age", 0.2), ("Income", 0.1), ("Payment", 0.05):
        frame[name] = frame[name].mask(random.random(rows) < share)
    return frame
