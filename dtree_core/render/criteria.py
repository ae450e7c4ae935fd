"""The words and symbols of each criterion. Pass the words through `_` when they are shown."""

from typing import NamedTuple

from dtree_core.engine.rules import Impurity
from dtree_core.i18n import N_


class Wording(NamedTuple):
    name: str  # in a sentence
    heading: str  # over a column of a table
    decrease: str  # what a split's gain is called
    formula: str
    # Symbols, with room for the rows and the column
    of_node: str
    of_branches: str
    of_decrease: str


WORDING: dict[int, Wording] = {
    Impurity.ENTROPY: Wording(
        name=N_("entropy"),
        heading=N_("Entropy"),
        decrease=N_("information gain"),
        formula="H = −Σ p·log₂p",
        of_node="H({})",
        of_branches="H({} | {})",
        of_decrease="Gain({}, {})",
    ),
    Impurity.GINI: Wording(
        name=N_("Gini impurity"),
        heading=N_("Gini"),
        decrease=N_("decrease in Gini"),
        formula="Gini = 1 − Σ p²",
        of_node="Gini({})",
        of_branches="Gini_index({}, {})",
        of_decrease="ΔGini({}, {})",
    ),
    Impurity.ERROR: Wording(
        name=N_("classification error"),
        heading=N_("Error"),
        decrease=N_("decrease in error"),
        formula="Error = 1 − max p",
        of_node="Error({})",
        of_branches="Error({} | {})",
        of_decrease="ΔError({}, {})",
    ),
}
