"""Why a whole tree is a single leaf, and what to try."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from dtree_core.base.i18n import _
from dtree_core.explanation.explain import Explanation
from dtree_core.explanation.verdicts import decision, obstacle
from dtree_core.text.numbers import DIGITS
from dtree_core.text.phrases import together

if TYPE_CHECKING:
    from dtree_core.model import Model

MOST_COLUMNS = 3


@dataclass(frozen=True)
class OneLeaf:
    why: str
    advice: str
    changes: dict[str, object] = field(default_factory=dict)  # the advice, as `fit` takes it

    def __str__(self) -> str:
        return together(_("The tree is a single leaf."), self.why, self.advice)


def one_leaf(model: "Model", digits: int = DIGITS) -> OneLeaf | None:
    if model.tree.n_nodes > 1:
        return None
    if model.grown.n_nodes > 1:
        return _cut_back(model)
    return _never_split(Explanation(model, model.grown.root), digits)


def _cut_back(model: "Model") -> OneLeaf:
    last = [step for step in model.pruning if step.node == 0 and step.action == "pruned"][-1]
    match last.method:
        case "validation":
            why = _("The first split did not raise the accuracy on the validation rows.")
            if model.is_regression:
                why = _("The first split did not lower the squared error on the validation rows.")
            advice = _("Try it without validation pre-pruning.")
            return OneLeaf(why, advice, {"validation_pre_pruning": False})
        case "collapse":
            why = _("A tree was grown and collapsed: it made as many training errors as the leaf.")
            advice = _("Try it without collapsing and pruning, to see the splits.")
            return OneLeaf(why, advice, {"collapse": False, "pruning": "none"})
        case "cost_complexity":
            why = _("A tree was grown and pruned back: no split is worth its cost at α = {alpha}.")
            why = why.format(alpha=f"{model.options.alpha:g}")
            return OneLeaf(why, _("Try a smaller α."), {"alpha": 0})
        case "reduced_error":
            why = _("A tree was grown and pruned back: it did no better on the validation rows.")
        case _other:
            why = _("A tree was grown and pruned back: its estimated errors were no clear gain.")
    return OneLeaf(why, _("Try it without pruning, to see the splits."), {"pruning": "none"})


def _never_split(root: Explanation, digits: int) -> OneLeaf:
    why, options = decision(root, digits), root.options
    match root.reason:
        case "forced":
            return OneLeaf(why, _("Undo that change to let it grow."))
        case "pure" if options.is_regression:
            return OneLeaf(why, _("The target is constant, so there is nothing to predict."))
        case "pure":
            return OneLeaf(why, _("Choose another target, or add rows of another class."))
        case "max_depth":
            return OneLeaf(why, _("Try a greater maximum depth."), {"max_depth": 3})
        case "max_leaves":
            return OneLeaf(why, _("Try a greater maximum of leaves."), {"max_leaves": 8})
        case "min_split":
            return OneLeaf(why, _("Try a lower minimum of rows."), {"min_split": 0})
        case "min_gain":
            return OneLeaf(why, _("Try a lower minimum gain."), {"min_gain": 0})
        case "too_few_rows":
            return OneLeaf(why, _("Try a lower minimum of rows."), {"min_leaf": 0})
    verdicts = {candidate.verdict for candidate in root.candidates}
    if verdicts <= {"one_value", "one_class"}:
        if options.is_regression:
            return OneLeaf(why, _("Add a column whose values differ between the rows."))
        return OneLeaf(why, _("Add a column whose values differ between the classes."))
    if barred := [candidate for candidate in root.candidates if obstacle(candidate, digits)]:
        reasons = [
            _("{column}: {obstacle}.").format(column=c.column.name, obstacle=obstacle(c, digits))
            for c in sorted(barred, key=lambda c: c.verdict == "one_value")[:MOST_COLUMNS]
        ]
        if len(barred) == len(root.candidates):
            why = _("The rules allow none of the tests.")
        why = together(why, *reasons)
    if root.model.algorithm != "cart":
        advice = _("Try CART, which splits even where little or nothing is gained.")
        return OneLeaf(why, advice, {"algorithm": "cart"})
    if options.min_leaf and "too_few_rows" in verdicts:
        return OneLeaf(why, _("Try a lower minimum of rows."), {"min_leaf": 0})
    return OneLeaf(why, _("Try CART with none of its options changed."))
