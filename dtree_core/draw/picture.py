"""A tree as an SVG, PNG or PDF file."""

import math

from dtree_core.base.errors import DataError
from dtree_core.base.i18n import _
from dtree_core.draw.dot import graph_of
from dtree_core.draw.fonts import require_letters
from dtree_core.draw.heading import heading
from dtree_core.draw.look import Look
from dtree_core.draw.render import Graph, draw, draw_apart
from dtree_core.draw.window import Room, Window, window_along, window_at
from dtree_core.tree.nodes import Tree

FORMATS = ("svg", "png", "pdf")
# Layout time grows faster than the tree, so past this size the lightest subtrees are folded.
POSTER = Room(width=math.inf, levels=100, nodes=1_000)
SIZES = {"svg": {}, "png": {"size": "80,25", "dpi": "200"}, "pdf": {"size": "190,190"}}
QUICK = 60  # nodes: an SVG of so few is drawn sooner than a process starts


def picture(
    tree: Tree, format: str = "svg", look: Look | None = None, room: Room = POSTER
) -> bytes:
    graph = drawable(tree, format, look or Look(), room)
    if format == "svg" and len(graph.nodes) <= QUICK:
        return draw(graph, format)
    try:
        return draw_apart(graph, format)
    except OSError as error:
        raise DataError(_("The picture could not be drawn: {cause}").format(cause=error)) from None


def drawable(tree: Tree, format: str, look: Look, room: Room = POSTER) -> Graph:
    """The graph for a file of this format, or else a refusal."""
    if format not in FORMATS:
        message = _("A picture's format must be one of {formats}, not “{format}”.")
        raise DataError(message.format(formats=", ".join(FORMATS), format=format))
    drawn = look.as_drawn(tree)
    window = window_for(drawn, look, room)
    graph = graph_of(drawn, window, look)
    graph.attributes |= SIZES[format] | {"label": heading(tree, window, look), "labelloc": "t"}
    if format == "png" and look.direction == "right":
        graph.attributes["size"] = "25,80"
    if format != "svg":
        require_letters(graph)
    return graph


def window_for(tree: Tree, look: Look, room: Room = POSTER) -> Window:
    room = room._replace(figures=look.figures(tree.is_regression))
    if look.depth == 0:
        return Window(tree.root, room.figures, {0: tree.root})
    if look.depth is not None:
        room = room._replace(levels=look.depth + 1)
    lit = [node for node in map(tree.node, sorted(look.lit)) if node.depth < room.levels]
    ends = [node for node in lit if node.is_leaf or node.depth == room.levels - 1]
    if ends and tree.n_nodes > room.nodes:  # or its path might be folded
        return window_along(tree, ends, room)
    return window_at(tree, tree.root, room)
