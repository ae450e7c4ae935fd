"""A tree as an SVG, PNG or PDF file. The pygraphviz wheel brings its own Graphviz."""

import math
import threading

from dtree_core.base.errors import DataError
from dtree_core.base.i18n import _
from dtree_core.draw.dot import to_dot
from dtree_core.draw.window import Room, window_at
from dtree_core.tree.nodes import Tree

FORMATS = ("svg", "png", "pdf")
# Layout time grows faster than the tree, so past this size the lightest subtrees are folded.
POSTER = Room(width=math.inf, levels=100, nodes=1_000)
LARGEST_INCHES = {"png": "80,25", "pdf": "190,190"}

_graphviz_lock = threading.Lock()  # Graphviz keeps global state


def picture(tree: Tree, format: str = "svg") -> bytes:
    if format not in FORMATS:
        message = _("A picture's format must be one of {formats}, not “{format}”.")
        raise DataError(message.format(formats=", ".join(FORMATS), format=format))
    return draw(to_dot(tree, window_at(tree, tree.root, POSTER)), format)


def draw(dot: str, format: str) -> bytes:
    import pygraphviz

    with _graphviz_lock:
        graph = pygraphviz.AGraph(string=dot)
        if format in LARGEST_INCHES:
            graph.graph_attr["size"] = LARGEST_INCHES[format]
        if format == "png":
            graph.graph_attr["dpi"] = "200"
        try:
            return graph.draw(format=format, prog="dot")
        finally:
            graph.close()
