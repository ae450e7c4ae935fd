"""A whole tree as plain DOT, to edit by hand or to read with another program."""

import graphviz

from dtree_core.base.colours import ACCENT
from dtree_core.base.i18n import _
from dtree_core.draw.faces import class_counts, measures
from dtree_core.draw.fonts import FONT
from dtree_core.draw.look import Look
from dtree_core.draw.shades import colour_of
from dtree_core.text import escape
from dtree_core.tree.nodes import Tree


def to_dot(tree: Tree, look: Look) -> str:
    tree = look.as_drawn(tree)
    font, figures = {"fontname": FONT}, look.figures(tree.is_regression)
    box = {"shape": "box", "style": "rounded,filled", "fillcolor": "white"}
    graph = graphviz.Digraph(
        "tree", graph_attr={"ordering": "out"}, node_attr=font | box, edge_attr=font
    )
    if title := look.heading(tree.target.name):
        graph.attr(label=f"<{escape.dot(title)}>", labelloc="t", **font)
    if look.direction == "right":
        graph.attr(rankdir="LR")

    def light(id: int) -> dict[str, str]:
        return {"color": ACCENT, "penwidth": "2.5"} if id in look.lit else {}

    depth = tree.depth if look.depth is None else look.depth
    for node in (node for node in tree.walk() if node.depth <= depth):
        test, name = node.test if node.depth < depth else None, f"n{node.id}"
        counts = _(", ").join(class_counts(tree, node, figures))
        lines = node.label if test is None else test.feature, counts, *measures(tree, node, figures)
        label = f"<{'<br/>'.join(map(escape.dot, lines))}>"
        if test is None:
            graph.node(name, label, fillcolor=colour_of(node) + "40", **light(node.id))
            continue
        graph.node(name, label, **light(node.id))
        for branch, child in enumerate(node.children):
            condition = f"<{escape.dot(test.condition(branch)) or ' '}>"
            graph.edge(name, f"n{child.id}", condition, **light(child.id))
    return graph.source
