"""The words on a drawn node, and the room they need."""

import textwrap
from dataclasses import dataclass

from dtree_core.text.escape import cells
from dtree_core.text.numbers import weight
from dtree_core.tree.nodes import Node, Tree

CELL = 7.0  # points for one narrow character; a Chinese one takes two cells
LONGEST = 24  # cells on a line


def lines(text: str, clip: bool) -> list[str]:
    """Long text is cut short on screen, where hovering shows it all, and wrapped in files."""
    if cells(text) <= LONGEST:
        return [text if text.strip() else "“ ”"]
    letters = LONGEST * len(text) // cells(text)
    return [text[: letters - 1] + "…"] if clip else textwrap.wrap(text, letters)


def amount(rows: float) -> str:
    """
    >>> amount(9.0), amount(253.408), amount(12500.4)
    ('9', '253.41', '12500')
    """
    return weight(rows, 0 if rows >= 1000 else 2)


@dataclass(frozen=True)
class Face:
    condition: str  # on the branch that leads here; empty at the root
    title: str
    counts: str

    @property
    def width(self) -> float:
        texts = (self.condition, self.title + " ", self.counts)
        return max(44.0, CELL * min(max(map(cells, texts)), LONGEST) + 8)


def face(tree: Tree, node: Node) -> Face:
    title = node.label if node.test is None else node.test.feature
    return Face(node.condition or "", title, _counts(tree, node))


def class_counts(tree: Tree, node: Node) -> list[str]:
    """For example ["9 Yes", "5 No"] or ["4 (Y = 0)"]. Classes with no rows are left out."""
    names = (x if x[:1].isalpha() else f"({tree.target.name} = {x})" for x in tree.classes)
    pairs = zip(node.weights, names, strict=True)
    return [f"{amount(rows)} {name}" for rows, name in pairs if rows > 1e-9]


def _counts(tree: Tree, node: Node) -> str:
    """Short class names stand beside their counts. Others are left to the legend."""
    if len(tree.classes) > 4 or node.is_empty:
        return f"n = {amount(node.weight)}"
    names = tree.classes
    if cells("".join(names)) <= 6 and all(name.isalpha() for name in names):
        return ", ".join(class_counts(tree, node))
    return " : ".join(map(amount, node.weights))
