"""Every other feature, from Python and from the command line. Seconds on the clock."""

import subprocess
import sys
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

import pandas as pd
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor, export_text

import dtree_core as dt
from benchmarks import tables
from benchmarks.timing import header, row, seconds

Work = dict[str, Callable[[], object]]


def from_python(path: Path) -> Work:
    frame = dt.read_table(path)
    model, cart = dt.fit(frame), dt.fit(frame, algorithm="cart")
    return {
        "`read_table`": lambda: dt.read_table(path),
        "`fit`, C4.5": lambda: dt.fit(frame),
        "`fit`, CART with reduced-error pruning": lambda: dt.fit(
            frame, algorithm="cart", pruning="reduced_error"
        ),
        "`cost_complexity_path`": cart.cost_complexity_path,
        "`explain` the root": lambda: str(model.explain()),
        "`predict`": lambda: model.predict(frame),
        "`compare`, without folds": lambda: str(dt.compare(frame, folds=None)),
        "`evaluate`, 10 folds": lambda: str(dt.evaluate(model)),
        **{
            f"export as {format}": partial(model.export, format)
            for format in ("text", "rules", "json", "python", "svg")
        },
    }


def from_the_shell(path: Path) -> Work:
    commands = {"fit": [], "explain": [], "predict": [path], "evaluate": [], "compare": []}
    return {f"`dtree {name}`": partial(dtree, name, path, *more) for name, more in commands.items()}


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
    with tempfile.TemporaryDirectory() as folder:
        frames = {"14 rows": dt.load_dataset("golf"), "100,000 × 20": tables.continuous(100_000)}
        if not quick:
            frames["1,000,000 × 20"] = tables.continuous(1_000_000)
        paths = [Path(folder, f"{at}.csv") for at in range(len(frames))]
        for path, frame in zip(paths, frames.values(), strict=True):
            frame.round(6).to_csv(path, index=False)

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
