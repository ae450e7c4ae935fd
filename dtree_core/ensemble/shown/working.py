"""A round in words and formulas, with its numbers filled in."""

from math import exp, isfinite

import numpy as np

from dtree_core.base.i18n import _, ngettext
from dtree_core.ensemble.adaboost import AdaBoost
from dtree_core.ensemble.bagging import Bagging
from dtree_core.ensemble.gradient import GradientBoosting
from dtree_core.ensemble.members import answers_of
from dtree_core.ensemble.report import error_text
from dtree_core.ensemble.shown.replay import Replay
from dtree_core.text.document import Bar, Bars, Block, Formula, Heading, Paragraph, equation
from dtree_core.text.formula import Math, joined, math, power, quotient, subscripted, words
from dtree_core.text.numbers import any_size, percent, setting, unit_like, weight
from dtree_core.text.phrases import rows_text, some_of, together

MOST_CLASSES = 6
LARGEST_ALPHA = 300  # beyond it, exp(α) is past a calculator


def answer_text(replay: Replay, value: float, digits: int) -> str:
    if not replay.ensemble.is_regression:
        return replay.ensemble.classes[int(value)]
    return unit_like(replay.scale.high - replay.scale.low)(value, digits)


def trees_text(count: int) -> str:
    return ngettext("{count:,} tree", "{count:,} trees", count).format(count=count)


def working(replay: Replay, round: int, digits: int) -> list[Block]:
    ensemble = replay.ensemble
    if isinstance(ensemble, Bagging):
        return _bagging(replay, ensemble, round, digits)
    if isinstance(ensemble, AdaBoost):
        blocks = _adaboost(replay, ensemble, round, digits + 1)  # as weights are small numbers
    else:
        blocks = _gradient(replay, round, digits)
    if round + 1 == len(replay.rounds) and ensemble.stopped:
        reasons = {
            "perfect": _("Boosting stops here, as no error is left."),
            "chance": _("Boosting stops here: the next tree would do no better than chance."),
        }
        blocks.append(Paragraph(reasons[ensemble.stopped]))
    return blocks


def why_many(replay: Replay, digits: int) -> list[Block]:
    ensemble, count = replay.ensemble, len(replay.rounds)
    numbers = ensemble.numbers.take(ensemble.table.labelled_rows, axis=1)
    answers = np.array([answers_of(each.tree, numbers) for each in replay.rounds])
    lead = _(
        "Each tree learns from a bootstrap sample: as many rows as the table has, drawn at "
        "random and put back. Some rows come twice, and about a third not at all."
    )
    if replay.ensemble.is_regression:
        gap = answer_text(replay, float(np.ptp(answers, axis=0).mean()), digits)
        found = _("For one row, the highest and lowest answers are on average {gap} apart.")
        found, cure = found.format(gap=gap), _("The mean of many trees is steadier than any one.")
    else:
        disputed = int((answers != answers[0]).any(axis=0).sum())
        found = _("These {count} trees disagree on {disputed:,} of {rows:,} rows.")
        found = found.format(count=count, disputed=disputed, rows=replay.n_rows)
        cure = _("The vote of many trees is steadier than any one.")
    return [Paragraph(together(lead, found, cure), "verdict")]


def _bagging(replay: Replay, bag: Bagging, round: int, digits: int) -> list[Block]:
    n, out = replay.n_rows, len(bag.left_out(round))
    drawn = _("Tree {number} drew {draws:,} times from {draws:,} rows, and left out {out:,}.")
    sentences = [drawn.format(number=round + 1, draws=n, out=out)]
    if columns := bag.options.max_features:
        rule = _("Each node draws {drawn} of the {count} columns.")
        sentences.append(rule.format(drawn=columns, count=len(bag.features)))
    missed = power(f"(1 − 1/{n})", str(n))
    blocks: list[Block] = [
        Paragraph(together(*sentences)),
        equation(words(_("Chance to be left out")), lambda _d: missed, (1 - 1 / n) ** n, digits),
    ]
    errors, alone = bag.out_of_bag.errors[round], bag.out_of_bag.alone
    if np.isnan(errors):
        return [*blocks, Paragraph(_("No row has been left out yet to test on."), "verdict")]
    verdict = (
        _("Out of bag, the MSE of {trees} is {error}. Single trees average {alone}.")
        if bag.is_regression
        else _("Out of bag, the error of {trees} is {error}. Single trees average {alone}.")
    )
    error, usual = (error_text(bag, each, digits) for each in (errors, np.nanmean(alone)))
    rule = _("Out of bag, a row is judged only by the trees that left it out.")
    return [
        *blocks,
        Paragraph(rule),
        _out_of_bag(bag, errors, replay.judged[round], digits),
        Paragraph(verdict.format(trees=trees_text(round + 1), error=error, alone=usual), "verdict"),
    ]


