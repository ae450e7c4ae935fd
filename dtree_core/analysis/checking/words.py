"""What each finding is called and what it means, and the headline over them all."""

from collections import Counter
from collections.abc import Mapping
from typing import Any

from dtree_core.analysis.checking.findings import Diagnosis, Finding
from dtree_core.analysis.checking.learners import Learner
from dtree_core.analysis.comparison.summary import change_title
from dtree_core.base.i18n import N_, _, listed, ngettext
from dtree_core.criteria import CRITERIA
from dtree_core.options import PRESETS, nearest_preset
from dtree_core.text.numbers import setting
from dtree_core.text.phrases import together
from dtree_core.text.titles import ALGORITHM_TITLES, option_title

KIND_TITLES = {
    "tie": N_("Tie"),
    "convention": N_("Convention"),
    "slip": N_("Slip"),
    "unexplained": N_("Unexplained"),
}

# For each name, a phrase and then what it means.
WORDS = {
    "tie": (
        N_("equally right"),
        N_("Both score the same, so either is right. The check goes on along your choice."),
    ),
    "unexplained": (
        N_("no known cause"),
        N_(
            "No tie, convention or slip that is tried here gives your choice. Nothing below it "
            "is checked. Was the tree grown on exactly these rows and columns?"
        ),
    ),
    # Conventions
    "one_hot": (
        N_("one-hot columns"),
        N_("Each value is a column of its own, so a test sets one value against the rest."),
    ),
    "integer_codes": (
        N_("integer codes"),
        N_(
            "The values are numbered and cut like numbers, so a test can only divide them in "
            "that order. To get this tree, replace the values by their codes."
        ),
    ),
    "two_groups": (N_("two groups of values"), N_("A test divides the values into two groups.")),
    "multiway": (N_("a branch for each value"), N_("A test has a branch for each value.")),
    "numbers_as_categories": (
        N_("numbers taken as categories"),
        N_("Each number has a branch of its own. To get this tree, make the columns categorical."),
    ),
    "threshold": (
        N_("thresholds put elsewhere"),
        N_("Both thresholds lie in one gap between values, so they divide these rows alike."),
    ),
    "rounded_threshold": (
        N_("thresholds rounded in print"),
        N_(
            "The right threshold rounds to yours, which as printed sends some rows the other way. "
            "The check goes on with the unrounded one. Print more decimals to import it exactly."
        ),
    ),
    "absent_value": (
        N_("no branch for an absent value"),
        N_(
            "No row here has this value, so the rows do not say what to predict. The books take "
            "the parent's answer; many programs leave the branch out."
        ),
    ),
    "tied_vote": (
        N_("a tied vote"),
        N_("The vote is tied, so either is right. Here the class that is declared first takes it."),
    ),
    "used_once": (
        N_("each column used only once"),
        N_("A column that was tested above is not tried again, though it could still divide rows."),
    ),
    "depth_limit": (N_("a depth limit"), N_("Your tree stops at a fixed depth.")),
    "pruning": (N_("different pruning"), N_("The two trees are cut back differently.")),
    "zero_gain": (
        N_("another rule for zero gain"),
        N_("No test gains anything here. Some programs then stop, and others split all the same."),
    ),
    "criterion": (N_("another criterion"), N_("Your tree ranks the tests by another score.")),
    "algorithm": (N_("another algorithm"), N_("Your tree follows another algorithm's rules.")),
    "plain_rules": (
        N_("none of J48's further rules"),
        N_("Your tree goes by the score alone, without the further rules of Quinlan's program."),
    ),
    "no_limits": (N_("no limits"), N_("Your tree goes on where a limit stops the algorithm.")),
    "min_leaf": (
        N_("another minimum of rows"),
        N_("Your tree allows a test only if its branches keep to another minimum of rows."),
    ),
    "missing_side": (
        N_("missing values sent to one side"),
        N_("As in scikit-learn, the rows with a missing value all take the side that scores best."),
    ),
    "missing_values": (
        N_("another rule for missing values"),
        N_(
            "One tree shares a row with a missing value among the branches, and the other does not."
        ),
    ),
    "missing_dropped": (
        N_("rows with a missing value dropped"),
        N_(
            "In your tree, a row that lacks the tested category goes down no branch, and counts "
            "in none. The algorithm keeps such rows."
        ),
    ),
    "missing_filled": (
        N_("missing values filled in"),
        N_(
            "Your tree was grown with each gap filled by its column's most common value, median "
            "or mean. To get this tree, fill the gaps first."
        ),
    ),
    "fewer_columns": (N_("fewer columns"), N_("Your tree was not given all of the columns.")),
    # Slips
    "lowest_gain": (
        N_("the lowest gain taken"),
        N_("Taking the worst score gives your choice. Look for a min that should be a max."),
    ),
    "unweighted": (
        N_("branches not weighted"),
        N_(
            "Counting every branch alike gives your choice. Each should count in proportion to "
            "the rows that go down it."
        ),
    ),
    "whole_table": (
        N_("gains from the whole table"),
        N_(
            "Scoring the columns on the whole table gives your choice. Use only the rows that "
            "reach this node."
        ),
    ),
    "ratio_for_gain": (
        N_("the ratio taken for the gain"),
        N_(
            "The gain ratio gives your choice. That is C4.5's score: the gain itself is not "
            "divided by anything."
        ),
    ),
    "identifier": (
        N_("an ID column left in"),
        N_(
            "This column should be left out. One that names the rows scores well, and tells "
            "nothing about a new row."
        ),
    ),
    "first_column": (
        N_("the first column always taken"),
        N_("Yours is the first column that is left. Check that the best score so far is updated."),
    ),
    "not_majority": (
        N_("a leaf that is not the majority"),
        N_("A leaf predicts the class that most of its rows have."),
    ),
    "not_mean": (N_("a leaf that is not the mean"), N_("A leaf predicts the mean of its rows.")),
    "labels_shifted": (
        N_("labels shifted after a column is removed"),
        N_(
            "The list of labels is out of step with the columns. Remove a used column from both, "
            "and give each branch its own copy of the list, as in labels[:]."
        ),
    ),
}
_CODINGS = {"one_hot": N_("{learner} on one-hot columns")}
_CODINGS["integer_codes"] = N_("{learner} on integer codes")
_TWO_WAY = ("one_hot", "integer_codes", "two_groups")
_IN_THE_TITLE = (*_TWO_WAY, "criterion", "algorithm")


