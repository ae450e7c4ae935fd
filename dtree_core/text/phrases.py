"""The phrases that sentences are made of: lists, places and counts of rows."""

import numpy as np

from dtree_core.base.i18n import _, listed, ngettext
from dtree_core.text.numbers import DIGITS, apart, percent, setting, true_weight, weight
from dtree_core.tree.nodes import Node, Tree
from dtree_core.tree.splits import Split

MAX_NAMES = 6


def some_of(names: list[str]) -> str:
    if len(names) > MAX_NAMES:
        names = [
            *names[: MAX_NAMES - 1],
            _("{count:,} more").format(count=len(names) - MAX_NAMES + 1),
        ]
    return listed(names)


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def together(*sentences: str) -> str:
    """Sentences as one paragraph. Chinese has no space after its full stop."""
    return " ".join(filter(None, sentences)).replace("。 ", "。")


def place(node: Node) -> str:
    """`Root`, or `Outlook = Sunny › Humidity = High`."""
    return place_after(node.tests_above)


def place_after(tests: list[tuple[Split, int]]) -> str:
    steps = [test.statement(branch) for test, branch in tests]
    return " › ".join(steps if len(steps) <= 5 else ["…", *steps[-4:]]) or _("Root")


def rows_text(amount: float) -> str:
    count = true_weight(amount)
    return ngettext("{count} row", "{count} rows", float(count)).format(count=count)


def counted(target: str, counts: dict[str, str]) -> list[str]:
    """`9 Yes` for each class. One such as 0 or <=50K would run into its count."""
    are_words = all(label[:1].isalpha() for label in counts)
    phrase = _("{count} {label}") if are_words else _("{count} with {target} = {label}")
    return [phrase.format(count=n, target=target, label=label) for label, n in counts.items()]


def class_counts(node: Node) -> str:
    """`9 Yes and 5 No`: the largest class first. In regression, `mean 6.618`."""
    if node.tree.is_regression:
        return _("mean {mean}").format(mean=node.label)
    weights, classes = node.weights, node.tree.classes
    order = np.argsort(-weights, kind="stable")[: (weights >= node.tree.tolerance).sum()]
    named = order if len(order) <= MAX_NAMES else order[: MAX_NAMES - 1]
    counts = counted(node.tree.target.name, {classes[at]: true_weight(weights[at]) for at in named})
    if others := order[len(named) :].tolist():
        rest = _("{count} in {classes} other classes")
        counts.append(rest.format(count=true_weight(weights[others].sum()), classes=len(others)))
    return listed(counts)


def tied_classes(node: Node) -> list[str]:
    """The classes that share the most votes, if several do. An empty node has its parent's vote."""
    while node.is_empty and node.parent:
        node = node.parent
    is_top = node.weights.max() - node.weights < node.tree.tolerance
    return [node.tree.classes[at] for at in np.flatnonzero(is_top)] if is_top.sum() > 1 else []


def tied_vote(node: Node) -> str:
    """Nothing unless the vote is tied, and decides the class."""
    if node.is_overruled:
        return ""
    sentence = _("The vote is tied between {classes}; {label} takes it, being declared first.")
    tied = tied_classes(node)
    return sentence.format(classes=some_of(tied), label=node.label) if tied else ""


def held_out_share(share: float) -> str:
    sentence = _("{share} of the rows are held out from the tree.")
    return sentence.format(share=percent(share, 0 if share >= 0.01 else 3))


def cutoff_rule(tree: Tree) -> str:
    """Nothing without a cut-off."""
    if tree.cutoff is None:
        return ""
    return _("Cut-off: the tree says {label} when P({label}) ≥ {cutoff}.").format(
        label=tree.classes[tree.cutoff.positive], cutoff=setting(tree.cutoff.probability)
    )


def by_cutoff(tree: Tree, probabilities: np.ndarray) -> str:
    """How the tree's cut-off turns these probabilities into a class."""
    assert tree.cutoff
    positive, cutoff = tree.cutoff
    answer = tree.contents.predictions(probabilities[None])[0]
    sentence = (
        _("P({positive}) = {value} reaches the cut-off of {cutoff}, so it says {label}.")
        if answer == positive
        else _("P({positive}) = {value} is below the cut-off of {cutoff}, so it says {label}.")
    )
    digits = max(DIGITS, len(setting(cutoff)) - 2)  # or rounding could take it past the cut-off
    return sentence.format(
        positive=tree.classes[positive],
        value=apart(probabilities[positive], cutoff, digits)[0],
        cutoff=setting(cutoff),
        label=tree.classes[answer],
    )


def overruled_vote(node: Node) -> str:
    """Nothing unless a cut-off changes the node's class."""
    if not node.is_overruled:
        return ""
    vote = _("Without a cut-off this leaf would say {label}.")
    label = node.tree.classes[node.tree.contents.votes[node.id]]
    return together(vote.format(label=label), by_cutoff(node.tree, node.probabilities))


def leaf_counts(node: Node) -> str:
    """As Weka prints them: `(253.41/3.75)`, or `(4)` where there are no errors."""
    has_errors = node.errors > node.tree.tolerance and not node.tree.is_regression
    errors = f"/{weight(node.errors)}" if has_errors else ""
    return f"({weight(node.weight)}{errors})"


def tree_size(tree: Tree) -> str:
    size = ngettext("{count} leaf, depth {depth}", "{count} leaves, depth {depth}", tree.n_leaves)
    return size.format(count=tree.n_leaves, depth=tree.depth)


def leaves_text(count: int) -> str:
    return ngettext("{count} leaf", "{count} leaves", count).format(count=count)
