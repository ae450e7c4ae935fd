"""`TreeClassifier` and `TreeRegressor`: `fit` in the shape of scikit-learn's estimators."""

from dataclasses import replace
from typing import Any, NoReturn, Self

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, ClassifierMixin, RegressorMixin
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import (
    check_array,
    check_consistent_length,
    check_is_fitted,
    column_or_1d,
    validate_data,
)

from dtree_core.base.errors import DataError
from dtree_core.base.i18n import _
from dtree_core.data.columns import Column
from dtree_core.data.frames import settled
from dtree_core.data.table import Table
from dtree_core.model import Model, fit
from dtree_core.options import DEFAULT_ALGORITHM, without_unused


class TreeEstimator(BaseEstimator):
    algorithm: str

    def _fit(self, frame: pd.DataFrame, targets: Any, name: object, task: str) -> Self:
        check_consistent_length(frame, targets)
        target = str(name)
        while target in frame:
            target += "_"
        frame[target] = targets
        self.model_ = fit(settled(frame), target, task=task, **self._settings())
        return self

    def __getstate__(self) -> dict[str, Any]:
        """A pickle gets passed around, so it holds no training rows."""
        state = dict(super().__getstate__())
        if "model_" in state:
            state["model_"] = RowlessModel(self.model_)
        return state

    def _settings(self) -> dict[str, Any]:
        given = {name: value for name, value in self.get_params().items() if value is not None}
        return without_unused(self.algorithm, given)

    def _frame(self, X: Any, y: Any = "no_validation", reset: bool = False) -> pd.DataFrame:
        if isinstance(X, pd.DataFrame):
            frame = X
        else:
            # NumPy would turn the numbers of a list that also holds text into text.
            cells = np.array(X, dtype=object) if isinstance(X, list) else X
            cells = check_array(cells, dtype=None, ensure_all_finite="allow-nan", estimator=self)
            frame = pd.DataFrame(cells).infer_objects()
            for name, column in frame.items():
                if column.dtype == object:  # anything else in an array is a category, by its text
                    frame[name] = column.map(str, na_action="ignore")
        validate_data(self, X, y, reset=reset, skip_check_array=True)
        numbered = [f"x{position}" for position in range(self.n_features_in_)]
        return frame.set_axis(getattr(self, "feature_names_in_", numbered), axis="columns")

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = tags.input_tags.string = True
        return tags


class TreeClassifier(ClassifierMixin, TreeEstimator):
    """ID3, C4.5 or CART, on numbers, text, dates and missing values with no encoding.

    The parameters are those of `fit`, and None means "as the algorithm has it". One that
    belongs to another pruning method is ignored, so that a grid can mix methods. After fitting,
    `model_` is the `Model`, which can explain and export itself.
    """

    def __init__(
        self,
        algorithm: str = DEFAULT_ALGORITHM,
        *,
        keep_identifiers: bool = False,
        criterion: str | None = None,
        categorical_split: str | None = None,
        fractional_missing: bool | None = None,
        max_depth: int | None = None,
        max_leaves: int | None = None,
        min_split: float | None = None,
        min_leaf: float | None = None,
        min_gain: float | None = None,
        split_on_zero_gain: bool | None = None,
        split_fractions: bool | None = None,
        average_gain_filter: bool | None = None,
        threshold_min_side: bool | None = None,
        threshold_penalty: bool | None = None,
        threshold_at_value: bool | None = None,
        weka_tolerance: bool | None = None,
        small_units: bool | None = None,
        collapse: bool | None = None,
        pruning: str | None = None,
        confidence: float | None = None,
        subtree_raising: bool | None = None,
        alpha: float | None = None,
        validation_pre_pruning: bool | None = None,
        validation: float | None = None,
        prune_on_tie: bool | None = None,
        seed: int | None = None,
    ) -> None:
        # scikit-learn reads the names from this signature, and wants each kept as it was given.
        self.__dict__.update({name: value for name, value in locals().items() if name != "self"})

    def fit(self, X: Any, y: Any) -> Self:
        frame = self._frame(X, y, reset=True)
        labels = column_or_1d(y, warn=True)
        if pd.isna(labels).any():
            raise DataError(_("y holds NaN or None. Leave out the rows that have no class."))
        check_classification_targets(labels)
        self.classes_ = np.unique(labels)
        # The tree keeps the classes in the table's order, which settles tied votes as `fit` does.
        is_declared = isinstance(getattr(y, "dtype", None), pd.CategoricalDtype)
        order = y.dtype.categories if is_declared else pd.unique(labels)
        classes = pd.Categorical(labels, categories=order)
        return self._fit(frame, classes, getattr(y, "name", None) or "class", "classification")

    def predict(self, X: Any) -> np.ndarray:
        check_is_fitted(self)
        return self.classes_[self._positions(self.model_.predict(self._frame(X)))]

    def predict_proba(self, X: Any) -> np.ndarray:
        """[row, class], in the order of `classes_`. The largest is always the predicted class's."""
        check_is_fitted(self)
        table = self.model_.predict_proba(self._frame(X))
        shares = table.reindex(columns=self.classes_).to_numpy(copy=True)
        # A tie goes by the table's order, but `classes_` is sorted: the last digit marks who won.
        codes = self.model_.tree.contents.predictions(table.to_numpy().copy(order="C"))
        winners = self._positions(table.columns)[codes]
        tied = np.flatnonzero(shares.argmax(axis=1) != winners)
        shares[tied, winners[tied]] = np.nextafter(shares[tied].max(axis=1), 1)
        return shares

    def _positions(self, labels: Any) -> np.ndarray:
        return pd.Index(self.classes_).get_indexer(pd.Index(labels))