def phrase(name: str) -> str:
    return _(WORDS[name][0])


def meaning(name: str) -> str:
    return _(WORDS[name][1])


def title(finding: Finding) -> str:
    """`Slip: the lowest gain taken`"""
    kind = _(KIND_TITLES[finding.kind])
    return _("{name}: {reason}").format(name=kind, reason=phrase(finding.name))


def algorithm_title(learner: Learner) -> str:
    """`ID3`, or `CART by entropy on one-hot columns`. A slip does not change the name."""
    case, options = (
        learner.case,
        learner.only(h for h in learner.habits if h.kind != "slip").options,
    )
    algorithm = case.algorithm
    if learner.has("algorithm"):
        algorithm = nearest_preset(options)
    elif any(map(learner.has, _TWO_WAY)) or (learner.habits and case.is_from_scikit_learn):
        algorithm = algorithm if options.average_gain_filter else "cart"
    name, criterion = ALGORITHM_TITLES[algorithm], CRITERIA[options.criterion]
    if options.criterion != PRESETS[algorithm].criterion:
        score = _(criterion.ratio or criterion.impurity_name)
        name = _("{algorithm} by {criterion}").format(algorithm=name, criterion=score)
    for coding in filter(learner.has, _CODINGS):
        name = _(_CODINGS[coding]).format(learner=name)
    return name


