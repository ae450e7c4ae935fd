"""Every other feature, from Python and from the command line. Seconds on the clock."""

import subprocess
import sys
import tempfile
import warnings
from collections.abc import Callable
from functools import partial
from pathlib import Path

import pandas as pd
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor, export_text

import dtree_core as dt
from benchmarks import tables
from benchmarks.timing import header, row, seconds

Work = dict[str, Callable[[], object]]
ENSEMBLES = {"forest": "Churn", "adaboost": "Churn", "gradient_boosting": "Fee"}


def from_python(path: Path) -> Work:
    frame = dt.read_table(path)
    model, cart = dt.fit(frame), dt.fit(frame, algorithm="cart")
    mine = dt.fit(frame, algorithm="cart", max_depth=6).to_dict()
    return {
        "`read_table`": lambda: dt.read_table(path),
        "`fit`, C4.5": lambda: dt.fit(frame),
        "`fit`, CART": lambda: dt.fit(frame, algorithm="cart"),
        "`fit`, balanced classes": lambda: dt.fit(frame, class_weights="balanced"),
        "`fit`, a number": lambda: dt.fit(frame, "Fee"),
        "`cost_complexity_path`": cart.cost_complexity_path,
        "`small_tree`": lambda: dt.small_tree(model),
        "`explain` the root": lambda: str(model.explain()),
        "`with_predictions`": lambda: dt.with_predictions(model, frame),
        "`segments`": lambda: str(dt.segments(model)),
        "`compare`, without folds": lambda: str(dt.compare(frame, folds=None)),
        "`evaluate`, 10 folds": lambda: str(dt.evaluate(model)),
        "`check`, depth 6": lambda: str(dt.check(mine, frame, algorithm="cart")),
        **{
            f"`fit_ensemble`, {method}": partial(dt.fit_ensemble, frame, target, method=method)
            for method, target in ENSEMBLES.items()
        },
        **{
            f"export as {format}": partial(model.export, format)
            for format in ("text", "json", "python", "sql", "svg", "player")
        },
    }


def from_the_shell(path: Path) -> Work:
    names = "fit", "explain", "evaluate", "compare", "segments", "ensemble"
    commands = {name: [path] for name in names} | {"predict": [path, path]}
    return {f"`dtree {name}`": partial(dtree, name, *files) for name, files in commands.items()}


def python(script: str, *arguments: object) -> None:
    command = [sys.executable, "-c", script, *map(str, arguments)]
    subprocess.run(command, check=True, capture_output=True)


dtree = partial(python, "import sys; from dtree_core.cli import main; sys.exit(main())")


def checking(frame: pd.DataFrame, folder: Path) -> Work:
    features, target = frame.iloc[:, :-1], frame.iloc[:, -1]
    learner = DecisionTreeRegressor if target.dtype.kind == "f" else DecisionTreeClassifier
    tree = learner(max_leaf_nodes=500, random_state=0).fit(features, target)
    frame.to_csv(table := folder / "table.csv", index=False)
    text = export_text(tree, feature_names=features.columns, max_depth=99)
    (file := folder / "tree.txt").write_text(text, "utf-8")
    return {
        "`check`": lambda: str(dt.check(tree, frame)),
        "`dtree check`": partial(dtree, "check", table, file),
    }


def run(quick: bool) -> None:
    warnings.simplefilter("ignore", UserWarning)  # that the IDs and names are left out
    with tempfile.TemporaryDirectory() as folder:
        sizes = (14, 1_000) if quick else (14, 1_000, 100_000)
        frames = {f"{rows:,} rows": tables.customers(rows) for rows in sizes}
        paths = [Path(folder, f"{at}.csv") for at in range(len(frames))]
        for path, frame in zip(paths, frames.values(), strict=True):
            frame.to_csv(path, index=False)

        header("Feature", *frames)
        columns = [from_python(path) | from_the_shell(path) for path in paths]
        for name in columns[0]:
            row(name, *(seconds(work[name], runs=3) for work in columns))

        header("Checking scikit-learn's tree of 1,000 nodes on 10,000 rows", "Seconds")
        for name, frame in (
            ("Classes", tables.continuous(10_000)),
            ("A number", tables.measured(10_000)),
        ):
            for way, work in checking(frame, Path(folder)).items():
                row(f"{way}: {name}", seconds(work))

        header("Start-up", "Seconds")
        row("Importing pandas, for comparison", seconds(partial(python, "import pandas")))
        row("`dtree --help`", seconds(partial(dtree, "--help")))
        row("`dtree fit play_tennis`", seconds(partial(dtree, "fit", "play_tennis")))
        sheets = partial(dtree, "worksheet", "-n", 60, "-o", folder, "--overwrite")
        row("`dtree worksheet -n 60`", seconds(sheets))
