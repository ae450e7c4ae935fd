"""Tables on which an ensemble has something to show, each one click away."""

import streamlit as st

from dtree_core.base.i18n import N_, _
from dtree_core.ensemble.spec import METHODS, methods_for
from dtree_core.text import escape
from pages.common import state, url

EXAMPLES = {  # by dataset
    "moons": (N_("Two moons"), {"method": "forest"}),
    "adaboost_lihang": (N_("Li Hang 8.1"), {"method": "adaboost", "by": "error", "trees": "3"}),
    "boosting_lihang": (
        N_("Li Hang 8.2"),
        {"method": "gradient_boosting", "depth": "1", "rate": "1", "start": "zero", "trees": "6"},
    ),
}


def buttons(_view: state.View) -> None:
    st.caption(_("Examples"), width="content")
    for dataset in EXAMPLES:
        _button(dataset, "example")


def point_elsewhere(view: state.View, method: str) -> None:
    """Each kind of boosting suits one kind of target."""
    is_number = view.settings.is_regression
    other = methods_for(is_number)[-1]
    reason = (
        _("AdaBoost tells classes apart. For a number, use gradient boosting.")
        if is_number
        else _("Gradient boosting predicts a number. For classes, use AdaBoost.")
    )
    st.info(escape.markdown(reason), icon=":material/alt_route:")
    with st.container(horizontal=True):
        go = _(METHODS[other])
        st.button(go, key="other", type="primary", on_click=lambda: url.put(method=other))
        _button(next(x for x, each in EXAMPLES.items() if each[1]["method"] == method), "offer")


def _button(dataset: str, place: str) -> None:
    title, values = EXAMPLES[dataset]

    def go() -> None:
        state.choose_dataset(dataset)
        url.set_page_values(values)

    st.button(_(title), key=f"{place}-{dataset}", on_click=go)
