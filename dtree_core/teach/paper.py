"""Blocks that only paper needs."""

from collections.abc import Sequence
from dataclasses import dataclass

from dtree_core.render import escape


class PageBreak:
    def html(self) -> str:
        return '<div style="break-before:page;height:0;margin-top:1em"></div>'

    def text(self) -> str:
        return "\f"

    def markdown(self) -> str:
        return "---"

    def latex(self) -> str:
        return r"\clearpage"


@dataclass(frozen=True)
class Blanks:
    """Lines to write on, side by side, each after its label."""

    labels: Sequence[str]
    millimetres: int = 24

    def html(self) -> str:
        line = f'<span style="width:{self.millimetres}mm;border-bottom:1px solid #777"></span>'
        blanks = "".join(
            f'<span style="display:flex;gap:0.4em">{escape.html(label)}{line}</span>'
            for label in self.labels
        )
        return f'<p style="display:flex;flex-wrap:wrap;gap:0.7em 1.3em;margin:0.7em 0">{blanks}</p>'

    def text(self) -> str:
        return "   ".join(f"{escape.line(label)} {'_' * 10}" for label in self.labels)

    def markdown(self) -> str:
        return " &emsp; ".join(escape.markdown(f"{label} {'_' * 10}") for label in self.labels)

    def latex(self) -> str:
        line = rf"\rule[-2pt]{{{self.millimetres}mm}}{{0.4pt}}"
        blanks = (rf"\mbox{{{escape.latex(label)} {line}}}" for label in self.labels)
        return r"{\raggedright\baselineskip=18pt " + r"\hspace{1em} ".join(blanks) + r"\par}"


@dataclass(frozen=True)
class Space:
    """Room to draw in."""

    millimetres: int

    def html(self) -> str:
        box = "border:1px solid #bbb;border-radius:4px;margin-bottom:0.6em;break-inside:avoid"
        return f'<div style="height:{self.millimetres}mm;{box}"></div>'

    def text(self) -> str:
        return "\n" * (self.millimetres // 8)

    def markdown(self) -> str:
        return "\n\n".join(["&nbsp;"] * (self.millimetres // 12))

    def latex(self) -> str:
        return rf"\vspace*{{{self.millimetres}mm}}"
