"""Entropy for someone who has never met it, in four scenes with a bag of coloured balls."""

from pathlib import Path

import streamlit as st

from dtree_core.analysis.entropy.bag import why_not_for_regression
from dtree_core.analysis.entropy.scenes import SCENES
from dtree_core.base.i18n import _
from dtree_core.text import escape
from dtree_core.text.document import STYLESHEET, Paragraph, to_html
from pages.common import state, style, url
from pages.common.widgets import tabs
from pages.entropy.bag import bag_controls, current_bag, current_division, division_controls
from pages.entropy.canvas import lab_canvas
from pages.entropy.scenes import SHOW

ORDER = [*SCENES]


def choose_scene() -> str:
    with st.container(horizontal=True, horizontal_alignment="distribute"):
        titles = {name: f"{at} · {_(SCENES[name].tab)}" for at, name in enumerate(ORDER, 1)}
        name = tabs(_("Scene"), "scene", titles, wrap=True)
        if name != ORDER[-1]:
            following = ORDER[ORDER.index(name) + 1]
            label = _("Next: {scene}").format(scene=_(SCENES[following].tab))
            st.button(label, type="primary", on_click=url.put, kwargs={"scene": following})
    return name


def on_to_trees() -> None:
    ending = _(
        "A decision tree does just this. Its balls are the rows of a table, each column offers a "
        "split, and the one that gains most is made."
    )
    st.html(to_html([Paragraph(ending)]))
    st.page_link(
        "pages/explore/page.py", label=_("Watch a tree grow"), icon=":material/arrow_forward:"
    )


style.add(STYLESHEET)
style.add(Path(__file__).with_name("entropy.css"))
name = choose_scene()
scene, bag = SCENES[name], current_bag()
st.html(
    f'<div class="lab-lead"><h2>{escape.html(_(scene.title))}</h2>'
    f"<p>{escape.html(_(scene.lead))}</p></div>"
)
if state.current().settings.is_regression:
    st.caption(why_not_for_regression())
controls, picture, arithmetic = st.columns([25, 42, 33], gap="medium")
with controls, st.container(gap="xsmall"):
    if name == "split" and bag.total:
        division_controls(current_division(bag))
    else:
        bag_controls(bag)
if bag.total:
    with arithmetic, st.container(key="arithmetic", gap="small"):
        shown = SHOW[name](bag, state.digits())
        st.html(to_html(shown.working) + f'<p class="lab-dare">{escape.html(_(scene.dare))}</p>')
        if name == ORDER[-1]:
            on_to_trees()
    with picture, st.container(gap="xsmall"):
        lab_canvas(shown.picture, "picture")
        st.html(to_html([Paragraph(shown.sentence, "verdict")]))
else:
    picture.info(_("The bag is empty. Put a ball in to begin."))
