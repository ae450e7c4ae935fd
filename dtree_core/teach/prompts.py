"""Each question in words, with a hint and the worked answer."""

from collections.abc import Iterable

from dtree_core.base.i18n import _
from dtree_core.data.columns import cell_text
from dtree_core.engine.codes import Kind
from dtree_core.explanation import remarks, verdicts, working
from dtree_core.explanation.arithmetic import branch_table
from dtree_core.explanation.explain import Explanation
from dtree_core.explanation.remarks import rows_sentence
from dtree_core.explanation.verdicts import figure_name
from dtree_core.teach.questions import Figure, Question, score_asked, shown, value_of
from dtree_core.teach.regression_slips import Group, branches_of, rows_at
from dtree_core.teach.rivals import tests_on_offer
from dtree_core.text import phrases
from dtree_core.text.document import Block, Grid, Paragraph
from dtree_core.text.numbers import DIGITS, weight
from dtree_core.text.phrases import capitalised
from dtree_core.tree.candidates import Candidate


def impurity_name(explanation: Explanation) -> str:
    return _(explanation.criterion.impurity_name)


def prompt(question: Question) -> str:
    here = question.explanation
    match question.asked:
        case "mean":
            return _("What is the mean of “{target}” at this node?").format(
                target=here.model.target
            )
        case "prediction":
            return _("This node is a leaf. What number does it predict?")
        case "score" if here.criterion.is_regression and question.score == "index":
            return _("What squared error is left after the test {test}?").format(
                test=question.candidate.title
            )
        case "impurity":
            return _("What is the {impurity} of the rows at this node?").format(
                impurity=impurity_name(here)
            )
        case "cut":
            return _("Where is the best place to cut {name}?").format(
                name=question.candidate.feature
            )
        case "score":
            return _("What is the {score} of {test}?").format(
                score=figure_name(here), test=question.candidate.title
            )
        case "winner":
            return _("Which column is tested at this node?")
    return _("This node is a leaf. Which class does it predict?")


def not_asked(question: Question) -> list[Block]:
    """Why some columns that can divide the rows get no question about their score."""
    if question.asked not in ("cut", "score", "winner"):
        return []
    sentence = _("No score is asked for {name}, which is ruled out: {why}.")
    reasons = [
        sentence.format(name=candidate.feature, why=why)
        for candidate in question.explanation.candidates
        if candidate.split and (why := verdicts.obstacle(candidate))
    ]
    return [Paragraph(phrases.together(*reasons), "note")] if reasons else []


def on_room(question: Question) -> list[Block]:
    """Under a limit on the leaves, that depends on nodes which the student has not reached."""
    if question.asked != "winner" or not (most := question.explanation.options.max_leaves):
        return []
    sentence = _(
        "Choose the best test. You will then be told whether a tree of {leaves} has room for it."
    )
    return [Paragraph(sentence.format(leaves=phrases.leaves_text(most)), "note")]


def hint(question: Question) -> list[Block]:
    """The method and the counts, but no result."""
    here = question.explanation
    if here.criterion.is_regression and question.asked != "winner":
        return _regression_hint(question)
    match question.asked:
        case "impurity":
            method = _("Use {formula}, where p is each class's share of these rows.").format(
                formula=here.criterion.formula
            )
            return [Paragraph(phrases.together(rows_sentence(here), method))]
        case "cut":
            method = _(
                "Sort the rows, and try a cut midway between each two neighbouring values: {cuts}. "
                "The best one leaves the lowest weighted {impurity}."
            )
            return [Paragraph(method.format(cuts=_cuts(question), impurity=impurity_name(here)))]
        case "score":
            return [Paragraph(_method(question)), _counts(question.candidate)]
        case "winner":
            rule = phrases.together(winning_rule(here), remarks.on_average(here))
            return [Paragraph(rule)]
    return [
        Paragraph(_("A leaf predicts its majority class, and an empty leaf that of its parent."))
    ]


def _cuts(question: Question) -> str:
    tests = tests_on_offer(question.explanation, question.candidate)
    return _(", ").join(test.split.operand for test in tests if test.split)


def _regression_hint(question: Question) -> list[Block]:
    here = question.explanation
    if here.node.is_empty:
        return [Paragraph(_("An empty branch takes the mean of its parent."))]
    if question.asked == "cut":
        method = _(
            "Sort the rows, and try a cut midway between each two neighbouring values: {cuts}. "
            "The best one leaves the lowest squared error on its two sides together."
        )
        return [Paragraph(method.format(cuts=_cuts(question)))]
    steps, groups = [], {_("This node"): rows_at(here)}
    if question.asked == "prediction":
        steps.append(_("A leaf predicts the mean of its rows."))
    if question.asks_mean:
        steps.append(_("Add up the values, and divide by the number of rows."))
    elif question.asked == "impurity":
        steps.append(_("Square each difference from the mean, then add up."))
    elif split := question.candidate.split:
        names = map(split.condition, question.candidate.branch_sizes.nonzero()[0].tolist())
        groups = dict(zip(names, branches_of(question.candidate), strict=True))
        steps.append(_("Find each branch's squared error about its own mean, and add up."))
        if question.score == "decrease":
            steps.append(_("Subtract it from the squared error before the split."))
        if question.candidate.missing_weights.any():
            steps.append(_("Use only the known rows, both before and after."))
    if (here.row_weights < 1).any():
        steps.append(_("Each row counts by its weight."))
    rows = [(name, _values(group), weight(group.size, DIGITS)) for name, group in groups.items()]
    header = question.candidate.feature if question.column else "", here.model.target, _("Rows")
    return [Paragraph(phrases.together(*steps)), Grid(header, rows, text_columns=(0, 1))]


