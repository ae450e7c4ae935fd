"""A chart as SVG that fills its box. Plotly would be built afresh at every step, and blink.

Places are percentages and sizes are pixels, so that stretching it distorts no point or letter.
"""

import io
import math
from base64 import b64encode
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from PIL import Image

from dtree_core.base.colours import ACCENT, SHADES
from dtree_core.draw.shades import MeanScale
from dtree_core.text import escape
from dtree_core.text.numbers import setting

STYLESHEET = Path(__file__).with_suffix(".css").read_text("utf-8").replace("ACCENT", ACCENT)
Numbers = Sequence[float] | np.ndarray
_SHAPES = (  # of about the same area; r is the circle's radius
    "M-{r} 0a{r} {r} 0 1 0 {d} 0a{r} {r} 0 1 0-{d} 0",
    "M-{s}-{s}H{s}V{s}H-{s}z",
    "M0-{t}L{t} 0L0 {t}L-{t} 0z",
    "M0-{t}L{t} {t}H-{t}z",
    "M0 {t}L{t}-{t}H-{t}z",
)


class Axis(NamedTuple):
    title: str
    low: float
    high: float
    ticks: dict[float, str]

    def percent(self, values: np.ndarray | float) -> np.ndarray:
        return 100 * (np.asarray(values, dtype=float) - self.low) / (self.high - self.low or 1)


def axis(title: str, low: float, high: float, least_step: float = 0) -> Axis:
    """
    >>> [*axis("x", -0.4, 9.4).ticks.values()]
    ['0', '2', '4', '6', '8']
    """
    if not math.isfinite(high - low):
        return Axis(title, low, high, {})
    rough = max((high - low) / 5 or 1, least_step, 1e-300)
    unit = 10 ** math.floor(math.log10(rough))
    step = next(unit * factor for factor in (1, 2, 5, 10) if unit * factor >= rough)
    ticks = (at * step for at in range(math.ceil(low / step), math.floor(high / step) + 1))
    return Axis(title, low, high, {tick: setting(tick).replace("-", "−") for tick in ticks})


class Sketch:
    def __init__(self, across: Axis, up: Axis, ruled: bool = False) -> None:
        self.across, self.up, self.parts, self.keys = across, up, list[str](), list[str]()
        for tick in up.ticks if ruled else ():
            self.line([across.low, across.high], [tick, tick], "currentColor", "rule")

    def _places(self, xs: Numbers, ys: Numbers) -> list:
        """From the left and from the top."""
        places = self.across.percent(np.asarray(xs)), 100 - self.up.percent(np.asarray(ys))
        return np.round(places, 2).T.tolist()

    def backdrop(self, cells: np.ndarray, palette: Sequence[str], opacities: np.ndarray) -> None:
        """`cells` is [y, x] from the bottom: positions in the palette."""
        image, file = Image.fromarray(np.ascontiguousarray(cells[::-1])), io.BytesIO()
        image.putpalette(bytes.fromhex("".join(colour[1:] for colour in palette)))
        image.save(file, "png", transparency=(255 * opacities).astype(np.uint8).tobytes())
        source = f"data:image/png;base64,{b64encode(file.getvalue()).decode()}"
        size = 'width="100%" height="100%" preserveAspectRatio="none"'
        self.parts.append(f'<image href="{source}" {size}/>')

    def colour_key(self, scale: MeanScale) -> None:
        low, high = map(escape.html, scale.ends)
        bar = f'<i class="scale" style="background:linear-gradient(90deg,{",".join(SHADES)})"></i>'
        self.keys.append(f"<span>{low}{bar}{high}</span>")

    def line(
        self,
        xs: Numbers,
        ys: Numbers,
        colour: str,
        style: str = "",
        name: str = "",
    ) -> None:
        points = " ".join(f"{x},{y}" for x, y in self._places(xs, ys) if not math.isnan(y))
        self.parts.append(
            '<svg viewBox="0 0 100 100" preserveAspectRatio="none">'
            f'<polyline class="{style}" color="{colour}" points="{points}"/></svg>'
        )
        if name:
            key = f'<i class="{style}" style="border-color:{colour}"></i>'
            self.keys.append(f"<span>{key}{escape.html(name)}</span>")

    def point(
        self, x: float, y: float, size: float, colour: str, shape: int = 0, style: str = ""
    ) -> None:
        self.points(np.array([x]), np.array([y]), [size], [colour], [shape], [style], [None])

    def points(
        self,
        xs: np.ndarray,
        ys: np.ndarray,
        sizes: Sequence[float],
        colours: Sequence[str],
        shapes: Sequence[int],
        styles: Sequence[str],
        rows: Sequence[int | None],
    ) -> None:
        """A click on a point names its row. One with a missing value is not drawn."""
        looks = zip(self._places(xs, ys), sizes, colours, shapes, styles, rows, strict=True)
        for (x, y), size, colour, shape, style, row in looks:
            if math.isnan(x + y):
                continue
            lengths = {"r": size / 2, "d": size, "s": size * 0.44, "t": size * 0.62}
            outline = _SHAPES[shape % len(_SHAPES)].format_map(
                {name: round(length, 2) for name, length in lengths.items()}
            )
            outline = f"M-{size / 2} 0h{size}" if style == "dash" else outline
            named = "" if row is None else f' data-row="{row}"'
            self.parts.append(
                f'<path class="point {style}" d="{outline}" color="{colour}" '
                f'style="translate:{x}% {y}%"{named}/>'
            )

    def html(self, description: str) -> str:
        across, up = self.across, self.up
        below = "".join(
            f'<text x="{across.percent(at):.2f}%" y="100%" dy="1.2em">{escape.html(text)}</text>'
            for at, text in across.ticks.items()
        )
        beside = "".join(
            f'<text class="up" x="-5" y="{100 - up.percent(at):.2f}%">{escape.html(text)}</text>'
            for at, text in up.ticks.items()
        )
        room = 0.55 * max(map(escape.cells, up.ticks.values()), default=0) + 0.6
        return (
            f'<div class="sketch" data-chart style="--room:{room:.1f}em">'
            f"<p><b>{escape.html(description)}</b><span>{''.join(self.keys)}</span></p>"
            f'<span class="up">{escape.html(up.title)}</span>'
            f'<div><svg role="img" aria-label="{escape.html(description)}">'
            f"{''.join(self.parts)}{below}{beside}</svg></div>"
            f'<span class="across">{escape.html(across.title)}</span></div>'
        )
