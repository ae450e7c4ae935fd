"""The formats in which a tree can be taken away: one table for the app, the command and Python."""

from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any, NamedTuple

from dtree_core.base.i18n import N_, _
from dtree_core.draw.look import Look
from dtree_core.options import require_one_of

if TYPE_CHECKING:
    from dtree_core.model import Model
    from dtree_core.player.page import Player
    from dtree_core.tree.nodes import Tree


class Format(NamedTuple):
    title: str  # pass it through `_` when it is shown
    ending: str  # of a file's name
    mime: str
    writer: str  # a function of the package, imported on use so that `--help` need not wait


_PICTURE = "draw.picture:picture"
FORMATS = {
    "svg": Format(N_("Picture (SVG)"), ".svg", "image/svg+xml", _PICTURE),
    "png": Format(N_("Picture (PNG)"), ".png", "image/png", _PICTURE),
    "pdf": Format(N_("Picture (PDF)"), ".pdf", "application/pdf", _PICTURE),
    "dot": Format(N_("Graphviz source (DOT)"), ".dot", "text/vnd.graphviz", "export.graph:to_dot"),
    "text": Format(N_("Text, as in Weka"), ".txt", "text/plain", "export.text_tree:to_text"),
    "rules": Format(N_("IF-THEN rules"), "-rules.txt", "text/plain", "export.rules:rules_text"),
    "dict": Format(N_("Nested dict"), "-dict.txt", "text/plain", "export.nested:dict_text"),
    "json": Format(N_("JSON"), ".json", "application/json", "export.nested:to_json"),
    "python": Format(N_("Python function"), ".py", "text/x-python", "export.standalone:to_python"),
    "sql": Format(N_("SQL query"), ".sql", "application/sql", "export.sql:to_sql"),
}
PICTURES = ("svg", "png", "pdf", "dot")  # these take a `Look`
# These are made from a whole model.
PLAYERS = {
    "player": Format(N_("Player (HTML)"), ".html", "text/html", "player.growth:growth_player"),
    "pruning": Format(
        N_("Player (HTML)"), "-pruning.html", "text/html", "analysis.pruning.player:pruning_player"
    ),
}
ENDINGS = {name: format.ending for name, format in (FORMATS | PLAYERS).items()}
# Of documents, and of tables.
SUFFIXES = {"html": ".html", "markdown": ".md", "latex": ".tex", "text": ".txt"}
TABLE_ENDINGS = {"xlsx": ".xlsx", "csv": ".csv"}


def export(tree: "Tree", format: str, look: Look | None = None) -> str | bytes:
    """PNG and PDF are bytes, and the others text."""
    require_one_of("format", format, FORMATS)
    write = resolve_name(f"dtree_core.{FORMATS[format].writer}")
    if format in ("text", "rules") and look and look.class_weights:
        note = _("The counts include class weights, so they are not real rows.")
        return f"{write(tree)}\n{note}"
    if format not in PICTURES:
        return write(tree)
    if format == "dot":
        return write(tree, look or Look())
    return write(tree, format, look).decode() if format == "svg" else write(tree, format, look)


def player(model: "Model", format: str, **details: Any) -> "Player":
    require_one_of("format", format, PLAYERS)
    return resolve_name(f"dtree_core.{PLAYERS[format].writer}")(model, **details)
