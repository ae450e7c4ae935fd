"""A tree at a time: the gallery, this tree and its rows, the charts, and the working."""

from functools import partial

import numpy as np
import streamlit as st

from dtree_core.analysis.regions.boxes import best_plane
from dtree_core.base.i18n import _, current_language
from dtree_core.draw.window import Room
from dtree_core.ensemble.report import rounds_grid
from dtree_core.ensemble.shown import tables
from dtree_core.ensemble.shown.charts import Charts
from dtree_core.ensemble.shown.replay import Replay
from dtree_core.ensemble.shown.working import row_name, votes, working
from dtree_core.text import escape
from dtree_core.text.document import Block, Formula, to_html
from dtree_core.text.numbers import weight
from dtree_core.text.phrases import leaves_text
from pages.common import stage, state, url
from pages.common.cache import cached
from pages.common.canvas import canvas
from pages.common.ensemble_choice import Choice
from pages.common.messages import plain_errors
from pages.common.pick_table import pick_table
from pages.common.stepper import Stepper
from pages.common.viewer import tree_viewer
from pages.common.widgets import latex_menu, tabs
from pages.ensembles.parts import link_to_explore, replay_of


@st.fragment
@plain_errors()
def show(view: state.View, choice: Choice) -> None:
    top = st.container(gap=None)
    with top, st.container():  # for the progress, so that what follows keeps its place
        replay = replay_of(view, choice)
    # Another rate or sample keeps the step, so that the two can be compared.
    stepper = Stepper(
        len(replay.rounds), about=(view.source.key, choice.method, len(replay.rounds))
    )
    places = {int(number): place for place, number in enumerate(replay.row_numbers)}
    row = url.get("row", int(replay.row_numbers[replay.hardest]), places, about=view.source.key)
    round, place = stepper.step, places[row]

    with top:
        _gallery(replay, stepper, place)
    left, middle, right = st.container(key="stage").columns([35, 32, 33], gap="small")
    is_stump = replay.ensemble.options.max_depth == 1
    kind = "stump" if is_stump else "means" if choice.is_regression else "classes"
    with left, st.container(key=f"of-{kind}", gap="xsmall"):
        tree = replay.rounds[round].tree
        tree_viewer(
            tree,
            key="tree",
            stepper=stepper,
            caption="" if choice.is_regression else _size(replay, round),
            room=Room(520, levels=3),
            height=stage.tree_height("var(--tree)"),
        )
        with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
            link_to_explore(view, choice, replay, round)
            _offer_plane(view, replay)
        _rows(replay, round, place)
    key = "ensemble charts", choice.key
    charts = cached(view.source, key, lambda: Charts(replay), is_own=choice.is_own)
    with middle:
        _sketches(charts.one_tree(round, place) + charts.all_trees(round, place), "charts")
    with right, st.container(gap="xsmall"):
        _panels(view, choice, replay, round, place)
        _sketches(charts.errors(round), "curve")


def _sketches(markup: str, key: str) -> None:
    canvas("sketches", markup, key, "(point) => Number(point.dataset.row)", _choose_row)


def _size(replay: Replay, round: int) -> str:
    """AdaBoost's weights add up to 1 in the working, as in the books, and to the rows in a tree."""
    tree = replay.rounds[round].tree
    if replay.rounds[round].error is None:
        return leaves_text(tree.n_leaves)
    return _("Weights × {total}").format(total=weight(tree.root.weight))


def _gallery(replay: Replay, stepper: Stepper, place: int) -> None:
    html, shown = tables.gallery(replay, stepper.step, place)
    label = _("The trees, and what each says of row {row}").format(row=row_name(replay, place))
    with st.container(key="gallery", horizontal=True, vertical_alignment="center", gap="xsmall"):
        st.caption(escape.markdown(label), width=105)
        pick_table(
            html,
            key="trees",
            label=label,
            on_pick=lambda _row, at: stepper.go(shown.start + at),
            chosen=(0, stepper.step - shown.start),
        )


def _choose_row(number: int) -> None:
    url.put(row=number, panel="votes")


def _rows(replay: Replay, round: int, place: int) -> None:
    html, listed = tables.rows_table(replay, round, state.digits() + 1)
    pick_table(
        html,
        key="rows",
        label=_("The rows in this round"),
        on_pick=lambda at, _column: _choose_row(int(replay.row_numbers[listed[at]])),
        chosen=next(((int(at), None) for at in np.flatnonzero(listed == place)), None),
    )
    if len(listed) < replay.n_rows:
        note = _("The table lists {listed} of the {count:,} rows, and the charts show {shown:,}.")
        st.caption(note.format(listed=len(listed), count=replay.n_rows, shown=len(replay.rows)))


def _offer_plane(view: state.View, replay: Replay) -> None:
    source = view.source
    if replay.axes or sum(column.is_numeric for column in replay.ensemble.table.columns) < 2:
        return

    hint = _("Keep the two numeric columns that are tested most, to see the boundary.")
    if st.button(_("Two columns only"), help=hint, type="tertiary", icon=":material/scatter_plot:"):
        kept = best_plane(*(each.tree for each in replay.rounds))[:2]
        state.use(source.with_ignore({*source.ignore, *source.features} - {*kept}))
        st.rerun()


def _panels(view: state.View, choice: Choice, replay: Replay, round: int, place: int) -> None:
    digits = state.digits()
    top = st.container(key="panels", horizontal=True, vertical_alignment="center", gap="xsmall")
    titles = {"working": _("Working"), "votes": _("One case"), "rounds": _("All rounds")}
    panel = tabs(_("Panel"), "panel", titles, place=top, size="small")
    blocks: list[Block]
    if panel == "rounds":
        key = "rounds", choice.key, digits, current_language()
        grid = partial(rounds_grid, replay.ensemble, digits + 1)
        blocks = [cached(view.source, key, grid, is_own=choice.is_own)]
    elif panel == "votes":
        blocks = votes(replay, round, place, digits)
    else:
        blocks = working(replay, round, digits)
    with st.container(key="sheet", gap="xsmall"):
        st.html(to_html(blocks))
        if panel == "votes":
            st.caption(_("Click a row or a point to follow another."))
    if any(isinstance(block, Formula) for block in blocks):
        with top:
            st.space("stretch")
            latex_menu(blocks)
