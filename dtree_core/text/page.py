"""Blocks as a whole document, which prints on A4 with no network."""

from collections.abc import Sequence
from unicodedata import east_asian_width

from dtree_core.base.i18n import current_language
from dtree_core.text import document, escape
from dtree_core.text.document import Block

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
            '<meta name="viewport" content="width=device-width, initial-scale=1">'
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
