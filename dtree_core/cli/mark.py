"""`dtree mark`: a class's marks from the answers files that they handed in."""

import argparse
import sys
from pathlib import Path

import pandas as pd

from dtree_core.base.errors import DataError
from dtree_core.base.files import format_for, write_files
from dtree_core.base.i18n import _
from dtree_core.cli.output import write
from dtree_core.export.tables import for_excel, to_csv, to_xlsx
from dtree_core.teach.homework.marks import mark
from dtree_core.teach.homework.register import is_key
from dtree_core.text.document import Heading
from dtree_core.text.page import as_document

SPREADSHEETS = {"csv": ".csv", "xlsx": ".xlsx"}


def run(args: argparse.Namespace) -> None:
    chart = args.chart
    if chart is None and args.output and args.output.suffix:
        chart = args.output.with_name(f"{args.output.stem}-slips.html")
    for path in (args.output, args.details):
        format_for(path, SPREADSHEETS, None, "csv")
    format_for(chart, {"html": ".html"}, None, "html")
    if chart and chart.is_file() and is_key(chart.read_bytes()):
        raise DataError(_("{name} is an input, so it is not written over.").format(name=chart))

    marks = mark(args.folder, args.answers)
    tables = {args.output: marks.table} | ({args.details: marks.answers} if args.details else {})
    files = {path: _spreadsheet(table, path) for path, table in tables.items() if path}
    if chart:
        title = _("Batch {mark}").format(mark=marks.key.batch)
        files[chart] = as_document([Heading(title, 1), *marks.blocks()], "html", title).encode()
    write_files(files)
    if args.output is None:
        write(to_csv(tables[None]), args)
    else:
        print(*files, sep="\n")
    print(marks, file=sys.stderr)


def _spreadsheet(table: pd.DataFrame, path: Path) -> bytes:
    is_workbook = format_for(path, SPREADSHEETS, None, "csv") == "xlsx"
    return to_xlsx(table) if is_workbook else for_excel(to_csv(table))
