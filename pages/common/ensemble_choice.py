"""Which ensemble, as a link says it. Explore needs it too, to open one of the trees."""

from collections.abc import Hashable
from dataclasses import dataclass, replace
from pathlib import PurePath
from typing import Any

from dtree_core.base.i18n import _, current_language
from dtree_core.base.limits import MAX_TREES
from dtree_core.criteria import CRITERIA
from dtree_core.data.source import Source
from dtree_core.ensemble.fitting import grow_ensemble
from dtree_core.ensemble.members import Ensemble
from dtree_core.ensemble.spec import STARTS, USUAL_RATES, USUAL_TREES, Spec, method_named, spec_for
from dtree_core.recipe import Recipe
from pages.common import url
from pages.common.cache import cached
from pages.common.progress import progress_bar
from pages.common.settings import class_weights_of

DEEPEST = 100
# The names of the single tree's options, such as "seed", are taken in a link.
PARSERS: dict[str, Any] = {
    "trees": url.whole_number(1, MAX_TREES),
    "depth": url.whole_number(1, DEEPEST),
    "drawn": url.whole_number(1, 10_000),
    "rate": url.number(0.001, 2),
    "start": {name: name for name in STARTS}.__getitem__,
    "by": {name: name for name in CRITERIA}.__getitem__,
    "sample": url.whole_number(0, 10**9),
}
_IN_MEMBER = PARSERS | {"class_weights": lambda text: text.replace(";", ",")}


@dataclass(frozen=True)
class Choice:
    """None is the method's own default."""

    method: str
    is_regression: bool
    trees: int | None = None
    depth: int | None = None
    drawn: int | None = None
    rate: float | None = None
    start: str | None = None
    by: str | None = None
    sample: int | None = None
    class_weights: str | None = None  # the visitor's own, as in a link

    @property
    def spec(self) -> Spec:
        """What the method has no use for is left out."""
        method, is_number, by = self.method, self.is_regression, CRITERIA.get(self.by or "")
        settings: dict[str, Any] = {
            "n_trees": self.trees,
            "seed": None if method in USUAL_RATES else self.sample,
            "max_depth": self.depth,
            "max_features": self.drawn if method == "forest" else None,
            "learning_rate": self.rate if method in USUAL_RATES else None,
            "start": self.start if method == "gradient_boosting" else None,
            "criterion": self.by if by and by.is_regression == is_number else None,
        }
        return spec_for(method, is_number, **{k: v for k, v in settings.items() if v is not None})

    @property
    def key(self) -> Hashable:
        """For caches. The target of a tree in gradient boosting is a word, "Residual"."""
        language = self.method == "gradient_boosting" and current_language()
        return self.spec, self.class_weights, language

    @property
    def link(self) -> dict[str, str]:
        values = {name: getattr(self, name) for name in ("method", *_IN_MEMBER)}
        return {name: str(value) for name, value in values.items() if value is not None}

    @property
    def is_own(self) -> bool:
        """Large or one of a kind, so not to be kept for other visitors."""
        return bool(self.sample or self.class_weights) or (self.trees or 0) > USUAL_TREES

    def grown(self, source: Source) -> Ensemble:
        def grow() -> Ensemble:
            spec = self.spec
            if self.class_weights:
                weights = class_weights_of(source, self.class_weights)
                spec = replace(spec, options=replace(spec.options, class_weights=weights))
            recipe = Recipe.of(source, spec.algorithm, spec.options)
            with progress_bar(_("Growing tree {done:,} of {total:,}…")) as report:
                return grow_ensemble(recipe, spec, report)

        return cached(source, ("ensemble", self.key), grow, is_own=self.is_own)


@dataclass(frozen=True)
class Member:
    """One tree of an ensemble. In a link: `member=forest,classes,3,drawn:2`."""

    choice: Choice
    round: int

    def __str__(self) -> str:
        method, *settings = self.choice.link.items()
        task = "number" if self.choice.is_regression else "classes"
        pairs = (f"{name}:{text.replace(',', ';')}" for name, text in settings)
        return ",".join([method[1], task, str(self.round + 1), *pairs])

    @classmethod
    def parse(cls, text: str) -> "Member":
        method, task, number, *pairs = text.split(",")
        settings = {name: _IN_MEMBER[name](text) for name, text in (x.split(":") for x in pairs)}
        choice = Choice(method_named(method), {"classes": False, "number": True}[task], **settings)
        return cls(choice, url.whole_number(1, choice.spec.n_trees)(number) - 1)

    @property
    def title(self) -> str:
        title = _("{method}, tree {number}")
        return title.format(method=self.choice.spec.title, number=self.round + 1)

    def source(self, whole: Source) -> Source:
        """The table with this tree's weights and, in gradient boosting, its residuals."""

        def make() -> Source:
            is_boosted = self.choice.method in USUAL_RATES  # a bag needs no earlier tree
            ensemble = replace(self.choice, trees=self.round * is_boosted + 1).grown(whole)
            if is_boosted and self.round >= len(ensemble.rounds):
                raise ValueError(self.round)
            recipe = ensemble.recipe_of(self.round)
            name = f"{PurePath(whole.name).stem}-{self.choice.method}-{self.round + 1}"
            table = recipe.frame, str(recipe.target), tuple(map(str, recipe.ignore))
            return Source(name, *table, whole.identifiers, weights=recipe.weights)

        return cached(whole, ("member", self, current_language()), make, is_own=True)
