"""`Model.score` in words: accuracy for classes, and mean squared error for a number."""

from collections.abc import Callable
from typing import NamedTuple

from dtree_core.base.i18n import N_
from dtree_core.options import Options
from dtree_core.text.numbers import any_size, percent


class Measure(NamedTuple):
    training: str
    validation: str
    held_out: str
    test: str
    show: Callable[[float], str]
    sign: int  # of a change for the better


ACCURACY = Measure(
    N_("Training accuracy"),
    N_("Validation accuracy"),
    N_("Held-out accuracy"),
    N_("Test accuracy"),
    percent,
    sign=1,
)
MSE = Measure(
    N_("Training MSE"), N_("Validation MSE"), N_("Held-out MSE"), N_("Test MSE"), any_size, sign=-1
)


def measure_of(options: Options) -> Measure:
    return MSE if options.is_regression else ACCURACY
