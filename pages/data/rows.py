"""The rows: an editor for a small table, a preview of a large one."""

import secrets
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import pandas as pd
import streamlit as st

from dtree_core.base.i18n import _
from dtree_core.data.columns import kind_of
from dtree_core.data.editing import as_text, as_typed, with_cells
from dtree_core.data.source import Source
from pages.data import changes

MOST_EDITED_ROWS = 1_000
MOST_EDITED_COLUMNS = 50
PREVIEW_CELLS = 20_000
BLANK_ROWS = 14
HEIGHT = 450
ROW_HEIGHT = 27
_SCRIPT = Path(__file__).with_suffix(".js").read_text("utf-8")


@dataclass
class _TypedCells:
    """The editor keeps its cursor and edits only while its arguments stay the same."""

    frames: list[pd.DataFrame]  # the tables that came from these cells
    start: pd.DataFrame
    latest: pd.DataFrame
    layout: dict[str, Any]
    key: str = field(default_factory=lambda: f"cells-{secrets.token_hex(4)}")


def show_rows(source: Source) -> None:
    rows, columns = source.frame.shape
    if rows <= MOST_EDITED_ROWS and columns <= MOST_EDITED_COLUMNS:
        _editor(source)
        return
    cells = _numbered(source.frame.head(min(MOST_EDITED_ROWS, PREVIEW_CELLS // columns)))
    st.dataframe(cells, **_layout(source))
    note = _(
        "The first {shown:,} rows. "
        "Tables of up to {rows:,} rows and {columns} columns can be edited."
    )
    st.caption(note.format(shown=len(cells), rows=MOST_EDITED_ROWS, columns=MOST_EDITED_COLUMNS))


def _editor(source: Source) -> None:
    typed = st.session_state.get("typed cells")
    if not (
        typed and typed.key in st.session_state and any(f is source.frame for f in typed.frames)
    ):
        cells = _numbered(as_typed(source))
        if cells.empty:
            cells = cells.reindex(range(BLANK_ROWS))
        typed = st.session_state["typed cells"] = _TypedCells(
            [source.frame], cells, cells, _layout(source)
        )
    with st.container(key="cells", gap=None):
        cells = st.data_editor(typed.start, num_rows="dynamic", key=typed.key, **typed.layout)
        st.components.v2.component("tab_key", js=_SCRIPT)(key="tab-key")
    st.caption(_("Type in a cell and the tree follows. The last line adds a row."))

    def retyped() -> Source:
        changed = with_cells(source, cells.set_axis(source.frame.columns, axis=1))
        typed.frames.append(changed.frame)  # now, as the next keystroke may cut this run short
        return changed

    if cells.fillna("").to_numpy().tolist() != typed.latest.fillna("").to_numpy().tolist():
        changes.apply(retyped)
        typed.latest, typed.frames = cells, typed.frames[-1:]
        st.rerun()  # the page above was drawn for the old table


def _numbered(frame: pd.DataFrame) -> pd.DataFrame:
    """Streamlit gives some column names a meaning, so the user's names are only labels."""
    return as_text(frame).set_axis([f"c{i}" for i in range(frame.shape[1])], axis=1).astype("str")


def _layout(source: Source) -> dict[str, Any]:
    columns = {
        f"c{i}": st.column_config.TextColumn(
            str(name), alignment="right" if kind_of(cells) == "numeric" else "left"
        )
        for i, (name, cells) in enumerate(source.frame.items())
    }
    return {
        "column_config": columns,
        "hide_index": True,
        "placeholder": "?" if len(source.frame) else "",
        "height": HEIGHT,
        "row_height": ROW_HEIGHT,
    }
