"""A table of cases with the tree's answers beside it, and that table as a file."""

from collections.abc import Collection

import numpy as np
import pandas as pd

from dtree_core.analysis.prediction.cases import Predictor, in_batches
from dtree_core.base.i18n import _
from dtree_core.data.columns import kind_of, name_of
from dtree_core.data.frames import unseen_notice
from dtree_core.data.read import Reading
from dtree_core.export.tables import to_csv, to_xlsx
from dtree_core.model import Model, require_model
from dtree_core.text.phrases import counted, cutoff_rule, some_of

MOST_CLASS_COLUMNS = 20
_PLAIN_NUMBER = r"0|-?[1-9]\d{0,14}|-?(0|[1-9]\d*)\.\d*[1-9]"  # as a spreadsheet would show it
_MORE_THAN_A_NUMBER = r"0\d|\+|\d{16}"  # 007, +44 and long IDs
_MORE_OR_LESS_THAN_A_DATE = r".*:.*(Z|[-+]\d\d:?(\d\d)?)$|\d{4}\D\d\d?\D?$"  # a zone; a month


def answers(model: Predictor, cases: pd.DataFrame, taken: Collection[object] = ()) -> pd.DataFrame:
    """The prediction, any probabilities, and one tree's leaf. The names avoid those `taken`."""
    names = [_("Predicted {target}").format(target=model.target)]
    if model.is_regression:
        table = pd.DataFrame(model.predict_codes(cases), cases.index)
    else:
        shown = model.classes if len(model.classes) <= MOST_CLASS_COLUMNS else ()
        names += [_("Probability"), *(f"P({name})" for name in shown)]
        table = _classes(model, cases, len(shown))
    if isinstance(model, Model):
        names.append(_("Leaf"))
        table["leaf"] = model.tree.leaves_for(model.table.numbers(cases, model.tree.columns_used))
    for position, name in enumerate(names):
        while names[position] in taken:
            names[position] = name = f"{name}_"
    return table.set_axis(names, axis="columns")


def _classes(model: Predictor, cases: pd.DataFrame, n_shown: int) -> pd.DataFrame:
    """The predicted class and its probability, then those of the first classes."""
    labels, numbers = [], []
    for _start, codes, probabilities in in_batches(model, cases):
        own = probabilities[np.arange(len(codes)), codes]
        labels.append(codes)
        numbers.append(np.column_stack([own, probabilities[:, :n_shown]]))
    table = pd.DataFrame(np.concatenate(numbers), cases.index)
    table.insert(0, "label", model.table.target.levels.take(np.concatenate(labels)))
    return table


def predictions_csv(model: Predictor, reading: Reading) -> str:
    """The file's own cells and separators, with the answers added, safe in a spreadsheet."""
    assert reading.written is not None
    added = answers(model, reading.frame, reading.written.columns)
    if not model.is_regression:
        added = added.astype({added.columns[0]: "str"}).round(6)
    table = pd.concat([reading.written.astype("str"), added], axis="columns")
    if reading.settings.delimiter != "semicolon":
        return to_csv(table)
    return to_csv(table, sep=";", decimal="." if reading.settings.decimal == "." else ",")


def predictions_xlsx(model: Predictor, reading: Reading) -> bytes:
    """The file's own cells, with the answers added."""
    assert reading.written is not None
    columns = [
        _for_sheet(texts.astype("str"), values, is_feature=name in model.features)
        for (_heading, texts), (name, values) in zip(
            reading.written.items(), reading.frame.items(), strict=True
        )
    ]
    added = answers(model, reading.frame, reading.written.columns)
    added = added if model.is_regression else added.round(6)
    return to_xlsx(pd.concat([*columns, added], axis="columns"), notes=_notes(model))


def _notes(model: Predictor) -> list[str]:
    """The workbook is passed on without the page that says these things."""
    if not isinstance(model, Model):
        return []
    weighted = _("The probabilities include class weights, so they are not the real rates.")
    return [*filter(None, [cutoff_rule(model.tree), weighted * bool(model.options.class_weights)])]


def _for_sheet(texts: pd.Series, values: pd.Series, is_feature: bool) -> pd.Series:
    """Numbers and dates where that loses nothing, and elsewhere the text as it was written."""
    read = texts[values.notna()]
    if kind_of(values) == "date":
        is_text = read.str.match(_MORE_OR_LESS_THAN_A_DATE).any()
    elif kind_of(values) == "numeric" and is_feature:
        is_text = read.str.match(_MORE_THAN_A_NUMBER).any()
    else:  # nothing says that 1.10 is an amount here, and not a version
        is_text = (~read.str.fullmatch(_PLAIN_NUMBER)).any()
        values = values if is_text else read.astype(float).reindex(texts.index)
    return texts if is_text else values.astype(object).fillna(texts).rename(str(texts.name))


def summary(model: Model, predicted: pd.Series) -> str:
    """Of the first column of `answers`."""
    if model.is_regression:
        sentence = _("The tree's answers run from {lowest} to {highest}, with a mean of {mean}.")
        low, high, mean = map(model.tree.contents.text, predicted.agg(["min", "max", "mean"]))
        return sentence.format(lowest=low, highest=high, mean=mean)
    counts = predicted.value_counts()
    named = {name_of(label): f"{count:,}" for label, count in counts[counts > 0].items()}
    return _("The tree's answers: {counts}.").format(counts=some_of(counted(model.target, named)))


def unseen_sentence(unseen: dict[str, list[str]]) -> str:
    return str(unseen_notice(unseen)) if unseen else ""


def with_predictions(model: Model, cases: pd.DataFrame) -> pd.DataFrame:
    """A copy of the cases, with the prediction, any probabilities and the leaf added."""
    require_model(model)
    read = model.understand(cases)
    return pd.concat([cases, answers(model, read, read.columns)], axis="columns")
