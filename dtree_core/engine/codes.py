"""The codes in which the engine answers. In lower case, their names are those that users see."""

from enum import IntEnum, auto


class Kind(IntEnum):
    """The kinds of test."""

    MULTIWAY = 0
    ONE_VS_REST = auto()
    SUBSET = auto()
    THRESHOLD = auto()


class Verdict(IntEnum):
    """What became of a column, or of one cut of it."""

    OFFERED = 0  # allowed, and not yet ranked
    WON = auto()
    LOWER_SCORE = auto()
    TIED = auto()
    NO_GAIN = auto()
    BELOW_MIN_GAIN = auto()
    MANY_VALUED = auto()
    BELOW_AVERAGE = auto()
    # From here on, the column has no test to enter in the ranking.
    ONE_VALUE = auto()
    TOO_FEW_ROWS = auto()
    VALUES_TOO_CLOSE = auto()
    PENALISED_AWAY = auto()
    ONE_CLASS = auto()
    NOT_DRAWN = auto()


class Reason(IntEnum):
    """Why a node was split, or is a leaf."""

    BEST_SCORE = 0
    FORCED = auto()
    NO_TEST = auto()
    ONLY_MANY_VALUED = auto()
    ZERO_GAIN = auto()
    MIN_GAIN = auto()
    MAX_LEAVES = auto()
    # From here on, the node stopped before it looked at any column.
    EMPTY = auto()
    PURE = auto()
    MAX_DEPTH = auto()
    MIN_SPLIT = auto()
    TOO_FEW_ROWS = auto()
    FRACTIONS = auto()
