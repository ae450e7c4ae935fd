"""The tree viewer: click, hover, pan, zoom, folds, keyboard and, on request, stepping.

    tree_viewer(model.tree, key="data")  # just a tree

    tree_viewer(tree, key="predict", marks=dict.fromkeys(path_ids, "lit"), open_to=leaf_ids)

    tree_viewer(left, key="left", room=Room(700), marks=muted_or_marked, beacons=parting_ids,
                selected=node_id, on_select=remember_choice)

    tree_viewer(tree, key="prune", stepper=stepper, selected=node_id,
                marks=lambda node: {"subtree": range(3, 4), "cut": range(4, stepper.count)})

The marks are listed in `dtree_core.draw.viewer`. With steps, the browser shows the next picture at
once, without waiting for Python. Put the page's stepping part in an `@st.fragment`. Only a window
of the tree is drawn or sent, so `marks` is asked about few nodes.
"""

import time
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path

import streamlit as st

from dtree_core.draw import viewer
from dtree_core.draw.look import EXACT
from dtree_core.draw.viewer import Marks
from dtree_core.draw.viewer.drawing import UNFOLDED, drawing
from dtree_core.draw.window import Room
from dtree_core.tree.nodes import Node, Tree
from pages.common import figures
from pages.common.stepper import Stepper

_SOURCES = {
    "html": viewer.HTML,
    "css": viewer.STYLESHEET,
    "js": viewer.SCRIPT + Path(__file__).with_name("mount.js").read_text("utf-8"),
}


@dataclass
class _Memory:
    """What the browser is known to show. `revision` rises only when Python moves it, so that the
    echo of an earlier click never undoes a later one."""

    told: object = None
    revision: int = 0
    asked: object = None
    clicked: int | None = None
    unfolded: bool = False


def tree_viewer(
    tree: Tree,
    *,
    key: str,
    selected: int | None = None,
    on_select: Callable[[int], object] | None = None,
    marks: Mapping[int, Marks] | Callable[[Node], Marks] | None = None,
    open_to: Collection[int] = (),
    beacons: Iterable[int] = (),
    stepper: Stepper | None = None,
    caption: str = "",
    room: Room | None = None,
    height: int | str = 420,
    counts_only: bool = False,
) -> None:
    """Nodes are given by id. The window follows `selected`, unless paths are opened by `open_to`.

    A fold that hides one of `beacons` is marked. `height` is in pixels, or any CSS length.
    `counts_only` is for where the figures that the visitor chose would give an answer away.
    """
    memory = st.session_state.setdefault(f"{key}-memory", _Memory())
    if memory.asked != (asked := (id(tree), selected, tuple(open_to))):
        memory.asked, memory.clicked = asked, None
    position = stepper.position if stepper else None
    if memory.told != position or key not in st.session_state:
        memory.told, memory.revision = position, time.time_ns() // 1000

    def hear() -> None:
        event = st.session_state[key]["event"]
        memory.unfolded, memory.clicked = event["unfolded"], event["node"]
        if stepper and event["step"] is not None and event["revision"] == memory.revision:
            stepper.go(event["step"], event["reach"], event.get("gesture"))
            memory.told = stepper.position
        if on_select and event["node"] is not None:
            on_select(event["node"])

    focus = next((n for n in (memory.clicked, selected) if n is not None and n in tree), None)
    room = UNFOLDED if memory.unfolded else room or Room()
    shown = EXACT if counts_only else figures.chosen(tree.is_regression, EXACT)
    drawn = drawing(tree, focus, open_to, room._replace(figures=shown))
    steps_of = stepper.steps_of if stepper else None
    data = viewer.surroundings(tree) | {
        "svg": drawn.svg,
        "nodes": viewer.marked_nodes(tree, drawn, marks, beacons, steps_of),
        "selected": focus,
        "stepper": stepper and _stepper_data(stepper, memory.revision),
        "unfolded": memory.unfolded,
        "caption": caption,
        "height": f"{height}px" if isinstance(height, int) else height,
    }
    mount = st.components.v2.component("tree_viewer", **_SOURCES)  # type: ignore[arg-type]
    mount(key=key, data=data, on_event_change=hear)


def _stepper_data(stepper: Stepper, revision: int) -> dict[str, object]:
    return {
        "count": stepper.count,
        "step": stepper.step,
        "reach": stepper.reach,
        "keepsReach": stepper.keeps_reach,
        "revision": revision,
    }
