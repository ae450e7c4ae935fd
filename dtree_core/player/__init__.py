"""A player: one HTML file that steps through a tree, with no network and no Python.

Every picture and every number is written out ahead, as a `Deck` of frames; the script only shows
them. `growth.py` makes the deck of a tree. Pruning and comparison make theirs in `analysis/`.
"""
