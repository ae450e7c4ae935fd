"""The table as seen from one node: other rows greyed, and parts of rows with their weights."""

from collections.abc import Collection
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd

from dtree_core.base.colours import ACCENT, class_colour
from dtree_core.base.i18n import _
from dtree_core.data.columns import cell_text
from dtree_core.data.table import Table
from dtree_core.draw.faces import clipped
from dtree_core.draw.shades import mean_scale
from dtree_core.explanation.explain import Explanation
from dtree_core.text import escape
from dtree_core.text.escape import cells

STYLESHEET = Path(__file__).with_suffix(".css").read_text("utf-8").replace("ACCENT", ACCENT)
MOST_ROWS = 30
MOST_COLUMNS = 20
NARROW = 64  # cells; two halves of such a table fit side by side


class RowsTable(NamedTuple):
    html: str
    n_lines: int


def rows_table(
    explanation: Explanation, feature: str | None = None, identifiers: Collection[str] = ()
) -> RowsTable:
    """`feature` is the column under discussion. A long table starts with the node's own rows."""
    table, here = explanation.model.table, explanation.rows
    order = np.argsort(here)[:MOST_ROWS] if len(here) else here
    weights = dict(zip(here[order].tolist(), explanation.row_weights[order], strict=True))
    first = table.labelled_rows[: 2 * MOST_ROWS].tolist()
    rows = first if len(first) <= MOST_ROWS else list(dict.fromkeys([*weights, *first]))[:MOST_ROWS]

    names = [column.name for column in table.columns]
    if feature and len(names) > 8:  # or it could be scrolled out of view
        names.sort(key=lambda name: name != feature)
    labels = [name for name in identifiers if name not in (*names, table.weight_column)][:1]
    columns = [
        (name, _texts(table, name, rows), "topic" if name == feature else "")
        for name in [*labels, *names[:MOST_COLUMNS], table.target.name]
    ]
    width = sum(max(map(cells, [name, *texts])) + 2 for name, texts, _style in columns)
    has_fractions = table.is_weighted or any(weight != 1 for weight in weights.values())

    if explanation.criterion.is_regression:
        colours = list(map(mean_scale(explanation.node.tree).colour, table.targets[rows]))
    else:
        colours = list(map(class_colour, table.labels[rows]))

    def line(place: int) -> str:
        row = rows[place]
        parts = [f'<td class="{style}">{escape.html(texts[place])}' for _n, texts, style in columns]
        swatch = f'<i style="background:{colours[place]}"></i>'
        parts[-1] = f'<td class="class">{swatch}{escape.html(columns[-1][1][place])}'
        if has_fractions:
            parts.insert(0, _weight_cell(weights.get(row)))
        kind = 'class="here"' if row in weights else 'class="elsewhere" aria-disabled="true"'
        return f"<tr {kind}>{''.join(parts)}</tr>"

    titles = [(_("Weight"), "")] * has_fractions + [(name, style) for name, _t, style in columns]
    head = "".join(f'<th class="{style}">{escape.html(name)}' for name, style in titles)
    halves = 2 if width <= NARROW and 6 < len(first) <= MOST_ROWS else 1
    parts = np.array_split(np.arange(len(rows)), halves)
    tables = "".join(f"<table><tr>{head}</tr>{''.join(map(line, part))}</table>" for part in parts)
    note = ""
    if len(here) > len(weights) or len(names) > MOST_COLUMNS:
        note = _(
            "Showing {rows} of the {all_rows} rows here, and {columns} of {all_columns} columns."
        )
        shown = min(len(names), MOST_COLUMNS)
        note = note.format(
            rows=len(weights), all_rows=len(here), columns=shown, all_columns=len(names)
        )
    label = _("The rows at this node")
    html = f'<div class="rows" role="region" tabindex="0" aria-label="{label}">{tables}'
    return RowsTable(html + (f"<p>{note}</p>" if note else "") + "</div>", len(parts[0]) + 1)


def _weight_cell(weight: float | None) -> str:
    if weight is None or weight == 1:
        return "<td>" if weight is None else "<td>1"
    return f'<td class="topic">{weight:{".3g" if weight < 1000 else ".0f"}}'


def _texts(table: Table, name: str, rows: list[int]) -> list[str]:
    def text(value: object) -> str:
        shown = cell_text(value, 10)
        return shown if isinstance(value, float | pd.Timestamp) else clipped(shown, names)

    taken = table.frame[name].array.take(np.array(rows))
    values = np.asarray(taken, dtype=object) if taken.dtype.kind == "O" else list(taken)
    is_class = name == table.target.name and not table.target.is_numeric
    names = table.target.names if is_class else {*map(str, values)}
    return ["?" if gap else text(value) for value, gap in zip(values, taken.isna(), strict=True)]
