"""The choice of a pruning method, and its settings. They are the app's options, on every page."""

from functools import partial
from math import floor, log10

import streamlit as st

from dtree_core.analysis.pruning.words import only_for_classes
from dtree_core.base.i18n import _
from dtree_core.options import CHOICES, Options
from dtree_core.text.titles import option_help, option_title, value_title
from pages.common import messages, url
from pages.common.state import View
from pages.common.widgets import dropdown

PRE_PRUNING = "validation_pre_pruning"


def method_of(options: Options) -> str:
    is_early = options.pruning == "none" and options.validation_pre_pruning
    return PRE_PRUNING if is_early else options.pruning


def choose(view: View, method: str) -> None:
    if method == "error_based" and view.options.is_regression:
        return messages.warn(only_for_classes())
    view.settings.change(PRE_PRUNING, True)  # so that the validation settings outlast the change
    view.settings.change("pruning", "none" if method == PRE_PRUNING else method)
    view.settings.change(PRE_PRUNING, method == PRE_PRUNING)


def picker(view: View) -> None:
    titles = {method: value_title(method) for method in CHOICES["pruning"]}
    titles[PRE_PRUNING] = option_title(PRE_PRUNING)
    if view.options.is_regression:
        titles["error_based"] = _("Error-based (for classes)")
    tie = url.tie("prune-method", method_of(view.options), partial(choose, view))
    dropdown(option_title("pruning"), titles, 215, filter_mode=None, **tie)
    names = ["confidence", "subtree_raising", "alpha", "prune_on_tie"]
    for name in names + ["seed"] * (view.source.validation is None):
        if view.options.uses(name):
            _setting(view, name)


def _setting(view: View, name: str) -> None:
    """On one line with its title, and under a key other than that of the Options menu."""
    value, title = getattr(view.options, name), option_title(name)
    tied = url.tie(f"prune-{name}", value, partial(view.settings.change, name))
    if isinstance(value, bool):
        st.toggle(title, help=option_help(name), **tied)
        return
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall", width="content"):
        st.markdown(title, help=option_help(name), width="content")
        tied |= {"label_visibility": "collapsed", "width": 150}
        if name == "seed":
            st.number_input(title, min_value=0, **tied)
        else:
            step = 0.05 if name == "confidence" else _alpha_step(view)
            st.number_input(title, min_value=0.0, step=step, format="%g", **tied)


def _alpha_step(view: View) -> float:
    """In regression α is in the target's squared unit."""
    variance = view.model.grown.contents.costs[0] if view.options.is_regression else 0
    return 10.0 ** floor(log10(variance / 50)) if variance else 0.005
