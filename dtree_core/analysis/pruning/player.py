"""The player of pruning: Prune's frames, written out."""

from functools import partial

from dtree_core.analysis.pruning import summary
from dtree_core.analysis.pruning.decisions import PruningDecision
from dtree_core.analysis.pruning.frames import ROOM, PruningFrames, in_context
from dtree_core.analysis.pruning.working import decision_working
from dtree_core.base.i18n import _
from dtree_core.explanation.rows_table import rows_table
from dtree_core.model import Model
from dtree_core.player.deck import MAX_NODES, Contents, Deck, Frame, Question, renumbered
from dtree_core.player.page import Player
from dtree_core.text.document import Paragraph
from dtree_core.text.numbers import DIGITS
from dtree_core.text.phrases import leaves_text
from dtree_core.text.titles import ALGORITHM_TITLES
from dtree_core.tree.nodes import Node


def pruning_player(
    model: Model,
    *,
    title: str = "",
    rows: bool | None = None,
    max_nodes: int = MAX_NODES,
    digits: int = DIGITS,
) -> Player:
    contents = Contents.of(model, title, rows, max_nodes)
    with contents.discretion():
        return Player(_deck(contents, digits))


def _deck(contents: Contents, digits: int) -> Deck:
    model, max_nodes, frames = contents.model, contents.max_nodes, PruningFrames(contents.model)
    by_size = sorted(
        range(len(frames.steps)), key=lambda at: -model.grown.node(frames.steps[at].node).weight
    )
    compared = [n for at in by_size[:max_nodes] for n in range(*frames.starts[at : at + 2])]
    kept = sorted({0, *compared, frames.last})

    def steps_of(node: Node, frame: int) -> range:
        return renumbered(frames.frames_of(node, frame), kept)

    def marks(node: Node, frame: int) -> dict[str, range]:
        return {name: renumbered(x, kept) for name, x in frames.marks(node, frame).items()}

    subtitle = f"{ALGORITHM_TITLES[model.algorithm]} · {_('Pruning')}"
    deck = Deck(contents.title, subtitle, [("", model.tree)])
    dataset = contents.dataset.name if contents.dataset else None
    overview = summary.overview(model, frames.steps, dataset)
    listing = summary.listing(model, frames.steps, digits)
    for number in kept:
        tree, decision = frames.drawn(number), frames.at(number)
        view = deck.view(
            tree,
            ROOM,
            decision.step.node if decision else None,
            in_context(tree.node(decision.step.node)) if decision else (),
            partial(marks, frame=number),
            steps_of=partial(steps_of, frame=number),
            caption=leaves_text(frames.standing(number).n_leaves),
        )
        if decision is None:
            deck.add_step(Frame([view], overview, listing))
        else:
            is_new = number == frames.starts[decision.index]
            deck.add_step(_frame(decision, view, is_new, contents, digits))

    if len(by_size) > max_nodes:
        note = _(
            "This file has the {count:,} comparisons with the most rows. The other {rest:,} are "
            "left out, and their cuts are made between steps."
        )
        deck.left_out.append(note.format(count=max_nodes, rest=len(by_size) - max_nodes))
    deck.notes += contents.notes
    return deck


def _frame(
    decision: PruningDecision, view: int, is_new: bool, contents: Contents, digits: int
) -> Frame:
    heading, verdict, *arithmetic = decision_working(decision, digits)
    frame = Frame([view], [heading, verdict], arithmetic)
    if is_new:
        question = Paragraph(_("Does this subtree stay, or is it cut?"), "verdict")
        frame.question = Question([heading, question])
    if contents.has_rows:
        explanation = decision.model.explain(decision.node)
        if not explanation.is_refilled:  # or these would not be the rows that were counted
            frame.rows = rows_table(explanation, None, contents.identifiers)
    return frame
