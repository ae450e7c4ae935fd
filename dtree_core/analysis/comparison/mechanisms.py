"""How a rule makes two trees part at one node, with the numbers on which it acts."""

from dtree_core.analysis.comparison.causes import LEFT, RIGHT, SIDES
from dtree_core.analysis.comparison.partings import Pair
from dtree_core.base.i18n import _
from dtree_core.engine.kernel_options import reaches
from dtree_core.explanation import verdicts
from dtree_core.explanation.verdicts import figure_name
from dtree_core.options import CHOICES, Options
from dtree_core.text.numbers import apart, number, setting, weight
from dtree_core.text.phrases import rows_text, together
from dtree_core.text.titles import class_weights_text, option_help, option_title, value_title
from dtree_core.tree.candidates import Candidate

Names = tuple[str, str]  # what the two sides are called
_LEAF_REASONS = {
    "max_depth": "max_depth",
    "min_split": "min_split",
    "min_gain": "min_gain",
    "min_leaf": "too_few_rows",
    "split_on_zero_gain": "zero_gain",
    "split_fractions": "fractions",
    "average_gain_filter": "only_many_valued",
}


def in_sentence(title: str) -> str:
    """
    >>> in_sentence("Gain ratio"), in_sentence("Gini index")
    ('gain ratio', 'Gini index')
    """
    return title if title.startswith(("Gini", "Weka")) else title[0].lower() + title[1:]


def mechanism(pair: Pair, rule: str, names: Names, digits: int) -> str:
    """Where the rule acts only by way of other columns or nodes, this says what the rule is."""
    if rule == "max_leaves" and pair.is_out_of_leaves:
        return ""  # `out_of_leaves` says it
    found = ""
    if pair.growing_cause and rule in pair.growing_cause.rules:
        if rule == "criterion":
            found = _reversal(pair, digits)
        for side in SIDES:
            found = found or _in_side(pair, side, rule, names[side], digits)
    meaning = "" if rule in CHOICES else option_help(rule)  # a choice's values speak for themselves
    return found or together(_settings(pair, rule, names), meaning)


def out_of_leaves(pair: Pair, names: Names, digits: int) -> str:
    """Nothing unless `max_leaves` stopped a side here."""
    stopped = [
        _("{name}: {reason}").format(name=name, reason=verdicts.decision(here, digits))
        for name, here in zip(names, pair.explanations, strict=True)
        if here.reason == "max_leaves"
    ]
    whole = _("The limit is on the whole tree, so it depends on the splits elsewhere too.")
    return together(*stopped, whole) if stopped else ""


def _reversal(pair: Pair, digits: int) -> str:
    """Each criterion on the two winners."""
    winners = [explanation.chosen for explanation in pair.explanations]
    parts = []
    for side in SIDES:
        here, winner, rival = pair.explanations[side], winners[side], winners[1 - side]
        if winner is None or rival is None or winner.feature == rival.feature:
            return ""
        loser = here.candidate(rival.feature)
        fields = {"score": figure_name(here)}
        fields |= {"winner": winner.feature, "loser": loser.feature}
        fields["high"], fields["low"] = apart(here.figure(winner), here.figure(loser), digits)
        if loser.verdict == "tied":
            part = _("By {score}, {winner} ties with {loser} at {high} and is further left.")
        elif loser.score < winner.score:
            part = _("By {score}, {winner} beats {loser}: {high} against {low}.")
        else:
            continue
        parts.append(part.format(**fields))
    return together(*parts)


