"""Everything that can be taken away."""

from functools import partial

import streamlit as st

from dtree_core.i18n import _
from dtree_core.render.dot import to_dot
from dtree_core.render.handout import MAX_HANDOUT_NODES, SUFFIXES, handout
from dtree_core.render.picture import FORMATS, picture
from pages.common import state
from pages.common.downloads import download, file_name
from pages.common.state import View
from pages.explore_parts.scene import Scene


def menu(view: View) -> None:
    tree = Scene(view).tree
    st.caption(_("Picture"))
    with st.container(horizontal=True, gap="xsmall"):
        for format in FORMATS:
            download(
                format.upper(), partial(picture, tree, format), file_name(view.source, f".{format}")
            )
        download("DOT", partial(to_dot, tree), file_name(view.source, ".dot"))
    too_large = view.model.grown.n_nodes > MAX_HANDOUT_NODES
    limit = _("A handout can have {count:,} nodes.").format(count=MAX_HANDOUT_NODES)
    st.caption(_("The whole working, as a handout"), help=limit if too_large else None)
    with st.container(horizontal=True, gap="xsmall"):
        for title in ("HTML", "Markdown", "LaTeX"):
            make = partial(handout, view.model, title.lower(), view.source.name, state.digits())
            name = file_name(view.source, "-working" + SUFFIXES[title.lower()])
            download(title, make, name, disabled=too_large)
