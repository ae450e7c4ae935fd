"""`fit` and `Model`: the face of the package."""

from collections.abc import Hashable, Iterable
from typing import Any

import pandas as pd

from dtree_core.analysis.explain import Explanation
from dtree_core.data.table import with_text_names
from dtree_core.edits import Edit
from dtree_core.fitted import Fitted, Place, Recipe
from dtree_core.options import options_for, unused_option
from dtree_core.render import nested


class Model(Fitted):
    """A fitted tree that can explain and show itself. Make one with `fit`."""

    def explain(self, path: Place = ()) -> Explanation:
        """The working at the node that these branches lead to."""
        return Explanation(self, self.locate(path))

    def to_dict(self) -> Any:
        return nested.to_dict(self.tree)

    def to_json(self) -> str:
        return nested.to_json(self.tree)


def fit(
    frame: pd.DataFrame,
    target: Hashable | None = None,
    algorithm: str = "c45",
    ignore: Iterable[Hashable] | None = None,
    *,
    edits: Iterable[Edit] = (),
    **options: Any,
) -> Model:
    """Grow and prune a tree that predicts `target`, by default the last column.

    `algorithm` is "id3", "c45" or "cart", and any field of `Options` changes that preset.
    `validation` is a share of the rows to keep aside, or a DataFrame of other rows.
    """
    validation = options.get("validation")
    given = validation if isinstance(validation, pd.DataFrame) else None
    if validation is None or given is not None:
        options.pop("validation", None)
    settings = options_for(algorithm, **options)
    if given is not None and not settings.needs_validation:
        raise unused_option("validation", settings)
    ignored = (ignore,) if isinstance(ignore, str) else tuple(() if ignore is None else ignore)
    frame = with_text_names(frame)  # a copy, so the caller's later changes do not reach the model
    return Model(Recipe(frame, target, ignored, algorithm, settings, given, tuple(edits)))
