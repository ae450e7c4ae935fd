"""What every page says of a cut-off, and of a class that the tree never predicts."""

from collections.abc import Callable

import streamlit as st

from dtree_core.analysis.evaluation import rare
from dtree_core.base.errors import DataError
from dtree_core.base.i18n import _
from dtree_core.text import escape
from dtree_core.text.phrases import cutoff_rule, held_out_share, some_of
from pages.common import messages, state


def note_use(view: state.View) -> None:
    """These change what the tree says, and are easily forgotten behind Options."""
    if share := view.options.test_share:
        st.caption(held_out_share(share), width="content")
        _undo(_("Grow on all the rows"), "all-rows", view.settings.change, "test_share", 0.0)
    if view.options.class_weights:
        real = _("For the real rates, see Segments on the Evaluate page.")
        st.caption(_("Counts and probabilities include class weights."), help=real, width="content")
    if view.options.cutoff is None:
        return
    order = _("Growing and pruning go by the majority. The cut-off then labels the leaves.")
    st.caption(escape.markdown(cutoff_rule(view.model.tree)), help=order, width="content")
    _undo(_("Remove the cut-off"), "no-cutoff", view.settings.set_cutoff, None)


def _undo(label: str, key: str, change: Callable[..., None], *args: object) -> None:
    icon = ":material/undo:"
    st.button(label, key=key, type="tertiary", size="small", icon=icon, on_click=change, args=args)


def offer_remedy(view: state.View, only_rare: bool = False) -> None:
    model = view.model
    lost = rare.never_predicted(model)
    if only_rare:
        lost = [label for label in lost if label in rare.rare_classes(model)]
    if not lost:
        return
    label = _("Make it find {classes}").format(classes=some_of([model.classes[x] for x in lost]))
    with st.container(key="rare", horizontal=True, vertical_alignment="center", gap="small"):
        st.markdown(
            ":material/visibility_off: " + escape.markdown(rare.warning(model, lost)),
            width="content",
        )
        st.button(
            escape.markdown(label if len(label) < 50 else _("Make it find them")),
            key="remedy",
            help=_("Balances the class weights and, if that is not enough, lets the tree grow."),
            size="small",
            on_click=_cure,
            args=(view,),
        )


def _cure(view: state.View) -> None:
    try:
        found = rare.remedy(
            view.model,
            lambda options: state.fitted(view.source, options, view.edits, view.algorithm),
        )
    except DataError as error:
        return messages.warn(error)
    if found is None:
        return messages.warn(
            _("Even with balanced weights and no pruning, no leaf has that class in the lead.")
        )
    options, change = found
    view.settings.choose(view.algorithm, **options.changes_from(view.settings.preset))
    st.toast(change, icon=":material/balance:", duration="long")
