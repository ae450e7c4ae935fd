"""Why entropy is counted in bits: it is the number of yes/no questions that name a ball."""

from math import ceil

from dtree_core.analysis.entropy.balls import letters
from dtree_core.analysis.entropy.guessing import Game, Outcome, Possibilities
from dtree_core.analysis.entropy.plot import Plot
from dtree_core.base.colours import class_colour
from dtree_core.base.i18n import _
from dtree_core.criteria import GAIN
from dtree_core.explanation.arithmetic import impurity_formula, share_of
from dtree_core.text.document import Block, Grid, Paragraph, equation
from dtree_core.text.formula import Math, fraction, joined, math, words
from dtree_core.text.numbers import number, weight

MOST_LINES = 8
THINNEST = 0.004  # the least chance that is wide enough to see


def picture(game: Game, digits: int) -> str:
    """A question is as wide as its chance of being asked, so the area is their mean number."""
    floor = game.bag.entropy * game.at_once
    longest = max(len(turn.answers) for turn in game.turns if turn.possible.chance > THINNEST)
    top = max(3, longest, ceil(floor))
    plot = Plot(top, _("Questions asked"), _("Width: the chance of drawing it"), hanging=True)
    plot.line([(0, floor), (1, floor)], "accent dashed")
    for possible, answers, start in game.endings:
        (outcome,), depth = possible.outcomes, min(len(answers), top)
        colour = class_colour(outcome[0]) if game.at_once == 1 else ""
        plot.box(start, start + possible.chance, 0, depth, "column" if colour else "plain", colour)
        _name_outcome(plot, game, outcome, start, possible.chance, depth)
    for possible, answers, start in game.turns:
        if possible.yes and len(answers) < top and possible.chance > THINNEST:
            plot.box(start, start + possible.chance, len(answers), len(answers) + 1, "question")
            fitting = (q for q in _wordings(game, possible.yes) if plot.fits(q, possible.chance))
            plot.text(start + possible.chance / 2, len(answers) + 0.5, next(fitting, ""), dy=5)
    symbol = "H" if game.at_once == 1 else f"{game.at_once}·H"
    plot.text(0, floor, f"{symbol} = {number(floor, digits)}", "accent halo", dx=6, dy=-7)
    return plot.svg(sentence(game, digits))


def _name_outcome(
    plot: Plot, game: Game, outcome: Outcome, start: float, width: float, depth: int
) -> None:
    middle, names = start + width / 2, (_name(game, outcome), _spelling(game, outcome))
    if name := next(
        (name for name in names if plot.fits(name + " " * (len(outcome) > 1), width)), ""
    ):
        plot.text(middle, depth, name, "middle strong halo", dy=18)
        for at, ball in enumerate(outcome if len(outcome) > 1 else ()):
            shift = 9 * (at - (len(outcome) - 1) / 2)
            plot.dot(middle, depth, "", 5, class_colour(ball), dx=shift, dy=28)


def _spelling(game: Game, outcome: Outcome) -> str:
    marks = letters(game.bag)
    return ("" if len(marks) < 10 else "-").join(marks[ball] for ball in outcome)


def _name(game: Game, outcome: Outcome) -> str:
    return game.bag.names[outcome[0]] if game.at_once == 1 else _spelling(game, outcome)


def _wordings(game: Game, yes: Possibilities) -> list[str]:
    """From the fullest to the shortest."""
    if len(yes.outcomes) > 4:
        return [_("One of these {count}?").format(count=len(yes.outcomes)), "?"]
    full, short = (
        _(" or ").join(name(game, outcome) for outcome in yes.outcomes)
        for name in (_name, _spelling)
    )
    return [_("Is it {what}?").format(what=full), f"{full}?", f"{short}?", "?"]


def sentence(game: Game, digits: int) -> str:
    average, entropy = game.questions_per_ball, game.bag.entropy
    if len(game.bag.present) == 1:
        return _("There is nothing to ask: no questions, and 0 bits.")
    if average - entropy < 1e-9:
        message = _(
            "Every question splits the chances exactly in half, so the average is exactly the "
            "entropy: {entropy} questions a ball."
        )
    else:
        message = _(
            "The best questions take {average} a ball, on average. None can ever beat the "
            "entropy, {entropy}, but naming many balls at once comes as close as you like."
        )
    return message.format(average=number(average, digits), entropy=number(entropy, digits))


def working(game: Game, digits: int) -> list[Block]:
    bag, endings = game.bag, sorted(game.endings, key=lambda turn: len(turn.answers))

    def chance(possible: Possibilities, shown: int) -> Math:
        if game.at_once == 1:
            return share_of(bag.counts[possible.outcomes[0][0]], bag.total, shown)
        return math("{}", weight(possible.chance, shown + 1))

    def average(shown: int) -> Math:
        terms = [math("{}·{}", chance(t.possible, shown), str(len(t.answers))) for t in endings]
        return joined("+", terms)

    def per_ball(shown: int) -> Math:
        return fraction(number(game.questions, shown), str(game.at_once))

    rows = [
        (_name(game, of.outcomes[0]), chance(of, digits).text, _answers(answers), str(len(answers)))
        for of, answers, _start in endings[:MOST_LINES]
    ]
    if len(endings) > MOST_LINES:
        rows.append((_("{count:,} more").format(count=len(endings) - MOST_LINES), "…", "…", "…"))
    unit = _("questions")
    header = _("Drawn"), _("Chance p"), _("Replies"), _("Questions")
    blocks: list[Block] = [
        Grid(header, rows, text_columns=(0, 2)),
        equation(words(_("Average")), average, game.questions, digits, unit),
    ]
    if game.at_once > 1:
        each = equation(words(_("For each ball")), per_ball, game.questions_per_ball, digits, unit)
        note = _("Each ball is put back before the next is drawn.")
        blocks += [each, Paragraph(note, "note")]
    return [*blocks, impurity_formula(GAIN, bag.counts, digits)]


def _answers(answers: tuple[bool, ...]) -> str:
    said = [_("yes") if answer else _("no") for answer in answers]
    return " ".join(said if len(said) <= 5 else [*said[:4], "…"]) or "–"
