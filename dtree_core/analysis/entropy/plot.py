"""Axes to draw on, as SVG. Lines and text take the page's colour, so they suit each theme."""

import math
from collections.abc import Iterable

from dtree_core.text import escape
from dtree_core.text.escape import cells

WIDTH, HEIGHT = 540, 420
LEFT, RIGHT, TOP, BOTTOM = 36, 18, 34, 58
LETTER = 7.6  # the width of a narrow character


class Plot:
    """x runs from 0 to 1. y runs from 0 to `top`, or downwards if the plot is `hanging`."""

    def __init__(self, top: float, y_title: str, x_title: str, hanging: bool = False) -> None:
        self.top, self.hanging = top, hanging
        self.parts = [
            f'<text x="2" y="15" class="soft">{escape.html(y_title)}</text>',
            f'<text x="{self.x(0.5)}" y="{HEIGHT - 5}" class="soft middle">'
            f"{escape.html(x_title)}</text>",
        ]
        step = 0.25 if top <= 1.3 and not hanging else math.ceil(top / 8)
        step = 0.5 if 1.3 < top < 3 and not hanging else step
        for tick in (step * count for count in range(int(top / step + 1e-9) + 1)):
            self.line([(0, tick), (1, tick)], "grid")
            self.text(0, tick, f"{tick:g}", "soft end small", dx=-6, dy=4)

    def x(self, share: float) -> float:
        return round(LEFT + share * (WIDTH - LEFT - RIGHT), 1)

    def y(self, value: float) -> float:
        part = value / self.top if self.hanging else 1 - value / self.top
        return round(TOP + part * (HEIGHT - TOP - BOTTOM), 1)

    def fits(self, words: str, share: float) -> bool:
        return cells(words) * LETTER + 4 <= self.x(share) - LEFT

    def share_ticks(self) -> None:
        for share in (0, 0.25, 0.5, 0.75, 1):
            self.text(share, 0, f"{share:g}", "soft middle small", dy=18)

    def line(self, points: Iterable[tuple[float, float]], style: str) -> None:
        spots = " ".join(f"{self.x(x)},{self.y(y)}" for x, y in points)
        self.parts.append(f'<polyline class="{style}" points="{spots}"/>')

    def box(
        self, left: float, right: float, low: float, high: float, style: str, colour: str = ""
    ) -> None:
        top, bottom = sorted((self.y(low), self.y(high)))
        width = max(self.x(right) - self.x(left), 1)
        self.parts.append(
            f'<rect class="{style}" x="{self.x(left)}" y="{top}" width="{width:.1f}" '
            f'height="{bottom - top:.1f}" color="{colour or "inherit"}"/>'
        )

    def dot(
        self,
        x: float,
        y: float,
        style: str,
        radius: float = 5.5,
        colour: str = "",
        dx: float = 0,
        dy: float = 0,
    ) -> None:
        self.parts.append(
            f'<circle class="{style}" cx="{self.x(x) + dx:.1f}" cy="{self.y(y) + dy:.1f}" '
            f'r="{radius:.1f}" color="{colour or "inherit"}"/>'
        )

    def text(
        self, x: float, y: float, words: str, style: str = "middle", dx: float = 0, dy: float = 0
    ) -> None:
        self.parts.append(
            f'<text class="{style}" x="{self.x(x) + dx:.1f}" y="{self.y(y) + dy:.1f}">'
            f"{escape.html(words)}</text>"
        )

    def beside(self, x: float, y: float, words: str, style: str = "", dy: float = 5) -> None:
        """A label for a point, on whichever side has room."""
        if self.fits(words + "  ", 1 - x):
            self.text(x, y, words, f"halo {style}", dx=11, dy=dy)
        else:
            self.text(x, y, words, f"halo end {style}", dx=-11, dy=dy)

    def svg(self, description: str) -> str:
        return (
            f'<svg viewBox="0 0 {WIDTH} {HEIGHT}" role="img" '
            f'aria-label="{escape.html(description)}">{"".join(self.parts)}</svg>'
        )
