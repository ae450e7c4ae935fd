"""The book's ID3, with the line that the current step carries out."""

from pathlib import Path

import streamlit as st
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from dtree_core.base.i18n import _
from dtree_core.explanation.code import SOURCE, START, departure, narrate
from dtree_core.text.document import Block, Heading, Paragraph, to_html
from dtree_core.text.phrases import place
from pages.common import state, style
from pages.common.cache import cached
from pages.explore.position import Position

LINES = highlight(SOURCE, PythonLexer(), HtmlFormatter(nowrap=True)).splitlines()
# As near to the top of `id3` as keeps the lit line in view, so that the code seldom moves.
SCROLL = """<script>{
  const box = document.querySelector(".listing"), top = box.querySelector(".top");
  const lit = box.querySelector("[aria-current]") ?? top;
  box.scrollTop = Math.max(top.offsetTop, lit.offsetTop + 3 * lit.offsetHeight - box.clientHeight);
}</script>"""


def panel(position: Position) -> None:
    view, explanation = position.view, position.explanation
    blocks: list[Block]
    if why := cached(view.source, ("departure", view.key), lambda: departure(explanation)):
        lit, blocks = None, [Paragraph(_(why), "verdict")]
    else:
        lit, sentence = narrate(position.step, explanation, state.digits())
        blocks = [Heading(place(position.node)), Paragraph(sentence, "verdict")]
    style.add(Path(__file__).with_name("code.css"))
    st.html(f'<div class="narration">{to_html(blocks)}</div>')
    marks = {START: ' class="top"', lit: ' aria-current="step"'}
    lines = "".join(f"<code{marks.get(n, '')}>{line}</code>" for n, line in enumerate(LINES, 1))
    box = 'class="listing" tabindex="0" role="region" aria-label="dtree_core/textbook.py"'
    # Scripts are allowed only here, where nothing is a user's text.
    st.html(f"<div {box}>{lines}</div>{SCROLL}", unsafe_allow_javascript=True)
    st.caption("dtree_core/textbook.py")
