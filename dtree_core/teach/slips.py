"""The usual slips, each with the number that it would give."""

import math
from collections.abc import Iterator

import numpy as np

from dtree_core.analysis.candidates import Candidate
from dtree_core.analysis.explain import Explanation
from dtree_core.engine import criteria
from dtree_core.engine.rules import Impurity
from dtree_core.i18n import N_
from dtree_core.teach.questions import Question, value_of

SLIPS = {
    "natural_log": N_("The natural logarithm gives this number. Use base 2: log₂x = ln x / ln 2."),
    "log_ten": N_("The base-10 logarithm gives this number. Use base 2: log₂x = log x / log 2."),
    "minus_sign": N_(
        "A minus sign was lost. Every log₂p is negative or zero, and the minus in front of the sum "
        "makes entropy positive."
    ),
    "backwards": N_("The subtraction is the wrong way round. Take after from before."),
    "unweighted": N_(
        "The branches were not weighted. Each counts in proportion to the rows that go down it."
    ),
    "remainder": N_(
        "This uses what remains after the split. The gain is what was removed, so subtract it "
        "from the node's own value."
    ),
    "whole_table": N_("The whole table gives this. Use only the rows that reach this node."),
    "gain_for_ratio": N_(
        "This goes by the gain. The gain ratio is the gain divided by the split information."
    ),
    "ratio_for_gain": N_("This goes by the gain ratio. The gain is not divided by anything."),
    "split_info": N_("This is the split information. Now divide the gain by it."),
    "upside_down": N_("The ratio is upside down. The gain goes on top."),
    "unscaled": N_(
        "This is the gain over the known rows. Now multiply it by their share of all the rows here."
    ),
    "no_penalty": N_(
        "The penalty was left out. A numeric column's gain first loses log₂(cuts)/rows."
    ),
    "gini_for_entropy": N_("This is the Gini impurity, not the entropy."),
    "entropy_for_gini": N_("This is the entropy, not the Gini impurity."),
    "squares": N_("This uses the sum of the squared shares. Gini is 1 minus that sum."),
    "decrease_for_index": N_(
        "This is the decrease in Gini. The Gini index is what remains after the split."
    ),
    "highest_index": N_("That column has the highest Gini index, but the lowest wins."),
}
_OTHER_BASES = {"natural_log": math.log(2), "log_ten": math.log10(2)}  # one bit, in their units

Slipped = Iterator[tuple[str, float]]


def slipped_values(question: Question) -> Slipped:
    """Each slip that can be made in this question, with what it gives."""
    here = question.explanation
    if question.asked == "impurity":
        yield from _impurity_slips(here)
    elif question.score == "gini_index":
        yield from _index_slips(question.candidate)
    elif question.score == "gain_ratio":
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


def at_root(here: Explanation) -> Explanation:
    return Explanation(here.model, here.model.grown.root)


def _impurity_slips(here: Explanation) -> Slipped:
    if here.rules.impurity == Impurity.ENTROPY:
        yield from ((slip, here.entropy * bit) for slip, bit in _OTHER_BASES.items())
        yield "minus_sign", -here.entropy
        yield "gini_for_entropy", here.gini
    elif here.rules.impurity == Impurity.GINI:
        yield "entropy_for_gini", here.entropy
        yield "squares", 1 - here.gini
    yield "whole_table", at_root(here).impurity


def _unweighted(candidate: Candidate) -> tuple[float, float]:
    """The branches' impurities simply averaged, and simply added."""
    filled = candidate.branch_weights[candidate.branch_sizes > 0]
    each = [criteria.impurity(candidate.sample.rules.impurity, weights) for weights in filled]
    return float(np.mean(each)), sum(each)


def _gain_slips(here: Explanation, candidate: Candidate) -> Slipped:
    measure, gain, known = here.rules.impurity, candidate.decrease, candidate.known_weights
    before, after = criteria.impurity(measure, known), candidate.remainder(measure)
    share = known.sum() / (known.sum() + candidate.scored_missing)
    if measure == Impurity.ENTROPY:
        for slip, bit in _OTHER_BASES.items():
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
    yield from ((slip, candidate.gain_ratio / bit) for slip, bit in _OTHER_BASES.items())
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
