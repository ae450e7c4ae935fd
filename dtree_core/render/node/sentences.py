"""The phrases that sentences are made of: places, counts of rows, and the names of scores."""

import numpy as np

from dtree_core.analysis.explain import Explanation
from dtree_core.i18n import _, listed, ngettext
from dtree_core.nodes import Node
from dtree_core.render.numbers import true_weight, weight

MAX_NAMES = 6


def figure_name(explanation: Explanation) -> str:
    """What `Explanation.figure` is called."""
    return _(
        explanation.criterion.index if explanation.ranks_by_index else explanation.criterion.score
    )


def ranking_title(explanation: Explanation) -> str:
    title = _("{index} (the lowest wins)") if explanation.ranks_by_index else "{index}"
    return title.format(index=figure_name(explanation))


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
    steps = [test.statement(branch) for test, branch in node.way]
    return " › ".join(steps if len(steps) <= 5 else ["…", *steps[-4:]]) or _("Root")


def rows_text(amount: float) -> str:
    count = true_weight(amount)
    return ngettext("{count} row", "{count} rows", float(count)).format(count=count)


def class_counts(node: Node) -> str:
    """`9 Yes and 5 No`: the largest class first."""
    weights, classes = node.weights, node.tree.classes
    order = np.argsort(-weights, kind="stable")[: (weights >= node.tree.tolerance).sum()]
    named = order if len(order) <= MAX_NAMES else order[: MAX_NAMES - 1]
    counts = [
        _("{count} {label}").format(count=true_weight(weights[at]), label=classes[at])
        for at in named
    ]
    if others := order[len(named) :].tolist():
        rest = _("{count} in {classes} other classes")
        counts.append(rest.format(count=true_weight(weights[others].sum()), classes=len(others)))
    return listed(counts)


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
    errors = f"/{weight(node.errors)}" if node.errors > node.tree.tolerance else ""
    return f"({weight(node.weight)}{errors})"


def leaf_counts_sentence(node: Node) -> str:
    """Nothing where the counts speak for themselves."""
    fractional = bool((np.abs(node.weights - node.weights.round()) > 1e-9).any())
    if node.errors > node.tree.tolerance:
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
