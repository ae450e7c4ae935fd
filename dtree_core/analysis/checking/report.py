"""`check` and its report: is this tree the algorithm's, and if not, why not?"""

import json
from collections import Counter
from collections.abc import Callable, Hashable, Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property, partial
from numbers import Integral
from typing import Any

import pandas as pd

from dtree_core.analysis.checking import words, working
from dtree_core.analysis.checking.findings import Diagnosis, Finding, options_of
from dtree_core.analysis.checking.learners import Case, Learner
from dtree_core.analysis.checking.shifted import mended_trees
from dtree_core.analysis.comparison import slopes
from dtree_core.analysis.importing.importer import model_of, read_tree
from dtree_core.analysis.importing.matching import match
from dtree_core.analysis.importing.records import GivenTree, WrittenTree, weighted_like
from dtree_core.base.errors import DataError
from dtree_core.base.i18n import _, listed
from dtree_core.data.defaults import default_roles, table_and_roles
from dtree_core.data.table import make_table
from dtree_core.data.task import learner_for
from dtree_core.model import Model, recipe_as_told
from dtree_core.options import PRESETS, TASKS, require_one_of, spelt
from dtree_core.recipe import Recipe
from dtree_core.text import document
from dtree_core.text.document import Block, Grid, Heading, Paragraph, Shown
from dtree_core.text.numbers import DIGITS
from dtree_core.text.page import as_document

JSON_FORMAT = 1


@dataclass(frozen=True, eq=False, repr=False)
class CheckReport(Shown):
    """Make one with `check`."""

    diagnosis: Diagnosis
    recipe: Recipe  # of the algorithm's own tree
    explained: int | None = 10  # how many findings the text works out; None for all
    stylesheet = document.STYLESHEET + slopes.STYLESHEET

    @cached_property
    def yours(self) -> Model:
        """The user's tree. Where its labels were shifted, it has the columns that were meant."""
        return model_of(self.diagnosis.case.given)

    @cached_property
    def ours(self) -> Model:
        return Model(self.recipe)

    @property
    def findings(self) -> list[Finding]:
        """Nearest the root first. `finding.node_in(report.yours.tree)` is its node."""
        return self.diagnosis.findings

    @property
    def is_same(self) -> bool:
        return not self.findings

    @property
    def verdict(self) -> str:
        """The gravest kind among the findings, or "same"."""
        kinds = {finding.kind for finding in self.findings}
        return next((k for k in ("slip", "unexplained", "convention", "tie") if k in kinds), "same")

    @property
    def headline(self) -> str:
        return words.headline(self.diagnosis)

    @property
    def options(self) -> dict[str, Any]:
        """Further options of `fit` that come as near to the user's tree as options can."""
        if not self.diagnosis.is_whole or self.diagnosis.guide.learner.slip:
            return {}
        found = options_of(self.diagnosis.guide.learner)
        for finding in self.findings:
            found |= finding.options
        return found | (self.diagnosis.ending.changes or {})

    def finding_blocks(self, finding: Finding, digits: int = DIGITS) -> list[Block]:
        """What each tree does at its place, why, and the two rankings."""
        return working.finding_blocks(finding, digits)

    def arithmetic(self, finding: Finding, digits: int = DIGITS) -> list[Block]:
        return [block for blocks in working.arithmetic(finding, digits) for block in blocks]

    def summary(self, *, with_options: bool = True) -> list[Block]:
        """The headline, with what else is to be said of the whole tree."""
        blocks: list[Block] = [Paragraph(self.headline, "verdict")]
        blocks += [Paragraph(text, "note") for text in words.cautions(self.diagnosis)]
        rivals = [words.phrase(name) for name in self.diagnosis.rivals]
        if rivals and self.verdict == "slip":  # otherwise the headline has them
            sentence = _("On this table, the same tree would also come from: {slips}.")
            blocks.append(Paragraph(sentence.format(slips=listed(rivals)), "note"))
        if with_options and (options := words.as_arguments(self.options)):
            sentence = _("Options that come nearest to it: {options}.")
            blocks.append(Paragraph(sentence.format(options=options), "note"))
        return blocks

    def blocks(self, digits: int = DIGITS) -> list[Block]:
        name = words.algorithm_title(Learner(self.diagnosis.case))
        title = _("{left} against {right}").format(left=_("Your tree"), right=name)
        blocks: list[Block] = [Heading(title, 1), *self.summary()]
        shown = self._shown
        for finding in shown:
            blocks.append(Heading(f"{working.where(finding)} · {words.title(finding)}", 2))
            blocks += [*self.finding_blocks(finding, digits), *self.arithmetic(finding, digits)]
        if rest := Counter(words.title(f) for f in self.findings if f not in shown):
            rows = [[name, f"{count:,}"] for name, count in rest.items()]
            blocks += [Heading(_("Findings not shown"), 2), Grid([_("Finding"), _("Places")], rows)]
        return blocks

    @property
    def _shown(self) -> list[Finding]:
        """The first of each name has a place, so that many ties cannot hide a slip."""
        firsts = {finding.name: finding for finding in reversed(self.findings)}
        wanted = sorted(self.findings, key=lambda finding: firsts[finding.name] is not finding)
        return sorted(wanted[: self.explained], key=lambda finding: finding.spot.order)

    def to_dict(self) -> dict[str, Any]:
        return {
            "format": JSON_FORMAT,
            "same": self.is_same,
            "verdict": self.verdict,
            "headline": self.headline,
            "algorithm": self.recipe.algorithm,
            "whole": self.diagnosis.is_whole,
            "options": self.options,
            "other_slips": self.diagnosis.rivals,
            "findings": [finding.to_dict() for finding in self.findings],
        }

    def to_json(self) -> str:
        return json.dumps(self.to_dict(), ensure_ascii=False, indent=2)

    def to_document(self, format: str = "text", digits: int = DIGITS) -> str:
        """As "text", "markdown", "latex" or a page of "html"."""
        return as_document(self.blocks(digits), format, _("Your tree"), slopes.STYLESHEET)


