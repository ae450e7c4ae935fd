"""A deck as one page, and that page in a notebook's cell."""

from dataclasses import dataclass, field
from pathlib import Path
from string import Template
from zlib import crc32

from dtree_core.base.i18n import _, current_language, language
from dtree_core.draw import viewer
from dtree_core.explanation import rows_table
from dtree_core.player.deck import Deck
from dtree_core.text import document, escape

_FOLDER = Path(__file__).parent
_PAGE, THEME, _STYLESHEET, _SCRIPT = (
    (_FOLDER / name).read_text("utf-8")
    for name in ("player.html", "theme.css", "player.css", "player.js")
)
_SHEETS = THEME, viewer.STYLESHEET, document.STYLESHEET, rows_table.STYLESHEET, _STYLESHEET
ASSETS = {"player.css": "".join(_SHEETS), "player.js": viewer.SCRIPT + _SCRIPT}
_VERSION = crc32("".join(ASSETS.values()).encode())  # or a browser might keep an earlier build's


@dataclass(repr=False)
class Player:
    """`str` gives the file. As the last line of a notebook's cell, it shows itself."""

    deck: Deck
    height: int = 640  # pixels, in a notebook
    links: str = ""  # HTML before the title, for a page of a site
    shares_assets: bool = False  # then `ASSETS` are files beside it
    language: str = field(default_factory=current_language)

    def __str__(self) -> str:
        with language(self.language):
            return self._page()

    def __repr__(self) -> str:
        return f"<Player: {self.deck.title}, {self.deck.subtitle}>"

    def _page(self) -> str:
        deck = self.deck
        words = {
            "language": self.language,
            "title": deck.title,
            "subtitle": deck.subtitle,
            "notes": " ".join([*deck.left_out, *deck.notes]),
            "ask": _("Ask first"),
            "present": _("Present"),
            "print": _("Print"),
            "print_one": _("This step"),
            "print_all": _("Every step"),
            "working": _("Working"),
            "arithmetic": _("The arithmetic for"),
            "no_working": _("This file has no working for that node."),
            "no_script": _("Open this file in a web browser to step through it."),
        }
        style, script = f"<style>{ASSETS['player.css']}</style>", f"<script>{ASSETS['player.js']}"
        if self.shares_assets:
            style = f'<link rel="stylesheet" href="player.css?{_VERSION}">'
            script = f'<script src="player.js?{_VERSION}">'
        return Template(_PAGE).substitute(
            {name: escape.html(text) for name, text in words.items()},
            links=self.links,
            style=f"{style}<style>{deck.style}</style>",
            viewer=viewer.HTML,
            stills=deck.stills,
            deck=deck.to_json(),
            script=f"<script>{deck.script}</script>{script}</script>",
        )

    def _repr_html_(self) -> str:
        """A notebook that is not trusted loses the frame and the style, and so shows the still."""
        with language(self.language):
            advice = escape.html(_("Trust this notebook, or run the cell, to step through it."))
            still = f'<p class="dt-still">{self.deck.stills}<br>{advice}</p>'
        return (
            f'<div><iframe title="{escape.html(self.deck.title)}" allow="fullscreen" '
            f'style="width:100%;height:{int(self.height)}px;border:0" '
            f'srcdoc="{escape.html(self)}"></iframe>'
            f"<style>iframe ~ .dt-still {{ display: none; }}</style>{still}</div>"
        )
