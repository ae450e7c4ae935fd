"""A table of cases with the tree's answers beside it, and that table as a file."""

from collections.abc import Collection

import numpy as np
import pandas as pd

from dtree_core.analysis.prediction.cases import in_batches
from dtree_core.base.i18n import _
from dtree_core.data.columns import kind_of
from dtree_core.data.frames import unseen_notice
from dtree_core.data.read import Reading
from dtree_core.export.tables import to_csv, to_xlsx
from dtree_core.model import Model, require_model

MOST_CLASS_COLUMNS = 20
_PLAIN_NUMBER = r"0|-?[1-9]\d{0,14}|-?(0|[1-9]\d*)\.\d*[1-9]"  # as a spreadsheet would show it
_MORE_THAN_A_NUMBER = r"0\d|\+|\d{16}"  # 007, +44 and long IDs
_MORE_OR_LESS_THAN_A_DATE = r".*:.*(Z|[-+]\d\d:?(\d\d)?)$|\d{4}\D\d\d?\D?$"  # a zone; a month


def answers(model: Model, cases: pd.DataFrame, taken: Collection[object] = ()) -> pd.DataFrame:
    """The predicted class and its probability, then each class's, unless there are very many.

    The columns' names avoid those that are `taken`.
    """
    shown = model.classes if len(model.classes) <= MOST_CLASS_COLUMNS else ()
    labels, numbers = [], []
    for _start, codes, probabilities in in_batches(model, cases):
        own = probabilities[np.arange(len(codes)), codes]
        labels.append(codes)
        numbers.append(np.column_stack([own, probabilities[:, : len(shown)]]))
    table = pd.DataFrame(np.concatenate(numbers), cases.index)
    table.insert(0, "label", model.table.target.levels.take(np.concatenate(labels)))
    names = [_("Predicted {target}").format(target=model.target), _("Probability")]
    names += [f"P({name})" for name in shown]
    for position, name in enumerate(names):
        while names[position] in taken:
            names[position] = name = f"{name}_"
    return table.set_axis(names, axis="columns")


def predictions_csv(model: Model, reading: Reading) -> str:
    """The file's own cells and separators, with the answers added, safe in a spreadsheet."""
    assert reading.written is not None
    added = answers(model, reading.frame, reading.written.columns)
    added = added.astype({added.columns[0]: "str"}).round(6)
    table = pd.concat([reading.written.astype("str"), added], axis="columns")
    if reading.settings.delimiter != "semicolon":
        return to_csv(table)
    return to_csv(table, sep=";", decimal="." if reading.settings.decimal == "." else ",")


def predictions_xlsx(model: Model, reading: Reading) -> bytes:
    """The file's own cells, with the answers added."""
    assert reading.written is not None
    columns = [
        _for_sheet(texts.astype("str"), values, is_feature=name in model.features)
        for (_heading, texts), (name, values) in zip(
            reading.written.items(), reading.frame.items(), strict=True
        )
    ]
    added = answers(model, reading.frame, reading.written.columns)
    return to_xlsx(pd.concat([*columns, added.round(6)], axis="columns"))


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


def unseen_sentence(unseen: dict[str, list[str]]) -> str:
    return str(unseen_notice(unseen)) if unseen else ""


def with_predictions(model: Model, cases: pd.DataFrame) -> pd.DataFrame:
    """A copy of the cases, with the predicted class and the probabilities as further columns."""
    require_model(model)
    read = model.understand(cases)
    return pd.concat([cases, answers(model, read, read.columns)], axis="columns")
