"""A quick guess at what a column will score, at a hundredth of the cost of a fit.

Most columns drawn at random get in the way of a planned test. The engine still has the last word.
"""

from collections import Counter
from collections.abc import Collection, Iterable
from functools import lru_cache

import numpy as np

from dtree_core.criteria import CRITERIA, Criterion
from dtree_core.engine import impurity
from dtree_core.options import Options

MISSING = -1
Tally = Counter[tuple[int, bool]]  # the rows with each value and class


def all_scores(options: Options, tally: Tally, is_numeric: bool) -> list[float]:
    """One for each test that the column offers, best first."""
    values = sorted({value for value, _label in tally} - {MISSING})
    if is_numeric:
        tests = [[values[:cut], values[cut:]] for cut in range(1, len(values))]
    elif options.categorical_split == "multiway" or len(values) < 3:
        tests = [[[value] for value in values]]
    else:  # with three values, one group is always a single value
        tests = [[[one], [value for value in values if value != one]] for one in values]
    return sorted((score(options, tally, groups) for groups in tests), reverse=True)


def score(
    options: Options, tally: Tally, groups: Iterable[Collection[int]], penalty: float = 0
) -> float:
    counts = tuple(
        sum([tally.get((value, label), 0) for value in group])
        for group in groups
        for label in (False, True)
    )
    missing = tally[MISSING, False] + tally[MISSING, True]
    return _score(CRITERIA[options.criterion], counts, missing, penalty)


@lru_cache(maxsize=20_000)
def _score(criterion: Criterion, counts: tuple[int, ...], missing: int, penalty: float) -> float:
    branches = np.array(counts, dtype=float).reshape(-1, 2)
    gain = impurity.gain(criterion.impurity, branches.sum(axis=0), branches, missing) - penalty
    if not criterion.ratio:
        return gain
    spread = impurity.split_information(np.append(branches.sum(axis=1), missing))
    return impurity.gain_ratio(gain, spread)
