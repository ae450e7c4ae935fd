"""One place in two trees, in words: what each does there, the rule responsible, and the proof."""

from dtree_core.analysis.comparison.causes import LEFT, RIGHT, SIDES, Cause
from dtree_core.analysis.comparison.mechanisms import (
    Names,
    in_sentence,
    mechanism,
    other_rows,
    out_of_leaves,
)
from dtree_core.analysis.comparison.partings import Pair
from dtree_core.base.i18n import _, listed
from dtree_core.explanation import remarks, verdicts
from dtree_core.options import CHOICES
from dtree_core.text.document import Block, Paragraph
from dtree_core.text.numbers import DIGITS
from dtree_core.text.phrases import together
from dtree_core.text.titles import option_title, value_title


def reasons(pair: Pair, names: Names, digits: int = DIGITS) -> list[Block]:
    """The verdict, how the rule acts here, and what switching it does."""
    if pair.cause is None:
        return _agreement(pair, names, digits)
    how = "" if pair.pruned_side is None else _pruning(pair, pair.pruned_side, names, digits)
    if pair.cause.stage != "pruning":
        how = together(*(mechanism(pair, rule, names, digits) for rule in pair.cause.rules), how)
        how = together(how, out_of_leaves(pair, names, digits), other_rows(pair, names))
    return [
        Paragraph(verdict(pair, names), "verdict"),
        Paragraph(how),
        Paragraph(_proof(pair, pair.cause, names), "note"),
    ]


def verdict(pair: Pair, names: Names) -> str:
    """The one sentence that names the rule."""
    cause = pair.cause
    assert cause is not None
    fields = {"left": _action(pair, LEFT, names), "right": _action(pair, RIGHT, names)}
    fields["rules"] = rule_names(pair, cause.rules)
    side = pair.pruned_side
    was_raised = side is not None and cause.sides == (side,) and not pair.nodes[side].is_leaf
    had_parted = pair.grown_difference in ("test", "leaf")
    if was_raised and had_parted and cause.stage == "pruning" and pair.growing_cause:
        fields["first"] = rule_names(pair, pair.growing_cause.rules)
        sentence = _("{left} but {right}, and it took two steps: first {first}, then {rules}.")
    elif len(cause.rules) > 1:
        sentence = _("{left} but {right}, and no single rule does it: it takes {rules} together.")
    elif len(cause.sides) == 1:
        sentence = _("{left} but {right}, and one rule is enough to cause that: {rules}.")
    else:
        sentence = _("{left} but {right}, because of one rule: {rules}.")
    return sentence.format(**fields)


def rule_names(pair: Pair, rules: tuple[str, ...]) -> str:
    def name(rule: str) -> str:
        title = in_sentence(option_title(rule))
        values = [getattr(model.options, rule) for model in pair.comparison.models]
        if rule not in CHOICES or "none" in values:
            return title
        left, right = (in_sentence(value_title(value)) for value in values)
        return _("{rule} ({left} or {right})").format(rule=title, left=left, right=right)

    return listed([name(rule) for rule in rules])


def _action(pair: Pair, side: int, names: Names) -> str:
    node = pair.nodes[side]
    if node.test is None:
        return _("{name} stops at the leaf “{label}”").format(name=names[side], label=node.label)
    return _("{name} tests {test}").format(name=names[side], test=node.test.title)


def _pruning(pair: Pair, side: int, names: Names, digits: int) -> str:
    grown = pair.explanations[side]
    assert grown.node.test is not None and grown.pruning_step is not None
    if not pair.nodes[side].is_leaf:
        what = _("{name} grew {test} here, then raised a test from below into its place.")
    elif grown.pruning_step.method == "collapse":
        what = _("{name} grew {test} here, then collapsed it.")
    else:
        what = _("{name} grew {test} here, then cut it away.")
    earlier, first = "", pair.growing_cause
    is_named = first and pair.cause and first.rules == pair.cause.rules
    if pair.nodes[side].is_leaf and pair.grown_difference == "test" and first and not is_named:
        earlier = _("The two had already grown different tests, because of: {rules}.").format(
            rules=rule_names(pair, first.rules)
        )
    return together(
        what.format(name=names[side], test=grown.node.test.title),
        remarks.comparison(grown.node.tree, grown.pruning_step, digits),
        earlier,
    )


def _proof(pair: Pair, cause: Cause, names: Names) -> str:
    """It promises only what the tree that is drawn after the switch will show."""
    shown = [side for side in SIDES if pair.shows(side, cause.rules)]
    restored = [s for s in shown if cause.stage == "pruning" and pair.restores(s, cause.rules)]
    said = [_promise(cause, shown, restored, names)] if shown else []
    for side in SIDES:
        if side in shown or restored:
            continue
        if side in cause.sides:
            said.append(_unseen(pair, side, cause.rules).format(name=names[side]))
        elif len(cause.rules) == 1:
            sentence = _("Switching it in {name} is not enough, as other rules act here too.")
            said.append(sentence.format(name=names[side]))
    others = tuple(rule for rule in cause.others if any(pair.shows(s, (rule,)) for s in SIDES))
    if others:
        said.append(_("Also enough alone: {rules}.").format(rules=rule_names(pair, others)))
    return together(*said)


def _promise(cause: Cause, shown: list[int], restored: list[int], names: Names) -> str:
    if len(cause.rules) > 1 and restored:
        proof = _("Checked: switch these rules in {name}, and the test that it grew comes back.")
    elif len(cause.rules) > 1:
        proof = _("Checked: switch these rules in {name}, and it makes the other's choice here.")
    elif restored:
        proof = _("Checked: switch that rule in {name}, and the test that it grew comes back.")
    elif len(shown) == len(SIDES):
        proof = _("Checked: switch that rule in either tree, and it makes the other's choice here.")
    else:
        proof = _("Checked: switch that rule in {name}, and it makes the other's choice here.")
    return proof.format(name=names[(restored or shown)[0]])


def _unseen(pair: Pair, side: int, rules: tuple[str, ...]) -> str:
    if pair.grows_alike(side, rules):
        return _(
            "With the switch, {name} grows the other's choice here, but pruning then changes it, "
            "so the drawn tree does not show it."
        )
    if pair.runs_out_of_leaves(side, rules):
        return _(
            "With the switch, {name} would make the other's choice for these rows, but its limit "
            "on leaves is used up elsewhere, so the drawn tree does not show it."
        )
    return _(
        "With the switch, {name} would make the other's choice for these rows, but its tree also "
        "changes higher up, so the drawn tree does not show it."
    )


def _agreement(pair: Pair, names: Names, digits: int) -> list[Block]:
    node, other = pair.nodes
    if node.test is None and pair.has_two_means:
        both = _(
            "Both stop here. They were given different rows, so the means are {left} and {right}."
        )
        both = both.format(left=node.label, right=other.label)
    elif node.test is None:
        both = _("Both stop here, at the leaf “{label}”.").format(label=node.label)
    else:
        both = _("Both test {test} here.").format(test=node.test.title)
    blocks: list[Block] = [Paragraph(both, "verdict")]
    for name, grown in zip(names, pair.explanations, strict=True):
        why = together(verdicts.decision(grown, digits), remarks.on_pruning(grown, digits))
        blocks.append(Paragraph(_("{name}: {reason}").format(name=name, reason=why)))
    return blocks
