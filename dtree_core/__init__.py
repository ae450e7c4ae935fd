"""Decision trees with a reason for every decision.

A good order for reading the code:

1. `textbook.py`: ID3 as the book has it.
2. `engine/impurity.py`: entropy, gain, gain ratio and Gini.
3. `engine/decide.py`: choosing the test at one node.
4. `engine/grow.py`: doing that until every node is a leaf.
5. `options.py`: ID3, C4.5 and CART as three settings of the same switches.
6. `prune/`, then `explanation/explain.py` and `model.py`.
"""

from importlib import import_module
from typing import Any

# Names load on first use, so that `dtree --help` does not wait for pandas.
_HOMES = {
    "DataError": "base.errors",
    "Lesson": "lesson",
    "Model": "model",
    "Options": "options",
    "TreeClassifier": "estimator",
    "TreeRegressor": "estimator",
    "evaluate": "analysis.evaluation.report",
    "check": "analysis.checking.report",
    "compare": "analysis.comparison.report",
    "fit": "model",
    "fit_ensemble": "ensemble.fitting",
    "scoreboard": "ensemble.scoreboard",
    "import_tree": "analysis.importing.importer",
    "language": "base.i18n",
    "load_dataset": "data.catalogue",
    "read_lesson": "lesson",
    "read_table": "data.read",
    "mark": "teach.homework.marks",
    "segments": "analysis.segments.report",
    "small_tree": "analysis.overfitting.small_tree",
    "worksheet": "teach.worksheet",
    "worksheet_for": "teach.worksheet",
    "trace": "analysis.prediction.journey",
    "with_predictions": "analysis.prediction.predictions",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'dtree_core' has no attribute {name!r}")
    return getattr(import_module(f"dtree_core.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
