"""The player of a comparison: each parting, then the scoreboard; any other place at a click."""

from collections.abc import Sequence

from dtree_core.analysis.comparison import slopes
from dtree_core.analysis.comparison import summary as words
from dtree_core.analysis.comparison.causes import LEFT, RIGHT, SIDES
from dtree_core.analysis.comparison.partings import Comparison
from dtree_core.analysis.comparison.selection import Selection, caption_of, room_for, shares
from dtree_core.base.i18n import _
from dtree_core.player.deck import MAX_NODES, Contents, Deck, Frame, Question
from dtree_core.player.growth import heaviest, withheld_note
from dtree_core.player.page import Player
from dtree_core.text.document import Block, Heading, Paragraph
from dtree_core.text.numbers import DIGITS


def comparison_player(
    comparison: Comparison,
    endings: Sequence[Sequence[Block]],
    explained: int | None,
    *,
    title: str = "",
    moral: str = "",
    rows: bool | None = None,
    max_nodes: int = MAX_NODES,
    digits: int = DIGITS,
) -> Player:
    """Each of `endings` is a step after the partings, of which `explained` are steps."""
    contents = Contents.of(comparison.models[LEFT], title, rows, max_nodes)
    with contents.discretion():
        partings = comparison.parting_ids[:explained][:max_nodes]
        return Player(_deck(comparison, contents, partings, endings, moral, digits))


def _deck(
    comparison: Comparison,
    contents: Contents,
    partings: Sequence[int],
    endings: Sequence[Sequence[Block]],
    moral: str,
    digits: int,
) -> Deck:
    models, max_nodes = comparison.models, contents.max_nodes
    names, widths = words.side_names(*models), shares(*models)
    captions = [caption_of(model, words.on_own_rows(model)) for model in models]
    subtitle = _("{left} against {right}").format(left=names[LEFT], right=names[RIGHT])
    deck = Deck(contents.title, subtitle, [(names[side], models[side].tree) for side in SIDES])
    deck.style = f"{slopes.STYLESHEET}.trees > :first-child {{ --share: {widths[0] / widths[1]}; }}"

    def views(selection: Selection) -> list[int]:
        return [
            deck.view(
                model.tree,
                room_for(model, widths[side]),
                *selection.shown(side),
                caption=captions[side],
            )
            for side, model in enumerate(models)
        ]

    def frame(selection: Selection) -> Frame:
        pair, heading = selection.pair, Heading(words.where(selection.pair))
        chart = [*filter(None, [slopes.slopes(pair, names, digits)])]
        found = Frame(views(selection), [heading], selection.reasons(names, digits), aside=chart)
        if chart and not contents.has_rows and any(len(x.rows) <= 2 for x in pair.explanations):
            found.body, found.aside = [found.body[0], withheld_note()], []
        if pair.difference:
            question = Paragraph(_("Which rule makes the trees part here?"), "verdict")
            found.question = Question([heading, question])
        return found

    def both(id: int) -> list[tuple[int, int]]:
        return [(LEFT, id), (RIGHT, comparison.counterparts[LEFT][id])]

    first = Selection(comparison)
    steps = partings or [first.id]
    for id in steps:
        step = frame(first if id == first.id else Selection(comparison, (LEFT, id)))
        if id == first.id:
            step.lead = [Paragraph(moral or words.headline(comparison)), *step.lead]
        deck.add_step(step, both(id))
    for heading, *blocks in endings:
        deck.add_step(Frame(views(first), [heading], blocks))

    left_out = set(comparison.parting_ids) - set(partings)
    is_cut_short = False
    for side, model in enumerate(models):
        nodes = heaviest(model.tree, max(1, max_nodes // 2))
        is_cut_short |= len(nodes) < model.tree.n_nodes
        for node in nodes:
            selection = Selection(comparison, (side, node.id))
            place = selection.pair.nodes[LEFT].id
            is_step = place in steps and node.id in comparison.counterparts[side]
            if not is_step and place not in left_out:
                deck.add_detour(frame(selection), [(side, node.id)])

    if left_out:
        note = _("This file has the first {count:,} partings, and leaves out {rest:,}.")
        deck.left_out.append(note.format(count=len(partings), rest=len(left_out)))
    if is_cut_short:
        note = _("In each tree, only the {count:,} nodes with the most rows answer a click.")
        deck.left_out.append(note.format(count=max(1, max_nodes // 2)))
    deck.notes += contents.notes
    return deck
