"""The rules of an exercise. Books differ, so a sheet says whatever its answers depend on."""

from dtree_core.base.i18n import N_, _
from dtree_core.explanation.explain import Explanation
from dtree_core.model import Model
from dtree_core.teach.prompts import winning_rule
from dtree_core.teach.questions import shown
from dtree_core.text import phrases
from dtree_core.text.numbers import weight

_CATEGORICAL = {
    "multiway": N_("A categorical test has a branch for each value."),
    "one_vs_rest": N_("A categorical test sets one value against the rest."),
    "subset": N_("A categorical test puts the values in two groups; take the best grouping."),
}


def house_rules(nodes: list[Explanation]) -> str:
    model = nodes[0].model
    rules = phrases.together(
        *_choosing(nodes), *_missing(model), stopping_rules(nodes), *_leaves(nodes)
    )
    return _("Rules: {rules}").format(rules=rules)


def _choosing(nodes: list[Explanation]) -> list[str]:
    root, model, options = nodes[0], nodes[0].model, nodes[0].options
    numeric = [column.is_numeric for column in model.table.columns]
    is_tied = any(candidate.verdict == "tied" for here in nodes for candidate in here.candidates)
    rules = [
        (model.table.is_weighted, _("Each row counts by its weight.")),
        (options.measures_bits, _("Logarithms are to base 2.")),
        (
            options.is_regression,
            _(
                "A node's squared error is the sum Σ (y − ȳ)² about its mean ȳ. A test leaves the "
                "squared errors of its branches, added up."
            ),
        ),
        (True, winning_rule(root)),
        (is_tied, _("The leftmost column wins a tie.")),
        (options.average_gain_filter, _("Only a column with at least the average gain may win.")),
        (
            root.many_valued,
            _("Columns with many values are left out of that average: {names}.").format(
                names=phrases.some_of(root.many_valued)
            ),
        ),
        (not all(numeric), _(_CATEGORICAL[options.categorical_split])),
        (
            options.min_leaf,
            _("A test needs two branches with at least {rows} each.").format(
                rows=phrases.rows_text(options.min_leaf)
            ),
        ),
    ]
    if any(numeric):
        rules += [
            (True, _("A numeric column is cut midway between two neighbouring values.")),
            (root.criterion.ratio, _("Its best cut is the one with the highest gain.")),
            (
                options.threshold_min_side
                and root.node.weight > 10 * len(model.classes) * options.min_leaf,
                _("Each side of a cut needs a tenth of the rows per class, up to 25."),
            ),
            (
                options.threshold_penalty,
                _("Its gain then loses log₂(c)/n, for c allowed cuts and n rows at the node."),
            ),
            (
                options.threshold_at_value,
                _("The threshold is the table's largest value that is not above the midpoint."),
            ),
        ]
    return [rule for applies, rule in rules if applies]


def _missing(model: Model) -> list[str]:
    if not model.table.has_gaps:
        return []
    if not model.options.fractional_missing:
        return [_("Score a column on its known rows. A row with “?” follows the heaviest branch.")]
    if model.is_regression:
        return [
            _(
                "Where a column has “?”, take its decrease over the known rows alone. "
                "Such a row goes down every branch, in proportion to the known rows."
            )
        ]
    return [
        _(
            "Where a column has “?”, take its gain over the known rows, times their share. "
            "Such a row goes down every branch, in proportion to the known rows."
        ),
        _("In the split information, the rows with “?” count as one more branch.")
        if model.tree.criterion.ratio
        else "",
    ]


def stopping_rules(nodes: list[Explanation]) -> str:
    options = nodes[0].options
    if options.is_regression:
        usual = (
            _("Stop when a node's targets are all equal, or no test is left.")
            if options.split_on_zero_gain
            else _("Stop when no test lowers the squared error.")
        )
        too_little = _("Make no test that removes less than {gain} of squared error.").format(
            gain=shown(nodes[0], options.min_gain * nodes[0].node.weight)
        )
    else:
        usual = (
            _("Stop when a node has one class, or no test is left.")
            if options.split_on_zero_gain
            else _("Stop when a node has one class, or no test gains anything.")
        )
        too_little = _("Make no test that gains less than {gain}.").format(
            gain=weight(options.min_gain, 6)
        )
    rules = [
        (True, usual),
        (
            options.max_depth is not None,
            _("No path may have more than {depth} tests.").format(depth=options.max_depth),
        ),
        (
            options.min_split,
            _("Do not split a node of fewer than {rows}.").format(
                rows=phrases.rows_text(options.min_split)
            ),
        ),
        (options.max_leaves, _best_first(nodes[0])),
        (options.min_gain, too_little),
        (
            any(here.reason == "fractions" for here in nodes),
            _("Do not split a node that holds fractions of rows and at most {rows} in all.").format(
                rows=phrases.rows_text(nodes[0].node.tree.fraction_limit)
            ),
        ),
    ]
    return phrases.together(*(rule for applies, rule in rules if applies))


def _best_first(root: Explanation) -> str:
    leaves = phrases.leaves_text(root.options.max_leaves or 0)
    return phrases.together(
        _("The tree may have at most {leaves}.").format(leaves=leaves),
        _("Split next the leaf whose test removes most squared error.")
        if root.criterion.is_regression
        else _("Split next the leaf whose test has the greatest {decrease} times rows.").format(
            decrease=_(root.criterion.decrease)
        ),
        _("Pass over a test with more branches than there is room for.")
        if root.options.categorical_split == "multiway"
        else "",
    )


def _leaves(nodes: list[Explanation]) -> list[str]:
    has_empty = any(here.node.is_empty for here in nodes)
    if nodes[0].criterion.is_regression:
        return [
            _("A leaf predicts the mean of its rows."),
            _("An empty branch takes the mean of its parent.") if has_empty else "",
        ]
    rules = [
        (True, _("A leaf takes its majority class.")),
        (
            any(here.node.is_leaf and here.tied_classes for here in nodes),
            _("A tied vote goes to the first in this order: {classes}.").format(
                classes=phrases.some_of([*nodes[0].classes])
            ),
        ),
        (
            has_empty,
            _("An empty branch takes the majority class of its parent."),
        ),
    ]
    return [rule for applies, rule in rules if applies]
