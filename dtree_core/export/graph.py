"""A whole tree as plain DOT, to edit by hand or to read with another program."""

import graphviz

from dtree_core.draw.dot import FONT
from dtree_core.draw.faces import class_counts
from dtree_core.draw.shades import colour_of
from dtree_core.text import escape
from dtree_core.tree.nodes import Tree


def to_dot(tree: Tree) -> str:
    font = {"fontname": FONT}
    box = {"shape": "box", "style": "rounded,filled", "fillcolor": "white"}
    graph = graphviz.Digraph(
        "tree", graph_attr={"ordering": "out"}, node_attr=font | box, edge_attr=font
    )
    for node in tree.walk():
        test, name = node.test, f"n{node.id}"
        lines = node.label if test is None else test.feature, ", ".join(class_counts(tree, node))
        label = f"<{'<br/>'.join(map(escape.dot, lines))}>"
        if test is None:
            graph.node(name, label, fillcolor=colour_of(node) + "40")
            continue
        graph.node(name, label)
        for branch, child in enumerate(node.children):
            graph.edge(name, f"n{child.id}", f"<{escape.dot(test.condition(branch)) or ' '}>")
    return graph.source
