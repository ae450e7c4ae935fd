"""A link to the Ensembles page: the trees and their working, written out for each round."""

from collections.abc import Callable, Mapping
from typing import Any

from dtree_core.base.i18n import _
from dtree_core.data.source import from_dataset
from dtree_core.ensemble.fitting import fit_ensemble
from dtree_core.ensemble.scoreboard import scoreboard
from dtree_core.ensemble.shown.charts import Charts
from dtree_core.ensemble.shown.replay import Replay
from dtree_core.ensemble.shown.sketch import STYLESHEET
from dtree_core.ensemble.shown.working import why_many, working
from dtree_core.explanation.working import ranking
from dtree_core.model import fit
from dtree_core.player.deck import still
from dtree_core.site.layout import Slider, panels
from dtree_core.site.scenes import credit
from dtree_core.text.document import Heading, to_html
from dtree_core.text.numbers import DIGITS, setting

DRAWS = 4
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
    settings = {name: kind(query[key]) for key, (name, kind) in _SETTINGS.items() if key in query}

    def replay(**changes: Any) -> Replay:
        return Replay(fit_ensemble(source.frame, ignore=source.ignore, **settings | changes))

    if method == "scores":
        model = fit(source.frame, algorithm="cart", ignore=source.ignore)
        body = to_html(scoreboard(model, n_trees=30).blocks())
    elif method == "why":
        body = _samples(lambda seed: replay(method="bagging", n_trees=3, seed=seed))
    elif rate := settings.get("learning_rate"):
        body = _rounds({x: replay(method=method, learning_rate=x) for x in (rate, rate / 2)})
    else:
        body = _rounds({None: replay(method=method)})
    return f"<style>{STYLESHEET}</style>{body}{credit(source.frame)}"


def _samples(replay: Callable[[int], Replay]) -> str:
    def panel(seed: int) -> list[str]:
        drawn = replay(seed)
        return [*(still(each.tree) for each in drawn.rounds), to_html(why_many(drawn, DIGITS))]

    return panels([Slider(_("Draw again"), range(DRAWS), 0, lambda seed: str(seed + 1))], panel)


def _rounds(by_rate: Mapping[Any, Replay]) -> str:
    charts = {rate: Charts(replay) for rate, replay in by_rate.items()}
    rates, last = [*by_rate], min(len(replay.rounds) for replay in by_rate.values())

    def panel(count: int, rate: Any = rates[0]) -> list[str]:
        replay, at = by_rate[rate], count - 1
        pictures = charts[rate].one_tree(at) + charts[rate].all_trees(at)
        columns = [still(replay.rounds[at].tree), pictures, to_html(working(replay, at, DIGITS))]
        if replay.ensemble.options.max_features:  # in place of opening the tree in Explore
            root = replay.ensemble.trees[at].explain()
            columns.append(to_html([Heading(_("Root")), ranking(root)]))
        return columns

    sliders = [Slider(_("Trees"), range(1, last + 1) if last <= FEW else (1, 2, FEW, last), 1)]
    if rates[1:]:
        sliders.append(Slider(_("Learning rate"), sorted(rates), rates[0], setting))
    return panels(sliders, panel)
