"""The fewest yes/no questions, on average, that name what was drawn from a bag (Huffman 1952)."""

import heapq
import math
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product
from typing import NamedTuple

from dtree_core.analysis.entropy.bag import Bag

MOST_AT_ONCE = 6
MOST_OUTCOMES = 1_300

Outcome = tuple[int, ...]  # the class of each ball, each put back before the next is drawn


@dataclass(frozen=True, eq=False)
class Possibilities:
    """The outcomes that are still possible. A question divides them into `yes` and `no`."""

    chance: float
    outcomes: tuple[Outcome, ...]
    yes: "Possibilities | None" = None
    no: "Possibilities | None" = None


class Turn(NamedTuple):
    possible: Possibilities
    answers: tuple[bool, ...]  # that lead here
    start: float  # the chance of all the outcomes that come before these


class Game:
    """
    >>> import numpy as np
    >>> Game(Bag(np.array([4, 2, 1, 1]), ("a", "b", "c", "d"))).questions_per_ball
    1.75
    """

    def __init__(self, bag: Bag, at_once: int = 1) -> None:
        self.bag, self.at_once = bag, at_once
        shares = bag.shares.tolist()
        groups = [
            Possibilities(math.prod(shares[ball] for ball in outcome), (outcome,))
            for outcome in product(bag.present, repeat=at_once)
        ]
        # Of equal chances, the later outcome is the first to be joined to another.
        heap = [(possible.chance, -at, possible) for at, possible in enumerate(groups)]
        heapq.heapify(heap)
        for age in range(1, len(heap)):
            rarest, other = heapq.heappop(heap)[2], heapq.heappop(heap)[2]
            yes, no = sorted((other, rarest), key=lambda possible: len(possible.outcomes))
            joined = Possibilities(yes.chance + no.chance, yes.outcomes + no.outcomes, yes, no)
            heapq.heappush(heap, (joined.chance, age, joined))
        self.turns = list(_walk(heap[0][2]))

    @property
    def endings(self) -> list[Turn]:
        return [turn for turn in self.turns if turn.possible.yes is None]

    @property
    def questions(self) -> float:
        return sum(turn.possible.chance * len(turn.answers) for turn in self.endings)

    @property
    def questions_per_ball(self) -> float:
        return self.questions / self.at_once


def _walk(top: Possibilities) -> Iterator[Turn]:
    waiting = [Turn(top, (), 0.0)]
    while waiting:
        yield (turn := waiting.pop())
        possible, answers, start = turn
        if possible.yes and possible.no:
            waiting.append(Turn(possible.no, (*answers, False), start + possible.yes.chance))
            waiting.append(Turn(possible.yes, (*answers, True), start))


def at_once_choices(bag: Bag) -> list[int]:
    return [n for n in range(1, MOST_AT_ONCE + 1) if len(bag.present) ** n <= MOST_OUTCOMES]
