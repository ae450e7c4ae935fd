"""A window of a tree in Graphviz's DOT language, ready to be drawn.

A branch's condition is the top line of the node it leads to. Unlike a free label on the edge, it
can never overlap another, and it costs no width.
"""

from collections import Counter

import graphviz

from dtree_core.base.colours import INK, MUTED, PAPER, class_colour, shade
from dtree_core.base.i18n import _, ngettext
from dtree_core.draw.faces import CELL, Face, face
from dtree_core.draw.shades import colour_of, mean_scale
from dtree_core.draw.window import GAP, Window
from dtree_core.text import escape
from dtree_core.text.escape import cells
from dtree_core.text.phrases import leaves_text
from dtree_core.tree.nodes import Node, Tree

FONT = "Helvetica,Arial,PingFang SC,Microsoft YaHei,Noto Sans CJK SC,sans-serif"
TRACK = MUTED + "40"
THINNEST = 0.08  # of a bar: the mark of a mean with no spread
PLAIN = 'border="0" cellspacing="0" cellpadding="0"'


def to_dot(tree: Tree, window: Window, *, for_viewer: bool = False) -> str:
    """The viewer clips long text and has its own legend."""
    # The viewer sets its own type. Small text leaves sizes to the cells, not to local fonts.
    font_size = "9" if for_viewer else "13"
    graph = graphviz.Digraph(
        "tree",
        graph_attr={
            "bgcolor": "transparent" if for_viewer else PAPER,
            "ordering": "out",
            "outputorder": "edgesfirst",
            "splines": "line",
            "nodesep": f"{GAP / 72:.2f}",
            "ranksep": "0.26" if for_viewer else "0.3",
            "pad": "0.1",
            "fontname": FONT,
        },
        node_attr={"shape": "plain", "fontname": FONT, "fontsize": font_size, "fontcolor": INK},
        edge_attr={"arrowhead": "none", "color": MUTED, "tailport": "s", "headport": "n"},
    )
    if not for_viewer:
        graph.attr(
            label=(_scale_legend if tree.is_regression else _legend)(tree),
            fontsize="12",
            fontcolor=INK,
        )
    nodes = window.walk()
    faces = {node.id: face(tree, node, clip=for_viewer) for node in nodes}
    # Each condition gets the room of the tallest on its level, so that the boxes line up.
    tallest: Counter[int] = Counter()
    for node in nodes:
        tallest[node.depth] = max(tallest[node.depth], len(faces[node.id].condition))
    for node in nodes:
        label = _label(node, faces[node.id], window.is_folded(node), tallest[node.depth])
        graph.node(f"n{node.id}", label, id=f"n{node.id}")
    for node in nodes:
        before, after = window.spare_branches(node)
        _fold_branches(graph, node, before, before.stop - 1)
        for child in window.children(node):
            width = 1 + 6 * child.weight / (window.top.weight or 1)
            style = "dashed" if child.is_empty else None
            ends = f"n{node.id}", f"n{child.id}"
            graph.edge(*ends, id=f"e{child.id}", penwidth=f"{width:.2f}", style=style)
        _fold_branches(graph, node, after, after.start)
    return graph.source


def _fold_branches(graph: graphviz.Digraph, node: Node, spare: range, nearest: int) -> None:
    """One box stands for a run of branches. It has the id of the nearest of them."""
    if spare:
        name = node.children[nearest].id
        words = ngettext("{count} more branch", "{count} more branches", len(spare))
        row = _row([words.format(count=len(spare))])
        box = f'<table style="rounded" color="{MUTED}" cellborder="0">{row}</table>'
        graph.node(f"n{name}", f"<{box}>", id=f"n{name}")
        graph.edge(f"n{node.id}", f"n{name}", id=f"e{name}", style="dashed")


def _label(node: Node, words: Face, is_folded: bool, lines_above: int) -> str:
    tint = colour_of(node) + ("55" if node.tree.is_regression else "30") if node.is_leaf else PAPER
    title, counts = _row(words.title, bold=True), "".join(_row([line]) for line in words.counts)
    bar = f"<tr><td>{_bar(_bar_parts(node), words.width - 14)}</td></tr>"
    box = (
        f'<table style="rounded" color="{MUTED}" bgcolor="{tint}" cellborder="0" cellspacing="0" '
        f'cellpadding="1"><tr><td cellpadding="0" height="2"></td></tr>{title}{bar}{counts}</table>'
    )
    above = _row(words.condition, lines=lines_above) if words.condition else ""
    below = _row(["+ " + leaves_text(node.n_leaves)]) if is_folded else ""
    return f"<<table {PLAIN}>{above}<tr><td>{box}</td></tr>{below}</table>>"


def _row(parts: list[str], bold: bool = False, lines: int = 1) -> str:
    words = "<br/>".join(map(escape.dot, parts))
    width = CELL * max(map(cells, parts))
    size = f'width="{width:.0f}" height="{3 + 14 * lines}"'
    return f"<tr><td {size}>{f'<b>{words}</b>' if bold else words}</td></tr>"


def _bar_parts(node: Node) -> list[tuple[str, float]]:
    """Class shares; or the mean and a standard deviation each way, on the tree's scale."""
    if not node.tree.is_regression:
        return [(class_colour(index), weight) for index, weight in enumerate(node.weights)]
    scale = mean_scale(node.tree)
    start = min(scale.place(node.mean - node.spread), scale.place(node.mean) - THINNEST / 2)
    start = min(max(start, 0), 1 - THINNEST)
    end = max(scale.place(node.mean + node.spread), start + THINNEST)
    return [(TRACK, start), (scale.colour(node.mean), end - start), (TRACK, 1 - end)]


def _bar(shares: list[tuple[str, float]], width: float) -> str:
    """Rounding the running total keeps the bar's length exact."""
    total, running, drawn, parts = sum(weight for _colour, weight in shares), 0.0, 0, []
    for colour, weight in shares:
        running += weight
        if total and (length := round(width * running / total) - drawn):
            parts.append(_patch(colour, length))
            drawn += length
    row = "".join(parts) or _patch(TRACK, round(width))
    # A cell of fixed size stays whole and central when the text makes the node wider.
    bar = f'<td fixedsize="true" width="{round(width)}" height="5"><table {PLAIN}><tr>{row}</tr>'
    margin = '<td width="5"></td>'
    return f"<table {PLAIN}><tr>{margin}{bar}</table></td>{margin}</tr></table>"


def _patch(colour: str, width: int) -> str:
    return f'<td width="{width}" height="5" bgcolor="{colour}"></td>'


def _scale_legend(tree: Tree) -> str:
    low, high = map(escape.dot, mean_scale(tree).ends)
    ramp = _bar([(shade(step / 19), 1) for step in range(20)], 100)
    name = escape.dot(_("{target}: mean ± standard deviation").format(target=tree.target.name))
    row = f"<td>{name}  </td><td>{low}</td><td>{ramp}</td><td>{high}</td>"
    return f'<<table border="0" cellspacing="4" cellpadding="0"><tr>{row}</tr></table>>'


def _legend(tree: Tree) -> str:
    keys = [
        f'<td align="left"><font color="{class_colour(index)}">■</font> {escape.dot(name)}  </td>'
        for index, name in enumerate(tree.classes)
    ]
    rows = "".join(f"<tr>{''.join(keys[i : i + 5])}</tr>" for i in range(0, len(keys), 5))
    return f'<<table border="0" cellspacing="4" cellpadding="0">{rows}</table>>'
