"""Why does the tree say that? One case followed down, dividing where a value is unknown."""

import heapq
from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from dtree_core.data.editing import as_text
from dtree_core.data.frames import Case, one_row, understood_like
from dtree_core.data.reading.settings import MISSING
from dtree_core.data.table import require_columns
from dtree_core.model import Model
from dtree_core.tree.nodes import Node

MOST_LEAVES = 10  # an unknown case reaches every leaf, so only the main ones are followed


class Visit(NamedTuple):
    node: Node
    share: float  # of the whole case
    is_part: bool  # did the case divide at the test just above?


class Trace:
    """`case` is one row of a table, or a mapping in which an absent column is unknown."""

    def __init__(self, model: Model, case: Case) -> None:
        self.model, self.tree, self.case = model, model.tree, one_row(model.table, case)
        self.numbers = model.table.numbers(self.case, self.tree.columns_used)
        probabilities = self.tree.probabilities(self.numbers)
        self.probabilities: np.ndarray = probabilities[0]
        # A position in the classes or, in regression, the number itself.
        self.prediction = self.tree.contents.predictions(probabilities)[0].item()
        self.visits, self.unfollowed = self._follow()

    @property
    def label(self) -> str:
        return self.tree.contents.text(self.prediction)

    @property
    def leaves(self) -> list[Visit]:
        return [visit for visit in self.visits if visit.node.is_leaf]

    @property
    def remainder(self) -> np.ndarray:
        """[class]: what the `unfollowed` share of the case adds to the probabilities or mean."""
        followed = sum(leaf.share * leaf.node.probabilities for leaf in self.leaves)
        return self.probabilities - followed

    def cell(self, feature: str) -> Any:
        """The case's value as it was given, or None."""
        value = self.case[feature].iloc[0]
        return None if pd.isna(value) else value

    def branches(self, node: Node) -> list[tuple[Node, float]]:
        """The children that the case goes on to, each with its part of what arrived."""
        return [(child, float(parts[0])) for child, _cases, parts in node.divide(self.numbers)]

    def _follow(self) -> tuple[list[Visit], float]:
        """Each round takes the largest share that is waiting down to a leaf."""
        visits, waiting = [], [(-1.0, 0, Visit(self.tree.root, 1.0, False))]
        for _round in range(MOST_LEAVES):
            if not waiting:
                break
            visits.append(visit := heapq.heappop(waiting)[-1])
            while not visit.node.is_leaf:
                branches = sorted(self.branches(visit.node), key=lambda branch: -branch[1])
                is_part = len(branches) > 1
                visit, *others = [Visit(n, visit.share * part, is_part) for n, part in branches]
                visits.append(visit)
                for other in others:
                    heapq.heappush(waiting, (-other.share, other.node.id, other))
        by_id, order = {visit.node.id: visit for visit in visits}, self.tree.order
        in_reading_order = [by_id[id] for id in order[np.isin(order, list(by_id))].tolist()]
        return in_reading_order, sum(entry[-1].share for entry in waiting)

    def to_dict(self) -> dict[str, Any]:
        def answer(numbers: np.ndarray, name: str) -> dict[str, Any]:
            if self.tree.is_regression:
                return {name: numbers.item()}
            return {"probabilities": dict(zip(self.tree.classes, numbers.tolist(), strict=True))}

        return {
            **({} if self.tree.is_regression else {"label": self.label}),
            **answer(self.probabilities, "prediction"),
            "leaves": [
                {"path": list(node.path), "share": share, **answer(node.probabilities, "mean")}
                for node, share, _is_part in self.leaves
            ],
            "share_in_other_leaves": self.unfollowed,
        }


def typed_values(model: Model, typed: Mapping[str, str]) -> dict[str, str | None]:
    """Part of a case as a person types it, read as in a file: `?` is unknown, and `5%` is 0.05.

    Text that is no number or date stays, so that the case is refused and can be put right.
    """
    require_columns(typed, model.features)
    case = pd.DataFrame([typed], dtype=object)
    read = as_text(understood_like(case, model.tested, model.table.habits)[0])
    return {
        name: read[name].iloc[0] or (None if text.strip() in ("", *MISSING) else text.strip())
        for name, text in typed.items()
    }
