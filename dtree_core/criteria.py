"""One record for each criterion: its formula, its unit, its direction and its words.

Pass the words through `_` when they are shown. `engine/impurity.py` does the arithmetic.
"""

from dataclasses import dataclass, replace
from enum import IntEnum

from dtree_core.base.i18n import N_

BITS = N_("bits")


class Impurity(IntEnum):
    """The engine's code for a formula."""

    ENTROPY = 0
    GINI = 1
    ERROR = 2
    SQUARED_ERROR = 3


@dataclass(frozen=True)
class Criterion:
    impurity: Impurity
    title: str  # in a menu
    impurity_name: str  # in a sentence
    heading: str  # over a column of impurities
    decrease: str  # what a test's gain is called
    formula: str
    filled_in: str  # the formula, with room for its terms
    term: str  # one class's term, with room for its share
    # Symbols, with room for the rows and the column
    of_node: str
    of_branches: str
    of_decrease: str
    unit: str = ""
    only_largest: bool = False  # has only the largest class a term?
    # The highest decrease wins, unless one of these names another figure.
    ratio: str = ""  # the decrease over the split information
    index: str = ""  # the branches' weighted impurity, of which the lowest wins

    @property
    def score(self) -> str:
        return self.ratio or self.decrease

    @property
    def in_bits(self) -> bool:
        return self.unit == BITS

    @property
    def is_regression(self) -> bool:
        return self.impurity == Impurity.SQUARED_ERROR


GAIN = Criterion(
    Impurity.ENTROPY,
    title=N_("Information gain"),
    impurity_name=N_("entropy"),
    heading=N_("Entropy"),
    decrease=N_("information gain"),
    formula="H = −Σ p·log₂p",
    filled_in="−{}",
    term="{}·log₂({})",
    of_node="H({})",
    of_branches="H({} | {})",
    of_decrease="Gain({}, {})",
    unit=BITS,
)
GAIN_RATIO = replace(GAIN, title=N_("Gain ratio"), ratio=N_("gain ratio"))
GINI = Criterion(
    Impurity.GINI,
    title=N_("Gini index"),
    impurity_name=N_("Gini impurity"),
    heading=N_("Gini"),
    decrease=N_("decrease in Gini"),
    formula="Gini = 1 − Σ p²",
    filled_in="1 − {}",
    term="({})²",
    of_node="Gini({})",
    of_branches="Gini_index({}, {})",
    of_decrease="ΔGini({}, {})",
    index=N_("Gini index"),
)
ERROR = Criterion(
    Impurity.ERROR,
    title=N_("Classification error"),
    impurity_name=N_("classification error"),
    heading=N_("Error"),
    decrease=N_("decrease in error"),
    formula="Error = 1 − max p",
    filled_in="1 − {}",
    term="{}",
    only_largest=True,
    of_node="Error({})",
    of_branches="Error({} | {})",
    of_decrease="ΔError({}, {})",
)
SQUARED_ERROR = Criterion(
    Impurity.SQUARED_ERROR,
    title=N_("Squared error"),
    impurity_name=N_("squared error"),
    heading=N_("Squared error"),
    decrease=N_("decrease in squared error"),
    formula="SSE = Σ (y − ȳ)²",
    filled_in="{}",
    term="({} − {})²",
    of_node="SSE({})",
    of_branches="SSE({} | {})",
    of_decrease="ΔSSE({}, {})",
    index=N_("squared error"),
)
CRITERIA = {
    "gain": GAIN,
    "gain_ratio": GAIN_RATIO,
    "gini": GINI,
    "error": ERROR,
    "squared_error": SQUARED_ERROR,
}
