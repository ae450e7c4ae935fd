"""A link to the Ensembles page: the trees and their working, written out for each round."""

from collections.abc import Mapping
from typing import Any

from dtree_core.base.i18n import _
from dtree_core.data.source import from_dataset
from dtree_core.ensemble.fitting import fit_ensemble
from dtree_core.ensemble.scoreboard import scoreboard
from dtree_core.ensemble.shown.charts import Charts
from dtree_core.ensemble.shown.replay import Replay
from dtree_core.ensemble.shown.sketch import STYLESHEET
from dtree_core.ensemble.shown.working import why_many, working
from dtree_core.model import fit
from dtree_core.player.deck import still
from dtree_core.site.layout import Slider, panels
from dtree_core.text.document import to_html
from dtree_core.text.numbers import DIGITS

FEW = 6  # trees. Of more, the slider stops at only some, to keep the page light
_SETTINGS: dict[str, tuple[str, Any]] = {
    "trees": ("n_trees", int),
    "depth": ("max_depth", int),
    "rate": ("learning_rate", float),
    "by": ("criterion", str),
    "start": ("start", str),
}


def scene(query: Mapping[str, str]) -> str:
    source, method = from_dataset(query.get("dataset", "play_tennis")), query.get("method", "why")
    if method == "scores":
        model = fit(source.frame, algorithm="cart", ignore=source.ignore)
        return to_html(scoreboard(model, n_trees=30).blocks())
    settings = {name: kind(query[key]) for key, (name, kind) in _SETTINGS.items() if key in query}
    settings |= {"method": "bagging", "n_trees": 3} if method == "why" else {"method": method}
    replay = Replay(fit_ensemble(source.frame, ignore=source.ignore, **settings))
    charts = Charts(replay)

    def panel(count: int) -> list[str]:
        words = why_many(replay, DIGITS) if method == "why" else working(replay, count - 1, DIGITS)
        pictures = charts.one_tree(count - 1) + charts.all_trees(count - 1) * (method != "why")
        return [still(replay.rounds[count - 1].tree), pictures, to_html(words)]

    last = len(replay.rounds)
    slider = Slider(_("Trees"), range(1, last + 1) if last <= FEW else (1, 2, FEW, last), 1)
    return f"<style>{STYLESHEET}</style>{panels([slider], panel)}"
