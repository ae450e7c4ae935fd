"""The usual slips, each with the number that it would give."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from dtree_core.base.i18n import N_
from dtree_core.criteria import Impurity
from dtree_core.engine import impurity
from dtree_core.explanation.explain import Explanation
from dtree_core.teach.questions import Question, value_of
from dtree_core.tree.candidates import Candidate


class Slip(NamedTuple):
    name: str
    advice: str


SLIPS = {
    "natural_log": Slip(
        N_("Natural logarithm."), N_("That number comes from ln. Use base 2: log₂x = ln x / ln 2.")
    ),
    "log_ten": Slip(
        N_("Base-10 logarithm."),
        N_("That number comes from a calculator's log key. Use base 2: log₂x = log x / log 2."),
    ),
    "minus_sign": Slip(
        N_("A lost minus sign."),
        N_("No log₂p is positive, so entropy has a minus in front. A gain is before minus after."),
    ),
    "backwards": Slip(N_("Subtracted the wrong way round."), N_("Take after from before.")),
    "unweighted": Slip(
        N_("Branches not weighted."), N_("Each counts in proportion to the rows that go down it.")
    ),
    "remainder": Slip(
        N_("What remains, taken for the gain."),
        N_("The gain is what the split removes, so subtract what remains from the node's value."),
    ),
    "whole_table": Slip(
        N_("The whole table in place of the node."), N_("Use only the rows that reach this node.")
    ),
    "gain_for_ratio": Slip(
        N_("The gain in place of the gain ratio."), N_("Divide the gain by the split information.")
    ),
    "ratio_for_gain": Slip(
        N_("The gain ratio in place of the gain."), N_("The gain is not divided by anything.")
    ),
    "split_info": Slip(
        N_("The split information in place of the gain ratio."), N_("Now divide the gain by it.")
    ),
    "upside_down": Slip(N_("The ratio upside down."), N_("The gain goes on top.")),
    "unscaled": Slip(
        N_("Not scaled for missing values."),
        N_("Multiply the gain over the known rows by their share of all the rows here."),
    ),
    "no_penalty": Slip(
        N_("The penalty left out."), N_("A numeric column's gain first loses log₂(cuts)/rows.")
    ),
    "gini_for_entropy": Slip(N_("Gini in place of entropy."), N_("Entropy is −Σ p·log₂p.")),
    "entropy_for_gini": Slip(N_("Entropy in place of Gini."), N_("Gini is 1 − Σ p².")),
    "squares": Slip(N_("The squares not taken from 1."), N_("Gini is 1 − Σ p².")),
    "decrease_for_index": Slip(
        N_("The decrease in place of the Gini index."),
        N_("The index is the weighted Gini that remains after the split."),
    ),
    "highest_index": Slip(
        N_("The highest Gini index chosen."),
        N_("It measures what is still mixed: the lowest wins."),
    ),
    # Regression's own, whose numbers are in regression_slips.py
    "median": Slip(
        N_("The median in place of the mean."),
        N_("Add up the values, and divide by the number of rows."),
    ),
    "sum": Slip(N_("The sum in place of the mean."), N_("Now divide by the number of rows.")),
    "parents_prediction": Slip(
        N_("The mean of the node above."), N_("Use only the rows that reach this node.")
    ),
    "whole_rows": Slip(
        N_("Parts of rows counted as whole rows."), N_("Each row counts by its weight.")
    ),
    "variance": Slip(
        N_("The variance in place of the sum."),
        N_("The squared error is not divided by the number of rows."),
    ),
    "sample_variance": Slip(
        N_("The sample variance in place of the sum."),
        N_("The squared error is not divided by n − 1."),
    ),
    "deviation": Slip(
        N_("The standard deviation in place of the sum."),
        N_("Add up the squares, with no division and no root."),
    ),
    "absolute": Slip(
        N_("Absolute errors in place of squared ones."),
        N_("Square each difference from the mean, then add up."),
    ),
    "uncentred": Slip(
        N_("The values squared, and not their errors."), N_("Take the mean from each value first.")
    ),
    "parents_mean": Slip(
        N_("Errors about the parent's mean."), N_("Each branch has a mean of its own.")
    ),
    "averaged": Slip(
        N_("The branches' errors averaged."), N_("They are sums already, so just add them.")
    ),
    "weighted": Slip(
        N_("The branches' errors weighted."), N_("They are sums already, so just add them.")
    ),
    "one_branch": Slip(N_("One branch only."), N_("Add the squared errors of all the branches.")),
    "decrease_for_left": Slip(
        N_("The decrease in place of what is left."),
        N_("Add the squared errors of all the branches."),
    ),
    "left_for_decrease": Slip(
        N_("What is left in place of the decrease."),
        N_("Subtract it from the squared error before the split."),
    ),
    "unknown_rows": Slip(
        N_("Rows with “?” counted before the split."),
        N_("Use only the known rows, both before and after."),
    ),
    "scaled": Slip(
        N_("Scaled by the share of known rows."), N_("A sum over the known rows needs no scaling.")
    ),
    "highest_error": Slip(
        N_("The highest squared error chosen."), N_("The best test leaves the least.")
    ),
}
OTHER_BASES = {"natural_log": math.log(2), "log_ten": math.log10(2)}  # one bit, in their units

Slipped = Iterator[tuple[str, float]]


def slipped_values(question: Question) -> Slipped:
    """Each slip that can be made in this question, with what it gives."""
    here = question.explanation
    if question.asked == "impurity":
        yield from _impurity_slips(here)
    elif question.score == "index":
        yield from _index_slips(question.candidate)
    elif question.score == "ratio":
        yield from _ratio_slips(here, question.candidate)
    else:
        yield from _gain_slips(here, question.candidate)
        if question.score == "gain":
            yield "ratio_for_gain", question.candidate.gain_ratio
    if question.column and question.column.split and here.node.parent:
        yield (
            "whole_table",
            value_of(question.score, at_root(here).try_split(question.column.split)),
        )


def undivided_values(question: Question) -> Slipped:
    """Where a gain ratio is asked for: a slip in the gain, which was then not divided either."""
    if question.asked != "score" or question.score != "ratio":
        return
    here, candidate = question.explanation, question.candidate
    for slip, wrong in _gain_slips(here, candidate):
        yield slip, wrong
        yield slip, wrong - candidate.penalty
    if candidate.split and here.node.parent:
        yield "whole_table", at_root(here).try_split(candidate.split).gain


def at_root(here: Explanation) -> Explanation:
    return Explanation(here.model, here.model.grown.root)


def _impurity_slips(here: Explanation) -> Slipped:
    if here.criterion.impurity == Impurity.ENTROPY:
        yield from ((slip, here.entropy * bit) for slip, bit in OTHER_BASES.items())
        yield "minus_sign", -here.entropy
        yield "gini_for_entropy", here.gini
    elif here.criterion.impurity == Impurity.GINI:
        yield "entropy_for_gini", here.entropy
        yield "squares", 1 - here.gini
    yield "whole_table", at_root(here).impurity


def _unweighted(candidate: Candidate) -> tuple[float, float]:
    """The branches' impurities simply averaged, and simply added."""
    filled = candidate.branch_weights[candidate.branch_sizes > 0]
    each = [impurity.impurity(candidate.criterion.impurity, weights) for weights in filled]
    return float(np.mean(each)), sum(each)


