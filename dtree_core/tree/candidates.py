"""One column's bid at a node, with the table of counts behind its score."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from dtree_core.criteria import Criterion, Impurity
from dtree_core.data.columns import Column
from dtree_core.data.table import Table
from dtree_core.engine import impurity
from dtree_core.engine.categories import ordering_is_exact, tries_every_subset
from dtree_core.engine.codes import Kind, Verdict
from dtree_core.engine.kernel_options import KernelOptions
from dtree_core.engine.node_search import NodeSearch
from dtree_core.engine.rows import share_out
from dtree_core.tree.splits import Split


class Moments(NamedTuple):
    mean: float
    error: float  # the sum of squared errors about it


class Sample(NamedTuple):
    """The rows at a node."""

    table: Table
    criterion: Criterion
    options: KernelOptions
    rows: np.ndarray  # positions in table.frame
    weights: np.ndarray

    def search(self, depth: int = 0, only_column: int | None = None, place: int = 0) -> NodeSearch:
        return NodeSearch(self.table.encoded, self.rows, self.weights, depth, only_column, place)

    @property
    def targets(self) -> np.ndarray:
        """In regression: the number to predict in each of the rows."""
        return self.table.targets[self.rows]

    def part(self, wanted: np.ndarray) -> "Sample":
        return self._replace(rows=self.rows[wanted], weights=self.weights[wanted])

    def scale(self, search: NodeSearch) -> float:
        """From the engine's gains to those shown. A regression's are sums over the rows."""
        is_sum = self.criterion.is_regression
        return search.node.moments.unit * float(self.weights.sum()) if is_sum else 1.0

    def cut_arrays(self, position: int) -> dict[str, np.ndarray]:
        """Every cut of a numeric column: low, high, midpoint, decrease and `Verdict`."""
        search = self.search(only_column=position)
        cuts = search.cuts(self.options, position)
        places = {name: cuts[name] for name in ("low", "high", "midpoint")}
        return places | {"decrease": cuts["gain"] * self.scale(search), "verdict": cuts["verdict"]}

    def cuts(self, position: int) -> pd.DataFrame:
        """The same as a table. The verdict is `offered`, `too_few_rows` or `values_too_close`."""
        cuts, names = self.cut_arrays(position), [verdict.name.lower() for verdict in Verdict]
        verdicts = pd.Categorical.from_codes(cuts["verdict"], pd.Index(names))
        return pd.DataFrame(cuts | {"verdict": verdicts})


@dataclass(frozen=True, eq=False, repr=False)
class Candidate:
    """The verdicts:

    won, forced, overruled (won, but the user forced something else), lower_score, tied,
    below_average, too_few_rows, penalised_away, values_too_close, one_value, one_class,
    not_drawn, already_used; at a leaf, no_gain, below_min_gain and many_valued; for a cut only
    tried, offered.
    """

    sample: Sample
    column: Column
    split: Split | None  # None when the column cannot divide these rows at all
    verdict: str
    # Of the criterion's impurity, scaled for missing values, before any penalty. In regression it
    # is the squared error removed from the known rows: a sum, which needs no scaling.
    decrease: float
    penalty: float
    split_info: float
    score: float  # what the columns are ranked by: the decrease less the penalty, or its ratio
    midpoint: float | None = None  # of a cut, before it is moved to a training value
    n_cuts: int = 0  # that the rules allow
    scale: float = 1.0  # as in `Sample.scale`
    min_side: float = 0.0  # the weight that two branches need

    def __repr__(self) -> str:
        return f"Candidate({self.title!r}, score={self.score:.3f}, verdict={self.verdict!r})"

    @property
    def feature(self) -> str:
        return self.column.name

    @property
    def criterion(self) -> Criterion:
        return self.sample.criterion

    @property
    def tolerance(self) -> float:
        """Scores this close are tied."""
        return self.sample.options.tolerance * self.scale

    @property
    def title(self) -> str:
        return self.split.title if self.split else self.feature

    @property
    def threshold(self) -> float | None:
        return self.split.threshold if self.split else None

    @property
    def net_gain(self) -> float:
        """What the average and the minimum gain are compared with."""
        if self.criterion.is_regression:  # for each row of the table, as in scikit-learn
            return self.decrease / self.sample.table.encoded.labelled_weight
        return self.decrease - self.penalty

    @cached_property
    def cuts(self) -> dict[str, np.ndarray]:
        """Those among which a numeric column's test was chosen."""
        return self.sample.cut_arrays(self.sample.table.position(self.feature))

    @cached_property
    def _counts(self) -> np.ndarray:
        return count_table(self.sample, self.split) if self.split else np.zeros((1, 0))

    @property
    def branch_weights(self) -> np.ndarray:
        """[branch, class], over the rows whose value is known."""
        return self._counts[1:]

    @property
    def branch_sizes(self) -> np.ndarray:
        return self.branch_weights.sum(axis=1)

    @property
    def known_weights(self) -> np.ndarray:
        return self.branch_weights.sum(axis=0)

    @property
    def missing_weights(self) -> np.ndarray:
        return self._counts[0]

    @property
    def scored_missing(self) -> float:
        """The missing weight that scales the gain and counts in the split information."""
        return float(self.missing_weights.sum()) if self.sample.options.fractional_missing else 0.0

    @property
    def shares(self) -> np.ndarray:
        """[branch]: the part of a row with a missing value that goes there."""
        shares = self.branch_sizes
        share_out(self.sample.options, shares)
        return shares

    @property
    def branch_of_rows(self) -> np.ndarray:
        """[row of the sample]: its branch, or −1 where its value is missing."""
        assert self.split is not None
        table, rows = self.sample.table, self.sample.rows
        return self.split.branches_for(table.values(self.split.position, rows))

    @cached_property
    def branch_moments(self) -> tuple[np.ndarray, np.ndarray]:
        """In regression, [branch]: the mean of its known rows, and their squared error."""
        return _moments(self.sample, self.branch_of_rows, len(self.branch_sizes))

    @cached_property
    def known_moments(self) -> Moments:
        """In regression: of the rows whose value is known."""
        means, errors = _moments(self.sample, np.minimum(self.branch_of_rows, 0), 1)
        return Moments(float(means[0]), float(errors[0]))

    @property
    def value_means(self) -> dict[str, float]:
        """In regression: the mean of each category that is here, from the lowest up."""
        table, names = self.sample.table, self.column.names
        codes = table.values(table.position(self.feature), self.sample.rows)
        means = _moments(self.sample, np.nan_to_num(codes, nan=-1).astype(int), len(names))[0]
        order = np.argsort(means, kind="stable")
        return {names[at]: float(means[at]) for at in order[~np.isnan(means[order])]}

    def remainder(self, measure: int) -> float:
        """The branches' impurities, weighted by their sizes; or their squared errors, added up."""
        if measure == Impurity.SQUARED_ERROR:
            return float(self.branch_moments[1].sum())
        filled = self.branch_weights[self.branch_sizes > 0]
        total = sum(impurity.total_impurity(measure, weights) for weights in filled)
        return max(float(total / filled.sum()), 0.0) if len(filled) else 0.0

    @cached_property
    def gain(self) -> float:
        """The information gain, whatever the criterion."""
        if self.criterion.in_bits or self.split is None:
            return self.decrease
        filled = self.branch_weights[self.branch_sizes > 0]
        return float(
            impurity.gain(Impurity.ENTROPY, self.known_weights, filled, self.scored_missing)
        )

    @property
    def gain_ratio(self) -> float:
        return impurity.gain_ratio(self.gain - self.penalty, self.split_info)

    @cached_property
    def gini_index(self) -> float | None:
        return self.remainder(Impurity.GINI) if self.split else None

    @property
    def squared_error(self) -> float | None:
        return self.remainder(Impurity.SQUARED_ERROR) if self.split else None

    @property
    def subset_is_approximate(self) -> bool:
        """Was the subset found by ordering the values, where that can miss the best one?"""
        if self.split is None or self.split.kind != Kind.SUBSET or self.verdict == "forced":
            return False
        table, _criterion, options, rows, _weights = self.sample
        values = table.values(self.split.position, rows)
        known, n_values = self.known_weights, len(np.unique(values[~np.isnan(values)]))
        return not (
            ordering_is_exact(options, known) or tries_every_subset(options, known, n_values)
        )

    def to_dict(self) -> dict[str, Any]:
        figures: tuple[str, ...] = "gain", "penalty", "split_info", "gain_ratio", "gini_index"
        if self.criterion.is_regression:
            figures = "decrease", "squared_error"
        return {
            "feature": self.feature,
            "threshold": None,
            **(self.split.to_dict() if self.split else {}),
            **{name: getattr(self, name) for name in (*figures, "score", "verdict")},
        }


def count_table(sample: Sample, split: Split) -> np.ndarray:
    """[1 + branch, class]; the first line holds the rows whose value is missing."""
    table, _criterion, _options, rows, weights = sample
    n_lines, n_classes = len(split.branches) + 1, table.encoded.n_classes
    lines = split.branches_for(table.values(split.position, rows)) + 1
    cells = lines * n_classes + table.encoded.labels[rows]
    return np.bincount(cells, weights, n_lines * n_classes).reshape(n_lines, n_classes)


def _moments(sample: Sample, groups: np.ndarray, count: int) -> tuple[np.ndarray, np.ndarray]:
    """[group]: the mean of its targets, and their squared error. Group −1 is left out."""
    groups, weights, targets = (x[groups >= 0] for x in (groups, sample.weights, sample.targets))
    # Measured from one of the group's own, a large origin costs no digits and equal rows give 0.
    origins = np.full(count, np.nan)
    origins[groups] = targets
    sizes, offsets = np.bincount(groups, weights, count), targets - origins[groups]
    shifts = np.bincount(groups, weights * offsets, count) / np.where(sizes > 0, sizes, 1)
    return origins + shifts, np.bincount(groups, weights * (offsets - shifts[groups]) ** 2, count)
