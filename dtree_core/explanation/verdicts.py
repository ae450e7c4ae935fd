"""The engine's reason codes, said in words: what became of each column, and of the node."""

from dtree_core.base.i18n import _, ngettext
from dtree_core.explanation.explain import Explanation
from dtree_core.text.numbers import DIGITS, apart, true_weight
from dtree_core.text.phrases import overruled_vote, rows_text, some_of, tied_vote, together
from dtree_core.tree.candidates import Candidate


def obstacle(candidate: Candidate, digits: int = DIGITS) -> str:
    """What rules a column out whatever its rivals score; nothing if it can compete."""
    rows = rows_text(candidate.min_side)
    match candidate.verdict:
        case "already_used":
            return _("already used above")
        case "not_drawn":
            return _("not drawn at this node")
        case "one_value":
            return _("fewer than two different values here")
        case "one_class" if candidate.criterion.is_regression:
            target = candidate.sample.table.target.name
            return _("the rows that have a value all have the same {target}").format(target=target)
        case "one_class":
            return _("the rows that have a value are all of one class")
        case "values_too_close":
            return _("values no more than 0.00001 apart are not cut")
        case "too_few_rows" if candidate.threshold is not None and candidate.midpoint is None:
            if not candidate.branch_sizes.all():
                return _("this cut sends every row the same way")
            return _("this cut leaves fewer than {rows} on one side").format(rows=rows)
        case "too_few_rows" if candidate.column.is_numeric:
            return _("no cut leaves {rows} on each side").format(rows=rows)
        case "too_few_rows":
            return _("fewer than two branches with {rows}").format(rows=rows)
        case "penalised_away" if not candidate.decrease:
            return _("gains nothing")
        case "penalised_away":
            gain, penalty = apart(candidate.decrease, candidate.penalty, digits)
            return _("nothing left of gain {gain} after the penalty of {penalty}").format(
                gain=gain, penalty=penalty
            )
    return ""


def verdict(explanation: Explanation, candidate: Candidate, digits: int = DIGITS) -> str:
    """A few words on what became of a column."""
    show = explanation.show
    match candidate.verdict:
        case "won":
            return _("won")
        case "forced":
            return _("in your tree") if explanation.node.given else _("forced by you")
        case "overruled":
            is_leaf = explanation.decision.is_leaf or not explanation.node.is_forced
            return _("best test") if is_leaf else _("would have won")
        case "tied":
            return _("tied; lost by column order")
        case "lower_score":
            return _outscored(explanation, candidate, digits)
        case "no_gain":
            return _("gains nothing")
        case "many_valued":
            return _("too many values to count towards the average gain")
        case "below_min_gain":
            gain, minimum = apart(candidate.net_gain, explanation.options.min_gain, digits, show)
            phrase = (
                _("gain {gain} for each row of the table is below the minimum of {minimum}")
                if candidate.criterion.is_regression
                else _("gain {gain} is below the minimum of {minimum}")
            )
            return phrase.format(gain=gain, minimum=minimum)
        case "below_average":
            gain, average = apart(candidate.net_gain, explanation.average_gain or 0, digits)
            phrase = (
                _("gain {gain} after the penalty is below the average of {average}")
                if candidate.penalty
                else _("gain {gain} is below the average of {average}")
            )
            return phrase.format(gain=gain, average=average)
    return obstacle(candidate, digits)


def _outscored(explanation: Explanation, candidate: Candidate, digits: int) -> str:
    """With the rival's name if it is not the test in use, and more digits if the two look alike."""
    leader, by_index = explanation.leader, explanation.ranks_by_index
    assert leader is not None
    if explanation.node.is_forced:
        phrase = _("higher {index} than {test}") if by_index else _("lower score than {test}")
    else:
        phrase = _("higher {index}") if by_index else _("lower score")
    phrase = phrase.format(index=figure_name(explanation), test=leader.title)
    figure, show = explanation.figure, explanation.show
    value, best = apart(figure(candidate), figure(leader), digits, show)
    if value == show(figure(candidate), digits):
        return phrase
    return _("{verdict}: {value} against {best}").format(verdict=phrase, value=value, best=best)


