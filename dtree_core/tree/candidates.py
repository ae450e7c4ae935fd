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


class Sample(NamedTuple):
    """The rows at a node."""

    table: Table
    criterion: Criterion
    options: KernelOptions
    rows: np.ndarray  # positions in table.frame
    weights: np.ndarray

    def search(self, depth: int = 0, only_column: int | None = None) -> NodeSearch:
        return NodeSearch(self.table.encoded, self.rows, self.weights, depth, only_column)

    def cuts(self, position: int) -> pd.DataFrame:
        """Every cut of a numeric column: low, high, midpoint, decrease and verdict.

        The verdict is `offered`, `too_few_rows` or `values_too_close`.
        """
        cuts = self.search(only_column=position).cuts(self.options, position)
        names = [verdict.name.lower() for verdict in Verdict]
        return pd.DataFrame(
            {
                "low": cuts["low"],
                "high": cuts["high"],
                "midpoint": cuts["midpoint"],
                "decrease": cuts["gain"],
                "verdict": pd.Categorical.from_codes(cuts["verdict"], pd.Index(names)),
            }
        )


@dataclass(frozen=True, eq=False, repr=False)
class Candidate:
    """The verdicts:

    won, forced, overruled (won, but the user forced something else), lower_score, tied,
    below_average, too_few_rows, penalised_away, values_too_close, one_value, one_class,
    already_used; at a leaf, no_gain, below_min_gain and many_valued; for a cut only tried, offered.
    """

    sample: Sample
    column: Column
    split: Split | None  # None when the column cannot divide these rows at all
    verdict: str
    decrease: float  # of the criterion's impurity, scaled for missing values, before any penalty
    penalty: float
    split_info: float
    score: float  # what the columns are ranked by: the decrease less the penalty, or its ratio
    midpoint: float | None = None  # of a cut, before it is moved to a training value
    n_cuts: int = 0  # that the rules allow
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
        return self.sample.options.tolerance

    @property
    def title(self) -> str:
        return self.split.title if self.split else self.feature

    @property
    def threshold(self) -> float | None:
        return self.split.threshold if self.split else None

    @property
    def net_gain(self) -> float:
        """What the average and the minimum gain are compared with."""
        return self.decrease - self.penalty

    @cached_property
    def cuts(self) -> pd.DataFrame:
        """Those among which a numeric column's test was chosen."""
        return self.sample.cuts(self.sample.table.position(self.feature))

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

    def remainder(self, measure: int) -> float:
        """The branches' impurities, weighted by their sizes."""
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
        return {
            "feature": self.feature,
            "threshold": None,
            **(self.split.to_dict() if self.split else {}),
            "gain": self.gain,
            "penalty": self.penalty,
            "split_info": self.split_info,
            "gain_ratio": self.gain_ratio,
            "gini_index": self.gini_index,
            "score": self.score,
            "verdict": self.verdict,
        }


def count_table(sample: Sample, split: Split) -> np.ndarray:
    """[1 + branch, class]; the first line holds the rows whose value is missing."""
    table, _criterion, _options, rows, weights = sample
    n_lines, n_classes = len(split.branches) + 1, table.encoded.n_classes
    lines = split.branches_for(table.values(split.position, rows)) + 1
    cells = lines * n_classes + table.encoded.labels[rows]
    return np.bincount(cells, weights, n_lines * n_classes).reshape(n_lines, n_classes)