def headline(diagnosis: Diagnosis) -> str:
    findings, learner = diagnosis.findings, diagnosis.guide.learner
    expected = algorithm_title(Learner(diagnosis.case))
    case = diagnosis.case
    if not findings and case.options.changes_from(PRESETS[case.algorithm]).keys() - {"criterion"}:
        sentence = _("Your tree is exactly what {algorithm} grows with these options.")
        return sentence.format(algorithm=expected)
    if not findings:
        return _("Your tree is exactly what {algorithm} grows.").format(algorithm=expected)
    if not diagnosis.is_whole:
        sentence = _(
            "No one explanation accounts for your tree. Against {algorithm} it has {what}."
        )
        return sentence.format(algorithm=expected, what=listed(tally(findings)))
    slips = [phrase(name) for name in names_of(findings, "slip")]
    habits = [habit.name for habit in learner.habits if habit.kind != "slip"]
    names = dict.fromkeys([*habits, *names_of(findings, "convention")])
    if not diagnosis.guide.count("threshold"):  # they are where that learner puts them
        names.pop("threshold", None)
    if any(node.test for node in diagnosis.ending.places):
        names["pruning"] = None
    details = [_detail(name, diagnosis) for name in names if name not in _IN_THE_TITLE]
    if ties := sum(finding.kind == "tie" or finding.is_tied for finding in findings):
        details.append(_ties(ties))
    what = algorithm_title(learner)
    if slips:
        sentence = ngettext(
            "Your tree is {algorithm} but for a slip: {slips}.",
            "Your tree is {algorithm} but for these slips: {slips}.",
            len(slips),
        )
        return sentence.format(algorithm=what, slips=listed(slips))
    sentence = _("Your tree is {algorithm}.")
    if details:
        sentence = _("Your tree is {algorithm}, with {details}.")
    return together(sentence.format(algorithm=what, details=listed(details)), _doubt(diagnosis))


def _doubt(diagnosis: Diagnosis) -> str:
    if not diagnosis.rivals:
        return ""
    sentence = _("If you did not mean that, a slip could give the same tree: {slips}.")
    return sentence.format(slips=_(" or ").join(map(phrase, diagnosis.rivals)))


def cautions(diagnosis: Diagnosis) -> list[str]:
    """What the tree itself tells of why it may be unexplained."""
    case, found = diagnosis.case, []
    if case.other_rows is not None:
        sentence = _(
            "The tree counts {told:,} rows, and this table has {here:,}. Give just the rows that "
            "grew it, such as its training split."
        )
        here = len(case.given.table.labelled_rows)
        found.append(sentence.format(told=case.other_rows, here=here))
    if (settings := case.given.written.unfollowed) and not diagnosis.is_whole:
        sentence = _("It was grown with {settings}, which the check does not take from it.")
        found.append(sentence.format(settings=listed(settings)))
    return found


def names_of(findings: list[Finding], kind: str) -> list[str]:
    return [*dict.fromkeys(finding.name for finding in findings if finding.kind == kind)]


def tally(findings: list[Finding]) -> list[str]:
    counts = Counter(finding.kind for finding in findings)
    phrases = {
        "unexplained": ngettext(
            "{count} unexplained place", "{count} unexplained places", counts["unexplained"]
        ),
        "slip": ngettext("{count} slip", "{count} slips", counts["slip"]),
        "convention": ngettext("{count} convention", "{count} conventions", counts["convention"]),
        "tie": ngettext("{count} tie", "{count} ties", counts["tie"]),
    }
    return [words.format(count=counts[kind]) for kind, words in phrases.items() if counts[kind]]  # type: ignore[index]


def _ties(count: int) -> str:
    if count == 1:
        return _("one tie")
    return ngettext("{count} tie", "{count} ties", count).format(count=count)


def _detail(name: str, diagnosis: Diagnosis) -> str:
    changes = diagnosis.ending.changes or {}
    if name == "depth_limit" and "max_depth" in changes:
        return _("a depth limit of {depth}").format(depth=changes["max_depth"])
    if name == "pruning" and changes.get("pruning") == "none":
        return _("no pruning")
    return phrase(name)


def as_controls(options: Mapping[str, Any]) -> str:
    """As the app names them.

    >>> as_controls({"max_depth": 2, "ignore": ["Wind"]})
    'Maximum depth 2, without Wind'
    """
    return _(", ").join(
        _("without {columns}").format(columns=listed(value))
        if name == "ignore"
        else change_title(name, value)
        if value is not None
        else _("{rule} off").format(rule=option_title(name))
        for name, value in options.items()
    )


def as_arguments(options: Mapping[str, Any]) -> str:
    """
    >>> as_arguments({"criterion": "gini", "min_leaf": 5.0, "collapse": False})
    "criterion='gini', min_leaf=5, collapse=False"
    """
    return ", ".join(
        f"{name}={setting(value) if isinstance(value, float) else repr(value)}"
        for name, value in options.items()
    )
