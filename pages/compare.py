"""Two trees of one table side by side, and the rule behind every difference."""

from pathlib import Path

import streamlit as st

from dtree_core.comparing import compare
from dtree_core.i18n import N_, _
from dtree_core.render import document
from dtree_core.render.compare import slopes
from pages.common import downloads, state, style, url
from pages.common.controls import controls_bar
from pages.compare_parts import bias, ladder, lessons, scores, trees
from pages.compare_parts.scene import Scene, decoy_controls

VIEWS = {
    "trees": (N_("Side by side"), trees.show),
    "ladder": (N_("One rule at a time"), ladder.show),
    "scores": (N_("Scoreboard"), scores.show),
    "bias": (N_("Bias chart"), bias.show),
}


def toolbar(view: state.View) -> None:
    scene = Scene(view)
    decoy_controls(scene)
    source, plan, digits = scene.source, scores.plan_for(scene), state.digits()
    left, right = ({"algorithm": side.algorithm, **side.changes} for side in scene.sides)
    is_judged = any(side.options.needs_validation for side in scene.sides)
    validation = source.validation if is_judged else None

    def report() -> str:
        table = source.frame, source.target, left, right, source.ignore
        folds = plan.folds if plan else None
        found = compare(*table, keep_identifiers=True, validation=validation, folds=folds)
        return found.to_document("html", digits)

    name = downloads.file_name(source, "-comparison.html")
    downloads.download(_("Report"), report, name, icon=":material/download:", mime="text/html")


style.add(document.STYLESHEET + slopes.STYLESHEET)
style.add(Path(__file__).parent / "compare_parts" / "compare.css")
lessons.open_on_arrival()
scene = Scene(controls_bar(algorithm=False, identifiers=False, extras=toolbar))
with st.container(key="moral"):  # always there, so that the trees keep their place
    lessons.moral(scene)
with st.container(horizontal=True, horizontal_alignment="distribute", vertical_alignment="center"):
    name = st.segmented_control(
        _("View"),
        VIEWS,
        format_func=lambda name: _(VIEWS[name][0]),
        required=True,
        label_visibility="collapsed",
        **url.bind("view", "trees", VIEWS),
    )
    lessons.picker(scene)
VIEWS[name][1](scene)
