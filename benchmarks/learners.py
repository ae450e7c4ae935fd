"""The whole `fit` from a DataFrame, beside other learners. CPU seconds, over all threads."""

import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from importlib.util import find_spec
from pathlib import Path

import pandas as pd
from sklearn.ensemble import RandomForestClassifier, RandomForestRegressor
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

import dtree_core as dt
from benchmarks import tables
from benchmarks.timing import header, row, seconds
from dtree_core.base.threads import CORES

WEKA = Path(os.environ.get("WEKA_JAR", "/usr/share/java/weka.jar"))
cpu_seconds = partial(seconds, clock=time.process_time)


def scikit_learn(frame: pd.DataFrame, criterion: str = "entropy") -> DecisionTreeClassifier:
    return DecisionTreeClassifier(criterion=criterion).fit(frame.iloc[:, :-1], frame["label"])


def ydf_seconds(frame: pd.DataFrame) -> float | None:
    if not find_spec("ydf"):
        return None
    import ydf

    ydf.verbose(0)
    learner = ydf.CartLearner(
        label="label", max_depth=-1, min_examples=1, validation_ratio=0.0, num_threads=1
    )
    as_text = frame.astype(dict.fromkeys(frame.select_dtypes("category"), str))
    return cpu_seconds(lambda: learner.train(as_text))


def j48_seconds(frame: pd.DataFrame) -> float | None:
    """The time to build the model as Weka reports it, which leaves out reading the file."""
    if not (WEKA.exists() and shutil.which("java")):
        return None
    lines = ["@relation table"]
    for name, cells in frame.items():
        is_category = cells.dtype == "category"
        kind = "{" + ",".join(map(str, cells.cat.categories)) + "}" if is_category else "numeric"
        lines.append(f"@attribute {name} {kind}")
    lines += ["@data", frame.to_csv(index=False, header=False, na_rep="?")]
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "table.arff")).write_text("\n".join(lines))
        command = [
            "java",
            "-Xmx8g",
            "-cp",
            WEKA,
            "weka.classifiers.trees.J48",
            "-no-cv",
            "-t",
            path,
        ]
        report = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    return float(re.findall(r"build model: ([\d.]+)", report)[0])


def lightgbm_seconds(frame: pd.DataFrame, depth: int) -> float | None:
    """One tree on binned columns, on the clock and on every core."""
    if not find_spec("lightgbm"):
        return None
    import lightgbm

    settings = {"objective": "binary", "max_depth": depth, "num_leaves": 2**depth, "verbose": -1}
    features, labels = frame.iloc[:, :-1], frame["label"].cat.codes
    return seconds(lambda: lightgbm.train(settings, lightgbm.Dataset(features, labels), 1))


def against(ours: float, theirs: float | None) -> str:
    return "–" if theirs is None else f"{theirs:.3g} ({theirs / ours:.1f}×)"


def peak_megabytes(rows: int) -> int:
    script = (
        "import resource, dtree_core as dt; from benchmarks.tables import continuous;"
        f"dt.fit(continuous({rows}), algorithm='id3');"
        "print(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024)"
    )
    return int(subprocess.check_output([sys.executable, "-c", script]))


def run(quick: bool) -> None:
    if not quick:  # first, because a child process inherits its parent's peak
        print(f"\nPeak memory of a process that fits 1,000,000 × 20: {peak_megabytes(10**6)} MB")
    cases: dict[str, Callable[[], pd.DataFrame]] = {
        "100,000 × 20 continuous": partial(tables.continuous, 100_000),
        "1,000,000 × 20 continuous": partial(tables.continuous, 1_000_000),
        "100,000 × 20 whole numbers": partial(tables.whole_numbers, 100_000),
        "100,000 × 20, Gini": partial(tables.continuous, 100_000),
        "100,000 × 20, 10 classes": partial(tables.continuous, 100_000, classes=10),
        "10,000 × 500 continuous": partial(tables.continuous, 10_000, columns=500),
        "100,000 × 20 categorical, a branch a value": partial(tables.categorical, 100_000),
        "100,000 × 20 categorical, every subset": partial(tables.categorical, 100_000),
    }
    header("Full-depth tree", "dtree", "scikit-learn", "YDF")
    for name, make in cases.items():
        if quick and name.startswith("1,000,000"):
            continue
        frame, gini = make(), "Gini" in name
        options = {
            "criterion": "gini" if gini else "gain",
            "categorical_split": "subset" if "subset" in name else "multiway",
        }
        ours = cpu_seconds(partial(dt.fit, frame, algorithm="cart", **options))
        theirs = cpu_seconds(partial(scikit_learn, frame, "gini" if gini else "entropy"))
        row(name, ours, against(ours, theirs), against(ours, None if gini else ydf_seconds(frame)))

    header("Full-depth regression tree", "dtree", "scikit-learn")
    frame = tables.measured(100_000)
    ours = cpu_seconds(partial(dt.fit, frame))
    theirs = cpu_seconds(partial(DecisionTreeRegressor().fit, frame.iloc[:, :-1], frame["label"]))
    row("100,000 × 20 continuous", ours, against(ours, theirs))

    if not quick:
        header("Depth 6, two classes, on the clock", "dtree", "One LightGBM tree")
        frame = tables.continuous(1_000_000, classes=2)
        ours = seconds(partial(dt.fit, frame, algorithm="cart", max_depth=6))
        row("1,000,000 × 20 continuous", ours, against(ours, lightgbm_seconds(frame, 6)))

    header("100 trees on 20,000 × 20", "dtree", "scikit-learn")
    for name, make in {"classes": tables.continuous, "a number": tables.measured}.items():
        frame = make(20_000)
        kind = RandomForestClassifier if name == "classes" else RandomForestRegressor
        drawn = dt.fit_ensemble(frame, n_trees=1).options.max_features
        forest = kind(max_features=drawn, n_jobs=CORES)
        for way, timed in {"": cpu_seconds, ", on the clock": seconds}.items():
            ours = timed(partial(dt.fit_ensemble, frame))
            theirs = timed(partial(forest.fit, frame.iloc[:, :-1], frame["label"]))
            row(f"Random forest, {name}{way}", ours, against(ours, theirs))

    header("C4.5 with pruning", "dtree", "Weka J48")
    frame = tables.continuous(100_000)
    for name, table in {"continuous": frame, "mixed, 10% missing": tables.mixed(100_000)}.items():
        ours = cpu_seconds(partial(dt.fit, table))
        row(f"100,000 × 20 {name}", ours, against(ours, j48_seconds(table)))

    header("Prediction", "dtree", "scikit-learn")
    cases_to_predict = tables.continuous(100_000, seed=1).iloc[:, :-1]
    ours = cpu_seconds(partial(dt.fit(frame, algorithm="id3").predict, cases_to_predict), runs=21)
    theirs = cpu_seconds(partial(scikit_learn(frame).predict, cases_to_predict), runs=21)
    row("100,000 new rows", ours, against(ours, theirs))