def check(
    tree: Any,
    frame: pd.DataFrame,
    target: Hashable | None = None,
    algorithm: str | None = "id3",
    ignore: Iterable[Hashable] | None = None,
    *,
    task: str | None = None,
    keep_identifiers: bool = False,
    weights: Any = None,
    explained: int | None = 10,
    **options: Any,
) -> CheckReport:
    """Find each place where `tree` parts from what the algorithm grows on `frame`, and why.

    `tree` is anything that `import_tree` takes, and the other arguments are those of `fit`.
    A regression tree is checked against CART by squared error.
    """
    if explained is not None and (not isinstance(explained, Integral) or explained < 0):
        problem = _("The number of findings must be a whole number, 0 or more, not {value}.")
        raise DataError(problem.format(value=repr(explained)))
    require_one_of("algorithm", algorithm := spelt(algorithm or "id3", PRESETS), PRESETS)
    written = read_tree(tree)
    if task is not None and written.is_regression is None:
        require_one_of("task", task := spelt(task, TASKS), TASKS)
        written = replace(written, is_regression=task == "regression")
    if target is None and written.target in getattr(frame, "columns", ()):
        target = written.target
    asked = "regression" if written.is_regression else None
    frame, roles = table_and_roles(
        frame, target, ignore, keep_identifiers=True, task=asked, weights=weights
    )
    left_out = default_roles(frame, roles.target, roles.ignore, keep_identifiers).ignore

    def report_on(given: GivenTree, shifted: dict | None = None) -> CheckReport:
        preset = "cart" if given.is_regression else algorithm
        cells, kind = given.frame[given.target], TASKS[given.is_regression]
        changes = learner_for(cells, preset, kind, **options).changes
        recipe = recipe_as_told(
            given.frame,
            given.target,
            preset,
            left_out,
            weights=given.table.weight_column,
            **changes,
        )
        return CheckReport(Diagnosis(_case(given, recipe), shifted), recipe, explained)

    names = [name for name in frame.columns if name not in (roles.target, roles.weights)]
    lists = [[name for name in names if name not in left_out], names][: 1 + bool(left_out)]
    weighing: dict[str, Any] = {
        "weights": roles.weights,
        "class_weights": options.get("class_weights") or "none",
    }
    matched = partial(match, frame=frame, target=roles.target, **weighing)
    return _best_reading(written, lists, matched, report_on)


def _case(given: GivenTree, recipe: Recipe) -> Case:
    """Rows that are kept aside for pruning have no say in the tests."""
    validation = None
    if recipe.options.needs_validation:
        table, validation = recipe.rows()
        table = weighted_like(
            make_table(table.frame, given.target, given.ignore, given.is_regression), table
        )
        given = replace(given, frame=table.frame, table=table)
    ignore = tuple(map(str, recipe.ignore))
    return Case(given, recipe.algorithm, recipe.options, ignore, validation)


def _best_reading(
    written: WrittenTree,
    label_lists: list[list[str]],
    matched: Callable[[WrittenTree], GivenTree],
    report_on: Callable[..., CheckReport],
) -> CheckReport:
    """The tree as it stands, unless it makes more sense with its labels shifted back."""
    try:
        given, problem = matched(written), None
    except DataError as error:
        given, problem = None, error
    report = _with_rounding(report_on(given), given, report_on) if given else None
    if written.source == "dict" and (report is None or _doubts(report.diagnosis)):
        for mended in (each for names in label_lists for each in mended_trees(written, names)):
            with suppress(DataError):
                given = matched(mended.tree)
                other = report_on(given, mended.places(given.root))
                if not _doubts(other.diagnosis):
                    return other
    if report is None:
        raise problem or DataError()
    return report


def _with_rounding(
    report: CheckReport, given: GivenTree, report_on: Callable[..., CheckReport]
) -> CheckReport:
    """A threshold such as 2.5 may be exact: it is taken as rounded only if that explains more."""
    case = report.diagnosis.case
    is_open = given.written.source == "dict" and case.decimals != case.decimals_shown
    if not is_open or not _trouble(report):
        return report
    rounded = replace(given, written=replace(given.written, decimals=case.decimals_shown))
    return min(report, report_on(rounded), key=_trouble)


def _trouble(report: CheckReport) -> int:
    return 2 if _doubts(report.diagnosis) else int(report.verdict == "slip")


def _doubts(diagnosis: Diagnosis) -> bool:
    """Is anything left that no one learner accounts for?"""
    is_wrong = any(f.name in ("not_majority", "not_mean") for f in diagnosis.findings)
    return not diagnosis.is_whole or diagnosis.ending.changes is None or is_wrong
