"""The words on a drawn node, and the room they need."""

import textwrap
from collections.abc import Iterable
from dataclasses import dataclass
from os.path import commonprefix

from dtree_core.draw.shades import brief
from dtree_core.text.escape import cells
from dtree_core.text.numbers import weight
from dtree_core.tree.nodes import Node, Tree

CELL = 7.0  # points for one narrow character; a Chinese one takes two cells
LONGEST = 24  # cells on a line
NARROWEST = 12  # cells; a condition is not wrapped to less


def clipped(text: str, among: Iterable[str] = (), room: int = LONGEST) -> str:
    """Cut short for the screen, keeping the part that tells it from the others.

    >>> names = ["Approved after a review by the manager", "Approved after a review by the board"]
    >>> clipped(names[0]), clipped(names[0], names), clipped(names[1], names)
    ('Approved after a review…', 'Approved…manager', 'Approved…board')
    """
    if cells(text) <= room:
        return text if text.strip() else "“ ”"
    start = _start(text, room - 1)
    alike = [other for other in among if other != text and other.startswith(start)]
    if not alike or room < 6:
        return start + "…"
    shared = len(commonprefix([text, *alike]))  # noqa: RUF071 (these are not paths)
    word = text.rfind(" ", 0, min(shared, len(text) - 1)) + 1
    parting = word if 0 <= shared - word <= room // 4 else shared - 1
    head = _start(text, room // 3) + "…"
    return head + clipped(text[parting:], [other[parting:] for other in alike], room - cells(head))


def _start(text: str, room: int) -> str:
    start = text[:room]
    while cells(start) > room:
        start = start[:-1]
    return start


def _wrapped(text: str, room: int, break_words: bool = True) -> list[str]:
    if cells(text) <= room:
        return [text if text.strip() else "“ ”"]
    letters = room * len(text) // cells(text)
    return textwrap.wrap(text, letters, break_long_words=break_words) or ["“ ”"]


def amount(rows: float) -> str:
    """
    >>> amount(9.0), amount(253.408), amount(12500.4)
    ('9', '253.41', '12500')
    """
    return weight(rows, 0 if rows >= 1000 else 2)


@dataclass(frozen=True)
class Face:
    condition: list[str]  # the lines on the branch that leads here; none at the root
    title: list[str]
    counts: list[str]

    @property
    def width(self) -> float:
        texts = (*self.condition, *(line + " " for line in self.title), *self.counts)
        return max(44.0, CELL * min(max(map(cells, texts)), LONGEST) + 8)


def title_of(node: Node) -> str:
    return node.label if node.test is None else node.test.feature


def face(tree: Tree, node: Node, clip: bool = True) -> Face:
    """Long text is cut short on screen, where hovering shows it all, and wrapped in files."""
    title, counts, condition = title_of(node), _counts(tree, node), node.condition
    if not clip:
        above = [] if condition is None else _wrapped(condition, LONGEST)
        return Face(above, _wrapped(title, LONGEST), counts)
    title = clipped(title, tree.classes if node.is_leaf else (c.name for c in tree.columns))
    if node.arrival is None or condition is None:
        return Face([], [title], counts)
    # A long condition takes more lines before it takes more width, which is the scarcer.
    room = max(NARROWEST, cells(title), *map(cells, counts))
    condition = clipped(condition, node.arrival[0].branches)
    return Face(_wrapped(condition, room, break_words=False), [title], counts)


def class_counts(tree: Tree, node: Node) -> list[str]:
    """For example ["9 Yes", "5 No"] or ["4 (Y = 0)"]. Classes with no rows are left out.

    In regression, the mean with the standard deviation, and the size.
    """
    if tree.is_regression:
        spread = f" ± {brief(tree, node.spread)}" if node.errors else ""
        return [brief(tree, node.value) + spread, f"n = {amount(node.weight)}"]
    names = (x if x[:1].isalpha() else f"({tree.target.name} = {x})" for x in tree.classes)
    pairs = zip(node.weights, names, strict=True)
    return [f"{amount(rows)} {name}" for rows, name in pairs if rows > 1e-9]


def _counts(tree: Tree, node: Node) -> list[str]:
    """Short class names stand beside their counts. Others are left to the legend."""
    if tree.is_regression:
        return class_counts(tree, node)
    if len(tree.classes) > 4 or node.is_empty:
        return [f"n = {amount(node.weight)}"]
    names = tree.classes
    if cells("".join(names)) <= 6 and all(name.isalpha() for name in names):
        return [", ".join(class_counts(tree, node))]
    return [" : ".join(map(amount, node.weights))]
