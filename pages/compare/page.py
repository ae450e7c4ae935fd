"""Two trees of one table side by side, and the rule behind every difference."""

from collections.abc import Callable
from pathlib import Path

import streamlit as st

from dtree_core.analysis.comparison import slopes
from dtree_core.analysis.comparison.report import ComparisonReport, compare
from dtree_core.base.i18n import N_, _
from dtree_core.text import document
from pages.common import downloads, state, style, url
from pages.common.controls import controls_bar
from pages.common.widgets import tabs
from pages.compare import bias, ladder, lessons, scores, trees
from pages.compare.matchup import Matchup, noise_controls, note_on_edits
from pages.compare.yours import intake
from pages.compare.yours import view as yours

VIEWS = {
    "trees": (N_("Side by side"), trees.show),
    "ladder": (N_("One rule at a time"), ladder.show),
    "scores": (N_("Scoreboard"), scores.show),
    "bias": (N_("Bias chart"), bias.show),
    intake.VIEW: (N_("Your tree"), yours.show),
}


def toolbar(view: state.View) -> None:
    matchup = Matchup(view)
    noise_controls(matchup)
    source, plan, digits = matchup.source, scores.plan_for(matchup), state.digits()
    left, right = ({"algorithm": side.algorithm, **side.changes} for side in matchup.sides)
    is_judged = any(side.options.needs_validation for side in matchup.sides)
    validation = source.validation if is_judged else None

    def report() -> ComparisonReport:
        table = source.frame, source.target, left, right, source.ignore
        folds = plan.folds if plan else None
        return compare(
            *table,
            weights=source.weights,
            task=view.settings.task,
            keep_identifiers=True,
            validation=validation,
            folds=folds,
        )

    def save(label: str, ending: str, make: Callable[[], str]) -> None:
        downloads.download(label, make, downloads.file_name(source, ending), mime="text/html")

    if (menu := downloads.download_menu()).open:
        with menu:
            st.caption(_("One file that steps through it in any browser, with no network"))
            rows = downloads.wants_rows(source)
            save(
                _("Player (HTML)"),
                "-compare.html",
                lambda: str(report().show(title=source.title, rows=rows, digits=digits)),
            )
            st.caption(_("Every finding on one page, to read or print"))
            save(_("Report"), "-comparison.html", lambda: report().to_document("html", digits))


style.add(document.STYLESHEET + slopes.STYLESHEET)
style.add(Path(__file__).with_name("compare.css"))
lessons.open_on_arrival()
is_yours = url.page_values().get("view") == intake.VIEW
extras = yours.toolbar if is_yours else toolbar
matchup = Matchup(controls_bar(algorithm=False, identifiers=is_yours, extras=extras))
with st.container(key="moral"):  # always there, so that the trees keep their place
    if not is_yours:
        lessons.moral(matchup)
        note_on_edits(matchup.view)
with st.container(horizontal=True, horizontal_alignment="distribute", vertical_alignment="center"):
    name = tabs(_("View"), "view", {name: _(title) for name, (title, _show) in VIEWS.items()})
    if is_yours:
        intake.examples(intake.handed_in(matchup.view))
    else:
        lessons.picker(matchup)
VIEWS[name][1](matchup)
