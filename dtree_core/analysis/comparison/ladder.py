"""From ID3 to C4.5, one rule at a time."""

from typing import NamedTuple

from dtree_core.analysis.comparison.causes import switched
from dtree_core.analysis.comparison.partings import Comparison
from dtree_core.base.errors import DataError
from dtree_core.base.i18n import _
from dtree_core.model import Model
from dtree_core.options import PRESETS

STEPS = {
    "id3": (),
    "gain_ratio": ("criterion",),
    "average_gain_filter": ("average_gain_filter",),
    "min_leaf": ("min_leaf",),
    "thresholds": (
        "threshold_min_side",
        "threshold_penalty",
        "threshold_at_value",
        "weka_tolerance",
    ),
    "collapse": ("collapse",),
    "pruning": ("pruning",),
}


class LadderEntry(NamedTuple):
    step: str
    model: Model
    change: Comparison | None  # from the entry before; None on the first

    @property
    def changed(self) -> bool:
        return self.change is not None and not self.change.is_same


def no_ladder() -> str:
    return _(
        "These steps lead from ID3 to C4.5, which only tell classes apart. A number is predicted "
        "by CART alone: to see what one rule does, change that option on one side."
    )


def ladder(model: Model) -> list[LadderEntry]:
    """On this model's table, whatever its own options are."""
    if model.is_regression:
        raise DataError(no_ladder())
    entries: list[LadderEntry] = []
    options = PRESETS["id3"]
    for step, rules in STEPS.items():
        options = switched(options, PRESETS["c45"], rules)
        model = model.refit(options=options, edits=())
        entries.append(
            LadderEntry(step, model, Comparison(entries[-1].model, model) if entries else None)
        )
    return entries
