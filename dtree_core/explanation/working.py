"""The working at a node, as blocks: its rows, then each candidate, then the verdict.

The first two give nothing away, so that a page can show them one step at a time.
"""

from collections.abc import Collection
from types import ModuleType
from typing import NamedTuple

import numpy as np

from dtree_core.base.i18n import _
from dtree_core.explanation import arithmetic, remarks, squares, verdicts
from dtree_core.explanation.explain import Explanation
from dtree_core.explanation.remarks import leaf_counts_sentence, rows_sentence
from dtree_core.explanation.verdicts import ranking_title
from dtree_core.text import phrases
from dtree_core.text.document import Bar, Bars, Block, Heading, Paragraph, Shown
from dtree_core.text.numbers import DIGITS
from dtree_core.tree.candidates import Candidate, Moments

MAX_BARS = 40
_IN_THE_RUNNING = ("won", "forced", "overruled", "tied", "lower_score", "no_gain", "below_min_gain")


def node_working(explanation: Explanation, digits: int = DIGITS) -> list[Block]:
    """The rows here and their impurity."""
    blocks: list[Block] = [Paragraph(rows_sentence(explanation))]
    node = explanation.node
    if not node.is_empty and explanation.criterion.is_regression:
        moments = Moments(node.mean, float(node.tree.contents.impurities[node.id]))
        blocks += squares.moments_formulas(explanation.decision.sample, moments, digits)
    elif not node.is_empty:
        largest_first = np.sort(explanation.weights)[::-1]  # as the sentence lists them
        blocks.append(arithmetic.impurity_formula(explanation.criterion, largest_first, digits))
    return blocks


def formulas_of(candidate: Candidate) -> ModuleType:
    """Both have `branch_table`, `branch_formulas` and `score_formulas`."""
    return squares if candidate.criterion.is_regression else arithmetic


class CandidateParts(NamedTuple):
    counts: list[Block]
    branches: list[Block]  # each one's impurity, spelt out
    score: list[Block]

    def blocks(self, each_branch: bool = True) -> list[Block]:
        return self.counts + self.branches * each_branch + self.score


def candidate_working(
    candidate: Candidate, digits: int = DIGITS, each_branch: bool = True
) -> list[Block]:
    """From a column's table of counts to its score."""
    return candidate_parts(candidate, digits).blocks(each_branch)


def candidate_parts(candidate: Candidate, digits: int) -> CandidateParts:
    obstacle = verdicts.obstacle(candidate, digits)
    is_only_tried = candidate.threshold is not None and candidate.midpoint is None
    name = candidate.title if is_only_tried else candidate.feature
    ruled_out = _("{name} is ruled out: {why}.").format(name=name, why=obstacle)
    if candidate.split is None or not candidate.known_weights.any():
        return CandidateParts([], [], [Paragraph(ruled_out)])
    formulas = formulas_of(candidate)
    return CandidateParts(
        [formulas.branch_table(candidate, digits), *_notes(remarks.on_missing(candidate))],
        formulas.branch_formulas(candidate, digits),
        [
            *formulas.score_formulas(candidate, digits),
            *_notes(remarks.on_threshold(candidate), remarks.on_subset(candidate, digits)),
            *([Paragraph(ruled_out, "verdict")] if obstacle else []),
        ],
    )


def ranking(
    explanation: Explanation,
    digits: int = DIGITS,
    so_far: Collection[str] | None = None,
    current: str | None = None,
    most: int = MAX_BARS,
) -> Bars:
    """The candidates, best first, with their verdicts; or only those seen `so_far`, without."""
    candidates = [*explanation.ranking, *(c for c in explanation.candidates if c.split is None)]
    if so_far is not None:
        candidates = [candidate for candidate in candidates if candidate.feature in so_far]
    elif current is None and explanation.chosen:
        current = explanation.chosen.feature
    bars = []
    for rank, candidate in enumerate(candidates):
        if rank >= most and candidate.feature != current:
            continue
        if so_far is None:
            note = verdicts.verdict(explanation, candidate, digits)
            is_out = candidate.verdict not in _IN_THE_RUNNING
        else:
            note = verdicts.obstacle(candidate, digits)
            is_out = bool(note)
        value = explanation.figure(candidate) if candidate.split else None
        shown = "–" if value is None else explanation.show(value, digits)
        bar = Bar(candidate.title, value, shown, note, "out" if is_out else "plain")
        bars.append(bar._replace(style="accent") if candidate.feature == current else bar)
    if len(bars) < len(candidates):
        bars.append(Bar(_("{count:,} more").format(count=len(candidates) - len(bars)), None, ""))
    # Until all are seen, the longest bar must not hint at a better one to come.
    full = max((bar.value or 0 for bar in bars), default=0)
    full = full if so_far is None else max(full, explanation.impurity)
    full = explanation.impurity if explanation.ranks_by_index else full
    score = ranking_title(explanation)
    return Bars((_("Test"), phrases.capitalised(score), _("Verdict")), bars, full)


def verdict_working(explanation: Explanation, digits: int = DIGITS) -> list[Block]:
    """The decision in a sentence, the ranking behind it, and what follows from it."""
    decision = Paragraph(verdicts.decision(explanation, digits), "verdict")
    return [decision, *grounds(explanation, digits)]


def grounds(explanation: Explanation, digits: int, most_bars: int = MAX_BARS) -> list[Block]:
    """All of the verdict's working but its first sentence."""
    blocks: list[Block] = []
    if pruning := remarks.on_pruning(explanation, digits):
        blocks.append(Paragraph(pruning))
    if explanation.drawn.is_leaf:
        blocks += _notes(
            leaf_counts_sentence(explanation.drawn, explanation.model.table.is_weighted)
        )
    if explanation.candidates:
        blocks.append(ranking(explanation, digits, most=most_bars))
    blocks += _notes(
        remarks.on_average(explanation, digits), remarks.on_empty_branches(explanation)
    )
    chosen, given = explanation.chosen, explanation.node.given
    if chosen and chosen.missing_weights.any() and given and given.missing_branch >= 0:
        sentence = _("In your tree, a row without {name} takes the branch {branch}.")
        branch = explanation.node.children[given.missing_branch].condition
        blocks.append(Paragraph(sentence.format(name=chosen.feature, branch=branch)))
    elif chosen and chosen.missing_weights.any():
        blocks += [
            Paragraph(remarks.on_sharing(chosen)),
            *arithmetic.sharing_formulas(chosen, digits),
        ]
    return blocks


def full_working(explanation: Explanation, digits: int = DIGITS) -> list[Block]:
    """Everything at one node."""
    blocks = [Heading(phrases.place(explanation.node), 2), *node_working(explanation, digits)]
    tests = [candidate for candidate in explanation.candidates if candidate.split]
    for candidate in tests:
        blocks += [Heading(candidate.title), *candidate_working(candidate, digits)]
    if tests:
        blocks.append(Heading(_("Verdict")))
    return blocks + verdict_working(explanation, digits)


def _notes(*texts: str) -> list[Block]:
    return [Paragraph(text, "note") for text in texts if text]


class ShownExplanation(Shown, Explanation):
    def blocks(self) -> list[Block]:
        return full_working(self)
