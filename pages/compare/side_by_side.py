"""Two trees that share one selection, and the panel that explains the selected place."""

from collections.abc import Callable
from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from dtree_core.analysis.comparison import summary as words
from dtree_core.analysis.comparison.causes import LEFT
from dtree_core.analysis.comparison.mechanisms import Names
from dtree_core.analysis.comparison.partings import SIDE_NAMES, Comparison
from dtree_core.analysis.comparison.selection import Selection, caption_of, room_for
from dtree_core.analysis.comparison.slopes import slopes
from dtree_core.base.i18n import _
from dtree_core.data.source import Source
from dtree_core.model import Model
from dtree_core.text import escape
from dtree_core.text.document import to_html
from pages.common import state, url
from pages.common.cache import cached
from pages.common.viewer import tree_viewer


def show_tree(
    source: Source, model: Model, side: int, share: float = 0.5, levels: int = 4, **details: Any
) -> None:
    caption, room = caption_of(model, on_own_rows(source, model)), room_for(model, share, levels)
    key = SIDE_NAMES[side]
    tree_viewer(model.tree, key=key, caption=caption, room=room, height="var(--tree)", **details)


def on_own_rows(source: Source, model: Model) -> str:
    return cached(source, ("training score", model.options), lambda: words.on_own_rows(model))


class SideBySide:
    """The URL holds the node that was clicked, as in `node=right-12`."""

    def __init__(self, source: Source, comparison: Comparison, names: Names) -> None:
        self.source, self.comparison, self.names = source, comparison, names
        about = source.key, *(model.options for model in comparison.models)
        clicked = url.get("node", None, self._parse, about=about)
        self.selection = Selection(comparison, clicked)
        self.pair = self.selection.pair

    def _parse(self, text: str) -> tuple[int, int]:
        name, id = text.split("-")
        side = SIDE_NAMES.index(name)
        if int(id) not in self.comparison.models[side].tree:
            raise ValueError(text)
        return side, int(id)

    def select(self, side: int, id: int) -> None:
        url.put(node=f"{SIDE_NAMES[side]}-{id}")

    def tree(self, side: int, **details: Any) -> None:
        show_tree(
            self.source,
            self.comparison.models[side],
            side,
            on_select=lambda id: self.select(side, id),
            **self.selection.shown(side)._asdict(),
            **details,
        )

    def panel(self) -> DeltaGenerator:
        """Returns the column of words, for the caller to add to."""
        pair, digits = self.pair, state.digits()
        left, right = st.columns(2, gap="medium")
        with left, st.container(gap="xxsmall", key="why"):
            self._navigation()
            with st.spinner(_("Switching each rule in turn…"), show_time=True):
                blocks = self.selection.reasons(self.names, digits)
            st.html(to_html(blocks))
        if chart := slopes(pair, self.names, digits):
            right.html(to_html([chart]))
        return left

    def _navigation(self) -> None:
        ids, here = self.comparison.parting_ids, self.pair.nodes[LEFT].id
        at = ids.index(here) if self.pair.difference else None
        title, ring = words.headline(self.comparison), "<i></i>" if ids else ""
        with st.container(horizontal=True, vertical_alignment="center", gap="xsmall", wrap=False):
            st.html(
                f'<p class="where">{ring}<b>{escape.html(title)}</b> '
                f"<span>{escape.html(words.where(self.pair))}</span></p>"
            )
            labels = _("Previous parting"), _("Next parting")
            arrows(labels, at, len(ids), lambda to: self.select(LEFT, ids[to]))


def arrows(labels: tuple[str, str], at: int | None, count: int, go: Callable[[int], None]) -> None:
    """Back and forth through `count` places, in a ring. Nothing, if there is nowhere to go."""

    def arrow(label: str, icon: str, to: int) -> None:
        icon_name = f":material/{icon}:"
        st.button(label, icon=icon_name, key=icon, size="small", on_click=go, args=(to % count,))

    if count > (at is not None):
        arrow(labels[0], "chevron_left", (at or 0) - 1)
        position = "–" if at is None else f"{at + 1:,}"
        st.text(f"{position} / {count:,}", width="content")
        arrow(labels[1], "chevron_right", 0 if at is None else at + 1)
