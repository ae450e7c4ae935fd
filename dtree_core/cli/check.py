"""`dtree check`: why a tree from elsewhere is not the algorithm's; or a table of a class's."""

import argparse
from pathlib import Path

from dtree_core.analysis.checking.report import CheckReport, check
from dtree_core.analysis.checking.submissions import class_records, class_table
from dtree_core.base.errors import DataError
from dtree_core.base.limits import MAX_IMPORT_MB
from dtree_core.cli.learning import source_and_options
from dtree_core.cli.output import settle_format, write, write_json
from dtree_core.text.page import as_document


def run(args: argparse.Namespace) -> None:
    settle_format(args)
    source, options = source_and_options(args)
    # The source has left the identifiers out, unless asked not to.
    options |= {"task": args.task, "keep_identifiers": True, "explained": args.findings}

    def report_on(name: str) -> CheckReport:
        with Path(name).open("rb") as file:
            tree = file.read(MAX_IMPORT_MB * 2**20 + 1)  # enough for the reader to refuse it
        return check(tree, source.frame, source.target, args.algorithm, source.ignore, **options)

    def report_or_problem(name: str) -> CheckReport | str:
        try:
            return report_on(name)
        except DataError as error:
            return str(error)
        except OSError as error:
            return error.strerror or str(error)

    is_json = args.format == "json"
    if len(args.trees) == 1:
        report = report_on(args.trees[0])
        write(report.to_json() if is_json else report.to_document(args.format, args.digits), args)
        return
    submissions = {name: report_or_problem(name) for name in args.trees}
    if is_json:
        write_json(class_records(submissions), args)
    else:
        write(as_document(class_table(submissions), args.format, source.target), args)
