"""`fit` and `Model`: the face of the package."""

import warnings
from collections.abc import Hashable, Iterable
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from dtree_core.analysis.explain import Explanation
from dtree_core.data.defaults import table_and_roles
from dtree_core.data.frames import further_rows
from dtree_core.data.table import with_text_names
from dtree_core.edits import Edit
from dtree_core.files import format_for, write_files
from dtree_core.fitted import Fitted, Place, Recipe
from dtree_core.options import PRESETS, options_for, spelt, unused_option
from dtree_core.render import document
from dtree_core.render.export import formats as exports
from dtree_core.render.export import nested
from dtree_core.render.export.rules import Rule, RuleList, rule_of, rules_of
from dtree_core.render.node.working import full_working
from dtree_core.render.one_leaf import one_leaf
from dtree_core.render.titles import ALGORITHM_TITLES


class ShownExplanation(Explanation):
    """An explanation that prints its working, and shows its formulas in a notebook."""

    def __repr__(self) -> str:
        return document.to_text(full_working(self))

    def _repr_html_(self) -> str:
        return f"<style>{document.STYLESHEET}</style>{document.to_html(full_working(self))}"

    def _repr_markdown_(self) -> str:
        return document.to_markdown(full_working(self))


class Model(Fitted):
    """A fitted tree that can explain and show itself. Make one with `fit`."""

    def explain(self, path: Place = ()) -> ShownExplanation:
        """The working at the node that these branches lead to."""
        return ShownExplanation(self, self.locate(path))

    def rules(self) -> RuleList:
        """An IF-THEN rule for each leaf, from left to right."""
        return rules_of(self.tree)

    def rule(self, path: Place) -> Rule:
        """The rule of one leaf, or of any node as if it were a leaf."""
        return rule_of(self.locate(path))

    def to_dict(self) -> Any:
        return nested.to_dict(self.tree)

    def to_json(self) -> str:
        return nested.to_json(self.tree)

    def to_dot(self) -> str:
        return str(self.export("dot"))

    def to_python(self) -> str:
        """The source of a file with a `predict(case)` that needs only the standard library."""
        return str(self.export("python"))

    def export(self, format: str) -> str | bytes:
        """The tree in any of `render.export.formats.FORMATS`. PNG and PDF are bytes."""
        return exports.export(self.tree, format)

    def save(self, path: str | Path, format: str | None = None) -> None:
        """Write the tree to a file, by default in the format that the file's ending names."""
        format = format_for(path, exports.ENDINGS, format, "text")
        write_files({Path(path): self.export(format)})

    def __str__(self) -> str:
        return str(self.export("text"))

    def __repr__(self) -> str:
        title = ALGORITHM_TITLES[self.algorithm]
        return f"<Model: {title}, target={self.target!r}, leaves={self.tree.n_leaves}>"

    def _repr_svg_(self) -> str:
        return str(self.export("svg"))


def fit(
    frame: pd.DataFrame,
    target: Hashable | pd.Series | np.ndarray | list[Any] | None = None,
    algorithm: str = "c45",
    ignore: Iterable[Hashable] | None = None,
    *,
    keep_identifiers: bool = False,
    edits: Iterable[Edit] = (),
    **options: Any,
) -> Model:
    """Grow and prune a tree that predicts `target`: a column's name, or each row's class.

    By default the target is a column named as the class, or else the last one, and columns that
    only name the rows are left out. Warnings tell of both, and of a tree that is one leaf.
    `algorithm` is "id3", "c45" or "cart", and any field of `Options` changes that preset.
    `validation` is a share of the rows to keep aside, or a DataFrame of other rows.
    """
    frame, roles = table_and_roles(frame, target, ignore, keep_identifiers)
    model = fit_as_told(frame, roles.target, algorithm, roles.ignore, edits, **options)
    if leaf := one_leaf(model):
        changes = ", ".join(f"{name}={value!r}" for name, value in leaf.changes.items())
        warnings.warn(f"{leaf} ({changes})" if changes else str(leaf), stacklevel=2)
    return model


def fit_as_told(
    frame: pd.DataFrame,
    target: str,
    algorithm: str,
    ignore: tuple[str, ...],
    edits: Iterable[Edit] = (),
    **options: Any,
) -> Model:
    """`fit` once the columns' roles are decided: it guesses nothing and warns of nothing."""
    algorithm = spelt(algorithm, PRESETS)
    validation = options.get("validation")
    given = with_text_names(validation) if isinstance(validation, pd.DataFrame) else None
    if validation is None or given is not None:
        options.pop("validation", None)
    settings = options_for(algorithm, **options)
    if given is not None and not settings.needs_validation:
        raise unused_option("validation", settings)
    given = further_rows(given, frame, target, ignore)
    return Model(Recipe(frame, target, ignore, algorithm, settings, given, tuple(edits)))
