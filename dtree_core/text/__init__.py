"""Numbers, formulas and phrases, and the blocks that become HTML, text, Markdown or LaTeX."""

from dtree_core.text.console import spell_out_symbols

spell_out_symbols()
