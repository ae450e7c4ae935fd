"""`TreeClassifier` and `TreeRegressor`: `fit` in the shape of scikit-learn's estimators."""

from dataclasses import replace
from typing import Any, NoReturn, Self

import numpy as np
import pandas as pd
from scipy.sparse import csr_matrix
from sklearn.base import BaseEstimator, ClassifierMixin, RegressorMixin
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import (
    check_array,
    check_consistent_length,
    check_is_fitted,
    column_or_1d,
    validate_data,
)

from dtree_core.analysis.evaluation.importance import importances
from dtree_core.base.errors import DataError
from dtree_core.base.i18n import _
from dtree_core.data.columns import Column
from dtree_core.data.frames import settled
from dtree_core.data.table import Table
from dtree_core.model import Model, fit
from dtree_core.options import DEFAULT_ALGORITHM, without_unused


class TreeEstimator(BaseEstimator):
    algorithm: str

    def _fit(
        self, frame: pd.DataFrame, targets: Any, name: object, task: str, weights: Any
    ) -> Self:
        check_consistent_length(frame, targets)
        target = str(name)
        while target in frame:
            target += "_"
        frame[target] = targets
        weights = None if weights is None else np.asarray(weights)
        self.model_ = fit(settled(frame), target, task=task, weights=weights, **self._settings())
        return self

    @property
    def feature_importances_(self) -> np.ndarray:
        """[column of X]: its share of the impurity that the tests remove."""
        check_is_fitted(self)
        shares = importances(self.model_.tree)
        return shares.reindex(self._names(), fill_value=0.0).to_numpy(copy=True)

    def apply(self, X: Any) -> np.ndarray:
        """[row]: the id of its leaf. With a missing value, it takes the heaviest branch."""
        numbers, tree = self._numbers(X), self.model_.tree
        return tree.root.leaves[tree.leaves_for(numbers) - 1]

    def decision_path(self, X: Any) -> csr_matrix:
        """[row, node id]: 1 where the row passes. A missing value takes several branches."""
        numbers = self._numbers(X)
        visits = [
            (rows, np.full(len(rows), node.id))
            for node, rows, _parts in self.model_.tree.arrivals(numbers)
        ]
        rows, ids = map(np.concatenate, zip(*visits, strict=True))
        shape = numbers.shape[1], self.model_.grown.n_nodes
        return csr_matrix((np.ones(len(rows), dtype=np.int64), (rows, ids)), shape)

    def _numbers(self, X: Any) -> np.ndarray:
        check_is_fitted(self)
        model = self.model_
        return model.table.numbers(model.understand(self._frame(X)), model.tree.columns_used)

    def __getstate__(self) -> dict[str, Any]:
        """A pickle gets passed around, so it holds no training rows."""
        state = dict(super().__getstate__())
        if "model_" in state:
            state["model_"] = RowlessModel(self.model_)
        return state

    def _settings(self) -> dict[str, Any]:
        given = {name: value for name, value in self.get_params().items() if value is not None}
        if "class_weight" in given:  # scikit-learn's name for it
            given["class_weights"] = given.pop("class_weight")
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
        return frame.set_axis(self._names(), axis="columns")

    def _names(self) -> list[str]:
        numbered = [f"x{position}" for position in range(self.n_features_in_)]
        return list(getattr(self, "feature_names_in_", numbered))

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
        class_weight: Any = None,
        criterion: str | None = None,
        categorical_split: str | None = None,
        fractional_missing: bool | None = None,
        max_features: int | None = None,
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

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> Self:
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
        return self._fit(
            frame, classes, getattr(y, "name", None) or "class", "classification", sample_weight
        )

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
        max_features: int | None = None,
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

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> Self:
        frame = self._frame(X, y, reset=True)
        numbers = check_array(
            column_or_1d(y, warn=True), ensure_2d=False, dtype=float, input_name="y"
        )
        return self._fit(
            frame, numbers, getattr(y, "name", None) or "target", "regression", sample_weight
        )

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
    is_weighted = False

    def __init__(self, table: Table, columns: tuple[Column, ...], target: Column) -> None:
        vars(self).update(columns=columns, target=target, names=table.names, habits=table.habits)
        vars(self).update(is_weighted=table.is_weighted, weight_column=table.weight_column)
        vars(self).update(class_weights=table.class_weights)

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
