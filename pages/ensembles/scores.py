"""One tree and the ensembles on the same folds, and the columns that each relies on."""

import streamlit as st

from dtree_core.base.i18n import _
from dtree_core.ensemble.scoreboard import MOST_COLUMNS, Scoreboard, scoreboard
from dtree_core.options import options_for
from dtree_core.text.document import Bar, Bars, Heading, to_html
from dtree_core.text.numbers import percent
from pages.common import state, url
from pages.common.cache import cached
from pages.common.ensemble_choice import Choice
from pages.common.progress import progress_bar
from pages.common.settings import of_task

QUICK_CELLS = 100_000  # a larger table is cross-validated only on request


def show(view: state.View, choice: Choice) -> None:
    source, spec, weights = view.source, choice.spec, view.options.class_weights
    if source.frame.size > QUICK_CELLS:
        label = _("Cross-validate, which grows each ensemble six times")
        if not st.toggle(label, **url.bind("test", False, about=view.dataset)):
            return

    def test() -> Scoreboard:
        options = options_for("cart", class_weights=weights, **of_task(view.settings.task))
        model = state.fitted(source, options)
        with progress_bar(_("Growing tree {done:,} of {total:,}…")) as report:
            return scoreboard(model, n_trees=spec.n_trees, seed=spec.seed, progress=report)

    key = "ensemble scores", choice.is_regression, spec.n_trees, spec.seed, weights
    board = cached(source, key, test, is_own=choice.is_own)
    st.html(to_html([*board.scores(state.digits()), Heading(_("Column importance"))]))
    shares = board.importances.head(MOST_COLUMNS)
    for column, (title, cells) in zip(
        st.columns(shares.shape[1], gap="large"), shares.items(), strict=True
    ):
        bars = [
            Bar(
                str(name),
                share,
                percent(share),
                style="accent" if share == cells.max() > 0 else "plain",
            )
            for name, share in cells.items()
        ]
        chart = Bars((_("Column"), str(title), ""), bars, shares.to_numpy().max())
        column.html(to_html([chart]))
