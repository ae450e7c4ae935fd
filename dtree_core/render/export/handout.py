"""Whole documents that print on A4 with no network, and the whole working of a tree as one."""

from collections.abc import Sequence
from unicodedata import east_asian_width

from dtree_core.analysis.explain import Explanation
from dtree_core.analysis.pruning import Comparison
from dtree_core.data.table import with_text_names
from dtree_core.errors import DataError
from dtree_core.fitted import Fitted
from dtree_core.i18n import _, current_language
from dtree_core.render import document, escape
from dtree_core.render.document import Block, Heading, Paragraph
from dtree_core.render.export.exhibits import TreeFigure, rows_grid
from dtree_core.render.node.working import full_working
from dtree_core.render.numbers import DIGITS
from dtree_core.render.prune.summary import outcome
from dtree_core.render.prune.working import comparison_working
from dtree_core.render.titles import ALGORITHM_TITLES

MAX_HANDOUT_NODES = 2_000
SMALL_TABLE = 40, 10  # the rows and columns that fit on a page

_PAGE_STYLE = """
@page { size: A4; margin: 18mm; }
body { max-width: 174mm; margin: 1em auto; font: 10.5pt system-ui, sans-serif; color: #111; }
* { print-color-adjust: exact; }
h1, h2, h3 { break-after: avoid; }
h2 { font-size: 1.25em; border-bottom: 1px solid #bbb; }
.dt-grid, .dt-bars, .dt-formula, .dt-figure { break-inside: avoid; }
.dt-figure svg { max-width: 100%; max-height: 240mm; height: auto; }
"""


def as_document(blocks: Sequence[Block], format: str, title: str, style: str = "") -> str:
    """`format` is one of `formats.SUFFIXES`. `style` is further CSS."""
    if format == "html":
        return (
            f'<!DOCTYPE html>\n<html lang="{current_language()}"><head><meta charset="utf-8">'
            f"<title>{escape.html(title)}</title>"
            f"<style>{document.STYLESHEET}{_PAGE_STYLE}{style}</style>"
            f"</head><body>{document.to_html(blocks)}</body></html>\n"
        )
    if format == "latex":
        body = document.to_latex(blocks)
        chinese = any(east_asian_width(character) == "W" for character in set(body))
        lines = [
            "% Compile with xelatex.",
            r"\documentclass[a4paper]{article}",
            r"\usepackage[margin=20mm]{geometry}",
            r"\usepackage{amsmath,longtable,parskip}",
            *([r"\usepackage{xeCJK}"] if chinese else []),
            r"\begin{document}",
            body,
            r"\end{document}",
        ]
        return "\n".join(lines) + "\n"
    return {"markdown": document.to_markdown, "text": document.to_text}[format](blocks) + "\n"


def explanations(model: Fitted) -> list[Explanation]:
    if model.grown.n_nodes > MAX_HANDOUT_NODES:
        raise DataError(
            _(
                "The grown tree has {count:,} nodes, and a handout can have {limit:,}. Set a "
                "maximum depth."
            ).format(count=model.grown.n_nodes, limit=MAX_HANDOUT_NODES)
        )
    return [Explanation(model, node) for node in model.grown.walk()]


def whole_working(model: Fitted, digits: int = DIGITS) -> list[Block]:
    return [block for each in explanations(model) for block in full_working(each, digits)]


def pruning_working(model: Fitted, digits: int = DIGITS) -> list[Block]:
    """Every comparison that pruning made."""
    steps = model.pruning
    comparisons = (Comparison(model, steps, index) for index in range(len(steps)))
    blocks = [block for each in comparisons for block in comparison_working(each, digits)]
    return [Heading(_("Pruning"), 2), Paragraph(outcome(model)), *blocks] if steps else []


def small_tables(model: Fitted) -> list[Block]:
    """The rows that grew the tree and those that judged it, where they fit on a page."""
    blocks: list[Block] = []
    tables = {_("The table"): model.table.frame, _("The validation rows"): model.validation}
    for title, frame in tables.items():
        if frame is not None and len(frame) <= SMALL_TABLE[0]:
            frame = with_text_names(frame)
            if frame.shape[1] > SMALL_TABLE[1]:
                frame = frame[[*model.features, model.target]]
            if frame.shape[1] <= SMALL_TABLE[1]:
                blocks += [Heading(title, 2), rows_grid(frame)]
    return blocks


def handout(model: Fitted, format: str = "html", name: str = "", digits: int = DIGITS) -> str:
    """The table, the working at every node, pruning and the finished tree, as a document."""
    title = f"{name or model.target} · {ALGORITHM_TITLES[model.algorithm]}"
    blocks = [
        Heading(title, 1),
        *small_tables(model),
        *whole_working(model, digits),
        *pruning_working(model, digits),
        Heading(_("The finished tree"), 2),
        TreeFigure(model.tree),
    ]
    return as_document(blocks, format, title)