def decision(explanation: Explanation, digits: int = DIGITS) -> str:
    """Why this test won, or why this is a leaf."""
    chosen = explanation.chosen
    if explanation.node.given:
        return together(_in_your_tree(explanation, digits), _given_answer(explanation))
    if explanation.node.is_forced:
        return together(_what_was_forced(explanation, digits), _vote(explanation))
    if chosen is None and explanation.is_refilled:
        return together(_why_it_had_stopped(explanation, digits), _vote(explanation))
    if chosen is None:
        return together(_why_stopped(explanation, digits), _vote(explanation))
    ranking, figure, by_index = explanation.ranking, explanation.figure, explanation.ranks_by_index
    tied = [c.title for c in ranking if c.verdict == "tied"]
    to_beat = chosen.score + 1e-9 * chosen.scale
    better = [c for c in ranking if c.verdict != "tied" and c.score > to_beat]
    barred = next((c for c in better if c.verdict != "lower_score"), None)
    value, higher = apart(figure(chosen), figure(barred or chosen), digits, explanation.show)
    if tied:
        sentence = _(
            "{test} ties with {others} on {score} ({value}) and wins as the leftmost column."
        )
    elif barred and by_index:
        sentence = _("{test} wins with the lowest {score} that the rules allow, {value}.")
    elif barred:
        sentence = _("{test} wins with the highest {score} that the rules allow, {value}.")
    elif by_index:
        sentence = _("{test} wins with the lowest {score}, {value}.")
    else:
        sentence = _("{test} wins with the highest {score}, {value}.")
    score = figure_name(explanation)
    said = [sentence.format(test=chosen.title, others=some_of(tied), score=score, value=value)]
    if barred:
        sentence = (
            _("{test} has a lower index, {value}, but is ruled out: {why}.")
            if by_index
            else _("{test} scores more, {value}, but is ruled out: {why}.")
        )
        if by_index and explanation.criterion.is_regression:
            sentence = _("{test} leaves less, {value}, but is ruled out: {why}.")
        why = verdict(explanation, barred, digits)
        said.append(sentence.format(test=barred.title, value=higher, why=why))
    if chosen.decrease < chosen.tolerance and explanation.options.split_on_zero_gain:
        said.append(_("It gains nothing yet, but splits on zero gain are allowed."))
    return together(*said)


def _instead(explanation: Explanation, digits: int) -> str:
    chosen, leader = explanation.chosen, explanation.leader
    if explanation.decision.is_leaf or leader is None:
        return _("The algorithm would have made this a leaf.")
    is_rounded = chosen and explanation.node.given and chosen.title == leader.title  # to 32 bits
    if is_rounded or (chosen and chosen.split == leader.split):
        return _("The algorithm would have chosen the same test.")
    value = explanation.show(explanation.figure(leader), digits)
    return _("The algorithm would have chosen {test}, whose {score} is {value}.").format(
        test=leader.title, score=figure_name(explanation), value=value
    )


def _in_your_tree(explanation: Explanation, digits: int) -> str:
    chosen, leader, instead = explanation.chosen, explanation.leader, _instead(explanation, digits)
    if chosen is None:
        return together(_("Your tree has a leaf here."), instead)
    value = explanation.show(explanation.figure(chosen), digits)
    if leader and not explanation.decision.is_leaf and leader.title != chosen.title:
        is_tie = abs(leader.score - chosen.score) <= chosen.tolerance
        instead = _("That ties with {test}.").format(test=leader.title) if is_tie else instead
    sentence = _("Your tree tests {test} here; its {score} is {value}.")
    score = figure_name(explanation)
    return together(sentence.format(test=chosen.title, score=score, value=value), instead)


def _given_answer(explanation: Explanation) -> str:
    """An imported leaf need not predict what its rows would."""
    node = explanation.node
    if node.given is None or not node.is_leaf:
        return ""
    if explanation.drawn.is_overruled:
        return overruled_vote(explanation.drawn)
    if node.given.prediction is None:
        sentence = _("It gives no answer, so that of the node above is used: {label}.")
        return sentence.format(label=node.label)
    if node.is_empty:
        return _("It predicts {label}.").format(label=node.label)
    if node.tree.is_regression:
        own = node.label if node.is_withheld else node.tree.contents.text(node.mean)
    elif node.weights[node.label_index] < node.weights.max() - explanation.tolerance:
        own = node.tree.classes[int(node.weights.argmax())]
    else:
        own = node.label
    if own == node.label:
        return _("It predicts {label}.").format(label=node.label)
    return _("It predicts {label}, though its rows would give {own}.").format(
        label=node.label, own=own
    )


def _what_was_forced(explanation: Explanation, digits: int) -> str:
    chosen, figure, score = explanation.chosen, explanation.figure, figure_name(explanation)
    instead = _instead(explanation, digits)
    if chosen is None:
        return together(_("You made this a leaf."), instead)
    forced = _("You forced {test} here; its {score} is {value}.")
    value = explanation.show(figure(chosen), digits)
    return together(forced.format(test=chosen.title, score=score, value=value), instead)


