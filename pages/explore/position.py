"""Where the visitor is in the growth of the tree."""

from contextlib import nullcontext

import streamlit as st

from dtree_core.base.i18n import _
from dtree_core.engine.driver import Route
from dtree_core.explanation.explain import Explanation
from dtree_core.explanation.steps import Steps
from dtree_core.prune.fate import fate
from dtree_core.tree.nodes import Node
from pages.common import url
from pages.common.cache import Recent, cached
from pages.common.state import View
from pages.common.stepper import Stepper


class Position:
    def __init__(self, view: View) -> None:
        self.view, self.model = view, view.model
        model = self.model
        self.was_pruned = model.tree.n_nodes < model.grown.n_nodes
        self.unpruned = self.was_pruned and url.get("unpruned", False)
        self.presenting = url.get("present", False)
        asking = self.presenting and url.get("ask", False)
        self.key = view.key, self.unpruned, asking

        def prepare() -> tuple[Steps, Recent]:
            steps = Steps(model.grown if self.unpruned else model.tree, model.grown, asking)
            return steps, Recent(32 if view.source.dataset else 4)

        self.steps, self._explanations = cached(view.source, ("steps", self.key), prepare)
        self.tree = self.steps.tree
        opening = 0 if asking else self.steps.of(self.tree.root)[-1]
        self.stepper = Stepper(
            len(self.steps), self.steps.of, about=self.key, start=opening, keeps_reach=True
        )
        self.is_preview = self.stepper.is_untouched and not asking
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
        return self.steps.is_decided(self.node, self.stepper.step)

    @property
    def topic(self) -> str | None:
        """The column under discussion."""
        if self.step.stage == "candidate":
            return self.step.features[-1]
        return self.node.test.feature if self.shows_verdict and self.node.test else None

    @property
    def dividing_columns(self) -> list[str]:
        """Those that could be tested here, even where the algorithm did not look."""
        explanation = self.explanation
        names = [] if explanation.node.is_empty else self.model.features
        return [name for name in names if explanation.candidate(name).split]

    def is_decided(self, node: Node) -> bool:
        return self.steps.is_decided(node, self.stepper.reach)

    def marks(self, node: Node) -> dict[str, range]:
        marks = {"undecided": range(self.steps.of(node)[-1])}
        match fate(self.model.grown.node(node.id), self.model.tree):
            case "removed" | "raised":
                marks["removed"] = range(len(self.steps))
            case "replaced" if not self.unpruned:
                marks["raised"] = range(len(self.steps))
            case "replaced" | "made_leaf":
                marks["pruned"] = range(len(self.steps))
        return marks

    def visit(self, route: Route) -> None:
        """Show the whole tree, and the verdict at the end of a route or as near as there is."""
        node = self.tree.root
        for feature, branch in route:
            if node.test is None or node.test.feature != feature:
                break
            node = node.children[branch]
        self.stepper.go(self.steps.of(node)[-1], reach=len(self.steps))
