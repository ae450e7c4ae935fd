"""A model without its training rows, which can still predict, print and export itself."""

from dataclasses import replace
from typing import Any, NoReturn

from dtree_core.data.columns import Column
from dtree_core.data.table import Table
from dtree_core.errors import DataError
from dtree_core.fitted import Fitted
from dtree_core.i18n import _
from dtree_core.model import Model


def _needs_rows(*_arguments: Any, **_keywords: Any) -> NoReturn:
    raise DataError(
        _("This needs the training rows, which a pickled TreeClassifier lacks. Fit it again.")
    )


_GONE: Any = property(_needs_rows)


class RowlessTable(Table):
    frame = encoded = _GONE

    def __init__(self, table: Table, columns: tuple[Column, ...]) -> None:
        vars(self).update(
            columns=columns, target=table.target, names=table.names, habits=table.habits
        )

    __repr__ = object.__repr__


class RowlessModel(Model):
    recipe = validation = _GONE
    explain = _needs_rows

    def __init__(self, model: Fitted) -> None:
        # A column lists its values, which for names or measurements is as good as the rows.
        columns = tuple(
            column.around(model.grown.thresholds(position))
            for position, column in enumerate(model.table.columns)
        )
        self.algorithm, self.options, self.pruning = model.algorithm, model.options, model.pruning
        self.table = RowlessTable(model.table, columns)
        self.grown, self.tree = (replace(x, columns=columns) for x in (model.grown, model.tree))
