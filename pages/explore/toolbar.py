"""The right-hand end of the controls bar: which tree, presenter mode and downloads."""

import streamlit as st

from dtree_core.base.i18n import _
from pages.common import url
from pages.common.downloads import download_menu
from pages.common.state import View
from pages.explore import downloads, presenter
from pages.explore.position import Position


def show(view: View) -> None:
    position = Position(view)
    if position.is_wide:
        _switch(view, "columns", _("Each column"), position.steps.each_column)
    if position.was_pruned:
        _switch(view, "unpruned", _("Before pruning"), position.unpruned)
    if position.presenting:
        _switch(view, "ask", _("Ask first"), position.asking)
    _switch(view, "present", _("Present"), position.presenting)
    if position.presenting:
        presenter.present()
    elif (menu := download_menu()).open:
        with menu:
            downloads.menu(view)


def _switch(view: View, name: str, label: str, is_on: bool) -> None:
    """These switches renumber the steps, so the visitor's place is carried over."""

    def flip(on: bool) -> None:
        old = Position(view)
        url.put(step=None, step_reach=None, node=None, node_reach=None)
        url.put(columns=(old.is_wide and old.steps.each_column) or None)
        url.put(**{name: on or None})
        new = Position(view)
        if not old.stepper.is_untouched:
            step, reach = (
                new.steps.same_idea(n, old.steps) for n in (old.stepper.step, old.stepper.reach)
            )
            at_end = old.stepper.reach == len(old.steps) - 1
            new.stepper.go(step, len(new.steps) if at_end else reach)

    st.toggle(label, **url.tie(name, is_on, flip))
