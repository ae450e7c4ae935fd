"""The first commands after installing, beside a pandas and scikit-learn script. On the clock."""

import os
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

from benchmarks import tables
from benchmarks.timing import header, row, seconds
from dtree_core.base.locations import APP_FOLDER

READ = """
import sys, pandas
from sklearn.tree import DecisionTreeClassifier, export_text
frame, tree = pandas.read_csv(sys.argv[1]), DecisionTreeClassifier(criterion="entropy")
x, y = pandas.get_dummies(frame.iloc[:, :-1]), frame.iloc[:, -1]
"""
FIT = READ + "print(export_text(tree.fit(x, y)))"
TEN_FOLDS = READ + (
    "from sklearn.model_selection import cross_val_score; print(cross_val_score(tree, x, y, cv=10))"
)


def run(quick: bool) -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)

        def timed(*command: object, runs: int = 5, cache: str = "cache") -> float:
            env = os.environ | {"NUMBA_CACHE_DIR": str(folder / cache), "PYTHONPATH": ""}
            settings = {"cwd": folder, "env": env, "check": True, "capture_output": True}
            return seconds(partial(subprocess.run, [*map(str, command)], **settings), runs=runs)

        subprocess.run([sys.executable, "-m", "venv", folder / "venv"], check=True)
        pip, python, dtree = (folder / "venv" / "bin" / name for name in ("pip", "python", "dtree"))
        installing = timed(pip, "install", APP_FOLDER, runs=1, cache="while installing")
        print(f"\n`pip install .` with no compiler cache: {installing:.0f} s")
        tables.continuous(30_000).round(6).to_csv(table := folder / "table.csv", index=False)
        credit = APP_FOLDER / "datasets" / "credit-g.csv"

        header("Command", "dtree", "Script", "Ratio")
        for title, command, script, runs in (
            ("The first `dtree fit`, 30,000 × 20", ("fit", table), (FIT, table), 1),
            ("`dtree evaluate credit-g`", ("evaluate", "credit-g"), (TEN_FOLDS, credit), 5),
            ("`dtree compare credit-g`", ("compare", "credit-g"), (TEN_FOLDS, credit), 5),
        ):
            ours, theirs = timed(dtree, *command, runs=runs), timed(python, "-c", *script)
            row(title, ours, theirs, f"{ours / theirs:.2f}×")
