"""A forest's draw of columns. It depends on the seed and the node's place alone, so that an
explanation can repeat it without growing the rest of the tree."""

import numpy as np

from dtree_core.engine.compiler import inline_kernel, kernel
from dtree_core.engine.flat_tree import FlatTree


@inline_kernel
def scrambled(number: int) -> int:
    """A 32-bit hash, the same in Python's integers as in compiled ones."""
    number = (number + 0x9E3779B9) & 0xFFFFFFFF
    for _round in range(2):
        number = ((number >> 16) ^ number) * 0x45D9F3B & 0xFFFFFFFF
    return (number >> 16) ^ number


@kernel
def place_of(tree: FlatTree, node: int) -> int:
    """A number for the branches that lead here. An id would change with the order of growth."""
    place = 0
    while node:
        parent = tree.parent[node]
        place, node = scrambled(place + int(node - tree.first_child[parent])), parent
    return place


@kernel
def shuffle(columns: np.ndarray, seed: int, place: int) -> None:
    """Fill in the order of the draw, by Fisher and Yates's shuffle."""
    state = scrambled(scrambled(seed) + place)
    for column in range(len(columns)):
        state = scrambled(state)
        other = state * (column + 1) >> 32
        columns[column] = columns[other]
        columns[other] = column
