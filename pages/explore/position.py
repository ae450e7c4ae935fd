"""Where the visitor is in the growth of the tree."""

from contextlib import nullcontext

import streamlit as st

from dtree_core.base.i18n import _
from dtree_core.base.recent import Recent
from dtree_core.engine.driver import Route
from dtree_core.explanation.explain import Explanation
from dtree_core.explanation.step_working import StepWorking
from dtree_core.explanation.steps import WIDE, Steps
from dtree_core.tree.nodes import Node
from pages.common import url
from pages.common.cache import cached
from pages.common.state import View, digits
from pages.common.stepper import Stepper


class Position:
    def __init__(self, view: View) -> None:
        self.view, self.model = view, view.model
        model = self.model
        self.was_pruned = model.tree.n_nodes < model.grown.n_nodes
        self.unpruned = self.was_pruned and url.get("unpruned", False)
        self.presenting = url.get("present", False)
        self.asking = self.presenting and url.get("ask", False)
        self.key = view.key, self.unpruned, self.asking
        # `step` always counts columns and `node` never does, so a link has one meaning.
        self.is_wide = len(model.features) > WIDE
        has_step = url.get("step", "", about=self.key) != ""
        each_column = not self.is_wide or url.get("columns", False) or has_step

        def prepare() -> tuple[Steps, Recent]:
            tree = model.unpruned if self.unpruned else model.tree
            steps = Steps(tree, model.grown, self.asking, each_column)
            return steps, Recent(32 if view.source.dataset else 4)

        key = "steps", self.key, each_column
        self.steps, self._explanations = cached(view.source, key, prepare)
        self.tree = self.steps.tree
        # Until the first step is taken, the finished tree is shown with the verdict at its root.
        self.stepper = Stepper(
            len(self.steps),
            self.steps.of,
            about=self.key,
            start=0 if self.asking else self.steps.of(self.tree.root)[-1],
            start_reach=0 if self.asking else len(self.steps) - 1,
            name="step" if each_column else "node",
            keeps_reach=True,
        )
        self.step = self.steps[self.stepper.step]
        self.node = self.step.node

    @property
    def explanation(self) -> Explanation:
        return self._explanations.get(self.node.id, self._explain)

    def _explain(self) -> Explanation:
        explanation = self.model.explain(self.node)
        with nullcontext() if self.view.source.dataset else st.spinner(_("Working it out…")):
            explanation.rows, explanation.candidates  # noqa: B018 (the slow part)
        return explanation

    @property
    def shows_verdict(self) -> bool:
        return self.step.shows_verdict

    @property
    def working(self) -> StepWorking:
        return StepWorking(self.step, self.explanation, digits(), self.presenting, self.asking)

    def is_scored(self, feature: str) -> bool:
        """Whether the column's score may be shown. When asking first, each waits for its step."""
        step = self.step
        return (
            not self.asking
            or self.shows_verdict
            or (feature in step.features and not step.is_question)
        )

    @property
    def topic(self) -> str | None:
        return self.step.topic

    @property
    def dividing_columns(self) -> list[str]:
        """Those that could be tested here, even where the algorithm did not look."""
        explanation = self.explanation
        names = [] if explanation.node.is_empty else self.model.features
        return [name for name in names if explanation.candidate(name).split]

    def is_decided(self, node: Node) -> bool:
        return self.steps.is_decided(node, self.stepper.reach)

    def marks(self, node: Node) -> dict[str, range]:
        return self.steps.marks(node, self.model.tree)

    def visit(self, route: Route) -> None:
        """Show the whole tree, and the verdict at the end of a route or as near as there is."""
        node = self.tree.root
        for feature, branch in route:
            if node.test is None or node.test.feature != feature:
                break
            node = node.children[branch]
        self.stepper.go(self.steps.of(node)[-1], reach=len(self.steps))
