"""`dtree segments`: a line for each leaf, with its rule, size, rate and lift."""

import argparse
import json

from dtree_core.analysis.segments.report import as_csv, as_frame, as_xlsx, report, segments_on
from dtree_core.cli.arguments import REPORTS
from dtree_core.cli.learning import source_and_model
from dtree_core.cli.output import settle_format, write, write_json
from dtree_core.cli.source import second_table
from dtree_core.export.formats import TABLE_ENDINGS
from dtree_core.text.page import as_document


def run(args: argparse.Namespace) -> None:
    settle_format(args, REPORTS | TABLE_ENDINGS)
    source, model = source_and_model(args)
    test = None if args.test is None else second_table(args.test, source, args)
    segments = segments_on(model, test)
    if args.format == "json":
        write_json(json.loads(as_frame(segments).to_json(orient="records")), args)
    elif args.format == "xlsx":
        write(as_xlsx(segments), args)
    elif args.format == "csv":
        data = as_csv(segments)
        write(data if args.output else data.decode("utf-8-sig"), args)
    else:
        write(as_document(report(segments), args.format, source.name), args)
