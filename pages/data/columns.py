"""One line for each column: its name and kind, which can be changed, and what it holds."""

import pandas as pd
import streamlit as st

from dtree_core.base.i18n import _, ngettext
from dtree_core.data.columns import kind_of
from dtree_core.data.editing import as_text, with_empty_column, with_kind, with_names
from dtree_core.data.notices import some
from dtree_core.data.source import Source
from pages.common import url
from pages.common.cache import cached
from pages.data import changes, rows


def show_size(source: Source) -> None:
    height, width = source.frame.shape
    missing = int(_missing(source).sum())
    parts = (
        ngettext("{count:,} row", "{count:,} rows", height).format(count=height),
        ngettext("{count:,} column", "{count:,} columns", width).format(count=width),
        ngettext("{count:,} missing cell", "{count:,} missing cells", missing).format(
            count=missing
        ),
    )
    st.caption(" · ".join(parts), width="content")


def show_columns(source: Source) -> None:
    kinds = {"categorical": _("Categorical"), "numeric": _("Numeric"), "date": _("Date")}
    summary = cached(source, "columns", lambda: _summary(source))
    # A new key after each change, so that a refused one does not stay on show.
    key = f"columns-{st.session_state.setdefault('columns_turn', 0)}"

    def change() -> None:
        st.session_state["columns_turn"] += 1
        edited = st.session_state[key]["edited_rows"]
        changes.apply(lambda: _changed(source, edited, {title: k for k, title in kinds.items()}))

    config = st.column_config
    with st.container(key="columns"):
        st.data_editor(
            summary.assign(kind=summary["kind"].map(kinds)),
            column_config={
                "name": config.TextColumn(_("Column"), required=True),
                "kind": config.SelectboxColumn(_("Kind"), options=[*kinds.values()], required=True),
                "missing": config.NumberColumn(_("Missing"), format="localized"),
                "distinct": config.NumberColumn(_("Distinct"), format="localized"),
                "values": config.TextColumn(_("Values")),
            },
            disabled=("missing", "distinct", "values"),
            hide_index=True,
            height=min(rows.HEIGHT - 50, 38 + rows.ROW_HEIGHT * len(summary)),
            row_height=rows.ROW_HEIGHT,
            key=key,
            on_change=change,
        )
    st.caption(_("Double-click a name or a kind to change it."))
    _choose_weights(source)
    if len(source.frame) <= rows.MOST_EDITED_ROWS:
        _add_column(source)


def _changed(source: Source, edited: dict[int, dict[str, str]], kinds: dict[str, str]) -> Source:
    names = {}
    for position, cells in edited.items():
        name = source.frame.columns[int(position)]
        if cells.get("kind") in kinds:
            source = with_kind(source, name, kinds[cells["kind"]])
        if "name" in cells:
            names[name] = cells["name"] or ""
    return with_names(source, names) if names else source


def _choose_weights(source: Source) -> None:
    numbers = [name for name, cells in source.frame.items() if kind_of(cells) == "numeric"]
    names = [
        name
        for name in source.frame
        if name in (*numbers, source.weights) and name != source.target
    ]

    def choose(name: str | None) -> None:
        """The column that held them before is learnt from again."""
        others = [other for other in source.ignore if other != source.weights]
        changes.apply(lambda: source.with_weights(name).with_ignore(others))

    st.selectbox(
        _("Row weights"),
        names,
        index=None,
        placeholder=_("Each row counts once"),
        help=_("A column of numbers. A row of weight 3 counts as three rows, and 0 leaves it out."),
        disabled=not names,
        width=300,
        **url.tie("weights", source.weights, choose),
    )


def _add_column(source: Source) -> None:
    def add() -> None:
        changes.apply(lambda: with_empty_column(source, st.session_state["new-column"]))

    form = st.form("add-column", border=False, clear_on_submit=True)
    with form, st.container(horizontal=True, vertical_alignment="bottom"):
        label = _("Name of a new column")
        st.text_input(label, key="new-column", placeholder=label, label_visibility="collapsed")
        st.form_submit_button(_("Add the column"), on_click=add)


def _missing(source: Source) -> pd.Series:
    return cached(source, "missing", lambda: len(source.frame) - source.frame.count())


def _summary(source: Source) -> pd.DataFrame:
    columns = [cells for _name, cells in source.frame.items()]
    return pd.DataFrame(
        {
            "name": source.frame.columns,
            "kind": list(map(kind_of, columns)),
            "missing": _missing(source).to_numpy(),
            "distinct": [cells.nunique() for cells in columns],
            "values": list(map(_values, columns)),
        }
    )


def _values(cells: pd.Series) -> str:
    ordered = kind_of(cells) != "categorical"
    shown = [cells.min(), cells.max()] if ordered else list(cells.dropna().unique()[:6])
    texts = as_text(pd.DataFrame({"shown": shown}))["shown"].dropna()
    return " … ".join(texts) if ordered else some(texts)