class TreeRegressor(RegressorMixin, TreeEstimator):
    """CART by squared error. In all else it is like `TreeClassifier`."""

    algorithm = "cart"

    def __init__(
        self,
        *,
        keep_identifiers: bool = False,
        categorical_split: str | None = None,
        fractional_missing: bool | None = None,
        max_depth: int | None = None,
        max_leaves: int | None = None,
        min_split: float | None = None,
        min_leaf: float | None = None,
        min_gain: float | None = None,
        split_on_zero_gain: bool | None = None,
        split_fractions: bool | None = None,
        threshold_at_value: bool | None = None,
        pruning: str | None = None,
        alpha: float | None = None,
        validation_pre_pruning: bool | None = None,
        validation: float | None = None,
        prune_on_tie: bool | None = None,
        seed: int | None = None,
    ) -> None:
        self.__dict__.update({name: value for name, value in locals().items() if name != "self"})

    def fit(self, X: Any, y: Any) -> Self:
        frame = self._frame(X, y, reset=True)
        numbers = check_array(
            column_or_1d(y, warn=True), ensure_2d=False, dtype=float, input_name="y"
        )
        return self._fit(frame, numbers, getattr(y, "name", None) or "target", "regression")

    def predict(self, X: Any) -> np.ndarray:
        check_is_fitted(self)
        return self.model_.predict(self._frame(X)).to_numpy(copy=True)


def _needs_rows(*_arguments: Any, **_keywords: Any) -> NoReturn:
    raise DataError(
        _("This needs the training rows, which a pickled estimator lacks. Fit it again.")
    )


_GONE: Any = property(_needs_rows)


class RowlessTable(Table):
    frame = encoded = _GONE

    def __init__(self, table: Table, columns: tuple[Column, ...], target: Column) -> None:
        vars(self).update(columns=columns, target=target, names=table.names, habits=table.habits)

    __repr__ = object.__repr__


class RowlessModel(Model):
    recipe = validation = _GONE
    explain = _needs_rows

    def __init__(self, model: Model) -> None:
        # A column lists its values, which for names or measurements is as good as the rows.
        columns = tuple(
            column.around(model.grown.thresholds(position))
            for position, column in enumerate(model.table.columns)
        )
        target = model.table.target
        if model.is_regression:  # a picture's colour scale needs the two ends
            target = replace(target, levels=target.levels[[0, -1]])
        self.algorithm, self.options, self.pruning = model.algorithm, model.options, model.pruning
        self.table = RowlessTable(model.table, columns, target)
        self.grown, self.tree = (
            replace(tree, columns=columns, target=target) for tree in (model.grown, model.tree)
        )
