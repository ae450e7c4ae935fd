"""The other tests that a column could have offered, which a student must work through too."""

from dataclasses import replace
from itertools import combinations

import numpy as np

from dtree_core.engine.codes import Kind
from dtree_core.explanation.explain import Explanation
from dtree_core.tree.candidates import Candidate
from dtree_core.tree.splits import Split

MOST_VALUES = 5  # which can be put in two groups in 15 ways


def tests_on_offer(explanation: Explanation, candidate: Candidate) -> list[Candidate]:
    """Every cut that the rules allow, or every grouping of the values."""
    split = candidate.split
    if split is None or split.threshold is None:
        return _groupings(explanation, candidate)
    cuts = _allowed_cuts(explanation, candidate, "midpoint")
    return [explanation.try_split(replace(split, threshold=cut)) for cut in cuts]


def _allowed_cuts(explanation: Explanation, candidate: Candidate, field: str) -> list[float]:
    cuts = explanation.cuts(candidate.feature)
    return cuts[field].to_numpy()[cuts["verdict"].array == "offered"].tolist()


def _groupings(explanation: Explanation, candidate: Candidate) -> list[Candidate]:
    """Each way to make two branches of the values here; none if there is no choice, or too much."""
    split = candidate.split
    if split is None or split.kind not in (Kind.SUBSET, Kind.ONE_VS_REST):
        return []
    values = explanation.model.table.values(split.position, explanation.rows)
    present = np.unique(values[~np.isnan(values)]).astype(int).tolist()
    if not 2 < len(present) <= MOST_VALUES:
        return []
    if split.kind == Kind.ONE_VS_REST:
        groups = [(code,) for code in present]
    else:
        # A group and the rest are one test, so one value stays on the engine's side.
        groups = [
            group
            for size in range(1, len(present))
            for group in combinations(present, size)
            if split.codes[0] in group
        ]
    return [
        explanation.try_split(Split(split.column, split.position, split.kind, codes=group))
        for group in groups
    ]


def lead_within_column(explanation: Explanation, candidate: Candidate) -> float:
    """How much more the column's best cut or grouping gains than its second best."""
    if candidate.split is not None and candidate.column.is_numeric:
        gains = _allowed_cuts(explanation, candidate, "decrease")
    else:
        gains = [each.decrease for each in _groupings(explanation, candidate)]
    gains.sort(reverse=True)
    return gains[0] - gains[1] if len(gains) > 1 else np.inf
