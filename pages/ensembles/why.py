"""A few bootstrap samples of one table, and the trees that they grow."""

from dataclasses import replace

import streamlit as st

from dtree_core.base.i18n import _
from dtree_core.draw.window import Room
from dtree_core.ensemble.shown import tables
from dtree_core.ensemble.shown.working import why_many
from dtree_core.text.document import to_html
from dtree_core.text.phrases import tree_size
from pages.common import stage, state
from pages.common.ensemble_choice import Choice
from pages.common.viewer import tree_viewer
from pages.ensembles.parts import link_to_explore, replay_of

SAMPLES = 3


def show(view: state.View, choice: Choice) -> None:
    few = replace(choice, trees=SAMPLES)
    replay = replay_of(view, few)
    st.html(to_html(why_many(replay, state.digits())))
    for round, column in enumerate(st.container(key="stage").columns(SAMPLES, gap="small")):
        tree = replay.rounds[round].tree
        with column, st.container(gap="xsmall"):
            title = _("Sample {number}: a dot for each time that a row was drawn")
            st.caption(title.format(number=round + 1))
            st.html(tables.sample(replay, round))
            height = stage.tree_height("var(--stage) - 13.5rem")
            room = Room(520, levels=3 if tree.is_regression else 4)
            has_long_key = tree.is_regression or len(tree.classes) > 3
            size = "" if has_long_key else tree_size(tree)
            tree_viewer(tree, key=f"sample-{round}", caption=size, room=room, height=height)
            link_to_explore(view, few, replay, round)
