"""The gallery of trees and the table of rows, as HTML in which a cell can be picked."""

from collections.abc import Sequence

import numpy as np

from dtree_core.base.colours import class_colour
from dtree_core.base.i18n import _
from dtree_core.draw.faces import clipped
from dtree_core.draw.shades import brief, colour_of
from dtree_core.ensemble.adaboost import AdaBoost
from dtree_core.ensemble.bagging import Bagging
from dtree_core.ensemble.gradient import GradientBoosting
from dtree_core.ensemble.shown.replay import FIRST_ROWS, Replay
from dtree_core.ensemble.shown.working import answer_text
from dtree_core.text import escape
from dtree_core.text.numbers import any_size
from dtree_core.tree.nodes import Node, Tree

IN_GALLERY, ON_A_PHONE, IN_SAMPLE = 20, 5, 27
LEVELS = 4  # of tests in a small picture
MOST_COLUMNS = 6
SHORT = 30  # rows; a longer table is sorted, with the rows that matter most first


def thumbnail(tree: Tree) -> str:
    """The top of a tree. A dot is a leaf, and a triangle stands for more."""
    ends: list[tuple[int, Node]] = []
    branches: list[tuple[float, float, int]] = []

    def place(node: Node, level: int) -> float:
        if node.is_leaf or level == LEVELS:
            ends.append((level, node))
            return len(ends) - 1
        below = [place(child, level + 1) for child in node.children]
        branches.extend((sum(below) / len(below), x, level) for x in below)
        return sum(below) / len(below)

    place(tree.root, 0)
    width, drop = 60 / len(ends), 30 / max(min(tree.depth, LEVELS), 1)
    size = min(width / 2, 4)
    lines = "".join(
        f"M{(top + 0.5) * width:.1f} {2 + level * drop:.1f}L{(x + 0.5) * width:.1f} "
        f"{2 + (level + 1) * drop:.1f}"
        for top, x, level in branches
    )

    def end(at: int, level: int, node: Node) -> str:
        x, y, fill = (at + 0.5) * width, 3 + level * drop, f'fill="{colour_of(node)}"'
        if node.is_leaf:
            return f'<circle cx="{x:.1f}" cy="{y + 1:.1f}" r="{size:.1f}" {fill}/>'
        return f'<path d="M{x:.1f} {y - 1:.1f}l{size:.1f} 8h{-2 * size:.1f}z" {fill}/>'

    marks = "".join(end(at, *each) for at, each in enumerate(ends))
    strokes = f'<path d="{lines}" fill="none" stroke="currentColor" opacity="0.55"/>'
    return f'<svg viewBox="0 0 60 41" aria-hidden="true">{strokes}{marks}</svg>'


def gallery(replay: Replay, round: int, place: int) -> tuple[str, range]:
    """Some trees around this one, each with its answer for a row; and which they are."""

    def around(count: int) -> range:
        first = max(min(round + 1 + count // 5, len(replay.rounds)) - count, 0)
        return range(len(replay.rounds))[first : first + count]

    shown, near = around(IN_GALLERY), around(ON_A_PHONE)

    def style(at: int) -> str:
        return f'class="{"later " * (at > round)}{"far" * (at not in near)}"'

    def cell(at: int) -> str:
        tree, answer = replay.rounds[at].tree, replay.answers[at, place]
        picture = replay.pictures.get(at, lambda: thumbnail(tree))
        vote = escape.html(brief(tree, answer)) if tree.is_regression else _class(replay, answer)
        test = f": {tree.root.test.title}" if tree.root.test else ""
        title = escape.html(_("Tree {number}").format(number=at + 1) + test)
        return f'<td {style(at)} title="{title}">{picture}<span>{vote}</span>'

    head = "".join(f"<th {style(at)}>{at + 1}" for at in shown)
    body = "".join(map(cell, shown))
    return f'<table class="gallery"><thead><tr>{head}</thead><tr>{body}</table>', shown


def rows_table(replay: Replay, round: int, digits: int) -> tuple[str, np.ndarray]:
    """What the round did to each row; and the places of the rows that are listed."""
    ensemble, answers = replay.ensemble, replay.answers[round]
    urgency = np.zeros(len(replay.rows))
    if len(replay.rows) > SHORT and not isinstance(ensemble, Bagging):
        urgency = (replay.residuals if ensemble.is_regression else replay.weights)[round]
    places = np.argsort(-np.abs(urgency), kind="stable")[:FIRST_ROWS]

    def figures(values: np.ndarray) -> list[str]:
        return [answer_text(replay, value, digits) for value in values[places]]

    def said(values: np.ndarray) -> list[str]:
        if ensemble.is_regression:
            return figures(values)
        pairs = zip(values[places], replay.actual[places], strict=True)
        return [_class(replay, said) + " <b>✗</b>" * int(said != true) for said, true in pairs]

    columns: list[tuple[str, Sequence[str]]] = []
    if isinstance(ensemble, Bagging):
        draws, out = replay.draws(round)[places], _("left out")
        columns = [(_("Times drawn"), ["●" * n or f"<em>{out}</em>" for n in draws])]
    elif isinstance(ensemble, AdaBoost):
        old, new = (replay.weights[at, places] for at in (round, round + 1))
        columns = [(_("Weight"), [any_size(weight, digits) for weight in old])]
    else:
        columns = [(_("Residual"), figures(replay.residuals[round]))]
    columns.append((_("This tree"), said(answers)))
    if isinstance(ensemble, AdaBoost):
        columns.append((_("New weight"), [any_size(weight, digits) for weight in new]))
    title = _("Sum") if isinstance(ensemble, GradientBoosting) else _("Together")
    columns.append((title, said(replay.together[round])))

    def given(name: str) -> tuple[str, list[str]]:
        return name, [escape.html(clipped(text)) for text in replay.cells(name, places)]

    names = [given(replay.identifier)] if replay.identifier else []
    names = names or [(_("Row"), [*map(str, replay.row_numbers[places])])]
    features = [*map(given, ensemble.features[:MOST_COLUMNS])]
    before, after = (features, []) if len(features) == 1 else ([], features)
    target = given(ensemble.target)
    if not ensemble.is_regression:
        target = ensemble.target, [_class(replay, label) for label in replay.actual[places]]
    columns = [*names, *before, target, *columns, *after]
    head = "".join(f"<th>{escape.html(clipped(name))}" for name, _cells in columns)
    lines = zip(*(cells for _name, cells in columns), strict=True)
    body = "".join("<tr><td>" + "<td>".join(line) for line in lines)
    return f'<table class="cases"><thead><tr>{head}</thead>{body}</table>', places


def sample(replay: Replay, round: int) -> str:
    """A bootstrap sample: the first rows, each with a dot for every time that it was drawn."""
    places = np.arange(min(len(replay.rows), IN_SAMPLE))
    names = replay.cells(replay.identifier, places) if replay.identifier else replay.row_numbers
    chips = "".join(
        f'<span class="{"" if count else "out"}">{escape.html(clipped(str(name), room=8))}'
        f"<b>{'●' * count or '–'}</b></span>"
        for name, count in zip(names, replay.draws(round)[places], strict=False)
    )
    return f'<div class="sample">{chips}{"<span>…</span>" * (replay.n_rows > IN_SAMPLE)}</div>'


def _class(replay: Replay, label: float) -> str:
    classes = replay.ensemble.classes
    name = escape.html(clipped(classes[int(label)], classes, 14))
    return f'<i style="background:{class_colour(int(label))}"></i>{name}'
