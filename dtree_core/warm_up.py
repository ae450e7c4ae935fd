"""Compile every kernel ahead of need. Installing runs this, as `python -m dtree_core.warm_up`."""

import subprocess
import sys
import threading
from functools import cache
from importlib import import_module

import numpy as np
import pandas as pd

from dtree_core.base.locations import PACKAGE
from dtree_core.engine import compiler, shelf
from dtree_core.engine.grow import grow
from dtree_core.ensemble.fitting import fit_ensemble
from dtree_core.model import fit


@cache
def warm_up() -> None:
    """Get the kernels and slow imports ready in the background.

    Small tables run as plain Python meanwhile.
    """
    threading.Thread(target=_compile_and_load, name="warm-up", daemon=True).start()


def _compile_and_load() -> None:
    import_module("sklearn.model_selection")  # for folds; it takes a second
    if not compiler.is_shelved(grow):
        # Compiling holds Python's lock and would make pages stutter, so another process does it.
        subprocess.run([sys.executable, "-m", __name__], cwd=PACKAGE.parent, capture_output=True)
    compile_kernels()


def compile_kernels() -> None:
    frame = pd.DataFrame({"x": np.arange(40.0), "y": ["a"] * 20 + ["b"] * 20})
    with compiler.always():
        model = fit(frame)
        model.predict(frame)
        model.explain(["<="]).rows  # noqa: B018
        model.explain().to_dict()
        model.explain().cuts("x")
        model.cost_complexity_path()
        fit_ensemble(frame, n_trees=1)


if __name__ == "__main__":
    compile_kernels()
    print(shelf.cache_folder() / compiler.edition())
