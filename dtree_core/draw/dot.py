"""A window of a tree as a graph for Graphviz, ready to be drawn.

A branch's condition is the top line of the node it leads to. Unlike a free label on the edge, it
can never overlap another, and it costs no width.
"""

from collections import Counter

from dtree_core.base.colours import ACCENT, INK, MUTED, PAPER, class_colour
from dtree_core.base.i18n import ngettext
from dtree_core.draw.faces import CELL, Face, face
from dtree_core.draw.fonts import FONT
from dtree_core.draw.look import Look
from dtree_core.draw.render import Graph
from dtree_core.draw.shades import colour_of, mean_scale
from dtree_core.draw.window import GAP, Window
from dtree_core.text import escape
from dtree_core.text.escape import cells
from dtree_core.text.phrases import leaves_text
from dtree_core.tree.nodes import Node, Tree

TRACK = MUTED + "40"
THINNEST = 0.08  # of a bar: the mark of a mean with no spread
PLAIN = 'border="0" cellspacing="0" cellpadding="0"'


def graph_of(tree: Tree, window: Window, look: Look | None = None) -> Graph:
    """With a look it is for a file. Without, it is for the viewer, which clips long text."""
    graph, lit, nodes = _blank(look), look.lit if look else frozenset(), window.walk()
    is_sideways = look is not None and look.direction == "right"
    as_leaf = {node.id for node in nodes if node.is_leaf or (look and window.is_folded(node))}
    faces = {n.id: face(tree, n, not look, window.figures, n.id in as_leaf) for n in nodes}
    # Each condition gets the room of the tallest on its level, so that the boxes line up.
    tallest: Counter[int] = Counter()
    for node in () if is_sideways else nodes:
        tallest[node.depth] = max(tallest[node.depth], len(faces[node.id].condition))
    with_folds = {n.depth for n in nodes if look and not is_sideways and window.is_folded(n)}
    for node in nodes:
        words = faces[node.id]
        box = _box(node, words, node.id in as_leaf, node.id in lit, margin=6 if look else 14)
        lines = tallest[node.depth] or len(words.condition)
        above = _row(words.condition, node.id in lit, lines) if words.condition else ""
        fold = "+ " + leaves_text(node.n_leaves) if window.is_folded(node) else ""
        below = _row([fold or " "]) if fold or node.depth in with_folds else ""
        label = f'<<table {PLAIN}>{above}<tr><td port="box">{box}</td></tr>{below}</table>>'
        graph.nodes.append((f"n{node.id}", {"label": label, "id": f"n{node.id}"}))
    for node in nodes:
        before, after = window.spare_branches(node)
        _fold_branches(graph, node, before, before.stop - 1)
        for child in window.children(node):
            width = 1 + 6 * child.weight / (window.top.weight or 1)
            edge = {"id": f"e{child.id}", "penwidth": f"{width:.2f}"}
            edge |= {"style": "dashed"} if child.is_empty else {}
            edge |= {"color": ACCENT, "penwidth": f"{width + 1:.2f}"} if child.id in lit else {}
            graph.edges.append((f"n{node.id}", f"n{child.id}", edge))
        _fold_branches(graph, node, after, after.start)
    return graph


def _blank(look: Look | None) -> Graph:
    font = {"fontname": FONT, "fontcolor": INK}
    graph = Graph(
        {
            "bgcolor": PAPER if look else "transparent",
            "ordering": "out",
            "outputorder": "edgesfirst",
            "splines": "line",
            "nodesep": f"{GAP / 72:.2f}",
            "ranksep": "0.3" if look else "0.26",
            "pad": "0.1",
            "fontsize": "12",
            **font,
        },
        # The viewer sets its own type. Small text leaves sizes to the cells, not to local fonts.
        {"shape": "plain", "fontsize": "13" if look else "9", **font},
        {"arrowhead": "none", "color": MUTED, "tailport": "s", "headport": "n"},
    )
    if look and look.direction == "right":
        graph.attributes |= {"rankdir": "LR", "ranksep": "0.6"}
        graph.edge_attributes |= {"tailport": "box:e", "headport": "box:w"}
    return graph


def _fold_branches(graph: Graph, node: Node, spare: range, nearest: int) -> None:
    """One box stands for a run of branches. It has the id of the nearest of them."""
    if spare:
        name = node.children[nearest].id
        words = ngettext("{count} more branch", "{count} more branches", len(spare))
        row = _row([words.format(count=len(spare))])
        box = f'<table port="box" style="rounded" color="{MUTED}" cellborder="0">{row}</table>'
        graph.nodes.append((f"n{name}", {"label": f"<{box}>", "id": f"n{name}"}))
        graph.edges.append((f"n{node.id}", f"n{name}", {"id": f"e{name}", "style": "dashed"}))


def _box(node: Node, words: Face, as_leaf: bool, is_lit: bool, margin: int) -> str:
    tint = colour_of(node) + ("55" if node.tree.is_regression else "30") if as_leaf else PAPER
    border = f'color="{ACCENT}" border="3"' if is_lit else f'color="{MUTED}"'
    title, counts = _row(words.title, bold=True), "".join(_row([line]) for line in words.counts)
    shares = f"<tr><td>{bar(_bar_parts(node), words.width - margin)}</td></tr>"
    return (
        f'<table style="rounded" {border} bgcolor="{tint}" cellborder="0" cellspacing="0" '
        f'cellpadding="1"><tr><td cellpadding="0" height="2"></td></tr>{title}{shares}{counts}'
        "</table>"
    )


def _row(parts: list[str], bold: bool = False, lines: int = 1) -> str:
    words = "<br/>".join(map(escape.dot, parts))
    width = CELL * max(map(cells, parts))
    size = f'width="{width:.0f}" height="{3 + 14 * lines}"'
    return f"<tr><td {size}>{f'<b>{words}</b>' if bold else words}</td></tr>"


def _bar_parts(node: Node) -> list[tuple[str, float]]:
    """Class shares; or the mean and a standard deviation each way, on the tree's scale."""
    if not node.tree.is_regression:
        return [(class_colour(index), weight) for index, weight in enumerate(node.weights)]
    if node.is_withheld:
        return []
    scale = mean_scale(node.tree)
    start = min(scale.place(node.mean - node.spread), scale.place(node.mean) - THINNEST / 2)
    start = min(max(start, 0), 1 - THINNEST)
    end = max(scale.place(node.mean + node.spread), start + THINNEST)
    return [(TRACK, start), (scale.colour(node.mean), end - start), (TRACK, 1 - end)]


def bar(shares: list[tuple[str, float]], width: float) -> str:
    """Rounding the running total keeps the bar's length exact."""
    total, running, drawn, parts = sum(weight for _colour, weight in shares), 0.0, 0, []
    for colour, weight in shares:
        running += weight
        if total and (length := round(width * running / total) - drawn):
            parts.append(_patch(colour, length))
            drawn += length
    row = "".join(parts) or _patch(TRACK, round(width))
    # A cell of fixed size stays whole and central when the text makes the node wider.
    cell = f'<td fixedsize="true" width="{round(width)}" height="5"><table {PLAIN}><tr>{row}</tr>'
    margin = '<td width="5"></td>'
    return f"<table {PLAIN}><tr>{margin}{cell}</table></td>{margin}</tr></table>"


def _patch(colour: str, width: int) -> str:
    return f'<td width="{width}" height="5" bgcolor="{colour}"></td>'
