"""The 50-minute lesson: what to open, and what to do there."""

from pathlib import Path
from urllib.parse import parse_qsl, urlsplit

import streamlit as st

from dtree_core.base.i18n import _
from dtree_core.teach import plan
from dtree_core.text import escape
from pages.common import style

style.add(Path(__file__).with_name("lesson.css"))
with st.container(key="plan", gap=None):
    st.html(f"<h1>{escape.html(_(plan.TITLE))}</h1><p>{escape.html(_(plan.ADVICE))}</p>")
    for number, (minutes, part) in enumerate(plan.timetable()):
        link = urlsplit(part.link)
        with st.container(key=f"part-{number}", horizontal=True, vertical_alignment="center"):
            st.html(f'<span class="minutes">{minutes}</span>', width=80)
            st.page_link(
                f"pages/{link.path.strip('/') or 'explore'}/page.py",
                label=escape.markdown(_(part.title)),
                query_params=dict(parse_qsl(link.query)),
                width=230,
            )
            st.html(escape.html(_(part.task)))
