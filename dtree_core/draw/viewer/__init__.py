"""The tree viewer of the app and of the player: its sources, and the data that it shows.

A mark is a name, several names, or names with the steps at which each holds.

    muted, marked, lit   the node and the branch into it: faded, ringed, or in the accent colour
    subtree              the node and all below it, tinted with the accent colour
    cut                  drawn as a leaf, with all below it gone
    removed              dashed and faded, as by pruning
    undecided            its rows are shown, but not its test or class, and nothing below it
    unmeasured           in regression: its mean and spread are hidden too, as they are asked for
    pruned, raised       a badge, like the "edited" that forced nodes get
"""

from collections.abc import Callable, Collection, Iterable, Mapping
from pathlib import Path
from typing import Any

from dtree_core.base.colours import SHADES, class_colour
from dtree_core.base.i18n import _
from dtree_core.draw.faces import are_numbers, clipped
from dtree_core.draw.shades import mean_scale
from dtree_core.draw.viewer.drawing import Drawing
from dtree_core.tree.nodes import Node, Tree

Marks = str | Iterable[str] | Mapping[str, range]

_FOLDER = Path(__file__).parent
HTML = (_FOLDER / "viewer.html").read_text("utf-8")
STYLESHEET = (_FOLDER / "viewer.css").read_text("utf-8")
# Inline modules cannot import each other, so the scripts are joined.
SCRIPT = "\n".join(
    (_FOLDER / f"{name}.js").read_text("utf-8")
    for name in ("camera", "picture", "controls", "viewer")
)


def surroundings(tree: Tree) -> dict[str, Any]:
    """What is the same for every window of a tree."""
    return {"legend": _legend(tree), "isShaded": tree.is_regression, "words": _words()}


def marked_nodes(
    tree: Tree,
    drawn: Drawing,
    marks: Mapping[int, Marks] | Callable[[Node], Marks] | None = None,
    beacons: Iterable[int] = (),
    steps_of: Callable[[Node], range] | None = None,
) -> list[dict[str, Any]]:
    """A fold that hides one of `beacons` is marked."""
    marked = {_standing_for(tree.node(n), drawn.ids) for n in beacons if n in tree}
    return [
        entry
        | {"marks": _marks(marks, node) | ({"marked": None} if node.id in marked else {})}
        | {"steps": _span(steps_of(node)) if steps_of else None}
        for entry in drawn.entries
        for node in [tree.node(entry["id"])]
    ]


def _legend(tree: Tree) -> list[tuple[str, str]]:
    """Words, each with the colour or colours of the key that comes before them."""
    if not tree.is_regression:
        names = tree.classes[:10]
        keys = [(clipped(name, tree.classes), class_colour(i)) for i, name in enumerate(names)]
        return [(f"{clipped(tree.target.name)}:", "")] * are_numbers(tree) + keys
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
