"""A page of the site that is not a player: a list of links, or panels chosen by sliders."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import product
from pathlib import Path
from typing import Any, NamedTuple

from dtree_core.analysis.entropy import scenes
from dtree_core.base.i18n import current_language
from dtree_core.player.page import THEME
from dtree_core.text import document, escape

_STYLESHEET, _SCRIPT = (
    Path(__file__).with_name(name).read_text("utf-8") for name in ("site.css", "sliders.js")
)


@dataclass
class Page:
    """Like a `Player`, it has `links` at its top, and `str` gives the file."""

    title: str
    body: str  # HTML
    links: str = ""

    def __str__(self) -> str:
        title, style = escape.html(self.title), THEME + document.STYLESHEET + scenes.STYLESHEET
        return (
            f'<!DOCTYPE html>\n<html lang="{current_language()}"><head><meta charset="utf-8">'
            '<meta name="viewport" content="width=device-width, initial-scale=1">'
            f'<link rel="icon" href="data:,"><title>{title}</title>'
            f"<style>{style}{_STYLESHEET}</style></head><body>"
            f"<header>{self.links}</header><main><h1>{title}</h1>{self.body}</main></body></html>\n"
        )


def link(target: str, words: str) -> str:
    return f'<a href="{escape.html(target)}">{escape.html(words)}</a>'


def paragraph(words: str) -> str:
    return f"<p>{escape.html(words)}</p>"


def entry(head: str, words: str = "", aside: str = "") -> str:
    """An item of a list. `head` and `aside` are HTML."""
    return f"<li><b>{head}</b><span>{aside}</span>{paragraph(words) if words else ''}</li>"


def section(title: str, entries: Sequence[str]) -> str:
    return f"<h2>{escape.html(title)}</h2><ul>{''.join(entries)}</ul>" if entries else ""


class Slider(NamedTuple):
    label: str
    values: Sequence[Any]
    start: Any
    show: Callable[[Any], str] = str


def panels(sliders: Sequence[Slider], panel: Callable[..., Sequence[str]]) -> str:
    """`panel` gives the HTML of its columns. It is written out for every setting of the sliders."""
    controls = "".join(
        f"<label>{escape.html(slider.label)} "
        f'<input type="range" max="{len(slider.values) - 1}" '
        f'value="{slider.values.index(slider.start)}"><output></output>'
        f"<datalist>{''.join(f'<option>{escape.html(slider.show(x))}' for x in slider.values)}"
        "</datalist></label>"
        for slider in sliders
    )
    templates = "".join(
        f"<template>{''.join(f'<div>{column}</div>' for column in panel(*values))}</template>"
        for values in product(*(slider.values for slider in sliders))
    )
    return (
        f'<div class="sliders">{controls}</div><div class="panel lab"></div>'
        f"{templates}<script>{_SCRIPT}</script>"
    )
