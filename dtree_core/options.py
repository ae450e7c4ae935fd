"""ID3, C4.5 and CART are three settings of the same switches."""

import re
import sys
from collections.abc import Collection, Iterable
from dataclasses import dataclass, fields, replace
from difflib import get_close_matches
from numbers import Real
from typing import Any

from dtree_core.base.errors import DataError
from dtree_core.base.i18n import N_, _
from dtree_core.base.limits import MAX_WEIGHT
from dtree_core.criteria import CRITERIA, GAIN

ClassWeights = str | tuple[tuple[str, float], ...] | None  # "balanced", or classes with weights


@dataclass(frozen=True)
class Options:
    """How a tree is grown and pruned. The defaults are ID3; docs/algorithms.md has the rules."""

    criterion: str = "gain"
    categorical_split: str = "multiway"
    fractional_missing: bool = True
    # When to stop
    max_depth: int | None = None
    max_leaves: int | None = None
    min_split: float = 0
    min_leaf: float = 0
    min_gain: float = 0
    split_on_zero_gain: bool = False
    split_fractions: bool = False
    # What counts at a node
    class_weights: ClassWeights = None
    max_features: int | None = None
    # The further rules of C4.5
    average_gain_filter: bool = False
    threshold_min_side: bool = False
    threshold_penalty: bool = False
    threshold_at_value: bool = False
    weka_tolerance: bool = False
    small_units: bool = True
    collapse: bool = False
    # Pruning
    pruning: str = "none"
    confidence: float = 0.25
    subtree_raising: bool = True
    alpha: float = 0
    validation_pre_pruning: bool = False
    validation: float = 1 / 3
    prune_on_tie: bool = False
    seed: int = 0
    # Using the tree
    test_share: float = 0
    positive: str | None = None
    cutoff: float | None = None

    def __post_init__(self) -> None:
        for field in fields(self):
            object.__setattr__(self, field.name, _checked(field.name, getattr(self, field.name)))
        if self.threshold_penalty and not self.measures_bits:
            raise DataError(
                _("threshold_penalty is in bits, so it cannot go with criterion={value}.").format(
                    value=self.criterion
                )
            )
        if self.max_leaves == 0:
            raise DataError(_("max_leaves must be 1 or more, as every tree has a leaf."))
        if self.max_features == 0:
            raise DataError(_("max_features must be 1 or more, as a test needs a column."))
        if self.class_weights and self.is_regression:
            raise DataError(_("A regression tree has no classes, so it takes no class_weights."))
        if self.is_regression and (self.cutoff, self.positive) != (None, None):
            raise DataError(_("A regression tree has no classes, so it takes no cut-off."))
        for name, value in FOR_CLASSES.items() if self.is_regression else ():
            if getattr(self, name) == value:
                problem = _(
                    "{name}={value} counts classes, so it cannot go with a regression tree."
                )
                raise DataError(problem.format(name=name, value=value))

    @property
    def is_regression(self) -> bool:
        return CRITERIA[self.criterion].is_regression

    @property
    def measures_bits(self) -> bool:
        return CRITERIA[self.criterion].in_bits

    @property
    def needs_validation(self) -> bool:
        return self.pruning == "reduced_error" or self.validation_pre_pruning

    def uses(self, name: str) -> bool:
        """Does this option have any effect, given the others?"""
        if name in ("validation", "seed"):
            draws = self.max_features is not None or self.test_share > 0
            return self.needs_validation or (name == "seed" and draws)
        return name not in METHOD_OF or self.pruning == METHOD_OF[name]

    @property
    def in_use(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if self.uses(name)}

    def changes_from(self, other: "Options") -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if value != vars(other)[name]}


CHOICES = {
    "criterion": tuple(CRITERIA),
    "categorical_split": ("multiway", "one_vs_rest", "subset"),
    "pruning": ("none", "error_based", "reduced_error", "cost_complexity"),
}
TASKS = ("classification", "regression")
WHOLE_NUMBERS = ("max_depth", "max_leaves", "max_features", "seed")
AMOUNTS = ("min_split", "min_leaf", "min_gain", "alpha")
FRACTIONS = ("confidence", "validation")
USING = ("test_share", "positive", "cutoff")  # no part of any algorithm
FROM_SCIKIT = {  # our names for its parameters, where the spelling would suggest another
    "n_estimators": "n_trees",
    "n_jobs": "threads",
    "random_state": "seed",
    "sample_weight": "weights",
}
FOR_CLASSES = {
    "average_gain_filter": True,
    "threshold_min_side": True,
    "collapse": True,
    "pruning": "error_based",
}
METHOD_OF = {
    "confidence": "error_based",
    "subtree_raising": "error_based",
    "prune_on_tie": "reduced_error",
    "alpha": "cost_complexity",
}


_SYNONYMS = {"entropy": "gain", "informationgain": "gain", "infogain": "gain", "giniindex": "gini"}


def spelt(given: Any, choices: Iterable[str]) -> Any:
    """The choice that was meant, or else what was given.

    >>> spelt("C4.5", PRESETS), spelt("entropy", CHOICES["criterion"]), spelt("C5", PRESETS)
    ('c45', 'gain', 'C5')
    """
    bare = re.sub(r"[\s_.-]", "", given.lower()) if isinstance(given, str) else ""
    meant = _SYNONYMS.get(bare, bare)
    return next((choice for choice in choices if choice.replace("_", "") == meant), given)


def require_one_of(name: str, value: Any, choices: Collection[str]) -> None:
    if not isinstance(value, str) or value not in choices:
        message = _("{name} must be one of {choices}, not {value}.")
        raise DataError(message.format(name=name, choices=", ".join(choices), value=repr(value)))


