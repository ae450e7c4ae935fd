"""Trees to try the check on. Each is text as its author would paste it, and says no more."""

from collections import Counter
from collections.abc import Callable
from pprint import pformat
from statistics import mean
from typing import Any, NamedTuple

import pandas as pd

from dtree_core.base.i18n import N_
from dtree_core.data.source import from_dataset
from dtree_core.textbook import Rows, entropy, information_gain, subset, values


class Example(NamedTuple):
    title: str  # pass it through `_` when it is shown
    dataset: str
    write: Callable[[pd.DataFrame], str]

    def text(self) -> str:
        source = from_dataset(self.dataset)
        return self.write(source.frame[[*source.features, source.target]])


def _homework(frame: pd.DataFrame, gain: Callable[[Rows, int], float]) -> str:
    """ID3 as students write it. Of equal columns it keeps the last, and the book the first."""

    def grow(rows: Rows, columns: list[int]) -> Any:
        votes = Counter(row[-1] for row in rows)
        if len(votes) == 1 or not columns:
            return votes.most_common(1)[0][0]
        best = max(reversed(columns), key=lambda column: round(gain(rows, column), 9))
        rest = [column for column in columns if column != best]
        branches = {value: grow(subset(rows, best, value), rest) for value in values(rows, best)}
        return {frame.columns[best]: branches}

    tree = grow(frame.to_numpy().tolist(), [*range(frame.shape[1] - 1)])
    return pformat(tree, width=100, sort_dicts=False)


def _unweighted_gain(rows: Rows, column: int) -> float:
    return entropy(rows) - mean(entropy(subset(rows, column, v)) for v in values(rows, column))


def _scikit_learn(frame: pd.DataFrame) -> str:
    from sklearn.tree import DecisionTreeClassifier, export_text

    features = pd.get_dummies(frame.iloc[:, :-1])
    tree = DecisionTreeClassifier(criterion="entropy", random_state=0)
    return export_text(tree.fit(features, frame.iloc[:, -1]), feature_names=features.columns)


# What Weka printed for this table.
_J48_ON_LABOR = """\
J48 pruned tree
------------------

wage-increase-first-year <= 2.5: bad (15.27/2.27)
wage-increase-first-year > 2.5
|   statutory-holidays <= 10: bad (10.77/4.77)
|   statutory-holidays > 10: good (30.96/1.0)

Number of Leaves  : 	3

Size of the tree : 	5
"""

EXAMPLES = {
    "slip": Example(N_("A slip"), "restaurant", lambda x: _homework(x, _unweighted_gain)),
    "tie": Example(N_("A tie"), "watermelon_2", lambda x: _homework(x, information_gain)),
    "sklearn": Example(N_("From scikit-learn"), "play_tennis", _scikit_learn),
    "weka": Example(N_("From Weka"), "labor", lambda _frame: _J48_ON_LABOR),
}
