"""What a tree from elsewhere says at a node, beyond its test."""

import math
from dataclasses import dataclass

from dtree_core.base.errors import DataError
from dtree_core.base.i18n import _
from dtree_core.base.limits import MAX_TARGET
from dtree_core.data.columns import Column
from dtree_core.engine.flat_tree import MISSING
from dtree_core.tree.splits import Split


@dataclass(frozen=True)
class Given:
    """Plain values only, as it is part of an `Edit`."""

    prediction: str | float | None = None  # of a leaf: a class or a number. None: as its parent
    probabilities: tuple[tuple[str, float], ...] | None = None  # None: as its rows have them
    shares: tuple[float, ...] | None = None  # of a missing value, for each branch of a test
    unseen_is_other: bool = False  # an unseen value is not missing: it takes the second branch

    @property
    def missing_branch(self) -> int:
        """The branch that takes the whole of a missing value, if one does."""
        return self.shares.index(1) if self.shares and 1 in self.shares else MISSING

    def require_fit(self, test: Split | None, target: Column) -> None:
        """An edit outlives its table, and a file can be damaged."""
        classes = [name for name, _part in self.probabilities or ()]
        if self.prediction is None:
            fits = not classes
        elif target.is_numeric:
            fits = not isinstance(self.prediction, str) and abs(self.prediction) <= MAX_TARGET
        else:
            fits = all(target.code(name) is not None for name in (self.prediction, *classes))
        if self.shares is not None:
            fits &= test is not None and len(self.shares) == len(test.branches)
        for parts in self.shares, [part for _name, part in self.probabilities or ()]:
            fits &= not parts or (min(parts) >= 0 and math.isclose(sum(parts), 1, rel_tol=1e-5))
        if not fits:
            raise DataError(_("The imported tree does not fit this table."))
