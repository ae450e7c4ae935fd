"""`dtree evaluate`: how well a tree does on rows that it has not seen."""

import argparse
import sys

from dtree_core.analysis.evaluation.report import evaluate, report
from dtree_core.analysis.evaluation.results import evaluation_of
from dtree_core.base.i18n import _
from dtree_core.cli.learning import source_and_model
from dtree_core.cli.output import settle_format, write, write_json
from dtree_core.cli.source import second_table
from dtree_core.text.page import as_document


def run(args: argparse.Namespace) -> None:
    settle_format(args)
    source, model = source_and_model(args)
    if args.test is not None:  # the report names unseen values, so no warning is wanted
        evaluation = evaluation_of(model, second_table(args.test, source, args))
    else:
        evaluation = evaluate(
            model,
            folds=args.folds,
            holdout=args.holdout,
            leave_one_out=args.leave_one_out,
            training=args.training,
            seed=model.options.seed,
            progress=_show_progress if sys.stderr.isatty() else None,
        )
    if args.format == "json":
        write_json(evaluation.to_dict(), args, indent=None)
    else:
        blocks = report(evaluation, args.digits, args.working)
        write(as_document(blocks, args.format, source.name), args)


def _show_progress(done: int, total: int) -> None:
    line = _("Tested {done:,} of {total:,} trees").format(done=done, total=total)
    print(line if done < total else " " * 2 * len(line), end="\r", file=sys.stderr)