def _gain_slips(here: Explanation, candidate: Candidate) -> Slipped:
    measure, gain, known = here.criterion.impurity, candidate.decrease, candidate.known_weights
    before, after = impurity.impurity(measure, known), candidate.remainder(measure)
    share = known.sum() / (known.sum() + candidate.scored_missing)
    if measure == Impurity.ENTROPY:
        for slip, bit in OTHER_BASES.items():
            yield slip, gain * bit
            yield slip, share * (before - after * bit)  # with the node's entropy already checked
        yield "minus_sign", -gain
        yield "minus_sign", share * (before + after)
    else:
        yield "backwards", -gain
    yield from (("unweighted", share * (before - wrong)) for wrong in _unweighted(candidate))
    yield "remainder", after
    yield "unscaled", before - after
    yield "whole_table", share * (at_root(here).impurity - after)


def _ratio_slips(here: Explanation, candidate: Candidate) -> Slipped:
    gain, penalty, spread = candidate.gain, candidate.penalty, candidate.split_info
    for slip, wrong in _gain_slips(here, candidate):
        yield slip, (wrong - penalty) / spread
    # Another base in both the gain and the split information cancels out.
    yield from ((slip, candidate.gain_ratio / bit) for slip, bit in OTHER_BASES.items())
    yield "minus_sign", -candidate.gain_ratio
    yield "gain_for_ratio", gain
    yield "gain_for_ratio", gain - penalty
    yield "no_penalty", gain / spread
    yield "split_info", spread
    if candidate.gain_ratio:
        yield "upside_down", 1 / candidate.gain_ratio


def _index_slips(candidate: Candidate) -> Slipped:
    yield from (("unweighted", wrong) for wrong in _unweighted(candidate))
    yield "decrease_for_index", candidate.decrease
    yield "squares", 1 - candidate.remainder(Impurity.GINI)
    yield "entropy_for_gini", candidate.remainder(Impurity.ENTROPY)
