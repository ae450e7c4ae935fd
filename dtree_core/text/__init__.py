"""Numbers, formulas and phrases, and the blocks that become HTML, text, Markdown or LaTeX."""
