"""A random column's score as its number of values grows, against the best real column's."""

from typing import Any

import pandas as pd
import plotly.graph_objects as go

from dtree_core.base.colours import ACCENT, MUTED, translucent
from dtree_core.base.i18n import _
from dtree_core.criteria import CRITERIA
from dtree_core.draw import charts
from dtree_core.text import escape
from dtree_core.text.numbers import DIGITS, number
from dtree_core.text.titles import value_title
from dtree_core.tree.candidates import Candidate


def noise_chart(
    scores: pd.DataFrame, criterion: str, best: Candidate, chosen: int | None
) -> go.Figure:
    """`scores` is from `random_column_scores`; `criterion` is "gain" or "gain_ratio"."""
    sizes, bar = scores.index.tolist(), getattr(best, criterion)
    traces: list[dict[str, Any]] = [
        {
            "y": scores[f"mean_{criterion}"].tolist(),
            "name": _("Random columns, on average"),
            "mode": "lines",
            "line": {"color": ACCENT, "width": 3},
        },
        {
            "y": scores[criterion].tolist(),
            "name": _("This random column"),
            "mode": "markers",
            "marker": {
                "color": [ACCENT if k == chosen else translucent(ACCENT, 0.4) for k in sizes],
                "size": [16 if k == chosen else 7 for k in sizes],
            },
        },
        {
            "y": [bar] * len(sizes),
            "name": escape.plotly(best.title),
            "mode": "lines",
            "line": {"color": MUTED, "width": 2, "dash": "dash"},
        },
    ]
    ticks = [digit * 10**power for power in range(4) for digit in (1, 2, 5)]
    across = {"type": "log", "tickvals": ticks} if sizes[-1] > 30 else {}
    return charts.figure(
        [trace | {"x": sizes} for trace in traces],
        height=380,
        xaxis={"title": {"text": _("Number of values")}, "automargin": True, **across},
        yaxis={
            "title": {"text": value_title(criterion)},
            "rangemode": "tozero",
            "hoverformat": ".3f",
            "automargin": True,
        },
        hovermode="x unified",
    )


def noise_verdict(
    scores: pd.DataFrame, criterion: str, best: Candidate, digits: int = DIGITS
) -> str:
    bar = getattr(best, criterion)
    lead = scores[f"mean_{criterion}"] - bar
    winning, level = scores.index[lead > 1e-9], scores.index[lead.abs() <= 1e-9]
    if len(winning):
        sentence = _("By {score}, an average random column with {count:,} values beats {best}.")
    elif len(level):
        sentence = _("By {score}, an average random column with {count:,} values ties with {best}.")
    else:
        sentence = _(
            "By {score}, {best} still beats an average random column with {count:,} values."
        )
    return sentence.format(
        score=_(CRITERIA[criterion].score),
        count=[*winning, *level, scores.index[-1]][0],
        best=f"{best.title} ({number(bar, digits)})",
    )
