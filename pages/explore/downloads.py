"""Everything that can be taken away."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from dtree_core.base.i18n import _
from dtree_core.draw.look import Look
from dtree_core.draw.picture import drawable
from dtree_core.export.formats import FORMATS, PICTURES, SUFFIXES, export
from dtree_core.export.sql import require_small_enough
from dtree_core.teach.handout import MAX_HANDOUT_NODES, handout
from dtree_core.text import escape
from dtree_core.tree.nodes import Tree
from pages.common import state, style, url
from pages.common.downloads import download, file_name, save_lesson, save_player
from pages.common.state import View
from pages.explore import slide
from pages.explore.position import Position


def menu(view: View) -> None:
    tree = Position(view).tree
    look, is_for_slide = slide.look_of(view, tree), slide.is_on()
    style.add(Path(__file__).with_name("downloads.css"))
    with st.container(width=900 if is_for_slide else 430, gap="xsmall"):
        save_player(view, "player", unpruned=tree is not view.model.tree)
        _pictures(view, tree, look)
        if is_for_slide:
            left, right = st.container(key="slide").columns([38, 62])
            with left, st.container(gap="xsmall"):
                slide.choices(view, tree, look)
            with right:
                slide.preview(view, tree, look)
        _others(view, tree, look)


def _pictures(view: View, tree: Tree, look: Look) -> None:
    problem = slide.refusal("png", view, tree, look, partial(drawable, tree, "png", look))
    with _row(_("The tree as a picture")):
        for name in PICTURES:
            is_barred = bool(problem) and name in ("png", "pdf")
            _button(name.upper(), view, partial(export, tree, name, look), name, disabled=is_barred)
        st.toggle(_("For a slide"), **url.bind("slide", False))
    if problem:
        st.caption(escape.markdown(problem))


def _button(
    title: str, view: View, make: Callable[[], str | bytes], name: str, **looks: Any
) -> None:
    format = FORMATS[name]
    download(title, make, file_name(view.source, format.ending), mime=format.mime, **looks)


def _others(view: View, tree: Tree, look: Look) -> None:
    source = view.source
    with _row(_("The tree as text or code")):
        for name, format in FORMATS.items():
            if name not in PICTURES:
                problem = _why_no_sql(view, tree) if name == "sql" else None
                make = partial(export, tree, name, look)
                _button(_(format.title), view, make, name, disabled=bool(problem), help=problem)

    with _row(_("Tables, as a workbook")):
        link = partial(st.page_link, icon=":material/arrow_forward:")
        link("pages/evaluate/page.py", label=_("Segments"), query_params={"panel": "segments"})
        link("pages/predict/page.py", label=_("Predictions"), query_params={"mode": "file"})

    too_large = view.model.grown.n_nodes > MAX_HANDOUT_NODES
    limit = _("A handout can have {count:,} nodes.").format(count=MAX_HANDOUT_NODES)
    with _row(limit if too_large else _("The whole working, as a handout")):
        for title in ("HTML", "Markdown", "LaTeX"):
            write = partial(handout, view.model, title.lower(), source.name, state.digits())
            ending = "-working" + SUFFIXES[title.lower()]
            download(title, write, file_name(source, ending), disabled=too_large)

    with _row(_("This view with its table, to upload again later")):
        save_lesson(view, "explore")


def _why_no_sql(view: View, tree: Tree) -> str | None:
    return slide.refusal("sql", view, tree, None, partial(require_small_enough, tree)) or None


def _row(title: str) -> DeltaGenerator:
    st.caption(title)
    return st.container(horizontal=True, vertical_alignment="center", gap="xsmall")