def _why_stopped(explanation: Explanation, digits: int) -> str:
    options, label = explanation.options, explanation.node.label
    is_regression = explanation.criterion.is_regression
    match explanation.reason:
        case "empty" if is_regression:
            sentence = _("An empty branch becomes a leaf with its parent's mean, {mean}.")
            return sentence.format(mean=label)
        case "pure" if is_regression:
            value = f"{explanation.decision.sample.targets[0]:.15g}"
            value = label if explanation.node.is_withheld else value
            sentence = _("Every row here has {target} = {value}, so this is a leaf.")
            return sentence.format(target=explanation.model.target, value=value)
        case "empty" if explanation.tied_classes:
            return _("An empty branch becomes a leaf, and takes its class from its parent's rows.")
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
        case "min_split":
            sentence = _("This is a leaf because a node needs {rows} to be split.")
            return sentence.format(rows=rows_text(options.min_split))
        case "max_leaves":
            return ngettext(
                "This is a leaf because the tree may have only {count:,} leaf.",
                "This is a leaf because the tree may have only {count:,} leaves. The splits that "
                "gain most in all were made first, and left no room for this one.",
                count := options.max_leaves or 0,
            ).format(count=count)
        case "too_few_rows":
            sentence = _("This is a leaf because it is too small to give two branches {rows} each.")
            return sentence.format(rows=rows_text(options.min_leaf))
        case "fractions" if explanation.node.tree.fraction_limit == 1:
            return _("This is a leaf because its fractions of rows add up to one row at most.")
        case "fractions":
            return _(
                "This is a leaf because it holds fractions of rows, and at most {rows} in all. "
                "Splitting nodes this small would give the tree more leaves than the table has "
                "rows."
            ).format(rows=rows_text(explanation.node.tree.fraction_limit))
        case "only_many_valued":
            return _(
                "This is a leaf because only many-valued columns offer a test, so C4.5 has no "
                "average gain to judge them by."
            )
        case "zero_gain":
            return _("This is a leaf because no test that is allowed gains anything.")
        case "min_gain" if best := explanation.leader:
            gain, minimum = apart(best.net_gain, options.min_gain, digits, explanation.show)
            sentence = _(
                "This is a leaf because the best test, {test}, gains {gain}, and the minimum is "
                "{minimum}."
            )
            if is_regression:
                sentence = _(
                    "This is a leaf because the best test, {test}, gains {gain} for each row of "
                    "the table, and the minimum is {minimum}."
                )
            return sentence.format(test=best.title, gain=gain, minimum=minimum)
        case "no_test" if explanation.ranking:
            return _("This is a leaf because the rules allow none of the tests.")
        case "no_test":
            return _("This is a leaf because no column is left that tells these rows apart.")
    raise NotImplementedError(f"The reason {explanation.reason} has no sentence.")


def _why_it_had_stopped(explanation: Explanation, digits: int) -> str:
    """For a leaf that has since been given other rows."""
    if explanation.reason == "pure":
        sentence = _("This became a leaf because every row that it was grown on is {label}.")
        return sentence.format(label=explanation.node.label)
    if explanation.reason == "empty":
        return _("This became a leaf because no row came here while the tree grew.")
    return _("On the rows that it was grown on: {reason}").format(
        reason=_why_stopped(explanation, digits)
    )


def _vote(explanation: Explanation) -> str:
    node = explanation.drawn
    if not explanation.node.is_leaf:
        return ""
    if explanation.criterion.is_regression:
        sentence = _("It predicts the mean of its rows, {mean}.")
        return "" if explanation.reason in ("pure", "empty") else sentence.format(mean=node.label)
    if unusual := overruled_vote(node) or tied_vote(node):
        return unusual
    if node.errors < explanation.tolerance:
        return ""
    votes, rows = true_weight(node.weight - node.errors), rows_text(node.weight)
    return _("The majority vote gives {label}, with {votes} of {rows}.").format(
        label=node.label, votes=votes, rows=rows
    )


def figure_name(explanation: Explanation) -> str:
    """What `Explanation.figure` is called."""
    return _(
        explanation.criterion.index if explanation.ranks_by_index else explanation.criterion.score
    )


def ranking_title(explanation: Explanation) -> str:
    title = _("{index} (the lowest wins)") if explanation.ranks_by_index else "{index}"
    return title.format(index=figure_name(explanation))
