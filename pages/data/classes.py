"""The target: its balance or its bins, and the tree that predicts it."""

import math
import re

import numpy as np
import streamlit as st

from dtree_core.base.colours import class_colour
from dtree_core.base.errors import DataError
from dtree_core.base.i18n import _
from dtree_core.data.columns import kind_of
from dtree_core.data.editing import cut_points, with_binned_target
from dtree_core.data.notices import quoted
from dtree_core.data.source import Source
from dtree_core.data.table import encode_target
from dtree_core.data.weights import row_weights
from dtree_core.draw.window import Room
from dtree_core.text import escape
from dtree_core.text.numbers import DIGITS, percent, unit_like
from pages.common import class_names
from pages.common.cache import cached
from pages.common.controls import explain_one_leaf
from pages.common.state import View
from pages.common.viewer import tree_viewer
from pages.common.widgets import tabs
from pages.data import changes

MOST_BARS = 8
MOST_CELLS_GROWN_AT_ONCE = 500_000


def show_balance(source: Source) -> None:
    column, labels = encode_target(source.frame[source.target])
    names = column.names
    weights = row_weights(source.frame, source.weights)[labels >= 0]
    counts = np.bincount(labels[labels >= 0], weights, minlength=len(names))
    largest = sorted(np.argsort(-counts, kind="stable")[:MOST_BARS])
    lines = [
        f'<span class="name">{escape.html(names[i])}</span>'
        f'<i style="width:{counts[i] / counts.max():.1%};background:{class_colour(i)}"></i>'
        f"<span>{counts[i].round(2):,.12g}</span><span>{percent(counts[i] / counts.sum())}</span>"
        for i in largest
    ]
    label = escape.html(_("Rows in each class"))
    st.html(f'<div class="balance" role="group" aria-label="{label}">{"".join(lines)}</div>')
    if len(names) > MOST_BARS:
        note = _("The {shown} largest of {count} classes.")
        st.caption(note.format(shown=MOST_BARS, count=len(names)))


def show_spread(source: Source) -> None:
    def summary() -> dict[str, str]:
        column, codes = encode_target(source.frame[source.target], is_regression=True)
        values = column.levels.to_numpy()[codes[codes >= 0]]
        low, high = values.min(), values.max()
        show = unit_like(high - low or low)
        weights = row_weights(source.frame, source.weights)[codes >= 0]
        mean = np.average(values, weights=weights)
        spread = np.sqrt(np.average((values - mean) ** 2, weights=weights))
        figures = {"low": low, "high": high, "mean": mean, "spread": spread}
        return {name: show(value, DIGITS) for name, value in figures.items()}

    sentence = _(
        "{column} runs from {low} to {high}, with mean {mean} and standard deviation {spread}."
    )
    figures = cached(source, "spread", summary)
    st.caption(escape.markdown(sentence.format(column=quoted(source.target), **figures)))


def show_tree(view: View) -> None:
    is_large = view.source.frame.size > MOST_CELLS_GROWN_AT_ONCE
    if not is_large or st.toggle(_("Grow the tree here after each change"), key="grow-here"):
        explain_one_leaf(view)
        tree_viewer(view.model.tree, key="data", room=Room(width=660, levels=4), height=390)


def offer_names(view: View) -> None:
    if class_names.can_rename(view):
        label = _("Rename the classes")
        menu = st.popover(label, icon=":material/edit:", type="tertiary", on_change="rerun")
        if menu.open:
            with menu, st.container(width=320):
                class_names.form(view, changes.use)


def wants_bands(source: Source) -> bool:
    """A measurement is predicted as it is, unless the visitor would rather have classes."""
    if kind_of(source.frame[source.target]) == "date":
        message = _("{column} holds dates. Choose another target, or group them.")
        st.warning(escape.markdown(message.format(column=quoted(source.target))))
        return True
    titles = {"number": _("Predict the number"), "bands": _("Group the values into bands")}
    return tabs(_("What the tree predicts"), "show", titles) == "bands"


def offer_bins(source: Source) -> None:
    cells = source.frame[source.target]
    ways = {"rows": _("Equal numbers of rows"), "widths": _("Equal widths")}
    if kind_of(cells) == "numeric":
        ways["cuts"] = _("My own cut points")
    way = tabs(_("Groups"), "bins", ways, about=kind_of(cells), label_visibility="visible")
    if way == "cuts":
        cuts = _parse_cuts(st.text_input(_("Cut points, such as 60, 85"), key="cut-points"))
        if not cuts:
            return
    else:
        count = st.slider(_("Number of groups"), 2, 10, 3, key="group-count")
        cuts = cached(source, (way, count), lambda: cut_points(cells, count, way == "widths"))
    binned = with_binned_target(source, cuts)
    show_balance(binned)
    st.button(
        _("Use these groups as the classes"), type="primary", on_click=changes.use, args=(binned,)
    )


def _parse_cuts(text: str) -> list[float]:
    words = re.findall(r"[^\s,;，；、]+", text)
    try:
        cuts = [float(word) for word in words]
    except ValueError:
        cuts = [math.nan]
    if not all(map(math.isfinite, cuts)):
        raise DataError(_("Cut points are numbers with commas between them, such as 59.5, 85."))
    return cuts
