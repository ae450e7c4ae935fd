"""One click from a visitor's large table to a tree that fits on a slide."""

import streamlit as st

from dtree_core.analysis.overfitting.small_tree import alpha_for_small_tree, without_identifiers
from dtree_core.base.errors import DataError
from dtree_core.base.i18n import _
from dtree_core.options import options_for
from pages.common import messages, state
from pages.common.settings import of_task

FEWEST_ROWS = 100
# Smaller leaves would be pruned anyway, and they are slow to grow.
ROWS_PER_SMALLEST_LEAF = 1000


def offer(view: state.View) -> None:
    source = view.source
    if source.dataset or len(source.frame) < FEWEST_ROWS or state.is_tuned(view):
        return
    st.button(
        _("Find a small tree"),
        help=_(
            "Grows a CART tree and prunes it as far as its score on held-out rows allows. "
            "Those rows choose α, so a test file gives the fairest score afterwards."
        ),
        type="primary" if source.is_settled else "secondary",
        size="small",
        icon=":material/content_cut:",
        on_click=_choose,
        args=(view,),
    )


def _choose(view: state.View) -> None:
    min_leaf = len(view.source.frame) // ROWS_PER_SMALLEST_LEAF
    options = options_for("cart", min_leaf=min_leaf, **of_task(view.settings.task))
    source = without_identifiers(view.source)
    stopped = _("The search for a small tree stopped when you moved on.")
    with messages.if_interrupted(stopped):
        try:
            with st.spinner(_("Trying trees of different sizes…"), show_time=True):
                alpha = alpha_for_small_tree(state.fitted(source, options, (), "cart"))
        except DataError as error:
            return messages.warn(error)
    state.use(source)
    state.tune(alpha, min_leaf)
