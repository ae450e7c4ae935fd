"""Tables whose cells can be picked: the confusion matrix, the scores and a list of rows.

What is lit goes in a style sheet of its own, so that a large table is sent and built only once.
"""

from collections.abc import Collection, Iterable, Mapping, Sequence

import numpy as np
import pandas as pd

from dtree_core.analysis.evaluation import residual_scores
from dtree_core.analysis.evaluation import scores as words
from dtree_core.analysis.evaluation.metrics import METRICS, Scores
from dtree_core.analysis.evaluation.residuals import Residuals
from dtree_core.base.colours import class_colour
from dtree_core.base.i18n import _
from dtree_core.data.editing import as_text
from dtree_core.draw.faces import clipped
from dtree_core.text import escape
from dtree_core.text.numbers import weight

ROOMY_CLASSES = 5  # up to here, cells have room to say TP, FP, FN or TN
SPARSE_CLASSES = 12  # beyond this, a 0 is left blank and unlit, which is clearer and quicker
MOST_COLUMNS = 20
SHADES = 5


def matrix_table(scores: Scores) -> str:
    """A cell is shaded by its share of its row."""
    names = [_class_name(label, scores.classes) for label in range(len(scores.classes))]
    shares = scores.matrix / np.where(scores.support, scores.support, 1)[:, None]
    shades = np.ceil((SHADES * shares).round(12)).astype(int)

    def line(actual: int) -> str:
        counts = zip(scores.matrix[actual].tolist(), shades[actual].tolist(), strict=True)
        cells = [
            f'<td class="n s{shade}">{weight(count)}'
            if count or len(names) <= SPARSE_CLASSES
            else "<td>"
            for count, shade in counts
        ]
        cells[actual] = cells[actual].replace("<td", "<td data-right")
        return f"<tr><th>{names[actual]}{''.join(cells)}<th>{weight(scores.support[actual])}"

    head = "".join(f"<th>{name}" for name in names)
    foot = "".join(f"<th>{weight(count)}" for count in [*scores.matrix.sum(axis=0), scores.total])
    corner, total = _("Actual ↓ Predicted →"), _("Total")
    size = "roomy" if len(names) <= ROOMY_CLASSES else "tight"
    return (
        f'<table class="matrix {size}"><thead><tr><th>{corner}{head}'
        f"<th>{total}<tbody>{''.join(map(line, range(len(names))))}"
        f"<tfoot><tr><th>{total}{foot}</table>"
    )


def matrix_lights(of: int | str | None, metric: str, cell: tuple[int, int] | None) -> str:
    """Cells above the formula's line are lit brightly, and those only below it are ringed."""
    if of is None:
        looks = {}
    elif isinstance(of, str):  # an average draws on every cell
        wrong, right = "td:not([data-right])", "td[data-right]"
        above, below = (wrong, right) if metric == "false_alarm_rate" else (right, wrong)
        looks = {above: ("above", ""), below: ("below", "")}
    else:
        row, column = f":nth-child({of + 1})", f":nth-of-type({of + 1})"
        places = {
            "TP": f"tr{row} td{column}",
            "FP": f"tr:not({row}) td{column}",
            "FN": f"tr{row} td:not({column})",
            "TN": f"tr:not({row}) td:not({column})",
        }
        top, bottom = map("".join, words.PARTS[metric])
        looks = {
            place: ("above" if name in top else "below" if name in bottom else "aside", name)
            for name, place in places.items()
        }
    rules = [
        f'.matrix tbody {place}.n {{ --light: var(--{look}); --name: "{name}"; }}'
        for place, (look, name) in looks.items()
    ]
    if cell:
        chosen = f".matrix tbody tr:nth-child({cell[0] + 1}) .n:nth-of-type({cell[1] + 1})"
        rules.append(f"{chosen} {{ outline: 3px solid; outline-offset: -3px; }}")
    return "\n".join(rules)


def scores_table(scores: Scores, baseline: Scores, digits: int) -> str:
    """Its rows are those of `subjects`, and its columns are METRICS."""

    def line(of: int | str, name: str) -> str:
        cells = "".join(
            f"<td>{words.shown(scores, of, metric, digits)} "
            f"<small>({words.shown(baseline, of, metric, digits)})</small>"
            for metric in METRICS
        )
        return f"<tr><th>{_class_name(of, scores.classes) if isinstance(of, int) else name}{cells}"

    rows = [line(of, name) for of, name in words.subjects(scores).items()]
    head = "".join(f"<th>{words.title(metric)}" for metric in METRICS)
    count, tree, rival = len(scores.classes), _("Tree"), _("Baseline")
    return (
        f'<table class="scores"><thead><tr><th>{tree} <small>({rival})</small>{head}'
        f"<tbody>{''.join(rows[:count])}<tfoot>{''.join(rows[count:])}</table>"
    )


def residuals_table(named: Mapping[str, Residuals], digits: int) -> str:
    """Its columns are ERROR_METRICS."""
    grid = residual_scores.scores_grid(named, digits)
    head = "".join(f"<th>{title}" for title in grid.header)
    body = "".join("<tr><th>" + "<td>".join(row) for row in grid.rows)
    return f'<table class="scores"><thead><tr>{head}<tbody>{body}</table>'


def cases_table(
    frame: pd.DataFrame,
    rows: np.ndarray,
    leading: Mapping[str, Iterable[object]],
    without: Collection[str] = (),
) -> str:
    """Some rows of a frame, each after its number and its `leading` cells."""
    names = [name for name in frame.columns if name not in without][:MOST_COLUMNS]
    texts = as_text(frame.take(rows)[names]).fillna("?")
    columns = [(_("Row"), rows + 1), *leading.items(), *texts.items()]
    head = "".join(f"<th>{_clipped(name)}" for name, _cells in columns)
    values = [[*map(str, cells)] for _name, cells in columns]
    shown = [[f"<td>{_clipped(cell, cells)}" for cell in cells] for cells in values]
    body = "".join("<tr>" + "".join(cells) for cells in zip(*shown, strict=True))
    return f'<table class="cases"><thead><tr>{head}<tbody>{body}</table>'


def _class_name(label: int, classes: Sequence[str]) -> str:
    swatch = f'<i style="background:{class_colour(label)}"></i>'
    return f"<span>{swatch}{_clipped(classes[label], classes)}</span>"


def _clipped(text: object, among: Sequence[str] = ()) -> str:
    short = escape.html(clipped(str(text), among))
    return f'<span title="{escape.html(text)}">{short}</span>' if "…" in short else short
