"""Someone else's tree as an ordinary model.

A reader gives a `WrittenTree`, `matching.py` makes it a `GivenTree` on the table's own columns,
and `importer.py` turns that into forced edits.
"""
