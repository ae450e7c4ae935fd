"""Question sheets and their key, to download."""

import streamlit as st

from dtree_core.base.i18n import N_, _
from dtree_core.export.formats import SUFFIXES
from dtree_core.teach import paper
from dtree_core.teach.exercise import MOST_ROWS
from dtree_core.teach.sheet import question_sheet
from dtree_core.teach.worksheet import Worksheet, make_worksheet
from dtree_core.text.document import to_html
from pages.common import style, url
from pages.common.downloads import download
from pages.practice.setup import Chosen, Fresh

MOST_VARIANTS = 200  # the command line makes more
FORMATS = {"html": N_("Web page, to print"), "latex": "LaTeX", "markdown": "Markdown"}


def homework(setup: Fresh | Chosen) -> None:
    first = setup.exercise(MOST_ROWS)
    choices, preview = st.columns([1, 2], gap="medium")
    with choices:
        variants = _variants() if isinstance(setup, Fresh) else 1
        format = st.radio(
            _("Format"),
            FORMATS,
            format_func=lambda format: _(FORMATS[format]),
            **url.bind("format", "html", FORMATS),
        )

        def sheets() -> Worksheet:
            if isinstance(setup, Chosen):
                return Worksheet([first])
            return make_worksheet(setup.spec, setup.seed, variants)

        look = {"icon": ":material/download:", "width": "stretch"}
        ending = SUFFIXES[format]
        download(
            _("Question sheets"),
            lambda: sheets().questions(format),
            f"questions{ending}",
            type="primary",
            **look,
        )
        download(_("Answer key"), lambda: sheets().key(format), f"key{ending}", **look)
        st.caption(
            _(
                "Each variant has a table of its own, and one page. The same seed gives the same "
                "sheets and the same key, so keep it from your students."
            )
            if isinstance(setup, Fresh)
            else _("One sheet on this table. For a different one each, choose “A fresh table”.")
        )
    style.add(paper.STYLE)
    preview.html(f'<div class="paper">{to_html([paper.Page(question_sheet(first))])}</div>')


def _variants() -> int:
    tie = url.bind("variants", 1, url.whole_number(1, MOST_VARIANTS))
    return int(st.number_input(_("Number of variants"), 1, MOST_VARIANTS, **tie))
