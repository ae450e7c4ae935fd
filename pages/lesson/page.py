"""The 50-minute lessons: what to open, and what to do there."""

from pathlib import Path
from urllib.parse import parse_qsl, urlsplit

import streamlit as st

from dtree_core.base.i18n import _
from dtree_core.teach.plan import ADVICE, PLANS
from dtree_core.text import escape
from pages.common import style, url
from pages.common.widgets import tabs

# Streamlit's link to the first page has no path, so in a new tab it arrives here.
if url.page_values().keys() & {"present", "panel"}:
    st.switch_page("pages/explore/page.py", query_params=st.query_params.to_dict())
style.add(Path(__file__).with_name("lesson.css"))
with st.container(key="plan", gap=None):
    topics = {name: f"{at}. {_(each.topic)}" for at, (name, each) in enumerate(PLANS.items(), 1)}
    plan = PLANS[tabs(_("Lesson"), "plan", topics)]
    st.html(f"<h1>{escape.html(_(plan.title))}</h1><p>{escape.html(_(ADVICE))}</p>")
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
