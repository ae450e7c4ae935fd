"""One case's way down the tree, told test by test."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from dtree_core.analysis.prediction.tracing import Trace, Visit
from dtree_core.base.i18n import N_, _
from dtree_core.data.columns import OTHER
from dtree_core.data.frames import Case, one_row
from dtree_core.data.notices import quoted
from dtree_core.engine.codes import Kind
from dtree_core.export.rules import rule_of
from dtree_core.model import Model, require_model
from dtree_core.text import escape
from dtree_core.text.document import Bar, Bars, Block, Paragraph, Shown, equation
from dtree_core.text.formula import Math, joined, math, words
from dtree_core.text.numbers import DIGITS, number, percent, places, weight
from dtree_core.text.phrases import by_cutoff, class_counts, rows_text, some_of, together
from dtree_core.tree.nodes import Node
from dtree_core.tree.splits import Split

MOST_STEPS = 60
MOST_CLASSES = 5
MOST_FIGURES = 13  # of a sum, so that its terms can have more
DEEPEST_INDENT = 5

# The sentences for the first branch and for the second.
_NUMBER_COMPARISONS = (
    N_("{feature} is {value}, which is at most {operand}."),
    N_("{feature} is {value}, which is more than {operand}."),
)
_DATE_COMPARISONS = (
    N_("{feature} is {value}, which is on or before {operand}."),
    N_("{feature} is {value}, which is after {operand}."),
)


@dataclass(frozen=True)
class IndentedList:
    """A list whose lines are indented to their levels."""

    lines: Sequence[tuple[int, str]]

    def html(self) -> str:
        items = "".join(
            f'<li style="margin:0 0 0.1em {1.2 * level:g}em;font-size:inherit">{escape.html(text)}'
            for level, text in self.lines
        )
        return f'<ul class="dt-outline" style="margin:0 0 0.5em;padding-left:1.35em">{items}</ul>'

    def text(self) -> str:
        return "\n".join(f"{'  ' * level}- {escape.line(text)}" for level, text in self.lines)

    def markdown(self) -> str:
        return "\n".join(f"{'  ' * level}- {escape.markdown(text)}" for level, text in self.lines)

    def latex(self) -> str:
        return "\n\n".join(
            rf"\hspace*{{{level}em}}{escape.latex(text)}" for level, text in self.lines
        )


def journey(trace: Trace, digits: int = DIGITS) -> list[Block]:
    """The answer, the probabilities, each test in a sentence, and then the rule or the sum."""
    ending = _weighted_sum(trace, digits) if len(trace.leaves) > 1 else _rule(trace)
    if trace.tree.is_regression:
        return [answer(trace), steps(trace), *ending]
    return [answer(trace), _probabilities(trace), steps(trace), *ending]


def answer(trace: Trace) -> Paragraph:
    if trace.tree.is_regression:
        sentence = _("The tree says {target} = {label}.")
        return Paragraph(sentence.format(target=trace.model.target, label=trace.label), "verdict")
    best = trace.probabilities[trace.prediction]
    sentence = _("The tree says {target} = {label}, with probability {probability}.").format(
        target=trace.model.target, label=trace.label, probability=percent(best)
    )
    if trace.tree.cutoff:
        return Paragraph(together(sentence, by_cutoff(trace.tree, trace.probabilities)), "verdict")
    tied = np.flatnonzero(np.abs(trace.probabilities - best) <= trace.tree.tolerance)
    tie = _("The vote is tied between {classes}; {label} takes it as the first class.").format(
        classes=some_of([trace.tree.classes[label] for label in tied]), label=trace.label
    )
    return Paragraph(together(sentence, tie if len(tied) > 1 else ""), "verdict")


def _main_classes(trace: Trace) -> list[int]:
    """All of a few classes, or the likeliest of many."""
    if len(trace.probabilities) <= MOST_CLASSES:
        return list(range(len(trace.probabilities)))
    likeliest = np.argsort(-trace.probabilities.round(12), kind="stable")[:MOST_CLASSES]
    return [int(label) for label in likeliest if trace.probabilities[label] > 0]


def _probabilities(trace: Trace) -> Bars:
    labels, shares = _main_classes(trace), trace.probabilities
    bars = [
        Bar(
            trace.tree.classes[label],
            shares[label],
            percent(shares[label]),
            style="accent" if label == trace.prediction else "plain",
            class_index=label,
        )
        for label in labels
    ]
    if (rest := 1 - shares[labels].sum()) > 1e-9:
        bars.append(Bar(_("Other classes"), rest, percent(rest)))
    return Bars((_("Class"), _("Probability"), ""), bars, 1)


def steps(trace: Trace) -> IndentedList:
    """After a division, each part of the case has a line of its own, with its steps beneath."""
    divided = {visit.node.parent for visit in trace.visits if visit.is_part}
    levels: dict[Node, int] = {}  # of the steps that follow each node
    lines = []
    for visit in trace.visits:
        node = visit.node
        level = levels[node.parent] if node.parent else 0
        levels[node] = min(level + (visit.is_part or node in divided), DEEPEST_INDENT)
        lines.append((level, visit))
    skipped, half = len(lines) - MOST_STEPS, MOST_STEPS // 2
    kept = lines[:half] + lines[-half:] if skipped > 0 else lines
    told = [(level, _step(trace, visit)) for level, visit in kept]
    if skipped > 0:
        told.insert(half, (0, _("… and {count:,} more …").format(count=skipped)))
    if trace.unfollowed:
        rest = _("The other {share} of the case is spread over further leaves.")
        told.append((0, rest.format(share=percent(trace.unfollowed))))
    return IndentedList(told)


def _step(trace: Trace, visit: Visit) -> str:
    node = visit.node
    sentence = _leaf(node) if node.test is None else _test(trace, node, node.test)
    return together(_part(visit), sentence) if visit.is_part else sentence


def _part(visit: Visit) -> str:
    assert visit.node.arrival and visit.node.parent
    test, branch = visit.node.arrival
    return _("{share} of the case takes {branch}, like {count} of {rows} there.").format(
        share=percent(visit.share),
        branch=test.statement(branch),
        count=weight(visit.node.weight),
        rows=rows_text(visit.node.parent.weight),
    )


def _leaf(node: Node) -> str:
    if node.is_empty and node.given and node.given.prediction is not None:
        return _("It reaches a leaf that says {label}.").format(label=node.label)
    if node.is_empty:
        return _("No training row reached this leaf, so it answers as the node above it would.")
    counts = class_counts(node)
    if node.tree.is_regression:
        counts = _("{rows} with a mean of {mean}").format(
            rows=rows_text(node.weight), mean=node.tree.contents.text(node.mean)
        )
    if node.parent is None:
        return _("The tree is a single leaf, which holds {counts}.").format(counts=counts)
    return _("It reaches a leaf that holds {counts}.").format(counts=counts)


def _test(trace: Trace, node: Node, test: Split) -> str:
    numbers = trace.numbers[test.position]
    branch, column = int(test.branches_for(numbers)[0]), test.column
    if branch < 0:
        return _unknown(trace, node, test)
    operand = test.operand
    if test.kind == Kind.MULTIWAY:
        value, sentence = (
            test.branches[branch],
            _("{feature} is {value}, so the case takes that branch."),
        )
    elif not column.is_numeric:
        code, operand = int(numbers[0]), test.condition(branch)
        value = quoted(trace.cell(test.feature)) if code == OTHER else column.names[code]
        sentence = _("{feature} is {value}, so the case takes the branch {operand}.")
    elif column.kind == "date":
        value, sentence = column.date_text(numbers[0]), _(_DATE_COMPARISONS[branch])
        if test.threshold is not None and ":" in value:  # the time of day may decide
            operand = column.date_text(test.threshold)
    else:
        value = repr(float(numbers[0]) + 0.0).removesuffix(".0")
        sentence = _(_NUMBER_COMPARISONS[branch])
        if (numbers[0] > float(operand)) != branch:  # between the threshold and its short form
            operand = repr(test.threshold)
    return sentence.format(feature=test.feature, value=value, operand=operand)


def _unknown(trace: Trace, node: Node, test: Split) -> str:
    if (value := trace.cell(test.feature)) is None:
        cause = _("{feature} is unknown.")
    else:
        cause = _("{feature} is {value}, which was never seen in training and counts as unknown.")
    (child, _part), *others = trace.branches(node)
    if others:
        effect = _("The case divides as the training rows did.")
    elif node.given and node.given.shares:
        effect = _("Your tree sends such a case down the branch {condition}.")
    else:
        effect = _("The whole case takes the heaviest branch, {condition}.")
    return together(
        cause.format(feature=test.feature, value=quoted(value)),
        effect.format(condition=child.condition),
    )


def _rule(trace: Trace) -> list[Block]:
    rule = rule_of(trace.leaves[0].node)
    evidence = _("On the training rows: {evidence}.").format(evidence=rule.evidence)
    return [Paragraph(rule.statement), *[Paragraph(evidence, "note")] * (not rule.leaf.is_empty)]


def _weighted_sum(trace: Trace, digits: int) -> list[Block]:
    def terms(label: int, shown: int) -> Math:
        def amount(value: float) -> str:
            text = number(value, places(size, shown))
            return f"({text})" if text.startswith("−") else text

        products = [
            f"{number(share, shown + magnified)} × {amount(node.probabilities[label])}"
            for node, share, _is_part in trace.leaves
        ]
        return joined("+", products + [amount(trace.remainder[label])] * bool(trace.unfollowed))

    if trace.tree.is_regression:
        sentence, symbols = _("Each leaf's share of the case, times its mean:"), {0: math("ŷ")}
        size = trace.tree.root.spread
    else:
        sentence = _("Each leaf's share of the case, times the class's share of that leaf:")
        symbols = {at: math("P({})", words(trace.tree.classes[at])) for at in _main_classes(trace)}
        size = 1

    # Means far from 0 magnify the rounding of the shares.
    magnified = len(f"{abs(trace.probabilities[0]) / (size or 1) / 100:.0f}") - 1

    def show(value: float, shown: int) -> str:
        return number(value, min(places(size, shown), places(value, MOST_FIGURES - 1)))

    blocks: list[Block] = [Paragraph(sentence)]
    for label, symbol in symbols.items():
        value = trace.probabilities[label]
        blocks.append(equation(symbol, partial(terms, label), value, digits, show=show))
    if trace.unfollowed:
        blocks.append(Paragraph(_("The last term is what the further leaves add."), "note"))
    return blocks + [Paragraph(rule_of(leaf.node).statement, "note") for leaf in trace.leaves]


class ShownTrace(Shown, Trace):
    def blocks(self) -> list[Block]:
        return journey(self)


def trace(model: Model, case: Case) -> ShownTrace:
    """Follow one case down the tree: a row, or a mapping in which an absent column is unknown."""
    require_model(model)
    return ShownTrace(model, model.understand(one_row(model.table, case)))