def _values(group: Group) -> str:
    part = _("{value} (weight {weight})")
    return _(", ").join(
        cell_text(value, 10)
        if share == 1
        else part.format(value=cell_text(value, 10), weight=weight(share, DIGITS))
        for value, share in zip(group.targets.tolist(), group.weights, strict=True)
    )


def winning_rule(explanation: Explanation) -> str:
    if explanation.ranks_by_index:
        return _("The test with the lowest {score} wins.").format(score=figure_name(explanation))
    return _("The test with the highest {score} wins.").format(score=figure_name(explanation))


def _method(question: Question) -> str:
    candidate, impurity = question.candidate, impurity_name(question.explanation)
    steps = [
        _("Find each branch's {impurity}, weight it by the branch's share of the rows, and add up.")
    ]
    if question.score != "index":
        steps.append(_("Subtract that from the {impurity} before the split."))
    if candidate.penalty and question.score == "ratio":
        steps.append(_("Take off the penalty, log₂({cuts}) divided by the number of rows."))
    if question.score == "ratio":
        steps.append(
            _("Divide by the split information, which is the entropy of the branch sizes.")
        )
    method = phrases.together(*steps).format(impurity=impurity, cuts=candidate.n_cuts)
    return phrases.together(method, remarks.on_missing(candidate))


def _counts(candidate: Candidate) -> Grid:
    table = branch_table(candidate, DIGITS)
    return Grid(table.header[:-1], [row[:-1] for row in table.rows], table.classes)


def worked_answer(question: Question) -> list[Block]:
    here = question.explanation
    match question.asked:
        case "mean":
            return _up_to_the_mean(here)
        case "prediction":
            return [*_up_to_the_mean(here), Paragraph(verdicts.decision(here), "verdict")]
        case "impurity":
            return working.node_working(here)
        case "cut":
            verdict = Paragraph(remarks.on_threshold(question.candidate), "verdict")
            return [*alternatives(here, question.candidate), verdict]
        case "score":
            return working.candidate_working(question.candidate)
        case "winner":
            return working.verdict_working(here)
    return [
        Paragraph(rows_sentence(here)),
        Paragraph(verdicts.decision(here), "verdict"),
    ]


def _up_to_the_mean(here: Explanation) -> list[Block]:
    """The squared error comes next, and is not given away."""
    return working.node_working(here)[:2]


def alternatives(explanation: Explanation, candidate: Candidate) -> list[Block]:
    """Every cut or grouping of a column, from which its test was picked."""
    tests = tests_on_offer(explanation, candidate)
    if len(tests) < 2:
        return []
    score: Figure = score_asked(explanation)
    name = figure_name(explanation)
    if score == "ratio" and candidate.split and candidate.split.kind != Kind.ONE_VS_REST:
        score, name = "gain", _("information gain")  # the ratio only compares whole columns
    rows = [
        [test.title, *_sides(explanation, test), shown(explanation, value_of(score, test))]
        for test in tests
    ]
    is_regression = explanation.criterion.is_regression
    classes = "ȳ; SSE" if is_regression else " : ".join(explanation.classes)
    sides = [_("True ({classes})"), _("False ({classes})")]
    header = [_("Test"), *(side.format(classes=classes) for side in sides), capitalised(name)]
    return [Grid(header, rows)]


def _sides(here: Explanation, test: Candidate) -> list[str]:
    if not here.criterion.is_regression:
        return [" : ".join(map(weight, weights)) for weights in test.branch_weights]
    moments = zip(*test.branch_moments, strict=True)
    return [f"{shown(here, mean, is_mean=True)}; {shown(here, error)}" for mean, error in moments]


def found_so_far(done: Iterable[Question]) -> list[Block]:
    """The numbers at a node that its later questions build on."""
    rows = []
    for each in done:
        here = each.explanation
        names = {"mean": _("Mean"), "impurity": impurity_name(here), "score": figure_name(here)}
        if each.asked in names:
            of = each.column.title if each.column else _("This node")
            rows.append((of, phrases.capitalised(names[each.asked]), each.value_text))
    return [Grid((_("Found so far"), "", ""), rows, text_columns=(0, 1))] if rows else []
