"""The segments as a table whose headings can be picked, to sort by them."""

from itertools import groupby

import numpy as np
import pandas as pd

from dtree_core.analysis.segments.report import Field
from dtree_core.text import escape


def in_order(field: Field, descending: bool) -> np.ndarray:
    """The leaves, counted from 0. Ties stay from left to right, and undefined values come last."""
    values = pd.Series(field.values)
    return values.sort_values(ascending=not descending, kind="stable").index.to_numpy()


def segments_table(fields: list[Field], leaves: np.ndarray, by: int, descending: bool) -> str:
    """The headings are its only cells that can be picked, so they are its first row."""
    groups = [(rows, len([*among])) for rows, among in groupby(field.rows for field in fields)]
    top = "".join(f'<th colspan="{count}">{escape.html(rows)}' for rows, count in groups)
    order = f' aria-sort="{"descending" if descending else "ascending"}"'
    head = "".join(
        f'<td role="columnheader"{order * (at == by)}>{escape.html(field.title)}'
        for at, field in enumerate(fields)
    )
    body = "".join(
        "<tr>" + "".join(f'<th role="gridcell">{escape.html(f.text(leaf))}' for f in fields)
        for leaf in leaves.tolist()
    )
    return f'<table class="segments"><thead><tr>{top}<tr>{head}<tbody>{body}</table>'
