"""One case, from `--row` and `--value`."""

import argparse
from typing import Any

import pandas as pd

from dtree_core.analysis.prediction.tracing import typed_values
from dtree_core.base.errors import DataError
from dtree_core.base.i18n import _
from dtree_core.data.table import require_columns
from dtree_core.model import Model


def one_case(
    model: Model, rows: pd.DataFrame, args: argparse.Namespace, needs_row: bool = False
) -> dict[str, Any]:
    case = {}
    if args.row is not None or needs_row:
        if not 1 <= (args.row or 0) <= len(rows):
            raise DataError(_("Give --row a number from 1 to {count:,}.").format(count=len(rows)))
        require_columns([column.name for column in model.tested], rows.columns)
        case = {name: rows[name].iloc[args.row - 1] for name in model.features if name in rows}
    return case | typed_values(model, dict(map(_pair, args.value)))


def _pair(text: str) -> tuple[str, str]:
    name, sign, value = text.partition("=")
    if not sign:
        raise DataError(_("Write --value as COLUMN=VALUE, not {text}.").format(text=text))
    return name.strip(), value
