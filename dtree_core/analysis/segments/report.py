"""The segments as a table, with the sentences that say which rows it counts."""

from collections.abc import Callable
from functools import partial
from math import isnan
from typing import Any, NamedTuple

import pandas as pd

from dtree_core.analysis.evaluation import testing
from dtree_core.analysis.evaluation.results import evaluation_of
from dtree_core.analysis.segments.counts import Segments, Tally
from dtree_core.analysis.segments.rules import plain_rules
from dtree_core.base.i18n import _
from dtree_core.export.tables import for_excel, to_csv, to_xlsx
from dtree_core.model import Model, require_model
from dtree_core.text.document import Block, Grid, Paragraph
from dtree_core.text.numbers import number, percent, weight
from dtree_core.text.phrases import cutoff_rule, together


class Field(NamedTuple):
    """A column of the table."""

    rows: str  # which rows it counts, if any
    title: str
    values: Any
    show: Callable[[Any], str] = str

    @property
    def name(self) -> str:
        both = _("{title} ({rows})").format(title=self.title, rows=self.rows)
        return both if self.rows else self.title

    def text(self, leaf: int) -> str:
        value = self.values[leaf]
        return "–" if isinstance(value, float) and isnan(value) else self.show(value)


def fields(segments: Segments) -> list[Field]:
    tree = segments.model.tree
    contents = tree.contents
    answers = contents.predictions(contents.answers[tree.root.leaves])
    show = contents.text if tree.is_regression else str
    found = [
        Field("", _("Leaf"), range(1, tree.n_leaves + 1)),
        Field("", _("Rule"), plain_rules(tree)),
        Field(
            "", _("Predicted"), answers if tree.is_regression else _names(segments, answers), show
        ),
    ]
    for rows, tally in _tallies(segments).items():
        found += _counts(segments, tally, rows)
    return found


def _tallies(segments: Segments) -> dict[str, Tally]:
    """By the name of the rows that each counts."""
    tallies = {_("training"): segments.training}
    if segments.tested and segments.held_out:
        tallies[_("seen") if segments.tested.overlap[1] else _("held out")] = segments.held_out
    return tallies


def _names(segments: Segments, labels: Any) -> list[str]:
    return [segments.model.classes[label] for label in labels]


def _counts(segments: Segments, tally: Tally, rows: str) -> list[Field]:
    field, contents = partial(Field, rows), segments.model.tree.contents
    found = [field(_("Rows"), tally.rows, weight), field(_("Share"), tally.shares, percent)]
    if segments.positive is None:
        found.append(field(_("Mean"), tally.rates, contents.text))
    else:
        found.append(field(_("Positives"), tally.sums, weight))
        found.append(field(_("Rate"), tally.rates, percent))
    return found + [field(_("Lift"), tally.lifts, _lift)] * tally.has_lift


def _lift(lift: float) -> str:
    return number(lift, digits=2)


def as_frame(segments: Segments) -> pd.DataFrame:
    return pd.DataFrame({field.name: field.values for field in fields(segments)})


def as_xlsx(segments: Segments) -> bytes:
    """The cells hold every digit, and show as few as the page does."""
    formats: dict[object, str] = {percent: "0.0%", _lift: "0.00"}
    styles = [
        {"num_format": "@", "text_wrap": True}
        if isinstance(field.values[0], str)
        else {"num_format": formats.get(field.show, "General")}
        for field in fields(segments)
    ]
    return to_xlsx(
        as_frame(segments), notes=[which_rows(segments), *notes(segments)], styles=styles
    )


def as_csv(segments: Segments) -> bytes:
    return for_excel(to_csv(as_frame(segments)))


def which_rows(segments: Segments) -> str:
    model, tested = segments.model, segments.tested
    training = _("Training: the {count} rows that grew this tree.")
    training = training.format(count=weight(segments.training.rows.sum()))
    if tested is None or segments.held_out is None:
        return together(training, _("No rows were held out, so these figures flatter the tree."))
    if tested.overlap[1]:
        sentence = _("Seen: {count} rows that grew or pruned it, so they are not held out.")
    elif tested.is_own_test_share:
        sentence = _(
            "Held out: {count} rows of the table, drawn with seed {seed}, which neither grew nor "
            "pruned it."
        )
    else:
        sentence = _("Held out: the {count} rows of the test table.")
    count = weight(segments.held_out.rows.sum())
    repeated = "" if tested.overlap[1] else testing.on_repeated_rows(tested)
    return together(training, sentence.format(count=count, seed=model.options.seed), repeated)


def notes(segments: Segments) -> list[str]:
    model, tested = segments.model, segments.tested
    tallies = _tallies(segments)
    show = model.tree.contents.text if segments.positive is None else percent
    if segments.positive is None:
        meaning = _("The mean is of {target}. Over all the rows it is {overall}.")
        lift = _("Lift is a leaf's mean over that.") * segments.training.has_lift
    else:
        meaning = _(
            "The rate is the share with {target} = {label}. Over all the rows it is {overall}."
        )
        lift = _("Lift is a leaf's rate over that.")
    meaning = meaning.format(
        target=model.target,
        label="" if segments.positive is None else model.classes[segments.positive],
        overall=_(", ").join(
            _("{title} ({rows})").format(title=show(tally.overall), rows=rows)
            for rows, tally in tallies.items()
        ),
    )
    weighted = _("Class weights decide what a leaf predicts, but are not in these figures.")
    gaps = _("A row that lacks a tested value is counted in the heaviest branch.")
    chosen = _("Anything chosen with the held-out rows in view, such as α, can still flatter it.")
    imported = _("Your tree was grown elsewhere. If it learnt from these rows, none is held out.")
    sentences = [
        together(meaning, lift),
        cutoff_rule(model.tree),
        weighted * bool(model.options.class_weights),
        gaps * any(tally.has_gaps for tally in tallies.values()),
        chosen * bool(tested and tested.is_own_test_share),
        imported * bool(tested and model.is_imported),
    ]
    return [sentence for sentence in sentences if sentence]


def report(segments: Segments) -> list[Block]:
    columns = fields(segments)
    columns.append(columns.pop(1))  # the rule is long, so in print it comes last
    rows = [[field.text(leaf) for field in columns] for leaf in range(segments.model.tree.n_leaves)]
    grid = Grid([field.name for field in columns], rows, text_columns=(0, 1, len(columns) - 1))
    return [Paragraph(which_rows(segments)), grid, *(Paragraph(x, "note") for x in notes(segments))]


def segments_on(model: Model, test: pd.DataFrame | None, positive: Any = None) -> Segments:
    """`test` is understood already. Without it, the model's own `test_rows` are held out."""
    test = model.test_rows if test is None else test
    return Segments(model, None if test is None else evaluation_of(model, test), positive)


def segments(model: Model, test: pd.DataFrame | None = None, positive: Any = None) -> pd.DataFrame:
    """A line for each leaf: its rule, size, rate of `positive` and lift; or for a number, its mean.

    Held out are the rows of `test`, or else those that `test_share` kept from the tree.
    """
    require_model(model)
    if test is not None:
        test = model.understand(test, *model.table.columns, model.table.target)
    return as_frame(segments_on(model, test, positive))
