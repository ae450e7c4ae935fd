"""The tree viewer: click, hover, pan, zoom, folds, keyboard and, on request, stepping.

    tree_viewer(model.tree, key="data")  # just a tree

    tree_viewer(tree, key="predict", marks=dict.fromkeys(path_ids, "lit"), open_to=leaf_ids)

    tree_viewer(left, key="left", room=Room(700), marks=muted_or_marked, beacons=parting_ids,
                selected=node_id, on_select=remember_choice)

    tree_viewer(tree, key="prune", stepper=stepper, selected=node_id,
                marks=lambda node: {"subtree": range(3, 4), "cut": range(4, stepper.count)})

A mark is a name, several names, or names with the steps at which each holds. With steps, the
browser shows the next picture at once, without waiting for Python. Put the page's stepping part in
an `@st.fragment`. Only a window of the tree is drawn or sent, so `marks` is asked about few nodes.

    muted, marked, lit   the node and the branch into it: faded, ringed, or in the accent colour
    subtree              the node and all below it, tinted with the accent colour
    cut                  drawn as a leaf, with all below it gone
    removed              dashed and faded, as by pruning
    undecided            its rows are shown, but not its test or class, and nothing below it
    unmeasured           in regression: its mean and spread are hidden too, as they are asked for
    pruned, raised       a badge, like the "edited" that forced nodes get
"""

import time
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import streamlit as st

from dtree_core.base.colours import SHADES, class_colour
from dtree_core.base.i18n import _
from dtree_core.draw.faces import clipped
from dtree_core.draw.shades import mean_scale
from dtree_core.draw.window import Room
from dtree_core.tree.nodes import Node, Tree
from pages.common.stepper import Stepper
from pages.common.viewer.drawing import UNFOLDED, drawing

Marks = str | Iterable[str] | Mapping[str, range]

_FOLDER = Path(__file__).parent
_SOURCES = {
    "html": (_FOLDER / "viewer.html").read_text("utf-8"),
    "css": (_FOLDER / "viewer.css").read_text("utf-8"),
    # Inline modules cannot import each other, so the scripts are joined.
    "js": "\n".join(
        (_FOLDER / f"{name}.js").read_text("utf-8")
        for name in ("camera", "picture", "controls", "viewer")
    ),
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
) -> None:
    """Nodes are given by id. The window follows `selected`, unless paths are opened by `open_to`.

    A fold that hides one of `beacons` is marked. `height` is in pixels, or any CSS length.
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
    drawn = drawing(tree, focus, open_to, UNFOLDED if memory.unfolded else room or Room())
    marked = {_standing_for(tree.node(n), drawn.ids) for n in beacons if n in tree}
    nodes = [
        entry
        | {"marks": _marks(marks, node) | ({"marked": None} if node.id in marked else {})}
        | {"steps": _span(stepper.steps_of(node)) if stepper else None}
        for entry in drawn.entries
        for node in [tree.node(entry["id"])]
    ]
    data = {
        "svg": drawn.svg,
        "nodes": nodes,
        "selected": focus,
        "legend": _legend(tree),
        "isShaded": tree.is_regression,
        "stepper": stepper and _stepper_data(stepper, memory.revision),
        "unfolded": memory.unfolded,
        "caption": caption,
        "height": f"{height}px" if isinstance(height, int) else height,
        "words": _words(),
    }
    mount = st.components.v2.component("tree_viewer", **_SOURCES)  # type: ignore[arg-type]
    mount(key=key, data=data, on_event_change=hear)


def _legend(tree: Tree) -> list[tuple[str, str]]:
    """Words, each with the colour or colours of the key that comes before them."""
    if not tree.is_regression:
        names = tree.classes[:10]
        return [(clipped(name, tree.classes), class_colour(i)) for i, name in enumerate(names)]
    low, high = mean_scale(tree).ends
    title = _("{target}, mean ± SD:").format(target=clipped(tree.target.name))
    return [(title, ""), (low, ""), (high, ", ".join(SHADES))]


def _standing_for(node: Node, drawn: Collection[int]) -> int | None:
    return next((n.id for n in reversed(node.nodes_from_root) if n.id in drawn), None)


def _marks(marks: Any, node: Node) -> dict[str, list[int] | None]:
    given = marks(node) if callable(marks) else (marks or {}).get(node.id, ())
    if isinstance(given, Mapping):
        return {name: _span(steps) for name, steps in given.items()}
    return dict.fromkeys([given] if isinstance(given, str) else given or ())


def _span(steps: range) -> list[int]:
    return [int(steps.start), int(steps.stop)]


def _stepper_data(stepper: Stepper, revision: int) -> dict[str, object]:
    return {
        "count": stepper.count,
        "step": stepper.step,
        "reach": stepper.reach,
        "keepsReach": stepper.keeps_reach,
        "revision": revision,
    }


def _words() -> dict[str, str]:
    return {
        "tree": _("Decision tree"),
        "start": _("Start over"),
        "back": _("Previous step"),
        "next": _("Next step"),
        "skip": _("Next node"),
        "end": _("Go to the end"),
        "play": _("Play or pause"),
        "scrubber": _("Step"),
        "in": _("Zoom in"),
        "out": _("Zoom out"),
        "fit": _("Fit the tree"),
        "unfold": _("Unfold more of the tree"),
        "undecided": _("Not decided yet"),
        "pruned": _("pruned"),
        "raised": _("raised"),
        "edited": _("edited"),
    }