def _checked(name: str, value: Any) -> Any:
    """The value as a plain Python one, or a message that names the option."""
    number = isinstance(value, Real) and not isinstance(value, bool)
    number = number and 0 <= value <= sys.float_info.max
    if name == "class_weights":
        return _class_weights(value)
    if value is None and name in ("positive", "cutoff"):
        return None
    if name == "positive":
        return _class_name(value)
    if name in CHOICES:
        require_one_of(name, value := spelt(value, CHOICES[name]), CHOICES[name])
        return str(value)
    if name in WHOLE_NUMBERS:
        if name != "seed" and value is None:
            return None
        if number and value == int(value) and value < 2**32:
            return int(value)
        problem = N_("{name} must be a whole number from 0 to 4294967295, not {value}.")
    elif name in AMOUNTS:
        if number:
            return float(value)
        problem = N_("{name} must be a number, 0 or more, not {value}.")
    elif name in ("cutoff", "test_share"):
        if number and (value <= 1 if name == "cutoff" else value < 1):
            return float(value)
        problem = N_("{name} must be a number between 0 and 1, not {value}.")
    elif name in FRACTIONS:
        if number and 1e-6 <= value <= 1 - 1e-6:
            return float(value)
        problem = N_("{name} must be a number between 0 and 1, not {value}.")
    else:
        if str(value) in ("True", "False") and not isinstance(value, str):
            return bool(value)
        problem = N_("{name} must be True or False, not {value}.")
    raise DataError(_(problem).format(name=name, value=repr(value)))


def _class_weights(given: Any) -> ClassWeights:
    """
    >>> _class_weights({"Yes": 5, 1.0: 2}), _class_weights("Yes=5,1=2")
    ((('1', 2.0), ('Yes', 5.0)), (('1', 2.0), ('Yes', 5.0)))
    """
    if given is None or (isinstance(given, str) and given.lower() in ("balanced", "none")):
        return "balanced" if str(given).lower() == "balanced" else None
    try:
        pairs = given
        if isinstance(given, str):  # a class's name may hold a comma or an equals sign
            pairs = re.findall(r"\s*(.+?)\s*=([^=,]*)(?:,|$)", given) or [given]
        weights = {_class_name(name): float(weight) for name, weight in dict(pairs).items()}
    except (TypeError, ValueError, OverflowError):
        problem = _("class_weights must be balanced, or classes with numbers, not {value}.")
        raise DataError(problem.format(value=repr(given))) from None
    for name, weight in weights.items():
        if not 0 <= weight <= MAX_WEIGHT:
            problem = _("The weight of the class {name} must be from 0 to 10⁹, not {value:g}.")
            raise DataError(problem.format(name=name, value=weight))
    return tuple(sorted(weights.items())) or None


def _class_name(value: Any) -> str:
    return str(int(value)) if isinstance(value, float) and value.is_integer() else str(value)


DEFAULT_ALGORITHM = "c45"
PRESETS = {
    "id3": Options(),
    "c45": Options(
        criterion="gain_ratio",
        min_leaf=2,
        average_gain_filter=True,
        threshold_min_side=True,
        threshold_penalty=True,
        threshold_at_value=True,
        weka_tolerance=True,
        collapse=True,
        pruning="error_based",
    ),
    "cart": Options(
        criterion="gini",
        categorical_split="subset",
        split_on_zero_gain=True,
        pruning="cost_complexity",  # which prunes nothing until alpha is above 0
    ),
}


def options_for(algorithm: str, **changes: Any) -> Options:
    """A preset with some options changed.

    >>> options_for("c45", min_leaf=5).changes_from(PRESETS["c45"])
    {'min_leaf': 5.0}
    """
    algorithm = spelt(algorithm, PRESETS)
    require_one_of("algorithm", algorithm, PRESETS)
    preset = PRESETS[algorithm]
    for name in changes.keys() - vars(preset).keys():
        nearest = FROM_SCIKIT.get(name) or get_close_matches(name, vars(preset), n=1, cutoff=0)[0]
        raise DataError(
            _("There is no option {name}. The nearest is {nearest}.").format(
                name=name, nearest=nearest
            )
        )
    if not CRITERIA.get(str(spelt(changes.get("criterion"), CRITERIA)), GAIN).in_bits:
        changes.setdefault("threshold_penalty", False)
    options = replace(preset, **changes)
    for name in options.changes_from(preset):
        if name != "seed" and not options.uses(name):
            raise unused_option(name, options)
    return options


def nearest_preset(options: Options) -> str:
    """The algorithm that takes the fewest changes to give these options."""
    names = ["cart"] if options.is_regression else PRESETS
    return min(names, key=lambda name: len(options.changes_from(PRESETS[name])))


def without_unused(algorithm: str, changes: dict[str, Any]) -> dict[str, Any]:
    """Changes to a preset, less the settings of any pruning method that they do not use.

    >>> without_unused("c45", {"confidence": 0.1, "pruning": "none"})
    {'pruning': 'none'}
    """
    choosers = changes.keys() & {"pruning", "validation_pre_pruning", "max_features", "test_share"}
    method = options_for(algorithm, **{name: changes[name] for name in choosers})
    return {name: value for name, value in changes.items() if method.uses(name)}


def unused_option(name: str, options: Options) -> DataError:
    needed = METHOD_OF.get(name, "reduced_error")
    return DataError(
        _("{name} has no effect with pruning={pruning}. It goes with pruning={needed}.").format(
            name=name, pruning=options.pruning, needed=needed
        )
    )
