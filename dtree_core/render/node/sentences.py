"""The engine's reason codes, said in words."""

import numpy as np

from dtree_core.analysis.candidates import Candidate
from dtree_core.analysis.explain import Explanation
from dtree_core.i18n import N_, _, listed, ngettext
from dtree_core.nodes import Node
from dtree_core.options import Options
from dtree_core.render.numbers import DIGITS, apart, number, weight

MAX_NAMES = 6
_SCORES = {
    "gain": N_("information gain"),
    "gain_ratio": N_("gain ratio"),
    "gini": N_("decrease in Gini"),
    "error": N_("decrease in error"),
}


def score_name(options: Options) -> str:
    return _(_SCORES[options.criterion])


def some_of(names: list[str]) -> str:
    if len(names) > MAX_NAMES:
        names = [
            *names[: MAX_NAMES - 1],
            _("{count:,} more").format(count=len(names) - MAX_NAMES + 1),
        ]
    return listed(names)


def together(*sentences: str) -> str:
    """Sentences as one paragraph. Chinese has no space after its full stop."""
    return " ".join(filter(None, sentences)).replace("。 ", "。")


def place(node: Node) -> str:
    """`Root`, or `Outlook = Sunny › Humidity = High`."""
    steps = [test.statement(branch) for test, branch in node.way]
    return " › ".join(steps if len(steps) <= 5 else ["…", *steps[-4:]]) or _("Root")


def rows_text(amount: float) -> str:
    return ngettext("{count} row", "{count} rows", round(amount, 2)).format(count=weight(amount))


def class_counts(node: Node) -> str:
    """`9 Yes and 5 No`: the largest class first."""
    return some_of(
        [
            _("{count} {label}").format(count=weight(node.weights[at]), label=node.tree.classes[at])
            for at in np.argsort(-node.weights, kind="stable")
            if node.weights[at] > 1e-9
        ]
    )


def rows_sentence(explanation: Explanation) -> str:
    node = explanation.node
    if node.is_empty:
        return _("No training row comes here.")
    sentence = _("This node holds {rows}: {counts}.")
    fractions = _("A row whose value was missing at a test above counts as a fraction.")
    return together(
        sentence.format(rows=rows_text(node.weight), counts=class_counts(node)),
        fractions if (explanation.row_weights < 1).any() else "",
    )


def leaf_counts(node: Node) -> str:
    """As Weka prints them: `(253.41/3.75)`, or `(4)` where there are no errors."""
    errors = f"/{weight(node.errors)}" if node.errors > node.tree.rules.tolerance else ""
    return f"({weight(node.weight)}{errors})"


def leaf_counts_sentence(node: Node) -> str:
    """Nothing where the counts speak for themselves."""
    fractional = bool((np.abs(node.weights - node.weights.round()) > 1e-9).any())
    if node.errors > node.tree.rules.tolerance:
        sentence = _(
            "{counts} means that this leaf holds {rows}, with {errors} not of class {label}."
        )
    elif fractional:
        sentence = _("{counts} means that this leaf holds {rows}, all of class {label}.")
    else:
        return ""
    fields = {"rows": rows_text(node.weight), "errors": weight(node.errors), "label": node.label}
    return together(
        sentence.format(counts=leaf_counts(node), **fields),
        _("Rows with a missing value were shared among branches, hence the fractions.")
        if fractional
        else "",
    )


def obstacle(candidate: Candidate, digits: int = DIGITS) -> str:
    """What rules a column out whatever its rivals score; nothing if it can compete."""
    rows = rows_text(candidate.min_side)
    match candidate.verdict:
        case "already_used":
            return _("already used above")
        case "one_value":
            return _("fewer than two different values here")
        case "one_class":
            return _("the rows that have a value are all of one class")
        case "values_too_close":
            return _("values no more than 0.00001 apart are not cut")
        case "too_few_rows" if candidate.column.is_numeric:
            return _("no cut leaves {rows} on each side").format(rows=rows)
        case "too_few_rows":
            return _("fewer than two branches with {rows}").format(rows=rows)
        case "penalised_away":
            return _("nothing left of gain {gain} after the penalty of {penalty}").format(
                gain=number(candidate.decrease, digits), penalty=number(candidate.penalty, digits)
            )
    return ""


