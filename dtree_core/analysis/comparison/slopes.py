"""Two rankings of the same columns, with a line from each column's place in one to the other.

It is plain HTML, as the first screen must not wait for a charting library.
"""

import math
from dataclasses import dataclass
from itertools import zip_longest
from pathlib import Path
from typing import NamedTuple

from dtree_core.analysis.comparison.mechanisms import Names
from dtree_core.analysis.comparison.partings import Pair
from dtree_core.base.i18n import _
from dtree_core.explanation import working
from dtree_core.explanation.explain import Explanation
from dtree_core.explanation.verdicts import ranking_title
from dtree_core.text import escape
from dtree_core.text.document import Bar, Chart, Grid
from dtree_core.text.numbers import DIGITS

STYLESHEET = Path(__file__).with_name("slopes.css").read_text("utf-8")
MOST_COLUMNS = 5
ROW, GAP = 1.6, 4.0  # in em: the height of a row, and the width of the lines' column


class Entry(NamedTuple):
    feature: str
    rank: int
    bar: Bar


@dataclass(frozen=True)
class Slopes(Chart):
    """A block, like those in `document`."""

    titles: tuple[str, ...]
    sides: tuple[list[Entry], ...]
    left_out: int

    def html(self) -> str:
        left, right = (self._side(at) for at in (0, 1))
        notes = [
            _("{name}: {reason}").format(name=entry.bar.label, reason=entry.bar.note)
            for side in self.sides
            for entry in side
            if entry.bar.style == "out" and entry.feature in self._winners
        ]
        if len(notes) < sum(entry.bar.style == "out" for side in self.sides for entry in side):
            notes.append(_("Struck out: not allowed to win"))
        if self.left_out:
            notes.append(_("Columns not shown: {count:,}").format(count=self.left_out))
        return (
            f'<div class="dt-slopes" style="--row:{ROW}em;--gap:{GAP}em">{left}'
            f'<div class="dt-lines" aria-hidden="true">{self._lines()}</div>{right}</div>'
            f'<p class="dt-note">{escape.html(" · ".join(notes))}</p>'
        )

    @property
    def _winners(self) -> set[str]:
        return {e.feature for side in self.sides for e in side if e.bar.style == "accent"}

    def _side(self, at: int) -> str:
        full = max((entry.bar.value or 0 for entry in self.sides[at]), default=0)

        def row(entry: Entry) -> str:
            bar = entry.bar
            length = max(bar.value or 0, 0) / full if full > 0 else 0
            hint = escape.html(_("{name}: {reason}").format(name=bar.label, reason=bar.note))
            return (
                f'<div class="dt-rank dt-{bar.style}" title="{hint}">'
                f"<span>{escape.html(bar.label)}</span><small>{entry.rank}</small>"
                f'<span class="dt-track"><i style="width:{length:.1%}"></i></span>'
                f"<b>{bar.shown}</b></div>"
            )

        title = escape.html(self.titles[at])
        rows = "".join(map(row, self.sides[at]))
        return f'<div class="dt-side"><p title="{title}">{title}</p>{rows}</div>'

    def _lines(self) -> str:
        ends = {entry.feature: place for place, entry in enumerate(self.sides[1])}
        lines = []
        for start, entry in enumerate(self.sides[0]):
            if entry.feature in ends:
                drop = (ends[entry.feature] - start) * ROW
                kind = "dt-winner" if entry.feature in self._winners else ""
                lines.append(
                    f'<i class="{kind}" style="top:{(start + 1.5) * ROW:.2f}em;'
                    f"width:{math.hypot(GAP, drop):.2f}em;"
                    f'rotate:{math.atan2(drop, GAP):.3f}rad"></i>'
                )
        return "".join(lines)

    @property
    def _grid(self) -> Grid:
        def cells(entry: Entry | None) -> list[str]:
            if entry is None:
                return [""] * 3
            note = "" if entry.bar.style == "plain" else entry.bar.note
            return [f"{entry.rank}. {entry.bar.label}", entry.bar.shown, note]

        header = [cell for title in self.titles for cell in (title, "", "")]
        rows = [cells(left) + cells(right) for left, right in zip_longest(*self.sides)]
        return Grid(header, rows, text_columns=(0, 2, 3, 5))


def slopes(pair: Pair, names: Names, digits: int = DIGITS) -> Slopes | None:
    """The winners and the best of the rest. None where neither side looked at any column."""
    sides = [_entries(explanation, digits) for explanation in pair.explanations]
    ranked = {c.feature for grown in pair.explanations for c in grown.ranking}
    return slopes_of(tuple(map(_title, names, pair.explanations)), sides, len(ranked))


def slopes_of(titles: tuple[str, ...], sides: list[list[Entry]], n_ranked: int) -> Slopes | None:
    by_interest = sorted(
        (entry for side in sides for entry in side),
        key=lambda entry: (entry.bar.style != "accent", entry.rank),
    )
    features = list(dict.fromkeys(entry.feature for entry in by_interest))
    if not features:
        return None
    shown = features[:MOST_COLUMNS]
    kept = tuple([entry for entry in side if entry.feature in shown] for side in sides)
    return Slopes(titles, kept, n_ranked - len(shown))


def _title(name: str, grown: Explanation) -> str:
    score = ranking_title(grown) if grown.ranking else _("no ranking")
    if grown.fate != "kept":
        score = _("{score}, before pruning").format(score=score)
    return _("{name}: {reason}").format(name=name, reason=score)


def _entries(explanation: Explanation, digits: int) -> list[Entry]:
    bars = {bar.label: bar for bar in working.ranking(explanation, digits).bars}
    ranked = enumerate(explanation.ranking, start=1)
    return [Entry(c.feature, rank, bars[c.title]) for rank, c in ranked if c.title in bars]
