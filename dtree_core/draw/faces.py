"""The words on a drawn node, and the room they need."""

import re
import textwrap
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from os.path import commonprefix

from dtree_core.base.i18n import _
from dtree_core.base.withholding import MASK
from dtree_core.criteria import Impurity
from dtree_core.draw.look import EXACT
from dtree_core.draw.shades import brief
from dtree_core.engine.impurity import total_impurities
from dtree_core.text.escape import cells
from dtree_core.text.numbers import number, percent, weight
from dtree_core.tree.conditions import Among, conditions_of
from dtree_core.tree.nodes import Node, Tree

CELL = 7.0  # points for one narrow character; a Chinese one takes two cells
LONGEST = 24  # cells on a line
NARROWEST = 12  # cells; a condition is not wrapped to less
MOST_CLASSES = 4  # of which each gets a figure in a node
MOST_VALUES = 3  # that a branch names one by one
_NUMBER = re.compile(r"[-+]?[\d.]+")
_IMPURITIES = {"entropy": ("H", Impurity.ENTROPY), "gini": ("Gini", Impurity.GINI)}

Figures = tuple[str, ...]  # keys of `look.FIGURES`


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


def wrapped(text: str, room: int, break_words: bool = True) -> list[str]:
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


def face(
    tree: Tree, node: Node, clip: bool = True, figures: Figures = EXACT, as_leaf: bool = False
) -> Face:
    """Long text is cut short on screen, where hovering shows it all, and wrapped in files."""
    title, condition = node.label if as_leaf else title_of(node), node.condition
    counts = [*_counts(tree, node, figures), *measures(tree, node, figures)]
    if not clip:
        condition = condition if "fractions" in figures else _values_named(node) or condition
        above = [] if condition is None else wrapped(condition, LONGEST)
        title = f"{tree.target.name} = {title}" if as_leaf and are_numbers(tree) else title
        return Face(above, wrapped(title, LONGEST), counts)
    title = clipped(title, tree.classes if node.is_leaf else (c.name for c in tree.columns))
    if node.arrival is None or condition is None:
        return Face([], [title], counts)
    # A long condition takes more lines before it takes more width, which is the scarcer.
    room = max(NARROWEST, cells(title), *map(cells, counts))
    condition = clipped(condition, node.arrival[0].branches)
    return Face(wrapped(condition, room, break_words=False), [title], counts)


def _values_named(node: Node) -> str:
    """For an audience: `= Fibre` in place of `∉ {DSL, None}`, where few values take the branch."""
    if node.arrival is None or (test := node.arrival[0]).column.is_open or not test.codes:
        return ""
    among = next(each for each in conditions_of(node) if each.column is test.column)
    assert isinstance(among, Among)
    names = [test.column.names[code] for code in among.passing]
    return "= " + _(" or ").join(names) if 0 < len(names) <= MOST_VALUES else ""


def are_numbers(tree: Tree) -> bool:
    """Classes such as 0 and 1 say nothing without the target's name."""
    return not tree.is_regression and all(map(_NUMBER.fullmatch, tree.classes))


def is_rounded(node: Node, figures: Figures) -> bool:
    """Small weights, such as those that add up to 1, would be lost by rounding."""

    def has_fractions(node: Node) -> bool:
        return bool(abs(node.weights - node.weights.round()).max() > 1e-6)

    root, is_asked = node.tree.root, "counts" in figures and "fractions" not in figures
    return is_asked and has_fractions(node) and (root.weight >= 100 or not has_fractions(root))


def _writer(node: Node, figures: Figures) -> Callable[[float], str]:
    def whole(rows: float) -> str:
        return "<1" if 1e-6 < rows < 0.5 else number(rows, 0)

    return whole if is_rounded(node, figures) else amount


def class_counts(tree: Tree, node: Node, figures: Figures = EXACT) -> list[str]:
    """For example ["9 Yes", "5 No"] or ["4 (Y = 0)"]. Classes with no rows are left out.

    In regression, the mean with the standard deviation, and the size.
    """
    write, is_counted = _writer(node, figures), _is_counted(figures)
    if tree.is_regression:
        spread = f" ± {brief(tree, node.spread)}" if node.errors else ""
        mean = MASK if node.is_withheld else brief(tree, node.value) + spread
        return [mean, *[f"n = {write(node.weight)}"] * is_counted]
    names = (x if x[:1].isalpha() else f"({tree.target.name} = {x})" for x in tree.classes)
    pairs = zip(node.weights, names, strict=True)
    return [f"{write(rows)} {name}" for rows, name in pairs if rows > 1e-9 and is_counted]


def _is_counted(figures: Figures) -> bool:
    return "counts" in figures or "fractions" in figures


def _counts(tree: Tree, node: Node, figures: Figures) -> list[str]:
    """Short class names stand beside their counts. Others are left to the legend."""
    if tree.is_regression or not _is_counted(figures):
        return class_counts(tree, node, figures)
    names, write = tree.classes, _writer(node, figures)
    if len(names) > MOST_CLASSES or node.is_empty:
        return [f"n = {write(node.weight)}"]
    if cells("".join(names)) <= 6 and all(name.isalpha() for name in names):
        return [", ".join(class_counts(tree, node, figures))]
    return [" : ".join(map(write, node.weights))]


def measures(tree: Tree, node: Node, figures: Figures) -> list[str]:
    """The lines below the counts. A node that no row reaches has none."""
    if node.is_empty:
        return []
    lines = [_percentages(tree, node)] if "percent" in figures else []
    for name, (symbol, impurity) in _IMPURITIES.items():
        if name in figures:
            total = total_impurities(impurity, node.weights[None])[0]
            lines.append(f"{symbol} = {number(total / node.weight)}")
    return lines


def _percentages(tree: Tree, node: Node) -> str:
    if tree.is_regression:
        return _("{share} of rows").format(share=_percent(node.weight / tree.root.weight))
    shares = node.weights / node.weight
    if len(shares) <= MOST_CLASSES:
        return " : ".join(map(_percent, shares))
    return f"{_percent(shares[node.label_index])} {clipped(node.label, tree.classes, 16)}"


def _percent(share: float) -> str:
    """Only a pure node may look pure.

    >>> _percent(0.742), _percent(0.003), _percent(0.997), _percent(1.0)
    ('74%', '<1%', '>99%', '100%')
    """
    if 1e-9 < share < 0.005 or 0.995 <= share < 1 - 1e-9:
        return "<1%" if share < 0.5 else ">99%"
    return percent(share, 0)
