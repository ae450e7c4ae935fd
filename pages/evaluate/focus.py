"""What the visitor has picked: a score, a cell of the matrix, a row. All of it is in the URL."""

from abc import ABC, abstractmethod
from collections.abc import Hashable
from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar

import numpy as np
import streamlit as st

from dtree_core.analysis.evaluation.metrics import METRICS
from dtree_core.analysis.evaluation.residuals import ERROR_METRICS
from dtree_core.analysis.evaluation.results import ClassEvaluation, Evaluation, RegressionEvaluation
from dtree_core.analysis.evaluation.scores import subjects
from dtree_core.base.i18n import _
from pages.common import url
from pages.common.state import View


@dataclass(frozen=True)
class Focus(ABC):
    view: View
    evaluation: Evaluation
    key: Hashable  # changes when the evaluation does
    PANELS: ClassVar[tuple[str, ...]]

    @property
    def panels(self) -> list[str]:
        return [*self.PANELS, *["folds"] * bool(self.evaluation.folds)]

    @property
    def panel(self) -> str:
        asked = url.get("panel", "scores", [*self.PANELS, "folds"], about=self.PANELS)
        return asked if asked in self.panels else "scores"

    @property
    @abstractmethod
    def listed(self) -> np.ndarray:
        """The places, among the tested rows, of those in the list."""

    @cached_property
    def place(self) -> int:
        """Of the picked row among the tested rows. By default, the first that is listed."""
        rows, frame = self.evaluation.rows, self.evaluation.frame
        number = url.get("row", 0, url.whole_number(1, len(frame)), about=self.key)
        found = np.flatnonzero(rows == number - 1)
        return int(next(iter(found if len(found) else self.listed), 0))


@dataclass(frozen=True)
class ClassFocus(Focus):
    evaluation: ClassEvaluation
    PANELS = ("scores", "path", "roc", "segments", "importance")

    @property
    def metric(self) -> str:
        return url.get("score", "precision", METRICS, about=METRICS)

    @property
    def of(self) -> int | str:
        """The class or the average whose scores are worked out."""
        choices = list(subjects(self.evaluation.scores))
        return url.get("of", choices[self.positive], choices, about=self.evaluation.classes)

    @property
    def positive(self) -> int:
        """The class to start from."""
        return self.view.model.class_position()

    @property
    def classes(self) -> tuple[str, ...]:
        return self.view.model.classes

    def choose_positive(self) -> int:
        """A menu of the classes. A cut-off belongs to its class, so another class drops it."""
        has_cutoff, of = self.view.options.cutoff is not None, self.of
        is_picked = isinstance(of, int) and of < len(self.classes) and not has_cutoff

        def choose(label: int) -> None:
            url.put(of=label, cutoff=None, positive=None)

        return st.selectbox(
            _("Positive class"),
            range(len(self.classes)),
            format_func=self.classes.__getitem__,
            **url.tie("positive-class", int(of) if is_picked else self.positive, choose),
        )

    @property
    def cell(self) -> tuple[int, int] | None:
        """The actual and the predicted class."""
        position = url.whole_number(0, len(self.evaluation.classes) - 1)

        def parse(text: str) -> tuple[int, int]:
            actual, predicted = map(position, text.split("-"))
            return actual, predicted

        return url.get("cell", None, parse, about=self.evaluation.classes)

    @cached_property
    def listed(self) -> np.ndarray:
        """The cell's places among the tested rows. With no cell picked, those of every mistake."""
        actual, predicted, cell = self.evaluation.actual, self.evaluation.predicted, self.cell
        if cell is None:
            return np.flatnonzero(actual != predicted)
        return np.flatnonzero((actual == cell[0]) & (predicted == cell[1]))


@dataclass(frozen=True)
class RegressionFocus(Focus):
    evaluation: RegressionEvaluation
    PANELS = ("scores", "path", "segments", "importance")

    @property
    def metric(self) -> str:
        return url.get("score", "rmse", ERROR_METRICS, about=ERROR_METRICS)

    @property
    def rival(self) -> int:
        """Whose scores are worked out: 0 for the tree's, and 1 for the baseline's."""
        return url.get("of", 0, [0, 1], about=ERROR_METRICS)

    @property
    def listed(self) -> np.ndarray:
        return self.evaluation.worst_first
