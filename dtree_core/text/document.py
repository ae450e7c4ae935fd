"""The blocks of which all worked text is made. Each can be HTML, text, Markdown or LaTeX.

    to_html([Paragraph("Outlook wins."), Formula(math("H(S)"), [...], "0.940", "bits")])

Blocks hold plain text and escape it themselves. HTML needs `STYLESHEET` once on the page; in it,
whatever gives an answer away has the class `dt-result`.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, NamedTuple, Protocol

from dtree_core.base.colours import ACCENT, class_colour
from dtree_core.text import escape
from dtree_core.text.calculator import enough_digits
from dtree_core.text.escape import cells
from dtree_core.text.formula import Math, math, words
from dtree_core.text.numbers import Show, number

STYLESHEET = Path(__file__).with_name("document.css").read_text("utf-8").replace("ACCENT", ACCENT)


class Block(Protocol):
    def html(self) -> str: ...
    def text(self) -> str: ...
    def markdown(self) -> str: ...
    def latex(self) -> str: ...


def to_html(blocks: Iterable[Block]) -> str:
    return f'<div class="dt-doc">{"".join(block.html() for block in blocks)}</div>'


def to_text(blocks: Iterable[Block]) -> str:
    return "\n\n".join(block.text() for block in blocks)


def to_markdown(blocks: Iterable[Block]) -> str:
    return "\n\n".join(block.markdown() for block in blocks)


def to_latex(blocks: Iterable[Block]) -> str:
    return "\n\n".join(block.latex() for block in blocks)


@dataclass(frozen=True)
class Heading:
    title: str
    level: int = 3

    def html(self) -> str:
        return f"<h{self.level}>{escape.html(self.title)}</h{self.level}>"

    def text(self) -> str:
        return f"{escape.line(self.title)}\n{'==-'[self.level - 1] * cells(self.title)}"

    def markdown(self) -> str:
        return f"{'#' * self.level} {escape.markdown(self.title)}"

    def latex(self) -> str:
        return rf"\{'sub' * (self.level - 1)}section*{{{escape.latex(self.title)}}}"


@dataclass(frozen=True)
class Paragraph:
    words: str
    style: Literal["plain", "verdict", "note"] = "plain"

    def html(self) -> str:
        result = " dt-result" if self.style == "verdict" else ""
        return f'<p class="dt-{self.style}{result}">{escape.html(self.words)}</p>'

    def text(self) -> str:
        return escape.line(self.words)

    def markdown(self) -> str:
        return escape.markdown(self.words)

    def latex(self) -> str:
        return escape.latex(self.words)


@dataclass(frozen=True)
class Formula:
    """symbol = numbers substituted = result unit"""

    symbol: Math
    steps: Sequence[Math]
    result: str
    unit: str = ""

    @property
    def source(self) -> str:
        """The bare LaTeX, to copy."""
        unit = words(f" {self.unit}").latex if self.unit else ""
        parts = [self.symbol, *self.steps, math("{}", self.result)]
        return " = ".join(part.latex for part in parts) + unit

    def html(self) -> str:
        steps = "".join(f' <span class="dt-step">= {s.html}</span>' for s in self.steps)
        result = f"<b>{escape.html(self.result)}</b> {escape.html(self.unit)}".strip()
        return (
            f'<p class="dt-formula"><span class="dt-step">{self.symbol.html}</span>'
            f'{steps} <span class="dt-step">= <span class="dt-result">{result}</span></span></p>'
        )

    def text(self) -> str:
        parts = [self.symbol.text, *(step.text for step in self.steps), self.result]
        return escape.line(f"{' = '.join(parts)} {self.unit}".strip())

    def markdown(self) -> str:
        return f"$$\n{self.source}\n$$"

    def latex(self) -> str:
        # Inline mathematics breaks over lines by itself, which display mathematics does not.
        return rf"{{\raggedright\leftskip=2em\lineskip=6pt $\displaystyle {self.source}$\par}}"


def equation(
    symbol: Math,
    terms: Callable[[int], Math],
    value: float,
    digits: int,
    unit: str = "",
    *,
    show: Show = number,
    general: Sequence[Math] = (),
) -> Formula:
    """A formula that holds on a calculator: `terms` is given as many digits as that takes.

    `general` are the steps in symbols, which come before the numbers.
    """
    tried: dict[int, Math] = {}

    def text(shown: int) -> str:
        tried[shown] = terms(shown)
        return tried[shown].text

    shown, result = enough_digits(text, value, digits, show)
    return Formula(symbol, [*general, tried[shown]], result, unit)


@dataclass(frozen=True)
class Grid:
    """A table whose first cell in each row names the row."""

    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    classes: Sequence[int] = ()  # the classes that head the second and following columns
    text_columns: Sequence[int] = (0,)  # aligned left

    def html(self) -> str:
        def cell(tag: str, at: int, text: str, swatch: str = "") -> str:
            align = ' class="dt-left"' if at in self.text_columns else ""
            return f"<{tag}{align}>{swatch}{escape.html(text)}</{tag}>"

        swatches = {
            at: f'<i class="dt-swatch" style="background:{class_colour(label)}"></i>'
            for at, label in enumerate(self.classes, start=1)
        }
        head = "".join(cell("th", at, x, swatches.get(at, "")) for at, x in enumerate(self.header))
        body = "".join(
            f"<tr>{''.join(cell('td', at, x) for at, x in enumerate(row))}</tr>"
            for row in self.rows
        )
        return (
            f'<div class="dt-grid" tabindex="0"><table><thead><tr>{head}</tr></thead>'
            f"<tbody>{body}</tbody></table></div>"
        )

    def text(self) -> str:
        lines = [self.header, *self.rows]
        widths = [max(map(cells, column)) for column in zip(*lines, strict=True)]

        def padded(at: int, text: str) -> str:
            space = " " * (widths[at] - cells(text))
            return escape.line(text + space if at in self.text_columns else space + text)

        return "\n".join("  ".join(map(padded, range(len(line)), line)).rstrip() for line in lines)

    def markdown(self) -> str:
        head, *body = ([*map(escape.markdown, line)] for line in [self.header, *self.rows])
        rule = [":--" if at in self.text_columns else "--:" for at in range(len(head))]
        return "\n".join(f"| {' | '.join(line)} |" for line in [head, rule, *body])

    def latex(self) -> str:
        lines = [self.header, *self.rows]
        head, *body = (" & ".join(map(escape.latex, line)) + r" \\" for line in lines)
        widths = [max(map(cells, column)) for column in zip(*lines, strict=True)]
        # Long columns wrap in what the others leave of a line, which holds about 95 letters.
        room = 0.97 - sum(width + 2.5 for width in widths if width <= 40) / 95
        share = min(max(room / max(sum(width > 40 for width in widths), 1), 0.2), 0.5)
        layout = "".join(
            rf"p{{{share:.2g}\linewidth}}" if width > 40 else "rl"[at in self.text_columns]
            for at, width in enumerate(widths)
        )
        begin, end = rf"\begin{{longtable}}[l]{{{layout}}}", r"\end{longtable}"
        return "\n".join([begin, r"\hline", head, r"\hline", *body, r"\hline", end])


class Bar(NamedTuple):
    label: str
    value: float | None  # None: a row with no bar
    shown: str
    note: str = ""
    style: Literal["plain", "accent", "out"] = "plain"
    class_index: int | None = None  # for a bar in the colour of a class


class Chart(ABC):
    """A block that is drawn in HTML, and is a table where there are no pictures."""

    @property
    @abstractmethod
    def _grid(self) -> Grid: ...

    def text(self) -> str:
        return self._grid.text()

    def markdown(self) -> str:
        return self._grid.markdown()

    def latex(self) -> str:
        return self._grid.latex()


@dataclass(frozen=True)
class Bars(Chart):
    header: tuple[str, str, str]
    bars: Sequence[Bar]
    full: float  # the value of a bar of full length

    def html(self) -> str:
        def row(bar: Bar) -> str:
            length = min(max(bar.value or 0, 0) / self.full, 1) if self.full > 0 else 0
            tint = "" if bar.class_index is None else f";background:{class_colour(bar.class_index)}"
            note = f'<span class="dt-why">{escape.html(bar.note)}</span>' if bar.note else ""
            return (
                f'<div class="dt-bar dt-{bar.style}"><span>{escape.html(bar.label)}</span>'
                f'<span class="dt-track"><i style="width:{length:.1%}{tint}"></i></span>'
                f"<b>{escape.html(bar.shown)}</b>{note}</div>"
            )

        rows = "".join(map(row, self.bars))
        notes = " dt-noted" if any(bar.note for bar in self.bars) else ""
        return (
            f'<p class="dt-caption">{escape.html(self.header[1])}</p>'
            f'<div class="dt-bars dt-result{notes}">{rows}</div>'
        )

    @property
    def _grid(self) -> Grid:
        rows = [(bar.label, bar.shown, bar.note) for bar in self.bars]
        return Grid(self.header, rows, text_columns=(0, 2))


class Shown(ABC):
    """Prints its working, and shows its formulas in a notebook."""

    stylesheet = STYLESHEET

    @abstractmethod
    def blocks(self) -> list[Block]: ...

    def __repr__(self) -> str:
        return to_text(self.blocks())

    def _repr_html_(self) -> str:
        return f"<style>{self.stylesheet}</style>{to_html(self.blocks())}"

    def _repr_markdown_(self) -> str:
        return to_markdown(self.blocks())
