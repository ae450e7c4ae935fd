"""A table of cases with the tree's answers beside it, and that table as a file."""

from collections.abc import Collection

import numpy as np
import pandas as pd

from dtree_core.analysis.cases import in_batches
from dtree_core.data.notices import quoted, some
from dtree_core.data.read import Reading
from dtree_core.fitted import Fitted
from dtree_core.i18n import _
from dtree_core.render import escape

MOST_CLASS_COLUMNS = 20


def answers(model: Fitted, cases: pd.DataFrame, taken: Collection[object] = ()) -> pd.DataFrame:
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


def predictions_csv(model: Fitted, reading: Reading) -> str:
    """The file's own cells and separators, with the answers added, safe in a spreadsheet."""
    assert reading.written is not None
    added = answers(model, reading.frame, reading.written.columns)
    table = pd.concat([reading.written, added], axis="columns")
    for name in [*reading.written.columns, added.columns[0]]:
        cells = table[name].astype("str")
        risky = cells.str.match(r"\s*[-+=@]")
        table[name] = cells.mask(risky, cells[risky].map(escape.spreadsheet))
    semicolons = reading.settings.delimiter == "semicolon"
    return table.round(6).to_csv(
        index=False,
        header=[str(escape.spreadsheet(name)) for name in table.columns],
        sep=";" if semicolons else ",",
        decimal="," if semicolons and reading.settings.decimal != "." else ".",
        lineterminator="\n",
    )


def for_excel(text: str) -> bytes:
    """Without the byte-order mark, Excel reads UTF-8 in the computer's own code page."""
    return text.encode("utf-8-sig")


def unseen_sentence(unseen: dict[str, list[str]]) -> str:
    if not unseen:
        return ""
    values = some(f"{name} = {some(map(quoted, new), 3)}" for name, new in unseen.items())
    return _("Values never seen in training count as unknown: {values}.").format(values=values)
