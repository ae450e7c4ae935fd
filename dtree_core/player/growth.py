"""The player of a tree's growth: Explore's steps, written out."""

import heapq
from dataclasses import replace
from typing import TYPE_CHECKING, Any

import numpy as np

from dtree_core.base.i18n import _
from dtree_core.draw.window import Room
from dtree_core.explanation.explain import Explanation
from dtree_core.explanation.rows_table import MOST_COLUMNS, rows_table
from dtree_core.explanation.step_working import StepWorking
from dtree_core.explanation.steps import WIDE, Steps
from dtree_core.explanation.working import node_working
from dtree_core.player.deck import MAX_NODES, Contents, Deck, Frame, Question, renumbered
from dtree_core.player.page import Player
from dtree_core.text.document import Block, Heading, Paragraph
from dtree_core.text.numbers import DIGITS
from dtree_core.text.phrases import place, tree_size
from dtree_core.text.titles import ALGORITHM_TITLES
from dtree_core.tree.nodes import Node, Tree

if TYPE_CHECKING:
    from dtree_core.model import Model


def growth_player(
    model: "Model",
    *,
    title: str = "",
    rows: bool | None = None,
    max_nodes: int = MAX_NODES,
    digits: int = DIGITS,
    unpruned: bool = False,
) -> Player:
    contents = Contents.of(model, title, rows, max_nodes)
    with contents.discretion():
        return Player(_deck(contents, model.unpruned if unpruned else model.tree, digits))


def _deck(contents: Contents, tree: Tree, digits: int) -> Deck:
    model = contents.model
    steps = Steps(tree, model.grown, each_column=len(model.features) <= WIDE)
    nodes = sorted(heaviest(tree, contents.max_nodes), key=lambda node: steps.of(node).start)
    withheld = [] if contents.has_rows else [x for x in nodes if _singles_out(model.explain(x))]
    kept = [step for node in nodes for step in steps.of(node)[-1 if node in withheld else 0 :]]

    def steps_of(node: Node) -> range:
        return renumbered(steps.of(node), kept)

    def marks(node: Node) -> dict[str, range]:
        """They start at −1, as a question comes half a step before its answer."""
        own = steps_of(node)
        found = dict.fromkeys(steps.marks(node, model.tree), range(-1, len(kept)))
        found["undecided"] = range(-1, own[-1] if own else min(own.start, len(kept) - 1))
        if tree.is_regression and steps.each_column and own:
            found["unmeasured"] = range(-1, own.start)
        return found

    deck = Deck(contents.title, ALGORITHM_TITLES[model.algorithm], [("", tree)])
    deck.start, deck.opens_whole = steps_of(tree.root)[-1], True
    room = Room(levels=4 if tree.is_regression else 5)
    for node in nodes:
        explanation = model.explain(node)
        view = deck.view(
            tree,
            room,
            node.id,
            (),
            marks,
            steps_of=steps_of,
            caption=tree_size(tree),
            is_steady=True,
        )
        if node in withheld:
            deck.add_step(_brief_frame(explanation, digits, view))
            continue
        # A wide table shows only some columns, and the tested one must be among them.
        first = node.test.feature if node.test and len(model.features) > MOST_COLUMNS else None
        table = rows_table(explanation, first, contents.identifiers) if contents.has_rows else None
        worked: dict[tuple[Any, ...], Any] = {}
        for number in steps.of(node):
            frame = _frame(StepWorking(steps[number], explanation, digits, worked=worked), view)
            frame.rows = table
            deck.add_step(frame)

    if len(nodes) < tree.n_nodes:
        note = _(
            "This file has the working of the {count:,} nodes with the most rows. That of the "
            "other {rest:,} is left out."
        )
        deck.left_out.append(note.format(count=len(nodes), rest=tree.n_nodes - len(nodes)))
    if not steps.each_column:
        note = _("A step is a whole node, with the arithmetic of its {count} best columns.")
        deck.notes.append(note.format(count=WIDE))
    deck.notes += contents.notes
    return deck


def heaviest(tree: Tree, count: int) -> list[Node]:
    """The nodes with the most rows. Each comes after its parent."""
    found: list[Node] = []
    waiting = [(0.0, tree.root.id)]
    while waiting and len(found) < count:
        found.append(node := tree.node(heapq.heappop(waiting)[1]))
        for child in node.children:
            heapq.heappush(waiting, (-child.weight, child.id))
    return found


def _singles_out(explanation: Explanation) -> bool:
    """Could a row be read from the columns' tables, as the only one of its class can?"""
    if not explanation.node.looked_at_columns:
        return False
    if explanation.criterion.is_regression:
        return len(explanation.rows) <= 2
    return 1 in np.bincount(explanation.model.table.labels[explanation.rows])


def _brief_frame(explanation: Explanation, digits: int, view: int) -> Frame:
    node, test = explanation.drawn, explanation.drawn.test
    verdict = _("It predicts {label}.").format(label=node.label)
    if test:
        verdict = _("This node tests {test}.").format(test=test.title)
    lead: list[Block] = [Heading(place(node)), Paragraph(verdict, "verdict")]
    return Frame([view], lead, [*node_working(explanation, digits), withheld_note()])


def withheld_note() -> Paragraph:
    note = _(
        "The working here would give a single row away. Only a player that is saved with the "
        "table's rows has it."
    )
    return Paragraph(note, "note")


def _frame(working: StepWorking, view: int) -> Frame:
    step, explanation = working.step, working.explanation
    slide = replace(working, presenting=True)
    asked = replace(slide, step=step._replace(is_question=True))
    question = Question(asked.lead, asked.body, asked.step.topic, holds_tree_back=True)
    frame = Frame([view], working.lead, working.body, slide.body, question=question)
    frame.topic = step.topic
    if step.shows_verdict and explanation.ranking:
        chosen = explanation.chosen or explanation.ranking[0]
        offered = list(dict.fromkeys([*explanation.ranking[:WIDE], chosen]))
        frame.candidates = {each.title: working.of_candidate(each) for each in offered}
        frame.chosen = offered.index(chosen)
    return frame
