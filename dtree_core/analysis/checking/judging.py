"""What one learner makes of one node of the user's tree."""

from dataclasses import replace
from functools import cached_property
from typing import Literal, NamedTuple

import numpy as np

from dtree_core.analysis.checking.learners import Learner
from dtree_core.analysis.checking.rankings import (
    RANKING_SLIPS,
    Ranking,
    leaders,
    rightly,
    with_slip,
    without_gaps,
)
from dtree_core.analysis.checking.spots import Spot, branches_alike
from dtree_core.analysis.checking.votes import vote_at
from dtree_core.criteria import CRITERIA
from dtree_core.engine.codes import Kind
from dtree_core.engine.kernel_options import for_kernels
from dtree_core.tree.candidates import Candidate, Sample
from dtree_core.tree.decision import DecisionOn
from dtree_core.tree.splits import Split

SINGLE_PRECISION = 3e-7  # scikit-learn rounds the values, and then their midpoint
MOST_RETRIED = 200  # thresholds of one column that are scored one by one


class Fit(NamedTuple):
    """The user's test is one that the learner could have made."""

    name: Literal["same", "tie", "threshold", "rounded_threshold", "zero_gain"]
    sides: np.ndarray  # [row]: the branch of the user's test that the learner gives it
    split: Split | None = None  # on the learner's table


