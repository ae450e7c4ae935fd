"""What the algorithms, the options and their values are called on screen."""

from dtree_core.base.i18n import N_, _
from dtree_core.criteria import CRITERIA
from dtree_core.options import ClassWeights

ALGORITHM_TITLES = {"id3": "ID3", "c45": "C4.5", "cart": "CART"}

_VALUES = {
    **{name: criterion.title for name, criterion in CRITERIA.items()},
    "multiway": N_("A branch for each value"),
    "one_vs_rest": N_("One value against the rest"),
    "subset": N_("Two groups of values"),
    "none": N_("No pruning"),
    "error_based": N_("Error-based"),
    "reduced_error": N_("Reduced-error"),
    "cost_complexity": N_("Cost-complexity"),
}

_OPTIONS = {
    "criterion": (N_("Criterion"), N_("The score by which the columns compete.")),
    "categorical_split": (N_("Categorical tests"), N_("How a categorical column divides rows.")),
    "fractional_missing": (
        N_("Fractional missing values"),
        N_("A row with a missing value is shared among the branches. Off: it takes the heaviest."),
    ),
    "class_weights": (
        N_("Class weights"),
        N_("Each row counts this many times. Balanced gives every class the same total."),
    ),
    "max_features": (
        N_("Columns drawn at each node"),
        N_("Only these may compete there, as in a random forest."),
    ),
    "max_depth": (N_("Maximum depth"), N_("The most tests on the way to a leaf.")),
    "max_leaves": (
        N_("Maximum leaves"),
        N_("The splits that gain most are made first, up to this."),
    ),
    "min_split": (N_("Minimum rows to split"), N_("A node with fewer rows than this is a leaf.")),
    "min_leaf": (N_("Minimum rows"), N_("At least two branches must hold this many rows.")),
    "min_gain": (N_("Minimum gain"), N_("A winner that gains less than this makes no split.")),
    "split_on_zero_gain": (
        N_("Split on zero gain"),
        N_("Split even when no column gains anything, which solves XOR."),
    ),
    "split_fractions": (
        N_("Split fractions of a row"),
        N_("Go on splitting the parts of rows that missing values leave, however small."),
    ),
    "average_gain_filter": (
        N_("Average-gain filter"),
        N_("Only columns with at least the average gain may win."),
    ),
    "threshold_min_side": (
        N_("Minimum side of a cut"),
        N_("Each side of a cut needs a tenth of the rows per class, up to 25."),
    ),
    "threshold_penalty": (
        N_("Threshold penalty"),
        N_("A numeric column pays for the number of cuts that it could choose from."),
    ),
    "threshold_at_value": (
        N_("Threshold at a training value"),
        N_("Move the midpoint down to the nearest value in the table."),
    ),
    "weka_tolerance": (
        N_("Weka's tolerances"),
        N_("Scores within 0.000001 are tied, and values within 0.00001 are not cut apart."),
    ),
    "small_units": (
        N_("Allow for small units"),
        N_("A column whose values are all below 0.01 is cut as it would be in larger units."),
    ),
    "collapse": (N_("Collapsing"), N_("Undo splits that do not reduce the training errors.")),
    "pruning": (N_("Pruning"), N_("How the grown tree is cut back.")),
    "confidence": (N_("Confidence"), N_("A smaller value prunes more.")),
    "subtree_raising": (
        N_("Subtree raising"),
        N_("A node may be replaced by its heaviest branch."),
    ),
    "alpha": (N_("Cost of a leaf, α"), N_("A larger value prunes more, and 0 prunes nothing.")),
    "validation_pre_pruning": (
        N_("Validation pre-pruning"),
        N_("Make a split only if it does better on the validation rows."),
    ),
    "validation": (N_("Validation share"), N_("The share of rows kept aside to judge pruning.")),
    "prune_on_tie": (N_("Prune on a tie"), N_("Prune also when the score stays the same.")),
    "seed": (N_("Seed"), N_("Decides which rows are kept aside, and which columns are drawn.")),
    "test_share": (
        N_("Share of rows held out"),
        N_("These rows neither grow nor prune the tree, so they can test it."),
    ),
    "positive": (
        N_("Positive class"),
        N_("The class to find. By default, one named like Yes, or else the rarest."),
    ),
    "cutoff": (
        N_("Cut-off"),
        N_("Say the positive class once its probability reaches this, whatever the majority is."),
    ),
}


def option_title(name: str) -> str:
    return _(_OPTIONS[name][0])


def option_help(name: str) -> str:
    return _(_OPTIONS[name][1])


def value_title(value: str) -> str:
    """The title of a value of `criterion`, `categorical_split` or `pruning`."""
    return _(_VALUES[value])


def class_weights_text(weights: ClassWeights) -> str:
    if isinstance(weights, tuple):
        return ", ".join(f"{name} × {weight:g}" for name, weight in weights)
    return _("Balanced") if weights else _("Equal")
