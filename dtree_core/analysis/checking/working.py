"""One finding as blocks: what each tree does here, the two rankings, and the arithmetic."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from dtree_core.analysis.checking import words
from dtree_core.analysis.checking.findings import Finding
from dtree_core.analysis.checking.judging import Judge
from dtree_core.analysis.checking.rankings import RANKING_SLIPS, Bid, Ranking, leaders
from dtree_core.analysis.checking.votes import usual_answer
from dtree_core.analysis.comparison.slopes import Entry, slopes_of
from dtree_core.base.i18n import _, listed
from dtree_core.explanation.squares import show_target
from dtree_core.explanation.verdicts import obstacle
from dtree_core.explanation.working import candidate_working
from dtree_core.text.document import Bar, Block, Formula, Grid, Heading, Paragraph, equation
from dtree_core.text.formula import Math, joined, math, quotient
from dtree_core.text.formula import words as in_words
from dtree_core.text.numbers import DIGITS, any_size, number, true_weight
from dtree_core.text.phrases import place_after, rows_text, together
from dtree_core.tree.candidates import Candidate

Spelling = Callable[[Mapping[str, Any]], str]  # of options
ABOUT_THE_ANSWER = ("absent_value", "tied_vote", "not_majority", "not_mean")


def where(finding: Finding) -> str:
    return place_after(finding.spot.way)


def what_happens(finding: Finding, digits: int = DIGITS) -> str:
    """What the user's tree does here, and what the algorithm does."""
    spot, node = finding.spot, finding.spot.node
    if finding.written and node.test:
        sentence = _("Your tree says {written} here, but these are the branches of {meant}.")
        return sentence.format(written=finding.written, meant=node.test.feature)
    if node.test:
        yours = _("Your tree tests {test}.").format(test=node.test.title)
    elif node.prediction is None:
        yours = _("Your tree has no answer here.")
    else:
        yours = _("Your tree predicts {answer}.").format(
            answer=_shown(node.prediction, finding, digits)
        )
    name, test = words.algorithm_title(finding.expected), Judge(finding.expected, spot).choice
    if finding.name == "pruning" and node.test:
        return together(yours, _("{algorithm} prunes it.").format(algorithm=name))
    if test and finding.name not in ABOUT_THE_ANSWER:
        ours = _("{algorithm} tests {test}.").format(algorithm=name, test=test.title)
    else:
        answer = _shown(usual_answer(spot, finding.expected.case), finding, digits)
        sentence = _("{algorithm} predicts {answer}.")
        if test:
            sentence = _("If it stopped here, {algorithm} would predict {answer}.")
        ours = sentence.format(algorithm=name, answer=answer)
    return together(yours, ours)


def why(finding: Finding, spell: Spelling = words.as_arguments) -> str:
    sentences = [words.meaning(finding.name)]
    if finding.also:
        also = listed([words.phrase(name) for name in finding.also])
        sentences.append(_("Your choice also takes {habits}.").format(habits=also))
    if finding.is_tied:
        sentences.append(_("Your test then ties for the best score."))
    if finding.options:
        options = spell(finding.options)
        sentences.append(_("Options that reproduce it: {options}.").format(options=options))
    elif finding.name == "pruning":
        sentences.append(_("No setting that is tried here makes just your cuts."))
    return together(*sentences)


def finding_blocks(
    finding: Finding, digits: int = DIGITS, spell: Spelling = words.as_arguments
) -> list[Block]:
    """Without a heading. The arithmetic is apart, so that a page can fold it away."""
    said = [Paragraph(what_happens(finding, digits)), Paragraph(why(finding, spell), "verdict")]
    if not len(finding.spot.rows) or finding.written:
        return [*said]
    if finding.name in ABOUT_THE_ANSWER or finding.spot.is_pure:
        return [*said, _rows_here(finding, digits)]
    ours, yours = _judges(finding)
    theirs = yours.their_candidate
    sides = [
        _entries(_ranking(ours), ours.choice.feature if ours.choice else None, digits),
        _entries(_ranking(yours, theirs), _tested(yours, theirs), digits),
    ]
    titles = _title(words.algorithm_title(ours.learner), ours), _title(_("Your tree"), yours)
    slopes = slopes_of(titles, sides, len({entry.feature for side in sides for entry in side}))
    return [*said, slopes or _rows_here(finding, digits)]


