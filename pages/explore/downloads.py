"""Everything that can be taken away."""

from functools import partial

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from dtree_core.base.i18n import _
from dtree_core.export.formats import FORMATS, SUFFIXES, export
from dtree_core.teach.handout import MAX_HANDOUT_NODES, handout
from pages.common import state
from pages.common.downloads import download, file_name, save_lesson, save_player
from pages.common.state import View
from pages.explore.position import Position

PICTURES = ("svg", "png", "pdf", "dot")


def menu(view: View) -> None:
    tree, source = Position(view).tree, view.source
    with st.container(width=430, gap="xsmall"):
        save_player(view, "player", unpruned=tree is not view.model.tree)
        rows = _row(_("The tree as a picture")), _row(_("The tree as text or code"))
        for name, format in FORMATS.items():
            with rows[name not in PICTURES]:
                title = name.upper() if name in PICTURES else _(format.title)
                make = partial(export, tree, name)
                download(title, make, file_name(source, format.ending), mime=format.mime)

        too_large = view.model.grown.n_nodes > MAX_HANDOUT_NODES
        limit = _("A handout can have {count:,} nodes.").format(count=MAX_HANDOUT_NODES)
        with _row(limit if too_large else _("The whole working, as a handout")):
            for title in ("HTML", "Markdown", "LaTeX"):
                write = partial(handout, view.model, title.lower(), source.name, state.digits())
                ending = "-working" + SUFFIXES[title.lower()]
                download(title, write, file_name(source, ending), disabled=too_large)

        with _row(_("This view with its table, to upload again later")):
            save_lesson(view, "explore")


def _row(title: str) -> DeltaGenerator:
    st.caption(title)
    return st.container(horizontal=True, gap="xsmall")
