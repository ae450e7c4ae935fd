"""A small tree thought up first, so that a table can be made to fit it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from random import Random

from dtree_core.teach.stories import Attribute

FEWEST_IN_A_LEAF = 2  # which is what C4.5 asks for


@dataclass(eq=False)
class PlannedTree:
    """A node. Values are given by their position in `Attribute.values`."""

    says_yes: bool = False
    depth: int = 0
    allowed: dict[int, range] = field(default_factory=dict)  # by the tests above, for each column
    column: int | None = None
    children: list["PlannedTree"] = field(default_factory=list)  # from the worst values to the best

    def walk(self) -> Iterator["PlannedTree"]:
        waiting = [self]
        while waiting:
            yield (node := waiting.pop())
            waiting += node.children[::-1]

    @property
    def leaves(self) -> list["PlannedTree"]:
        return [node for node in self.walk() if not node.children]

    @property
    def tests(self) -> list["PlannedTree"]:
        return [node for node in self.walk() if node.children]


def draw_plan(
    chance: Random, attributes: Sequence[Attribute], n_tests: int, binary: bool
) -> PlannedTree:
    """Each test is on a column of its own, and a numeric column is always among them."""
    numeric = [at for at, each in enumerate(attributes) if each.is_numeric]
    columns = numeric + chance.sample(range(len(attributes) - len(numeric)), n_tests - len(numeric))
    chance.shuffle(columns)
    root = PlannedTree()
    for column in columns:
        node = chance.choice(root.leaves)
        groups = _groups(chance, attributes[column], binary)
        first_yes = chance.randrange(1, len(groups))
        node.column = column
        node.children = [
            PlannedTree(at >= first_yes, node.depth + 1, {**node.allowed, column: group})
            for at, group in enumerate(groups)
        ]
    return root


def _groups(chance: Random, attribute: Attribute, binary: bool) -> list[range]:
    count = len(attribute.values)
    if attribute.is_numeric:
        bounds = [0, chance.randint(3, count - 3), count]
    else:
        bounds = [0, chance.randrange(1, count), count] if binary else [*range(count + 1)]
    return [range(start, stop) for start, stop in pairwise(bounds)]


def is_sensible(plan: PlannedTree) -> bool:
    """No branch that always says Yes comes before one that may say No, and the other way round."""
    for test in plan.tests:
        answers = [[leaf.says_yes for leaf in child.leaves] for child in test.children]
        leanings = [all(yes) + any(yes) for yes in answers]  # 0 never, 1 sometimes, 2 always
        if leanings != sorted(leanings):
            return False
    return True


def draw_rows(
    chance: Random, plan: PlannedTree, count: int, spare: list[PlannedTree]
) -> list[PlannedTree]:
    """The leaf of each row. A high leaf tends to get more rows, which helps its test to win."""
    leaves = plan.leaves
    rows = leaves * FEWEST_IN_A_LEAF + spare
    rows += chance.choices(leaves, [2.0**-leaf.depth for leaf in leaves], k=count - len(rows))
    chance.shuffle(rows)
    return rows
