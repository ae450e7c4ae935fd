"""Tables on which pruning has something to show, each one click away."""

import streamlit as st

from dtree_core.analysis.pruning.examples import EXAMPLES
from dtree_core.base.i18n import _
from dtree_core.data.source import from_dataset
from dtree_core.options import PRESETS
from pages.common import state, url

OPENING_SHARE = 0.01  # of the target's variance, as a first α: rpart's default


def open_on_arrival() -> None:
    """The app's opening tree has nothing to prune, so a visitor who chose no other gets one."""
    linked = set(filter(url.was_linked, url.TREE))
    is_new = url.is_first_visit() and not url.page_values()
    if not (is_new or url.get(url.INSTEAD_OF, "")) or linked - {"dataset"}:
        return
    view = state.current()
    if view.key == (from_dataset("play_tennis").key, PRESETS["id3"], ()) and not linked:
        url.stand_in(dataset=EXAMPLES[0].dataset, algorithm=EXAMPLES[0].algorithm)
    elif view.options.is_regression and view.source.dataset:
        _start_pruning(view)


def _start_pruning(view: state.View) -> None:
    """Plain CART, which every regression table opens under, prunes nothing either."""
    if view.settings.changes or view.asked_edits:
        return
    changes = {"alpha": float(f"{OPENING_SHARE * view.model.grown.contents.costs[0]:.1g}")}
    for example in EXAMPLES:
        if view.dataset == example.dataset and view.source.key == from_dataset(view.dataset).key:
            changes = example.changes
    url.stand_in(**changes)


def menu() -> None:
    # A new key closes the menu once it has been used.
    key = f"examples-{st.session_state.get('examples_opened', 0)}"
    with st.popover(_("Examples"), icon=":material/menu_book:", key=key):
        buttons("menu")


def buttons(place: str) -> None:
    for number, example in enumerate(EXAMPLES):
        if st.button(_(example.title), key=f"{place}-{number}"):
            state.show(example.dataset, example.algorithm, **example.changes)
            state.set_edits(example.edits)
            url.put(panel=example.panel, step=None, against=None, instead_of=None, on=None)
            st.session_state["examples_opened"] = st.session_state.get("examples_opened", 0) + 1
            st.rerun()