def _in_side(pair: Pair, side: int, rule: str, name: str, digits: int) -> str:
    """How the rule keeps this side from the other's choice, if it does."""
    here, wanted = pair.explanations[side], pair.explanations[1 - side].chosen
    if here.reason == _LEAF_REASONS.get(rule):
        return _("{name}: {reason}").format(name=name, reason=verdicts.decision(here, digits))
    if wanted is None or not here.candidates:
        return ""
    ours = here.candidate(wanted.feature)
    if rule in ("min_leaf", "threshold_min_side"):
        return _too_small(wanted, ours, name, here.tolerance)
    if rule == "average_gain_filter" and ours.verdict == "below_average":
        return _ruled_out(name, ours, verdicts.verdict(here, ours, digits))
    if rule == "threshold_penalty" and ours.penalty:
        return _(
            "{name} charges {column} {penalty} bits for choosing among {cuts:,} cuts, and its gain "
            "is {gain}."
        ).format(
            name=name,
            column=ours.feature,
            penalty=number(ours.penalty, digits),
            cuts=ours.n_cuts,
            gain=number(ours.decrease, digits),
        )
    if rule == "threshold_at_value" and here.options.threshold_at_value:
        return _moved(ours, name)
    if rule == "fractional_missing" and ours.scored_missing:
        return _scaled(ours, name, digits)
    return ""


def _ruled_out(name: str, candidate: Candidate, why: str) -> str:
    return _("{name} rules out {test}: {why}.").format(name=name, test=candidate.title, why=why)


def _too_small(wanted: Candidate, ours: Candidate, name: str, tolerance: float) -> str:
    if len(wanted.branch_sizes) > 2 or not wanted.column.is_numeric:
        is_out = ours.verdict == "too_few_rows"
        return _ruled_out(name, wanted, verdicts.obstacle(ours)) if is_out else ""
    smaller = wanted.branch_sizes.min()
    if reaches(smaller, ours.min_side, tolerance):
        return ""
    return _("{test} leaves only {rows} on one side, and {name} needs {needed}.").format(
        test=wanted.title, rows=rows_text(smaller), name=name, needed=weight(ours.min_side)
    )


def _moved(ours: Candidate, name: str) -> str:
    if ours.midpoint is None or ours.threshold is None:
        return ""
    return _(
        "Both divide these rows in the same way. {name} moves the midpoint, {midpoint}, down to "
        "{threshold}, the nearest value in the table."
    ).format(
        name=name,
        midpoint=ours.column.show(ours.midpoint),
        threshold=ours.column.show(ours.threshold),
    )


def _scaled(ours: Candidate, name: str, digits: int) -> str:
    known = ours.known_weights.sum()
    total = known + ours.scored_missing
    charged = _("The threshold penalty then takes that to {gain}.") if ours.penalty else ""
    scaled = _(
        "{column} is known in only {known} of {rows}, and on those its {score} is {gain}. {name} "
        "allows for the missing ones, which leaves {scaled}."
    ).format(
        column=ours.feature,
        known=weight(known),
        rows=rows_text(total),
        score=_(ours.criterion.decrease),
        gain=number(ours.decrease * total / known, digits),
        name=name,
        scaled=number(ours.decrease, digits),
    )
    return together(scaled, charged.format(gain=number(ours.decrease - ours.penalty, digits)))


def _settings(pair: Pair, rule: str, names: Names) -> str:
    def shown(options: Options) -> str:
        value = getattr(options, rule)
        if rule == "cutoff":
            reached = f"P({options.positive}) ≥ {setting(value or 0)}"
            return in_sentence(_("Majority vote")) if value is None else reached
        if rule == "class_weights":
            return in_sentence(class_weights_text(value))
        if isinstance(value, bool):
            return _("on") if value else _("off")
        if isinstance(value, int | float):
            return setting(value)
        return in_sentence(_("No limit") if value is None else value_title(str(value)))

    ours, theirs = (shown(model.options) for model in pair.comparison.models)
    return _("{rule}: {ours} in {left}, {theirs} in {right}.").format(
        rule=option_title(rule), ours=ours, left=names[LEFT], theirs=theirs, right=names[RIGHT]
    )


def other_rows(pair: Pair, names: Names) -> str:
    if pair.grown_on_same_rows:
        return ""
    left, right = (rows_text(explanation.node.weight) for explanation in pair.explanations)
    return _(
        "The two did not grow this node on the same rows: {left} had {left_rows} and {right} had "
        "{right_rows}."
    ).format(left=names[LEFT], left_rows=left, right=names[RIGHT], right_rows=right)
