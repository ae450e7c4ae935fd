"""Two trees that share one selection, and the panel that explains the selected place."""

from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from dtree_core.analysis.comparison import reasons
from dtree_core.analysis.comparison import summary as words
from dtree_core.analysis.comparison.causes import LEFT
from dtree_core.analysis.comparison.mechanisms import Names
from dtree_core.analysis.comparison.partings import SIDE_NAMES, Comparison
from dtree_core.analysis.comparison.slopes import slopes
from dtree_core.base.i18n import _
from dtree_core.data.source import Source
from dtree_core.draw.window import Room
from dtree_core.model import Model
from dtree_core.text import escape
from dtree_core.text.document import Block, Paragraph, to_html
from dtree_core.tree.nodes import Node
from pages.common import state, url
from pages.common.cache import cached
from pages.common.viewer import tree_viewer

ACROSS = 1_400  # points for both trees
SHALLOW = 2
MOST_BEACONS = 200


def shares(left: Model, right: Model) -> list[float]:
    """Of the width. A tree with twice the other's leaves gets more."""
    ratio = left.tree.n_leaves / right.tree.n_leaves
    share = 0.57 if ratio > 2 else 0.43 if ratio < 0.5 else 0.5
    return [share, 1 - share]


def show_tree(
    source: Source, model: Model, side: int, share: float = 0.5, levels: int = 4, **details: Any
) -> None:
    caption = _("{leaves} · {score} on its own rows")
    if model.is_regression:
        caption = _("{leaves} · training RMSE {score}")
        levels = min(levels, 3)  # its nodes are taller
    caption = caption.format(leaves=words.leaves(model), score=on_own_rows(source, model))
    # A single row of leaves wastes no width, so more of it fits.
    room = Room(share * ACROSS * (1.15 if model.tree.depth == 1 else 1), levels)
    key = SIDE_NAMES[side]
    tree_viewer(model.tree, key=key, caption=caption, room=room, height="var(--tree)", **details)


def on_own_rows(source: Source, model: Model) -> str:
    return cached(source, ("training score", model.options), lambda: words.on_own_rows(model))


class SideBySide:
    """The URL holds the node that was clicked, as in `node=right-12`."""

    def __init__(self, source: Source, comparison: Comparison, names: Names) -> None:
        self.source, self.comparison, self.names = source, comparison, names
        first = LEFT, next(iter(comparison.parting_ids), 0)
        about = source.key, *(model.options for model in comparison.models)
        clicked = url.get("node", None, self._parse, about=about)
        self.side, self.id = clicked or first
        self.pair = comparison.pair_at(self.side, self.id)
        # Selecting a node opens it, which can take the root out of view. Not at first sight.
        self.is_overview = clicked is None and 0 < self.pair.nodes[LEFT].depth <= SHALLOW

    def _parse(self, text: str) -> tuple[int, int]:
        name, id = text.split("-")
        side = SIDE_NAMES.index(name)
        if int(id) not in self.comparison.models[side].tree:
            raise ValueError(text)
        return side, int(id)

    def select(self, side: int, id: int) -> None:
        url.put(node=f"{SIDE_NAMES[side]}-{id}")

    def tree(self, side: int, **details: Any) -> None:
        comparison = self.comparison
        subject = self.id if side == self.side else self.pair.nodes[side].id

        def marks(node: Node) -> tuple[str, ...]:
            found = comparison.difference_at(side, node.id)
            if found == "threshold" and node.id != subject:  # a slight difference, so a faint ring
                return "marked", "muted"
            if found:
                return ("marked", "lit") if self.is_overview and node.id == subject else ("marked",)
            is_shared = node.id in comparison.counterparts[side]
            return ("muted",) if is_shared and not comparison.is_same else ()

        beacons = comparison.parting_ids[:MOST_BEACONS]
        show_tree(
            self.source,
            comparison.models[side],
            side,
            selected=None if self.is_overview else subject,
            open_to=[subject] if self.is_overview else (),
            on_select=lambda id: self.select(side, id),
            marks=marks,
            beacons=[comparison.counterparts[LEFT][id] for id in beacons] if side else beacons,
            **details,
        )

    def panel(self) -> DeltaGenerator:
        """Returns the column of words, for the caller to add to."""
        pair, digits = self.pair, state.digits()
        left, right = st.columns(2, gap="medium")
        with left, st.container(gap="xxsmall", key="why"):
            self._navigation()
            with st.spinner(_("Switching each rule in turn…"), show_time=True):
                blocks: list[Block] = reasons.reasons(pair, self.names, digits)
            if self.id != pair.nodes[self.side].id:
                below = _("That node has no counterpart, as the trees had already parted here.")
                blocks.insert(0, Paragraph(below, "note"))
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
            if len(ids) > (at is not None):
                self._go(_("Previous parting"), "chevron_left", ids[(at or 0) - 1])
                position = "–" if at is None else f"{at + 1:,}"
                st.text(f"{position} / {len(ids):,}", width="content")
                after = ids[0 if at is None else (at + 1) % len(ids)]
                self._go(_("Next parting"), "chevron_right", after)

    def _go(self, label: str, icon: str, id: int) -> None:
        st.button(
            label,
            icon=f":material/{icon}:",
            key=icon,
            size="small",
            on_click=self.select,
            args=(LEFT, id),
        )