def arithmetic(finding: Finding, digits: int = DIGITS) -> list[list[Block]]:
    """Of the algorithm's test, and of the user's."""
    if finding.name in ABOUT_THE_ANSWER or finding.spot.is_pure or finding.written:
        return []
    ours, yours = _judges(finding)
    best = ours.decision.candidates[ours.choice.position] if ours.choice else None
    tests = [best, yours.their_candidate]
    distinct = {(c.title, c.criterion): c for c in tests if c and c.split}.values()
    slipped = {bid.candidate.title: bid for bid in _ranking(yours, tests[1]) if bid.unweighted}
    return [
        [
            Heading(c.title),
            *candidate_working(c, digits, each_branch=False),
            *([_unweighted_sum(slipped[c.title], digits)] if c.title in slipped else []),
        ]
        for c in distinct
    ]


def _unweighted_sum(bid: Bid, digits: int) -> Formula:
    """The figure that the slip gives, under the right one."""
    assert bid.unweighted is not None
    whole, parts, count = bid.unweighted
    show = any_size if bid.candidate.criterion.is_regression else number

    def terms(shown: int) -> Math:
        added = joined("+", [show(part, shown) for part in parts])
        less = quotient(added, str(count)) if count > 1 else math("({})", added)
        return math("{} − {}", show(whole, shown), less)

    return equation(in_words(_("Not weighted")), terms, bid.figure, digits, show=show)


def _judges(finding: Finding) -> tuple[Judge, Judge]:
    expected, spot = finding.expected, finding.spot
    return Judge(expected, spot), Judge(finding.learner, spot)


def _tested(judge: Judge, theirs: Candidate | None) -> str | None:
    test = judge.spot.node.test
    return theirs.feature if theirs else test.feature if test else None


def _ranking(judge: Judge, theirs: Candidate | None = None) -> Ranking:
    """With the user's test in place of the best of its column."""
    if judge.learner.slip in RANKING_SLIPS or judge.learner.gap_score:
        tested = _tested(judge, theirs)
        fitting = (r for r in judge.rankings if tested in [c.feature for c in leaders(r)])
        return next(fitting, judge.rankings[0])
    candidates = [theirs if theirs and c.column is theirs.column else c for c in judge.candidates]
    if theirs and theirs.verdict == "offered":  # a test that was only tried has no verdict
        candidates = [replace(c, verdict="lower_score") if c is theirs else c for c in candidates]
    return [Bid(c, c.score, c.score) for c in candidates if c.split]


def _entries(ranking: Ranking, chosen: str | None, digits: int) -> list[Entry]:
    def order(bid: Bid) -> tuple[float, bool]:
        return -round(bid.merit / bid.candidate.scale, 9), bid.candidate.feature != chosen

    entries: list[Entry] = []
    in_order = sorted(ranking, key=order)
    for bid in in_order:
        candidate, rank = bid.candidate, 1 + [order(b)[0] for b in in_order].index(order(bid)[0])
        note = obstacle(candidate, digits)
        if candidate.verdict == "below_average":
            note = _("below the average gain")
        shown = (any_size if candidate.criterion.is_regression else number)(bid.figure, digits)
        bar = Bar(candidate.title, bid.figure, shown, note, "out" if note else "plain")
        if candidate.feature == chosen:
            bar = bar._replace(style="accent", note=note or _("chosen"))
        entries.append(Entry(candidate.feature, rank, bar))
    return entries


def _title(name: str, judge: Judge) -> str:
    score = _(judge.decision.sample.criterion.score)
    if judge.learner.slip in RANKING_SLIPS:
        score = words.phrase(judge.learner.slip)
    return _("{name}: {reason}").format(name=name, reason=score)


def _rows_here(finding: Finding, digits: int) -> Block:
    spot, case = finding.spot, finding.expected.case
    if case.given.is_regression:
        mean = _shown(usual_answer(spot, case), finding, digits + 2)
        sentence = _("The mean of the {rows} here is {mean}.")
        return Paragraph(sentence.format(rows=rows_text(spot.weight), mean=mean), "note")
    present, names = np.flatnonzero(spot.counts).tolist(), spot.table.target.names
    counts = [true_weight(spot.counts[at], digits) for at in present]
    return Grid(
        [case.given.target, *(names[at] for at in present)], [[_("Rows"), *counts]], present
    )


def _shown(answer: str | float, finding: Finding, digits: int) -> str:
    return answer if isinstance(answer, str) else show_target(finding.spot.table)(answer, digits)
