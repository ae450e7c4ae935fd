"""One click from a visitor's large table to a tree that fits on a slide."""

from functools import partial

import streamlit as st

from dtree_core.analysis.overfitting.small_tree import small_options, without_identifiers
from dtree_core.base.errors import DataError
from dtree_core.base.i18n import _
from pages.common import messages, state

FEWEST_ROWS = 100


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
    source = without_identifiers(view.source)
    fit = partial(state.fitted, source, algorithm="cart")
    stopped = _("The search for a small tree stopped when you moved on.")
    with messages.if_interrupted(stopped):
        try:
            with st.spinner(_("Trying trees of different sizes…"), show_time=True):
                options = small_options(view.options, len(source.frame), fit)
        except DataError as error:
            return messages.warn(error)
    state.use(source)
    state.tune(options)
    if options.class_weights != view.options.class_weights:
        balanced = _("To find the rare class, the class weights were balanced.")
        st.toast(balanced, icon=":material/balance:", duration="long")
