"""The stages of `read`, in order.

1. `delimited`, `pasted` or `workbook` turns a file into a `grid` of text cells.
2. `layout` finds the `header` and the rows of data in the grid. `arff` declares both itself.
3. `kinds` makes each column `numbers`, `dates` or `categories`.

A stage obeys the `settings` it is given and records what it decided for the others.
"""
