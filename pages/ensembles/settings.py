"""The ensemble's settings: those that a lesson turns are in view, and the rest folded away."""

from functools import partial
from typing import Any

import streamlit as st

from dtree_core.base.i18n import _
from dtree_core.base.limits import MAX_TREES
from dtree_core.ensemble.spec import METHODS, USUAL_RATES, Spec
from dtree_core.text.titles import option_help, option_title, value_title
from pages.common import url
from pages.common.ensemble_choice import DEEPEST, PARSERS, Choice
from pages.common.state import View
from pages.common.widgets import switch

QUICK_TREES = 30  # on the scoreboard, which grows eighteen ensembles


def chosen(view: View, method: str) -> Choice:
    """A depth, a rate or a criterion that suits one method would mislead in another."""
    task, family = view.settings.task, method if method in USUAL_RATES else "bags"
    values = {
        name: url.get(name, None, parse, about=None if name == "sample" else family)
        for name, parse in PARSERS.items()
    }
    if method == "scores":
        values["trees"] = values["trees"] or QUICK_TREES
    if view.options.class_weights:
        values["class_weights"] = url.tree_values()["class_weights"]
    return Choice(method if method in METHODS else "bagging", task == "regression", **values)


def _tie(name: str, value: object, usual: object) -> dict[str, Any]:
    return url.tie(name, value, lambda new: url.put(**{name: None if new == usual else new}))


def show(view: View, method: str, choice: Choice) -> None:
    spec, usual = choice.spec, Choice(choice.method, choice.is_regression).spec
    n_columns = len(view.source.features)
    if method != "why":
        with st.container(key="inline-trees", width="content"):
            count = QUICK_TREES if method == "scores" else usual.n_trees
            trees = _tie("trees", spec.n_trees, count)
            st.number_input(_("Trees"), 1, MAX_TREES, step=10 if spec.n_trees > 10 else 1, **trees)
    if method == "forest":
        drawn, plain = (s.options_for(n_columns).max_features or n_columns for s in (spec, usual))
        with st.container(key="inline-drawn", width="content"):
            st.number_input(_("Columns drawn"), 1, max(n_columns, 1), **_tie("drawn", drawn, plain))
    if method in USUAL_RATES:
        with st.container(key="inline-rate", width="content"):
            rate = _tie("rate", spec.learning_rate, usual.learning_rate)
            st.number_input(_("Learning rate"), 0.001, 2.0, step=0.1, format="%g", **rate)
    else:
        again = partial(url.put, sample=(spec.seed + 1) % 10**9)
        st.button(_("Draw again"), icon=":material/casino:", key="again", on_click=again)
    with st.popover(_("Options"), icon=":material/tune:"):
        if method != "scores":  # which has each method's defaults
            _each_tree(view, method, spec, usual)
        if not choice.is_regression:
            view.settings.field("class_weights")
        st.select_slider(_("Decimal places"), range(1, 9), **url.bind("digits", 3, range(1, 9)))


def note_class_weights(view: View) -> None:
    if view.options.class_weights:
        hint = _("The trees learn with them. Error rates and accuracy count the rows as they are.")
        st.caption(_("With class weights"), help=hint, width="content")


def _each_tree(view: View, method: str, spec: Spec, usual: Spec) -> None:
    st.number_input(
        option_title("max_depth"),
        1,
        DEEPEST,
        value=None,
        placeholder=_("No limit"),
        help=option_help("max_depth"),
        **_tie("depth", spec.options.max_depth, usual.options.max_depth),
    )
    if len(criteria := view.settings.choices("criterion")) > 1:
        by = _tie("by", spec.options.criterion, usual.options.criterion)
        titles = {name: value_title(name) for name in criteria}
        st.selectbox(option_title("criterion"), titles, format_func=titles.__getitem__, **by)
    if method == "gradient_boosting":
        starts = {"mean": _("The mean"), "zero": "0"}
        start = _tie("start", spec.start, usual.start)
        switch(_("The sum starts at"), starts, label_visibility="visible", **start)
    if method not in USUAL_RATES:
        st.number_input(option_title("seed"), 0, 10**9, **_tie("sample", spec.seed, 0))
