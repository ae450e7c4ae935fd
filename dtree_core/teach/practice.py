"""A student growing a tree by hand, one question at a time."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any

from dtree_core.model import Model
from dtree_core.teach.exercise import growing_only
from dtree_core.teach.marking import Mark, check
from dtree_core.teach.questions import Question, leaf_question, questions_at
from dtree_core.tree.edits import Edit


class Practice:
    """
    >>> import dtree_core as dt
    >>> practice = Practice(dt.fit(dt.load_dataset("play_tennis"), algorithm="id3", ignore="Day"))
    >>> practice.answer("0.652").slips, practice.answer("0,94").result
    (('natural_log',), 'right')
    >>> practice.move_on()
    >>> practice.question.candidate.feature
    'Outlook'
    """

    def __init__(self, model: Model) -> None:
        self.algorithms = model.refit(options=growing_only(model.options), edits=())
        self.model = self.algorithms  # with the student's own choices, where they differ
        self.place = 0  # the current node, counted in the order of `Tree.walk`
        self.waiting = questions_at(self.model.explain())
        self.done: list[Question] = []  # at this node
        self.outcomes: Counter[str] = Counter()  # first_try, later, shown, skipped
        self.slips: Counter[str] = Counter()
        self.moves: list[list[Any]] = []  # plain values, from which `replay` gets here again
        self._start_question()

    def replay(self, moves: Iterable[Sequence[Any]]) -> None:
        """Make saved moves, up to the first that cannot be made."""
        for move in moves:
            if self.is_finished:
                return
            match move:
                case ["answer", str() | None as given] if (
                    given in self.question.choices if self.question.is_choice else given is not None
                ):
                    self.answer(given)
                case ["move on", bool(insist)] if not insist or self.mark:
                    self.move_on(insist)
                case ["hint"]:
                    self.hint()
                case ["show working"]:
                    self.show_working()
                case _:
                    return

    def _start_question(self) -> None:
        self.mark: Mark | None = None
        self.given: str | None = None
        self.mistakes = 0
        self.is_hinted = self.is_shown = False

    @property
    def is_finished(self) -> bool:
        return not self.waiting

    @property
    def question(self) -> Question:
        return self.waiting[0]

    @property
    def is_right(self) -> bool:
        return self.mark is not None and self.mark.result == "right"

    @property
    def is_settled(self) -> bool:
        return self.is_right or self.is_shown

    def hint(self) -> None:
        self.moves.append(["hint"])
        self.is_hinted = True

    def show_working(self) -> None:
        self.moves.append(["show working"])
        self.is_shown = True

    def answer(self, given: str | None) -> Mark:
        mark = check(self.question, given)
        if (self.mark, self.given) != (mark, given):
            self.moves.append(["answer", given])
        if mark.result == "wrong" and (self.mark, self.given) != (mark, given):
            self.mistakes += 1
            self.slips.update(mark.slips if len(mark.slips) == 1 else ())
        self.mark, self.given = mark, given
        return mark

    def move_on(self, insist: bool = False) -> None:
        """`insist` keeps a wrong choice of column in the tree, to see what comes of it."""
        self.moves.append(["move on", insist])
        if self.is_right:
            self.outcomes["later" if self.mistakes else "first_try"] += 1
        else:
            self.outcomes["insisted" if insist else "shown" if self.is_shown else "skipped"] += 1
        question = self.waiting.pop(0)
        self.done.append(question)
        if question.asked == "winner" and (self.is_right or insist):
            self._choose(question, self.given)
        if not self.waiting:
            self._next_node()
        self._start_question()

    def skip_to_winner(self) -> None:
        """Leave the rest of this node's arithmetic to the engine."""
        while not self.question.is_decision:
            self.move_on()

    def _choose(self, question: Question, feature: str | None) -> None:
        here = question.explanation
        if feature == (here.chosen.feature if here.chosen else None):
            return
        if here.reason == "max_leaves" and self.is_right:  # the best test, but there is no room
            return
        edits = [*self.model.edits]
        if self.model.options.max_leaves:  # or the finished nodes would compete for room again
            finished = [*self.model.grown.walk()][: self.place]
            edits = [
                Edit(node.route, node.test.feature if node.test else None) for node in finished
            ]
        self.model = self.model.refit(edits=(*edits, Edit(here.node.route, feature)))
        node = [*self.model.grown.walk()][self.place]
        self.waiting = [leaf_question(self.model.explain(node))] if node.is_leaf else []

    def _next_node(self) -> None:
        # A choice changes nothing before its own node, so the count stays good.
        self.place, self.done, nodes = self.place + 1, [], [*self.model.grown.walk()]
        if self.place < len(nodes):
            self.waiting = questions_at(self.model.explain(nodes[self.place]))