def verdict(explanation: Explanation, candidate: Candidate, digits: int = DIGITS) -> str:
    """A few words on what became of a column."""
    match candidate.verdict:
        case "won":
            return _("won")
        case "forced":
            return _("forced by you")
        case "overruled":
            return _("would have won")
        case "tied":
            return _("tied; lost by column order")
        case "lower_score":
            return _("lower score")
        case "no_gain":
            return _("gains nothing")
        case "many_valued":
            return _("too many values to count towards the average gain")
        case "below_min_gain":
            return _("stopped by the minimum gain")
        case "below_average":
            net_gain = candidate.decrease - candidate.penalty
            gain, average = apart(net_gain, explanation.average_gain or 0, digits)
            return _("gain {gain} is below the average of {average}").format(
                gain=gain, average=average
            )
    return obstacle(candidate, digits)


def decision(explanation: Explanation, digits: int = DIGITS) -> str:
    """Why this test won, or why this is a leaf."""
    chosen = explanation.chosen
    if chosen is None:
        return together(_why_stopped(explanation, digits), _vote(explanation))
    ranking, score = explanation.ranking, score_name(explanation.options)
    fields = {"test": chosen.title, "score": score, "value": number(chosen.score, digits)}
    if chosen.verdict == "forced":
        rival = next((c for c in ranking if c.verdict == "overruled"), None)
        return together(
            _("You forced {test} here; its {score} is {value}.").format(**fields),
            _("The algorithm would have chosen {test}, with {value}.").format(
                test=rival.title, value=number(rival.score, digits)
            )
            if rival
            else "",
        )
    tied = [c.title for c in ranking if c.verdict == "tied"]
    barred = [c for c in ranking[: ranking.index(chosen)] if c.score > chosen.score + 1e-9]
    if tied:
        sentence = _(
            "{test} ties with {others} on {score} ({value}) and wins as the leftmost column."
        )
    elif barred:
        sentence = _("{test} wins with the highest {score} that the rules allow, {value}.")
    else:
        sentence = _("{test} wins with the highest {score}, {value}.")
    return together(
        sentence.format(others=some_of(tied), **fields),
        _("{test} scores more, {value}, but is ruled out: {why}.").format(
            test=barred[0].title,
            value=apart(barred[0].score, chosen.score, digits)[0],
            why=verdict(explanation, barred[0], digits),
        )
        if barred
        else "",
        _("It gains nothing yet, but splits on zero gain are allowed.")
        if chosen.decrease < explanation.rules.tolerance
        else "",
    )


def _why_stopped(explanation: Explanation, digits: int) -> str:
    options, label = explanation.options, explanation.node.label
    match explanation.reason:
        case "empty":
            sentence = _(
                "An empty branch becomes a leaf with its parent's majority class, {label}."
            )
            return sentence.format(label=label)
        case "pure":
            return _("Every row here is {label}, so this is a leaf.").format(label=label)
        case "max_depth":
            return _("This is a leaf because the depth limit is {depth}.").format(
                depth=options.max_depth
            )
        case "too_few_rows":
            sentence = _("This is a leaf because it is too small to give two branches {rows} each.")
            return sentence.format(rows=rows_text(options.min_leaf))
        case "only_many_valued":
            return _(
                "This is a leaf because only many-valued columns offer a test, so C4.5 has no "
                "average gain to judge them by."
            )
        case "zero_gain":
            return _("This is a leaf because no test that is allowed gains anything.")
        case "min_gain":
            best = next(c for c in explanation.ranking if c.verdict == "below_min_gain")
            gain, minimum = apart(best.decrease - best.penalty, options.min_gain, digits)
            return _(
                "This is a leaf because the best test, {test}, gains {gain}, and the minimum is "
                "{minimum}."
            ).format(test=best.title, gain=gain, minimum=minimum)
        case "forced":
            return _("You made this a leaf.")
    if explanation.ranking:
        return _("This is a leaf because the rules allow none of the tests.")
    return _("This is a leaf because no column is left that tells these rows apart.")


def _vote(explanation: Explanation) -> str:
    node = explanation.node
    if explanation.reason in ("empty", "pure") or node.errors < explanation.rules.tolerance:
        return ""
    if tied := explanation.tied_classes:
        return _("The vote is tied between {classes}; {label} takes it as the first class.").format(
            classes=some_of(tied), label=node.label
        )
    return _("The majority vote gives {label}, with {votes} of {rows}.").format(
        label=node.label, votes=weight(node.weight - node.errors), rows=rows_text(node.weight)
    )