class Judge:
    def __init__(self, learner: Learner, spot: Spot) -> None:
        self.learner, self.spot, self.table = learner, spot, learner.coded.table

    def _decision_at(self, spot: Spot) -> DecisionOn:
        options = self.learner.options
        rules = CRITERIA[options.criterion], for_kernels(options)
        return DecisionOn(Sample(self.table, *rules, spot.rows, spot.weights), spot.depth)

    @cached_property
    def decision(self) -> DecisionOn:
        return self._decision_at(self.spot)

    @cached_property
    def candidates(self) -> list[Candidate]:
        """Of the columns that are left."""
        once, stand_ins = self.learner.has("used_once"), self.learner.coded.stand_ins
        tests = [test for test, _branch in self.spot.way if once or test.kind == Kind.MULTIWAY]
        used = {at for test in tests for at in stand_ins.get(test.feature, ())}
        return [c for at, c in enumerate(self.decision.candidates) if at not in used]

    @cached_property
    def rankings(self) -> list[Ranking]:
        if self.learner.slip not in RANKING_SLIPS:
            if score := self.learner.gap_score:
                plain = [*map(self._between_values, self.candidates)]
                return [without_gaps(score, x, self.decision) for x in (self.candidates, plain)]
            return [rightly(self.candidates)]
        root = self.spot
        while root.parent:
            root = root.parent
        return with_slip(self.learner.slip, self.candidates, self.decision, self._decision_at(root))

    def _between_values(self, candidate: Candidate) -> Candidate:
        """With gaps taken as the highest, few programs try a threshold that parts only the gaps."""
        if (split := candidate.split) is None or split.threshold is None:
            return candidate
        own = self.spot.table
        values = own.values(own.position(candidate.feature), self.spot.rows)
        levels = np.unique(values[~np.isnan(values)])
        if (levels > split.threshold).any() or len(levels) > MOST_RETRIED:
            return candidate
        cuts = [replace(split, threshold=float(cut)) for cut in (levels[:-1] + levels[1:]) / 2]
        tried = [self.decision.try_split(cut, candidate.verdict) for cut in cuts]
        return max(tried, key=lambda c: c.decrease, default=replace(candidate, split=None))

    @property
    def _is_the_engine(self) -> bool:
        learner = self.learner
        return not (learner.slip in RANKING_SLIPS or learner.has("used_once") or learner.gap_score)

    @cached_property
    def choice(self) -> Split | None:
        """The learner's own test; None where it makes a leaf."""
        if self.spot.is_pure:
            return None
        test = self.decision.test_under(self.learner.options)
        if test is None or self._is_the_engine:
            return test
        best = leaders(self.rankings[0])
        gains = best and (self.learner.options.split_on_zero_gain or _gains(best[0]))
        return best[0].split if gains else None

    @property
    def must_split(self) -> bool:
        """A slip may pick a column that gains nothing, and stop for that reason."""
        if self.choice is None or self.learner.slip not in RANKING_SLIPS:
            return self.choice is not None
        return all(_gains(best) for ranking in self.rankings for best in leaders(ranking))

    @cached_property
    def fit(self) -> Fit | None:
        if not len(self.spot.rows):
            return Fit("zero_gain", self.spot.sides)
        as_chosen = self.fit_to(self.choice) if self.choice else None
        if as_chosen and as_chosen.name != "rounded_threshold":
            return as_chosen
        if self.choice or self.learner.slip in RANKING_SLIPS or self.learner.gap_score:
            for ranking in self.rankings:
                fit = self._fit_among(ranking)
                # As printed, a rounded threshold may happen to tie. Then its leaves tell.
                if fit and not (
                    as_chosen and self._wrong_leaves(fit) > self._wrong_leaves(as_chosen)
                ):
                    return fit
        if as_chosen:
            return as_chosen
        return Fit("zero_gain", self.spot.sides) if self._nothing_gains() else None

    def _wrong_leaves(self, fit: Fit) -> int:
        leaves = (x for x in self.spot.children(fit.sides, None) if x.node.prediction is not None)
        return sum(vote_at(x, self.learner.case) == "wrong" for x in leaves if len(x.rows))

    def fit_to(self, split: Split) -> Fit | None:
        """If the user's test is this one, but for the place of its threshold."""
        spot, test = self.spot, self.spot.node.test
        if test is None or split.position not in self._positions:
            return None
        own = spot.sides_under(split, self.table)
        if test.kind == split.kind == Kind.MULTIWAY and self.learner.has("missing_filled"):
            return Fit("same", own, split)  # a branch may have no rows but those that were filled
        sides = spot.renamed(own, spot.sides) if branches_alike(spot.sides, own) else None
        if sides is not None and (gaps := (spot.sides < 0) & (own >= 0)).any():
            told = np.argmax(spot.node.shares) if spot.node.shares else sides[gaps]
            sides = sides if (sides[gaps] == told).all() else None
        if test.threshold is None or split.threshold is None:
            return None if sides is None else Fit("same", sides, split)
        apart = abs(test.threshold - split.threshold)
        if sides is not None:
            return Fit("same" if apart <= self._blur(test) else "threshold", sides, split)
        return Fit("rounded_threshold", own, split) if apart <= self._blur(test) else None

    @cached_property
    def their_candidate(self) -> Candidate | None:
        """The numbers of the user's test, whether or not the learner could make it."""
        tests = [split for split, _sides in self._their_tests]
        if self.fit and self.fit.split:
            tests = [self.fit.split]
        elif not tests and (test := self.spot.node.test) and len(self._positions) == 1:
            position, column = self._positions[0], self.table.columns[self._positions[0]]
            if column.is_numeric == test.column.is_numeric and self.spot.divides:
                tests = [Split(column, position, test.kind, test.threshold, test.codes)]
        if not tests:
            return None
        own = self.decision.candidates[tests[0].position]
        if own.split and self.fit_to(own.split):
            return own
        return self.decision.try_split(tests[0], "offered")

    @property
    def _positions(self) -> list[int]:
        test = self.spot.node.test
        return self.learner.coded.stand_ins.get(test.feature, []) if test else []

    @cached_property
    def _their_tests(self) -> list[tuple[Split, np.ndarray]]:
        kind = self.decision.options.categorical_kind
        return [*self.spot.as_tests(self.learner.coded, kind)] if self.spot.node.test else []

    def _fit_among(self, ranking: Ranking) -> Fit | None:
        best = [c for c in leaders(ranking) if self.table.position(c.feature) in self._positions]
        if any(candidate.split is None for candidate in best) and not self.spot.divides:
            return Fit("tie" if len(leaders(ranking)) > 1 else "same", self.spot.sides)
        best = [candidate for candidate in best if candidate.split]
        fits = [fit for c in best if c.split and (fit := self.fit_to(c.split))]
        is_alone = self.learner.gap_score and len(leaders(ranking)) == 1  # in its other ranking
        for fit in fits:
            if fit.name != "rounded_threshold":
                return fit if is_alone else fit._replace(name="tie")
        for split, sides in self._their_tests if best else ():
            for candidate in best:
                if candidate.column is split.column and self._is_as_good(split, candidate):
                    return Fit("tie", sides, split)
        is_tied = fits and fits[0].split != self.choice
        return fits[0]._replace(name="tie") if is_tied else None

    def _is_as_good(self, split: Split, best: Candidate) -> bool:
        """As the best test of its own column. Only one value against the rest goes by the ratio."""
        tried = self.decision.try_split(split, "offered")
        figure = "score" if split.kind == Kind.ONE_VS_REST else "decrease"
        is_large = tried.branch_sizes.min() >= best.min_side - self.decision.options.tolerance
        return is_large and getattr(best, figure) - getattr(tried, figure) <= best.tolerance

    def _nothing_gains(self) -> bool:
        """Then any test is as good as another, unless a limit makes the node a leaf."""
        if self.spot.is_pure:
            return True
        options, is_known = self.learner.options, bool(self._positions)
        if self.learner.has("used_once"):
            is_known = any(
                self.table.position(c.feature) in self._positions for c in self.candidates
            )
        is_limited = options.max_depth is not None and self.spot.depth >= options.max_depth
        return is_known and not is_limited and not any(map(_gains, self.candidates))

    def _blur(self, test: Split) -> float:
        """How far printing, or single precision, can have moved the user's threshold."""
        case, levels = self.learner.case, test.column.levels
        size = max(abs(levels[0]), abs(levels[-1]))
        printed = 0.0 if case.decimals is None else 0.5 * 10.0**-case.decimals
        return printed + size * (SINGLE_PRECISION if case.is_from_scikit_learn else 1e-12)


def _gains(candidate: Candidate) -> bool:
    return candidate.decrease > candidate.tolerance
