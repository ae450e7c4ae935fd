"""A practice set: a player whose steps are questions, marked from values worked out ahead."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate
from pathlib import Path

from dtree_core.base.i18n import _
from dtree_core.draw.window import Room
from dtree_core.explanation.rows_table import rows_table
from dtree_core.player.deck import Deck, Frame
from dtree_core.player.page import Player
from dtree_core.teach import prompts
from dtree_core.teach.exercise import Exercise
from dtree_core.teach.house_rules import house_rules
from dtree_core.teach.questions import Question, questions_at
from dtree_core.teach.scheme import mark_scheme
from dtree_core.text import escape, phrases
from dtree_core.text.document import Block, Heading, Paragraph, to_html
from dtree_core.text.titles import ALGORITHM_TITLES
from dtree_core.tree.nodes import Node

_STYLESHEET, _SCRIPT = (
    Path(__file__).with_name(name).read_text("utf-8") for name in ("practice.css", "practice.js")
)


@dataclass(frozen=True)
class _Markup:
    markup: str

    def html(self) -> str:
        return self.markup


def practice_set(exercise: Exercise) -> Player:
    model, nodes = exercise.model, exercise.nodes
    asked = [questions_at(here) for here in nodes]
    starts = [*accumulate(map(len, asked), initial=0)]
    spans = {here.node.id: range(*starts[at : at + 2]) for at, here in enumerate(nodes)}

    def steps_of(node: Node) -> range:
        return spans[node.id]

    def marks(node: Node) -> dict[str, range]:
        hidden = range(spans[node.id].stop)
        return {"undecided": hidden} | ({"unmeasured": hidden} if model.is_regression else {})

    def view(selected: int | None) -> int:
        return deck.view(model.tree, Room(), selected, (), marks, steps_of=steps_of, is_steady=True)

    subtitle = f"{ALGORITHM_TITLES[model.algorithm]} · {_('Practice')}"
    deck = Deck(exercise.title, subtitle, [("", model.tree)])
    deck.style, deck.script, deck.notes = _STYLESHEET, _SCRIPT, [exercise.setting]
    rules = _folded(_("The rules"), [Paragraph(house_rules(nodes))])
    for here, questions in zip(nodes, asked, strict=True):
        rows = rows_table(here, None, exercise.identifiers)
        for number, question in enumerate(questions, spans[here.node.id].start):
            lead: list[Block] = [
                Paragraph(phrases.place(here.node), "note"),
                Heading(prompts.prompt(question)),
            ]
            body: list[Block | _Markup] = [
                _form(question, number),
                *prompts.not_asked(question),
                *prompts.on_room(question),
                _folded(_("Hint"), prompts.hint(question)),
                _folded(_("Show the working"), prompts.worked_answer(question)),
                rules,
                *prompts.found_so_far(questions[: questions.index(question)]),
            ]
            topic = question.column.feature if question.column else None
            deck.add_step(Frame([view(here.node.id)], lead, body, rows=rows, topic=topic))
    tally = _("Questions answered rightly: {right} of {count}.")
    tally = escape.html(tally.format(right="{}", count=starts[-1]))
    ending = _Markup(f'<p class="dt-verdict">{tally.format("<dt-tally></dt-tally>")}</p>')
    deck.add_step(Frame([view(None)], [Heading(phrases.tree_size(model.tree))], [ending]))
    return Player(deck)


def _form(question: Question, number: int) -> _Markup:
    scheme = mark_scheme(question)
    if scheme.is_choice:
        names = [_("None: make a leaf") if x.value is None else x.value for x in scheme.answers]
        fields = [f'<button value="{at}">{escape.html(x)}</button>' for at, x in enumerate(names)]
    else:
        label = escape.html(_("Your answer"))
        fields = [
            f'<input aria-label="{label}" placeholder="{label}" maxlength="60" autocomplete="off">',
            f"<button>{escape.html(_('Check'))}</button>",
        ]
    data = scheme.to_dict() | {"unreadable": "" if scheme.is_choice else scheme.mark("").message}
    return _Markup(
        f'<dt-question data-number="{number}" '
        f'data-scheme="{escape.html(json.dumps(data, ensure_ascii=False))}">'
        f'<form>{"".join(fields)}</form><p role="status"></p>'
        f'<button class="onward" hidden>{escape.html(_("Next question"))}</button></dt-question>'
    )


def _folded(title: str, blocks: Sequence[Block]) -> _Markup:
    return _Markup(f"<details><summary>{escape.html(title)}</summary>{to_html(blocks)}</details>")
