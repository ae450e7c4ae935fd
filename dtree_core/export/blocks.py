"""Blocks that show a table's rows or a whole tree."""

from dataclasses import dataclass

import pandas as pd

from dtree_core.base.i18n import _
from dtree_core.data.columns import cell_text
from dtree_core.draw.look import BESIDE_WORKING
from dtree_core.export import text_tree
from dtree_core.text import escape
from dtree_core.text.document import Grid
from dtree_core.tree.nodes import Tree


def rows_grid(frame: pd.DataFrame) -> Grid:
    cells = zip(*(column.tolist() for _name, column in frame.items()), strict=True)
    rows = [["?" if pd.isna(value) else cell_text(value, 12) for value in row] for row in cells]
    return Grid([str(name) for name in frame.columns], rows, text_columns=range(frame.shape[1]))


def with_rest(lines: list[list[str]], count: int) -> list[list[str]]:
    """A table's first lines, and one that counts the others."""
    if count == len(lines):
        return lines
    rest = _("{count:,} more").format(count=count - len(lines))
    return [*lines, [rest, *[""] * (len(lines[0]) - 1)]]


@dataclass(frozen=True)
class TreeFigure:
    """A picture where there are pictures and it would be readable on a page, or else text."""

    tree: Tree
    MOST_LEAVES = 14

    def html(self) -> str:
        if self.tree.n_leaves > self.MOST_LEAVES:
            return f"<pre>{escape.html(self.text())}</pre>"
        from dtree_core.draw.picture import picture

        svg = picture(self.tree, "svg", BESIDE_WORKING).decode()
        return f'<div class="dt-figure">{svg[svg.index("<svg") :]}</div>'

    def text(self) -> str:
        return text_tree.to_text(self.tree)

    def markdown(self) -> str:
        return "\n".join(f"    {line}" for line in self.text().split("\n"))  # a code block

    def latex(self) -> str:
        lines = (
            rf"\hspace*{{{1.5 * min(depth, 20)}em}}{escape.latex(words)}\par"
            for depth, words in text_tree.lines(self.tree)
        )
        return "\n".join([r"{\parskip=0pt", *lines, "}"])
