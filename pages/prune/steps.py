"""The tree shrinking on the left, and the working of each comparison on the right."""

import math

import streamlit as st

from dtree_core.analysis.pruning import summary as prune_summary
from dtree_core.analysis.pruning.decisions import PruningDecision, tidy_alpha
from dtree_core.analysis.pruning.frames import ROOM, PruningFrames, in_context
from dtree_core.analysis.pruning.working import decision_working
from dtree_core.base.i18n import _, current_language
from dtree_core.text.document import to_html
from dtree_core.text.numbers import setting
from dtree_core.text.phrases import leaves_text
from pages.common import stage, state
from pages.common.cache import cached
from pages.common.messages import plain_errors
from pages.common.state import View
from pages.common.stepper import Stepper
from pages.common.viewer import tree_viewer
from pages.common.widgets import latex_menu
from pages.prune import examples, methods

tools = methods.picker


@st.fragment
@plain_errors()
def show(view: View) -> None:
    model = view.model
    frames = cached(view.source, ("frames", view.key), lambda: PruningFrames(model))
    stepper = Stepper(frames.last + 1, about=view.key)
    frame = stepper.step
    stepper.steps_of = lambda node: frames.frames_of(node, frame)
    decision = frames.at(frame)
    left, right = st.container(key="stage").columns([57, 43], gap="small")
    with left:
        tree = frames.drawn(frame)
        tree_viewer(
            tree,
            key="tree",
            selected=decision.step.node if decision else None,
            open_to=in_context(tree.node(decision.step.node)) if decision else (),
            stepper=stepper if frames.steps else None,
            marks=lambda node: frames.marks(node, frame),
            caption=leaves_text(frames.standing(frame).n_leaves),
            room=ROOM,
            height=stage.tree_height(),
        )
    with right, st.container(key=f"sheet-{decision and decision.index}", gap="xsmall"):
        if decision:
            _working(view, decision)
        else:
            _summary(view, frames)


def _working(view: View, decision: PruningDecision) -> None:
    blocks = decision_working(decision, state.digits())
    st.html(to_html(blocks))
    with st.container(horizontal=True, vertical_alignment="center"):
        if decision.step.method == "cost_complexity":
            _alpha_button(view, decision)
        latex_menu(blocks)


def _alpha_button(view: View, decision: PruningDecision) -> None:
    """No α can part links that are equally weak, so those go too."""
    low = decision.step.alpha or 0
    later = (step.alpha or 0 for step in decision.steps[decision.index :])
    same = low * (1 + 1e-9) + 1e-14 * decision.costs[0]
    alpha = tidy_alpha(low, next((a for a in later if a > same), math.inf))
    if st.button(
        _("Prune this far: set α to {alpha}").format(alpha=setting(alpha)),
        disabled=alpha == view.options.alpha,
    ):
        view.settings.change("alpha", alpha)
        st.rerun()


def _summary(view: View, frames: PruningFrames) -> None:
    model, digits = frames.model, state.digits()
    is_whole = model.tree.n_leaves == model.grown.n_leaves

    def write() -> tuple[str, str]:
        top = prune_summary.overview(model, frames.steps, view.dataset)
        return to_html(top), to_html(prune_summary.listing(model, frames.steps, digits))

    top, listing = cached(view.source, ("pruning", view.key, digits, current_language()), write)
    st.html(top)
    if is_whole:
        st.caption(_("Open a table where something is pruned:"))
        with st.container(horizontal=True, gap="xsmall"):
            examples.buttons("offer")
    could_try = methods.method_of(view.options) == "none" and not model.tree.root.is_leaf
    method, label = "error_based", _("Or try error-based pruning on this tree")
    if model.is_regression:
        could_try = is_whole and not model.tree.root.is_leaf and not model.options.needs_validation
        method, label = "reduced_error", _("Or try reduced-error pruning on this tree")
    if could_try and st.button(label, icon=":material/content_cut:", type="tertiary"):
        methods.choose(view, method)
        st.rerun()
    st.html(listing)