def _out_of_bag(bag: Bagging, error: float, judged: float, digits: int) -> Formula:
    name, lost = ("MSE", "SSE") if bag.is_regression else (_("Error rate"), _("wrong"))
    show = any_size if bag.is_regression else weight

    def terms(shown: int) -> Math:
        return quotient(show(error * judged, shown), weight(judged, shown))

    general = [quotient(words(lost), words(_("rows judged")))]
    return equation(words(name), terms, error, digits, show=any_size, general=general)


def _adaboost(replay: Replay, boost: AdaBoost, round: int, digits: int) -> list[Block]:
    each, number = replay.rounds[round], str(round + 1)
    error, alpha = each.error or 0.0, each.alpha or 0.0
    e, a = subscripted("e", number), subscripted("α", number)
    is_wrong = replay.answers[round] != replay.actual
    lead = _("Tree {number} is wrong on {rows}. Its error e is their weight.")
    n_wrong = is_wrong.sum() if replay.is_whole else boost.wrong(each.tree).sum()
    blocks: list[Block] = [Paragraph(lead.format(number=number, rows=rows_text(int(n_wrong))))]
    if not isfinite(alpha):
        outvotes = _("With e = 0, α is infinite: this tree outvotes all the others.")
        return [*blocks, Paragraph(outvotes, "verdict")]

    def filled(symbol: Math, template: str, values: list[float], result: float) -> Formula:
        def terms(shown: int) -> Math:
            return math(template, *(any_size(value, shown) for value in values))

        return equation(symbol, terms, result, digits, show=any_size)

    weights, counts = _alike(replay.weights[round, is_wrong])
    if replay.is_whole and len(weights) <= 4:
        template = " + ".join(f"{count} × {{}}" if count > 1 else "{}" for count in counts)
        blocks.append(filled(e, template, weights, error))
    else:
        blocks.append(Formula(e, [], any_size(error, digits)))
    if alpha == 0:
        return [*blocks, Paragraph(_("That is no better than chance, so α is 0."), "verdict")]

    def say(shown: int) -> Math:
        odds = math("ln({})", quotient(f"1 − {any_size(error, shown)}", any_size(error, shown)))
        if boost.n_classes > 2:
            odds = math("({} + ln({} − 1))", odds, str(boost.n_classes))
        rate = boost.spec.learning_rate or 1
        return math("{}{}·{}", f"{setting(rate)}·" * (rate != 1), quotient("1", "2"), odds)

    blocks.append(equation(a, say, alpha, digits, show=any_size))
    if alpha < LARGEST_ALPHA:
        total = (1 - error) * exp(-alpha) + error * exp(alpha)
        z = subscripted("Z", number)
        blocks += [
            Paragraph(_("Wrong rows get heavier, and Z keeps the total at 1.")),
            filled(z, "{}·exp({}) + {}·exp(−{})", [error, alpha, 1 - error, alpha], total),
        ]
        kinds = (is_wrong, _("Wrong row {row}"), 1), (~is_wrong, _("Right row {row}"), -1)
        for among, title, sign in kinds:
            for place in np.flatnonzero(among)[:1]:
                old, new = replay.weights[round : round + 2, place]
                name = math("{}: w", words(title.format(row=row_name(replay, place))))
                template = f"{{}}·exp({'−' * (sign < 0)}{{}})/{{}}"
                blocks.append(filled(name, template, [old, alpha, total], new))
    verdict = _("Weighted by α, the vote of {trees} gets {error} wrong.")
    verdict = verdict.format(trees=trees_text(round + 1), error=percent(replay.errors[round]))
    return [*blocks, Paragraph(verdict, "verdict")]


def _alike(weights: np.ndarray) -> tuple[list[float], list[int]]:
    """The different weights, and how many rows have each."""
    rounded = [f"{each:.11e}" for each in weights]
    _texts, first, counts = np.unique(rounded, return_index=True, return_counts=True)
    return weights[first].tolist(), counts.tolist()


