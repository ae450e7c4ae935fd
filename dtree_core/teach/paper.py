"""Blocks that only paper needs."""

from collections.abc import Sequence
from dataclasses import dataclass

from dtree_core.text import escape
from dtree_core.text.document import Block, to_latex, to_markdown, to_text

STYLE = """
.dt-doc { line-height: 1.3; font-size: 9.5pt; }
.dt-page + .dt-page { break-before: page; }
.dt-page { position: relative; }
.dt-page h1 { font-size: 1.5em; margin: 0 5em 0.3em 0; }
.dt-doc .dt-batch { position: absolute; top: 0.4em; right: 0; margin: 0; }
.dt-page .dt-grid td { padding-block: 0; }
.dt-page p:has(+ .dt-figure, + .dt-grid) { break-after: avoid; }
.dt-page .dt-figure { zoom: 0.75; }
.dt-page:has(.dt-space) { display: flex; flex-direction: column; min-height: 258mm; }
.dt-space { flex: 1 0 15mm; border: 1px solid #bbb; border-radius: 4px; margin-bottom: 0.6em; }
.dt-blanks { display: flex; flex-wrap: wrap; gap: 0.6em 1.2em; margin: 0.3em 0 0.7em; }
.dt-blanks span { display: flex; gap: 0.4em; max-width: 100%; white-space: nowrap; }
.dt-blanks i { border-bottom: 1px solid #777; }
@media print {
  body { margin-block: 0; }
  .dt-page .dt-grid table { overflow-wrap: anywhere; }  /* paper does not scroll */
}
@media screen { .dt-page + .dt-page { margin-top: 4em; } }
"""


@dataclass(frozen=True)
class Page:
    """Blocks that start on a fresh sheet."""

    blocks: Sequence[Block]

    def html(self) -> str:
        return f'<section class="dt-page">{"".join(b.html() for b in self.blocks)}</section>'

    def text(self) -> str:
        return to_text(self.blocks) + "\n"

    def markdown(self) -> str:
        return to_markdown(self.blocks) + "\n\n---"

    def latex(self) -> str:
        return to_latex(self.blocks) + "\n\n" + r"\clearpage"


@dataclass(frozen=True)
class Blanks:
    """Lines to write on, side by side, each after its label."""

    labels: Sequence[str]
    millimetres: int = 24

    def html(self) -> str:
        line = f'<i style="width:{self.millimetres}mm"></i>'
        blanks = "".join(f"<span>{escape.html(label)}{line}</span>" for label in self.labels)
        return f'<div class="dt-blanks">{blanks}</div>'

    def text(self) -> str:
        return "   ".join(f"{escape.line(label)} {'_' * 10}" for label in self.labels)

    def markdown(self) -> str:
        return " &emsp; ".join(escape.markdown(f"{label} {'_' * 10}") for label in self.labels)

    def latex(self) -> str:
        line = rf"\rule[-2pt]{{{self.millimetres}mm}}{{0.4pt}}"
        blanks = (rf"\mbox{{{escape.latex(label)} {line}}}" for label in self.labels)
        return r"{\raggedright\baselineskip=18pt " + r"\hspace{1em} ".join(blanks) + r"\par}"


@dataclass(frozen=True)
class Batch:
    """The mark that pairs sheets with their key. In HTML it sits in the corner, taking no line."""

    words: str

    def html(self) -> str:
        return f'<p class="dt-batch">{escape.html(self.words)}</p>'

    def text(self) -> str:
        return self.words

    def markdown(self) -> str:
        return escape.markdown(self.words)

    def latex(self) -> str:
        return rf"\noindent\hfill {escape.latex(self.words)}\par"


class Space:
    """Room to draw in: whatever is left of the page."""

    def html(self) -> str:
        return '<div class="dt-space"></div>'

    def text(self) -> str:
        return "\n" * 8

    def markdown(self) -> str:
        return "\n\n".join(["&nbsp;"] * 6)

    def latex(self) -> str:
        return r"\vfill"
