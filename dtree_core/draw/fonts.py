"""PNG and PDF are drawn with this machine's fonts, which may lack some letters."""

import unicodedata
from contextlib import suppress

from dtree_core.base.errors import DataError
from dtree_core.base.i18n import _
from dtree_core.draw.render import Graph, draw
from dtree_core.text import escape

FONT = "Helvetica,Arial,PingFang SC,Microsoft YaHei,Noto Sans CJK SC,sans-serif"


def require_letters(graph: Graph) -> None:
    labels = [graph.attributes["label"], *(node["label"] for _name, node in graph.nodes)]
    letters = sorted(filter(str.isprintable, set().union(*labels)))
    if not _lacks("".join(letters)):
        return
    letters.sort(key=lambda x: (_is_east_asian(x), x.isalpha()), reverse=True)  # the most telling
    letter = next(filter(_lacks, letters), letters[0])
    if _is_east_asian(letter):
        font, package = "Noto Sans CJK", "fonts-noto-cjk"
    else:
        font, package = "Noto", "fonts-noto-core fonts-noto-color-emoji"
    problem = _(
        "No font on the machine that runs this program has the character “{letter}”, so a PNG or "
        "PDF would show a box. Install {font} (on Debian and Ubuntu: apt install {package}) and "
        "start again, or save as SVG, which uses the reader's fonts."
    )
    raise DataError(problem.format(letter=letter, font=font, package=package))


def _is_east_asian(letter: str) -> bool:
    return escape.cells(letter) == 2 and unicodedata.category(letter) != "So"  # not an emoji


def _lacks(letters: str) -> bool:
    """Letters are filled shapes. The only thing to be stroked is the box for a missing one."""
    words = {"shape": "plain", "fontname": FONT, "label": f"< {escape.dot(letters)} >"}
    with suppress(ValueError):  # a Graphviz without Cairo leaves fonts to the system
        graph = Graph({"bgcolor": "transparent"}, {}, {}, [("words", words)])
        return b"stroke-width" in draw(graph, "svg:cairo")
    return False
