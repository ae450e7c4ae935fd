"""What stands above a tree in a file: its title, its legend and a note on how to read it."""

from collections.abc import Iterator

from dtree_core.base.colours import ACCENT, class_colour, shade
from dtree_core.base.i18n import _
from dtree_core.draw.dot import bar
from dtree_core.draw.faces import is_rounded, wrapped
from dtree_core.draw.look import Look
from dtree_core.draw.shades import mean_scale
from dtree_core.draw.window import Window
from dtree_core.text import escape
from dtree_core.text.phrases import cutoff_rule
from dtree_core.tree.nodes import Tree

_TABLE = '<table border="0" cellspacing="4" cellpadding="0">{}</table>'
_NOTE_COLOUR = "#5C6270"


def heading(tree: Tree, window: Window, look: Look) -> str:
    title = look.heading(tree.target.name)
    lines = wrapped(title, 70) if title else []
    rows = [f'<font point-size="20"><b>{escape.dot(line)}</b></font>' for line in lines]
    rows.append(_scale(tree) if tree.is_regression else _legend(tree))
    rows += [f'<font color="{_NOTE_COLOUR}">{escape.dot(x)}</font>' for x in _notes(window, look)]
    if look.lit:
        case = _("The path of one case is lit. Prediction: {answer}")
        rows.append(f'<font color="{ACCENT}">{escape.dot(case.format(answer=look.answer))}</font>')
    cells = "".join(f"<tr><td>{row}</td></tr>" for row in rows)
    return "<" + _TABLE.format(f'{cells}<tr><td height="6"></td></tr>') + ">"


def _notes(window: Window, look: Look) -> Iterator[str]:
    nodes = window.nodes.values()
    if rule := cutoff_rule(next(iter(nodes)).tree):
        yield rule
    if look.is_weighted:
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
    keys = [
        f'<td align="left"><font color="{class_colour(index)}">■</font> {escape.dot(name)}  </td>'
        for index, name in enumerate(tree.classes)
    ]
    rows = (f"<tr>{''.join(keys[at : at + 5])}</tr>" for at in range(0, len(keys), 5))
    # A table in a cell is stretched, unless cells beside it take up the room.
    return _TABLE.format(f"<tr><td></td><td>{_TABLE.format(''.join(rows))}</td><td></td></tr>")
