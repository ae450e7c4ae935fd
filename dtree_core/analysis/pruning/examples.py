"""Tables on which pruning has something to show."""

from typing import Any, NamedTuple

from dtree_core.base.i18n import N_, _
from dtree_core.tree.edits import Edit


class Example(NamedTuple):
    title: str
    dataset: str
    algorithm: str
    changes: dict[str, Any]
    edits: tuple[Edit, ...] = ()
    panel: str | None = None


NAVEL_FIRST = (Edit((), "脐部"),)  # it ties with 色泽 at the root, and the book takes it
EXAMPLES = (
    Example(N_("Labour contracts: C4.5's error-based pruning"), "labor", "c45", {}),
    Example(
        N_("Zhou's watermelons: reduced-error pruning"),
        "watermelon_2_train",
        "id3",
        {"pruning": "reduced_error"},
        NAVEL_FIRST,
    ),
    Example(
        N_("Zhou's watermelons: pre-pruning"),
        "watermelon_2_train",
        "id3",
        {"validation_pre_pruning": True},
        NAVEL_FIRST,
    ),
    Example(N_("Irises: CART's weakest links"), "iris", "cart", {"alpha": 0.02}),
    Example(N_("German credit: overfitting"), "credit-g", "cart", {}, panel="overfitting"),
    Example(
        N_("Baseball salaries: a regression tree's weakest links"),
        "hitters",
        "cart",
        {"max_leaves": 10, "alpha": 0.05},
    ),
)


def as_in_the_book(dataset: str | None) -> str:
    """Where to find the book's side of a tie."""
    edits = [edit for example in EXAMPLES if example.dataset == dataset for edit in example.edits]
    sentence = _("The book takes {feature}: open its tree under Examples.")
    return sentence.format(feature=edits[0].feature) if edits else ""
