"""Making up a regression table: small whole numbers, with whole means at the root and leaves."""

from random import Random

from dtree_core.model import Model
from dtree_core.teach.generator import REDRAWS, TableGenerator
from dtree_core.teach.planned_tree import PlannedTree
from dtree_core.teach.spec import ExerciseSpec
from dtree_core.teach.stories import Story

STOPPING = {"max_depth": 2, "min_split": 5}
NOISE = 2  # the furthest that a row is from its leaf's mean
MEANS = range(1 + NOISE, 21 - NOISE)  # so the targets are from 1 to 20


class RegressionGenerator(TableGenerator):
    """There are three columns, as squared errors take longer to work out than entropies."""

    def __init__(self, chance: Random, spec: ExerciseSpec, story: Story) -> None:
        first, _second, *others = story.categorical
        super().__init__(chance, spec, story._replace(categorical=(first, *others)))

    def _is_sensible(self) -> bool:
        return self.deepest.depth < STOPPING["max_depth"]

    def settle(self) -> Model | None:
        early = [leaf for leaf in self.plan.leaves if leaf.depth < STOPPING["max_depth"]]
        smallest_tested = min(map(len, self.rows_at.values()))
        if (
            not max(map(self.rows.count, early), default=0)
            < STOPPING["min_split"]
            <= smallest_tested
        ):
            return None
        drawn = (self._draw_means() for _attempt in range(10 * REDRAWS))
        means = max(drawn, key=self._whole_means)
        if not self._whole_means(means)[0]:
            return None
        noise = {leaf: self._draw_noise(self.rows.count(leaf)) for leaf in means}
        targets = [means[leaf] + noise[leaf].pop() for leaf in self.rows]
        self.cells = [self._draw_column(column) for column in range(len(self.attributes))]
        model = self._fit(self.story.amount, targets, criterion="squared_error", **STOPPING)
        grown = {round(node.mean, 9) for node in model.grown.walk() if node.is_leaf}
        has_planned_means = self.spec.missing or grown == set(means.values())
        return model if has_planned_means and self._is_as_planned(model) else None

    def _draw_means(self) -> dict[PlannedTree, int]:
        """Rising from the worst leaf to the best, by more than the noise."""
        leaves = self.plan.leaves
        lows = sorted(self.chance.sample(MEANS[: -NOISE * (len(leaves) - 1)], len(leaves)))
        return {leaf: lows[at] + NOISE * at for at, leaf in enumerate(leaves)}

    def _whole_means(self, means: dict[PlannedTree, int]) -> list[bool]:
        """For each tested node, the root first. With 17 or 19 rows they cannot all be whole."""
        nodes = [self.rows_at[test] for test in self.plan.tests]
        return [sum(means[self.rows[row]] for row in rows) % len(rows) == 0 for rows in nodes]

    def _draw_noise(self, count: int) -> list[int]:
        while True:
            noise = [self.chance.randint(-NOISE, NOISE) for _row in range(count)]
            if any(noise) and not sum(noise):
                return noise
