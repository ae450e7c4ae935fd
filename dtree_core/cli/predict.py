"""`dtree predict`: the tree's answers for a file of cases, or its reasons for one case."""

import argparse

import pandas as pd

from dtree_core.analysis.prediction.cases import Predictor, unseen_values
from dtree_core.analysis.prediction.journey import journey
from dtree_core.analysis.prediction.predictions import (
    predictions_csv,
    predictions_xlsx,
    unseen_sentence,
)
from dtree_core.analysis.prediction.tracing import Trace
from dtree_core.base.errors import DataError
from dtree_core.base.i18n import _
from dtree_core.cli.arguments import REPORTS
from dtree_core.cli.case import one_case
from dtree_core.cli.learning import source_and_model
from dtree_core.cli.output import settle_format, write, write_json
from dtree_core.cli.source import second_reading
from dtree_core.data.read import Reading
from dtree_core.export.formats import TABLE_ENDINGS
from dtree_core.export.tables import for_excel
from dtree_core.model import Model
from dtree_core.options import require_one_of
from dtree_core.text.page import as_document


def run(args: argparse.Namespace) -> None:
    is_one_case = args.row is not None or args.value
    if not is_one_case and args.cases is None:
        raise DataError(_("Give a file of cases, or one case with --value or --row."))
    endings, usual = (REPORTS, "text") if is_one_case else (TABLE_ENDINGS, "csv")
    require_one_of("--format", args.format or usual, endings)
    settle_format(args, endings, usual)
    source, model = source_and_model(args)
    reading = None if args.cases is None else second_reading(args.cases, source, args)
    if reading and not is_one_case:
        write_table(model, reading, args)
    else:
        _write_case(model, reading.frame if reading else source.frame, source.name, args)


def write_table(model: Predictor, reading: Reading, args: argparse.Namespace) -> None:
    if unseen := unseen_values(model, reading.frame):
        args.notices += (unseen_sentence(unseen),)
    if args.format == "xlsx":
        return write(predictions_xlsx(model, reading), args)
    text = predictions_csv(model, reading)
    write(for_excel(text) if args.output else text, args)


def _write_case(model: Model, rows: pd.DataFrame, title: str, args: argparse.Namespace) -> None:
    trace = Trace(model, one_case(model, rows, args, needs_row=args.cases is not None))
    if args.format == "json":
        write_json(trace.to_dict(), args)
    else:
        write(as_document(journey(trace, args.digits), args.format, title), args)
