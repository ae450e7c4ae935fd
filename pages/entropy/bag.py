"""The bag and its division: read from the link, and changed by hand."""

from collections.abc import Callable, Iterable
from functools import partial

import numpy as np
import streamlit as st

from dtree_core.analysis.entropy import balls
from dtree_core.analysis.entropy.bag import Bag, Division, first_split
from dtree_core.base.i18n import N_, _
from dtree_core.base.limits import MAX_CLASSES, MAX_ROWS
from dtree_core.text import escape
from dtree_core.text.numbers import weight
from pages.common import url
from pages.entropy.canvas import lab_canvas

COLOURS = range(2, 7)
HANDFUL = 40  # the end of a slider
PRESETS = {
    "9,5": N_("Weather table"),
    "8,8": N_("Fair coin"),
    "19,1": N_("One odd ball"),
    "8,4,2,2": N_("Halves"),
    "3,3,3,3,3,3": N_("A die"),
}


def current_bag() -> Bag:
    counts = url.get("bag", np.array([9.0, 5.0]), _read_counts)

    def read_names(text: str) -> tuple[str, ...]:
        names = url.from_json(text, list)
        if not 0 < len(names) <= len(counts):
            raise ValueError(text)
        return (*(escape.line(name)[:60] for name in names), *usual[len(names) :])

    usual = balls.colour_names(len(counts))
    return Bag(counts, url.get("names", usual, read_names))


def current_division(bag: Bag) -> Division:
    def read_left(text: str) -> np.ndarray:
        left = _read_counts(text)
        if len(left) != len(bag.counts) or (left > bag.counts).any():
            raise ValueError(text)
        return left

    return Division(bag, Bag(url.get("left", first_split(bag), read_left), bag.names))


def bag_controls(bag: Bag) -> None:
    lab_canvas(balls.bag_picture(bag), "bag")
    _contents(bag)


def _contents(bag: Bag) -> None:
    _amounts(bag, bag.counts, None, "count", _fill)
    st.button(
        _("Double every count"),
        size="small",
        disabled=not 0 < 2 * bag.counts.max() <= MAX_ROWS,
        on_click=_fill,
        args=(2 * bag.counts,),
    )
    n_classes = len(bag.counts)
    st.segmented_control(
        _("Colours"),
        COLOURS,
        required=True,
        **url.tie("colours", n_classes if n_classes in COLOURS else None, partial(_recolour, bag)),
    )
    st.pills(
        _("Or try"),
        PRESETS,
        format_func=lambda preset: _(PRESETS[preset]),
        **url.tie("preset", text if (text := _text(bag.counts)) in PRESETS else None, _preset),
    )


def division_controls(division: Division) -> None:
    def move(left: Iterable[float]) -> None:
        url.put(left=_text(np.clip([*left], 0, division.bag.counts)))

    lab_canvas(balls.division_picture(division), "branches", division.left.counts.tolist(), move)
    st.caption(_("Click a ball to move it across, or set how many go left:"))
    _amounts(division.bag, division.left.counts, division.bag.counts, "left", move)
    with st.expander(_("Change the bag"), key="contents"):
        _contents(division.bag)


def _amounts(
    bag: Bag,
    amounts: np.ndarray,
    limits: np.ndarray | None,
    name: str,
    on_change: Callable[[np.ndarray], None],
) -> None:
    """A slider for each class, or a box where the numbers are large or fractional."""

    def change(at: int, amount: float) -> None:
        on_change(np.where(np.arange(len(amounts)) == at, amount, amounts))

    is_handful = bag.counts.max() <= HANDFUL and not ((bag.counts % 1).any() or (amounts % 1).any())
    shown = [at for at in range(len(amounts)) if limits is None or limits[at]]
    if len(shown) > COLOURS[-1]:
        message = _("All {count} classes count in the arithmetic. You can change the six largest.")
        st.caption(message.format(count=len(amounts)))
        shown = sorted(sorted(shown, key=lambda at: -bag.counts[at])[: COLOURS[-1]])
    columns = st.container(key=f"amounts-{name}").columns(1 if len(shown) <= 2 else 2, gap="small")
    for place, at in enumerate(shown):
        column, label = columns[place % len(columns)], escape.markdown(bag.names[at])
        if is_handful:
            most = HANDFUL if limits is None else int(limits[at])
            tie = url.tie(f"{name}-{at}", int(amounts[at]), partial(change, at))
            column.slider(label, 0, most, **tie)
        else:
            tie = url.tie(f"{name}-{at}-typed", float(amounts[at]), partial(change, at))
            most = MAX_ROWS if limits is None else limits[at]
            column.number_input(label, 0.0, float(most), step=1.0, format="%g", **tie)


def _read_counts(text: str) -> np.ndarray:
    counts = [*map(url.number(0, MAX_ROWS), text.split(","))]
    if len(counts) > MAX_CLASSES:
        raise ValueError(text)
    return np.array(counts + [0.0] * (len(counts) == 1)).round(6)


def _text(counts: Iterable[float]) -> str:
    return ",".join(weight(round(count, 6), 6) for count in counts)


def _fill(counts: Iterable[float]) -> None:
    url.put(bag=_text(counts), left=None)


def _recolour(bag: Bag, n_classes: int) -> None:
    _fill([*bag.counts, *[2] * n_classes][:n_classes])
    url.put(names=None)


def _preset(preset: str | None) -> None:
    if preset:
        url.put(bag=preset, left=None, names=None)
