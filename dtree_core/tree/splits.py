"""A test on one column, as plain data."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from dtree_core.data.columns import Column
from dtree_core.engine.codes import Kind
from dtree_core.engine.flat_tree import branches_of

_BRANCHES = {
    Kind.THRESHOLD: ("<=", ">"),
    Kind.ONE_VS_REST: ("=", "!="),
    Kind.SUBSET: ("in", "not in"),
}
_SIGNS = {"<=": "≤", ">": ">", "in": "∈", "not in": "∉"}
_VALUES_SHOWN = 8


@dataclass(frozen=True)
class Split:
    column: Column
    position: int  # of the column in the table
    kind: Kind
    threshold: float | None = None
    codes: tuple[int, ...] = ()  # the value, or the subset, that takes the first branch

    @classmethod
    def from_engine(
        cls, column: Column, position: int, kind: int, threshold: float, members: np.ndarray
    ) -> "Split":
        codes = [int(threshold)] if kind == Kind.ONE_VS_REST else members.tolist()
        cut = float(threshold) if kind == Kind.THRESHOLD else None
        return cls(column, int(position), Kind(kind), cut, tuple(codes))

    @property
    def for_engine(self) -> tuple[int, float, np.ndarray]:
        """The kind, threshold and members that the engine's arrays hold."""
        threshold = self.codes[0] if self.kind == Kind.ONE_VS_REST else self.threshold or 0.0
        members = self.codes if self.kind == Kind.SUBSET else ()
        return self.kind, threshold, np.array(members, dtype=np.int32)

    @property
    def feature(self) -> str:
        return self.column.name

    @cached_property
    def values(self) -> tuple[str, ...]:
        return tuple(self.column.names[code] for code in self.codes)

    @property
    def branches(self) -> tuple[str, ...]:
        """The names of the branches, of which paths are made."""
        return _BRANCHES.get(self.kind) or self.column.names

    @cached_property
    def operand(self) -> str:
        """What the column is compared with, in full: `77.5`, `Sunny` or `{Sunny, Rain}`."""
        if self.threshold is not None:
            return self.column.show(self.threshold)
        return (
            "{" + ", ".join(self.values) + "}" if self.kind == Kind.SUBSET else "".join(self.values)
        )

    @cached_property
    def pair(self) -> tuple[str, str] | None:
        """The value on each branch, where the column has just these two."""
        if len(self.codes) != 1 or len(self.column.levels) != 2 or self.column.is_open:
            return None
        return self.column.names[self.codes[0]], self.column.names[1 - self.codes[0]]

    def comparison(self, branch: int) -> str:
        """A branch of a binary test in plain text, and in full: `<= 77.5` or `= female`."""
        return f"= {self.pair[branch]}" if self.pair else f"{self.branches[branch]} {self.operand}"

    def condition(self, branch: int) -> str:
        """The label of an edge: `Sunny`, `≤ 77.5`, `≠ Sunny` or `∈ {Sunny, Rain}`."""
        name, operand = self.branches[branch], self.operand
        if self.kind == Kind.SUBSET and not self.codes:  # an imported test for missing values
            return f"{'=≠'[branch]} ?"
        if self.pair:
            return self.comparison(branch)
        if len(self.values) == 1:
            return f"{'=≠'[branch]} {self.values[0]}"
        if len(self.values) > _VALUES_SHOWN:
            shown = ", ".join(self.values[:_VALUES_SHOWN])
            operand = f"{{{shown}, … +{len(self.values) - _VALUES_SHOWN}}}"
        return name if self.kind == Kind.MULTIWAY else f"{_SIGNS[name]} {operand}"

    def statement(self, branch: int) -> str:
        """`Outlook = Sunny` or `humidity ≤ 77.5`."""
        return (
            self.feature + (" = " if self.kind == Kind.MULTIWAY else " ") + self.condition(branch)
        )

    @property
    def title(self) -> str:
        """`Outlook` or `humidity ≤ 77.5`."""
        return self.feature if self.kind == Kind.MULTIWAY else self.statement(0)

    def branch_named(self, name: Any) -> int | None:
        if self.kind == Kind.MULTIWAY:
            return self.column.code(name)
        return self.branches.index(name) if name in self.branches else None

    def branches_for(self, numbers: np.ndarray) -> np.ndarray:
        """The branch of each of the column's numbers; -1 where it is missing."""
        return branches_of(*self.for_engine, np.array(numbers, dtype=float))

    def to_dict(self) -> dict[str, Any]:
        details: dict[Kind, dict[str, Any]] = {
            Kind.THRESHOLD: {"threshold": self.threshold},
            Kind.ONE_VS_REST: {"value": self.operand},
            Kind.SUBSET: {"values": list(self.values)},
        }
        date = {"date": self.operand} if self.column.kind == "date" else {}
        return {"feature": self.feature, **details.get(self.kind, {}), **date}
