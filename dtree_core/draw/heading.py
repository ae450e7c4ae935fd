"""What stands above a tree in a file: its title, its legend and a note on how to read it."""

from collections.abc import Iterator

from dtree_core.base.colours import ACCENT, class_colour, shade
from dtree_core.base.i18n import _
from dtree_core.draw.dot import bar
from dtree_core.draw.faces import are_numbers, is_rounded, wrapped
from dtree_core.draw.look import Look
from dtree_core.draw.shades import mean_scale
from dtree_core.draw.window import Window
from dtree_core.text import escape
from dtree_core.text.phrases import cutoff_rule, held_out_share
from dtree_core.tree.nodes import Tree

_TABLE = '<table border="0" cellspacing="4" cellpadding="0">{}</table>'
_NOTE_COLOUR = "#5C6270"


def heading(tree: Tree, window: Window, look: Look) -> str:
    title = look.heading(tree.target.name)
    lines = wrapped(title, 70) if title else []
    rows = [f'<font point-size="20"><b>{escape.dot(line)}</b></font>' for line in lines]
    rows.append(_scale(tree) if tree.is_regression else _legend(tree))
    notes = map(escape.dot, _notes(tree, window, look))
    rows += [f'<font color="{_NOTE_COLOUR}">{note}</font>' for note in notes]
    if look.lit:
        case = _("The path of one case is lit. Prediction: {answer}")
        rows.append(f'<font color="{ACCENT}">{escape.dot(case.format(answer=look.answer))}</font>')
    cells = "".join(f"<tr><td>{row}</td></tr>" for row in rows)
    return "<" + _TABLE.format(f'{cells}<tr><td height="6"></td></tr>') + ">"


def _notes(tree: Tree, window: Window, look: Look) -> Iterator[str]:
    nodes = window.nodes.values()
    if rule := cutoff_rule(tree):
        yield rule
    if look.test_share:
        yield held_out_share(look.test_share)
    if look.leaves_out_class_weights:
        yield _("Class weights decide what a leaf predicts, but are not in these figures.")
    if look.is_weighted or (look.class_weights and not look.leaves_out_class_weights):
        yield _("The figures count each row by its weight.")
    elif any(is_rounded(node, window.figures) for node in nodes):
        yield _("Counts are rounded to whole rows.")
    if any(map(window.is_folded, nodes)):
        yield _("A folded node shows what it would predict as a leaf.")


def _scale(tree: Tree) -> str:
    low, high = map(escape.dot, mean_scale(tree).ends)
    ramp = bar([(shade(step / 19), 1) for step in range(20)], 100)
    name = escape.dot(_("{target}: mean ± standard deviation").format(target=tree.target.name))
    return _TABLE.format(f"<tr><td>{name}  </td><td>{low}</td><td>{ramp}</td><td>{high}</td></tr>")


def _legend(tree: Tree) -> str:
    of = f"{tree.target.name} = " * are_numbers(tree)
    keys = [
        f'<td align="left"><font color="{class_colour(index)}">■</font> {escape.dot(name)}  </td>'
        for index, name in enumerate(of + name for name in tree.classes)
    ]
    rows = (f"<tr>{''.join(keys[at : at + 5])}</tr>" for at in range(0, len(keys), 5))
    # A table in a cell is stretched, unless cells beside it take up the room.
    return _TABLE.format(f"<tr><td></td><td>{_TABLE.format(''.join(rows))}</td><td></td></tr>")
