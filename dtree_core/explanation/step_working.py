"""What is shown at one step of growth: its question or answer, and then the arithmetic."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any, TypeVar

from dtree_core.explanation.explain import Explanation
from dtree_core.explanation.questions import answer, question
from dtree_core.explanation.remarks import leaf_counts_sentence
from dtree_core.explanation.steps import Step
from dtree_core.explanation.verdicts import obstacle
from dtree_core.explanation.working import (
    MAX_BARS,
    candidate_parts,
    formulas_of,
    grounds,
    node_working,
    ranking,
)
from dtree_core.text import phrases
from dtree_core.text.document import Block, Heading, Paragraph
from dtree_core.text.numbers import DIGITS
from dtree_core.tree.candidates import Candidate

MOST_BARS_ON_A_SLIDE = 6
T = TypeVar("T")


@dataclass(frozen=True)
class StepWorking:
    step: Step
    explanation: Explanation
    digits: int = DIGITS
    presenting: bool = False
    asking: bool = False  # then an answer repeats its question
    worked: dict[tuple[Any, ...], Any] = field(default_factory=dict)  # a node's steps may share it

    @property
    def lead(self) -> list[Block]:
        step, explanation = self.step, self.explanation
        blocks: list[Block] = [Heading(self._title)]
        if step.is_question:
            return [*blocks, Paragraph(question(step, explanation), "verdict")]
        blocks += [Paragraph(question(step, explanation))] * self.asking
        return [*blocks, Paragraph(answer(step, explanation, self.digits), "verdict")]

    @property
    def body(self) -> list[Block]:
        return self._givens() if self.step.is_question else self._arithmetic()

    def of_candidate(self, candidate: Candidate, each_branch: bool = True) -> list[Block]:
        return self._once(candidate_parts, candidate, self.digits).blocks(each_branch)

    def _once(self, work: Callable[..., T], *arguments: Any) -> T:
        if (work, arguments) not in self.worked:
            self.worked[work, arguments] = work(*arguments)
        return self.worked[work, arguments]

    def _arithmetic(self) -> list[Block]:
        step, explanation, digits = self.step, self.explanation, self.digits
        blocks = [*self._once(node_working, explanation, digits)]
        if step.stage == "verdict":
            most = min(self._most_bars, len(explanation.candidates))
            blocks += self._once(grounds, explanation, digits, most)
        elif step.stage == "candidate":
            candidate = explanation.candidate(step.features[-1])
            # A slide has no room for both a long calculation and what merely accompanies it.
            is_brief = self.presenting and (
                len(step.features) > MOST_BARS_ON_A_SLIDE
                or len(candidate.branch_weights) > 3
                or candidate.missing_weights.any()
            )
            if candidate.split and candidate.known_weights.any():
                is_long = is_brief or (self.presenting and candidate.criterion.is_regression)
                working = self.of_candidate(candidate, each_branch=not is_long)
                # What rules a column out, the last block, is already in the answer.
                blocks += working[:-1] if obstacle(candidate, digits) else working
            if not is_brief:
                so_far = self._once(ranking, explanation, digits, step.features, candidate.feature)
                blocks.append(so_far)
        return blocks

    def _givens(self) -> list[Block]:
        """What it takes to answer the question, and no more."""
        step, explanation, digits = self.step, self.explanation, self.digits
        blocks = [*self._once(node_working, explanation, digits)]
        if step.stage == "rows":
            return blocks[:1]
        if step.stage == "candidate" and (tried := explanation.candidate(step.features[-1])).split:
            grid = formulas_of(tried).branch_table(tried, digits)  # the impurities come last
            rows = [row[:-1] for row in grid.rows]
            blocks.append(replace(grid, header=grid.header[:-1], rows=rows))
        elif step.stage == "verdict" and step.features:
            scores = ranking(explanation, digits, step.features, most=self._most_bars)
            places = {explanation.candidate(x).title: at for at, x in enumerate(step.features)}
            in_table_order = sorted(scores.bars, key=lambda bar: places.get(bar.label, len(places)))
            blocks.append(replace(scores, bars=in_table_order))
        return blocks

    @property
    def _most_bars(self) -> int:
        return MOST_BARS_ON_A_SLIDE if self.presenting else MAX_BARS

    @property
    def _title(self) -> str:
        """A leaf is named as Weka prints it, where the working goes on to explain that."""
        node, place = self.step.node, self._once(phrases.place, self.step.node)
        if self.step.shows_verdict and node.is_leaf and leaf_counts_sentence(node):
            return f"{place}: {node.label} {phrases.leaf_counts(node)}"
        return place