def _gradient(replay: Replay, round: int, digits: int) -> list[Block]:
    boost = replay.ensemble
    assert isinstance(boost, GradientBoosting)
    each, number = replay.rounds[round], str(round + 1)
    before, after = subscripted("f", str(round)), subscripted("f", number)
    tree = subscripted("T", number)
    blocks: list[Block] = []
    if round == 0:
        start = _("The sum starts at the mean, {mean}.")
        start = start.format(mean=answer_text(replay, boost.start, digits))
        blocks.append(Paragraph(_("The sum starts at 0.") if boost.spec.start == "zero" else start))
    lead = _("Tree {number} is fitted to the residuals r = y − {sum}(x), and added to the sum.")
    rate = f"{setting(each.say)}·" * (each.say != 1)
    blocks.append(Paragraph(lead.format(number=number, sum=before.text)))
    if each.tree.depth == 1 and (test := each.tree.root.test):
        for branch, leaf in enumerate(each.tree.root.children):
            name = math("{}({})", tree, words(test.statement(branch)))
            value = answer_text(replay, leaf.value, digits + 1)
            blocks.append(Formula(name, [words(_("the mean residual"))], value))
    blocks.append(Formula(math("{}(x)", after), [], f"{before.text}(x) + {rate}{tree.text}(x)"))
    table = boost.table
    total = table.row_weights(table.frame)[table.labelled_rows].sum()
    left = any_size(replay.errors[round] * total, digits + 1)
    blocks.append(Formula(words("SSE"), [math("Σ (y − {}(x))²", after)], left))
    if round:
        was = any_size(replay.errors[round - 1] * total, digits + 1)
        verdict = _("With this tree, the squared error goes from {before} to {after}.")
        return [*blocks, Paragraph(verdict.format(before=was, after=left), "verdict")]
    verdict = _("The first tree leaves a squared error of {error}.").format(error=left)
    return [*blocks, Paragraph(verdict, "verdict")]


def row_name(replay: Replay, place: int) -> str:
    if replay.identifier:
        return replay.cells(replay.identifier, np.array([place]))[0]
    return str(replay.row_numbers[place])


def votes(replay: Replay, round: int, place: int, digits: int) -> list[Block]:
    """How the trees so far come to their answer for one row."""
    ensemble, row = replay.ensemble, np.array([place])
    given = [f"{name} = {replay.cells(name, row)[0]}" for name in ensemble.features[:4]]
    given += ["…"] * (len(ensemble.features) > len(given))
    said, true = (
        answer_text(replay, values[place], digits)
        for values in (replay.together[round], replay.actual)
    )
    verdict = _("With {trees}, the answer is {answer}. The table says {actual}.")
    verdict = verdict.format(trees=trees_text(round + 1), answer=said, actual=true)
    tally = _sum if ensemble.is_regression else _tally
    return [
        Heading(_("Row {row}").format(row=row_name(replay, place))),
        Paragraph(_(", ").join(given), "note"),
        *tally(replay, round, place, digits),
        Paragraph(verdict, "verdict"),
    ]


def _sum(replay: Replay, round: int, place: int, digits: int) -> list[Block]:
    boost, answers = replay.ensemble, replay.answers[: round + 1, place]
    show = unit_like(replay.scale.high - replay.scale.low)

    def terms(shown: int) -> Math:
        texts = (show(answer, shown) for answer in answers)
        parts = joined("+", [f"({text})" if text[0] == "−" else text for text in texts])
        if not isinstance(boost, GradientBoosting):
            return quotient(parts, str(len(answers)))
        rate = replay.rounds[0].say
        if rate != 1:
            parts = math("{}·({})" if round else "{}·{}", setting(rate), parts)
        return math("{} + {}", show(boost.start, shown), parts) if boost.start else parts

    return [equation(math("ŷ"), terms, replay.together[round, place], digits, show=show)]


def _tally(replay: Replay, round: int, place: int, digits: int) -> list[Block]:
    classes, answers = replay.ensemble.classes, replay.answers[: round + 1, place].astype(int)
    rounds, winner = replay.rounds[: round + 1], int(replay.together[round, place])
    if rounds[-1].alpha == np.inf:
        return [Paragraph(_("With e = 0, α is infinite: this tree outvotes all the others."))]
    says, is_weighted = np.array([each.say for each in rounds]), bool(rounds[0].alpha)
    totals = np.bincount(answers, says, len(classes))
    leading = np.sort(np.argsort(-totals, kind="stable")[:MOST_CLASSES]).tolist()
    if len(classes) > MOST_CLASSES:
        leading = [label for label in leading if totals[label]]

    def bar(label: int) -> Bar:
        shown = any_size(totals[label], digits + 1) if is_weighted else f"{totals[label]:.0f}"
        style = "accent" if label == winner else "plain"
        return Bar(classes[label], totals[label], shown, "", style, label)  # type: ignore[arg-type]

    def added(label: int) -> Formula:
        def terms(shown: int) -> Math:
            return joined("+", [any_size(say, shown) for say in says[answers == label]])

        name = math("Σα({})", words(classes[label]))
        return equation(name, terms, totals[label], digits + 1, show=any_size)

    title = _("Votes, each weighted by α") if is_weighted else _("Votes")
    blocks: list[Block] = [Bars((_("Class"), title, ""), [*map(bar, leading)], totals.sum())]
    blocks += [added(label) for label in leading if is_weighted and (answers == label).sum() > 1]
    if len(tied := [classes[at] for at in np.flatnonzero(totals == totals[winner])]) > 1:
        tie = _("The vote is tied between {classes}; {label} takes it, being declared first.")
        blocks.append(Paragraph(tie.format(classes=some_of(tied), label=classes[winner])))
    return blocks
