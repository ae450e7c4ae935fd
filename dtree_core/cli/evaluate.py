"""`dtree evaluate`: how well a tree does on rows that it has not seen."""

import argparse
import json
import sys

from dtree_core.base.i18n import _
from dtree_core.cli.lessons import add_model_arguments, source_and_model
from dtree_core.cli.output import add_output_argument, add_report_arguments, settle_format, write
from dtree_core.cli.source import second_table


def add_arguments(parser: argparse.ArgumentParser) -> None:
    ways = parser.add_argument_group("the rows to test (--seed decides the shuffle)")
    add = ways.add_mutually_exclusive_group().add_argument
    add("--folds", type=int, metavar="K", help="stratified cross-validation (default: 10 folds)")
    add("--holdout", type=float, metavar="SHARE", help="a stratified share of them, such as 0.3")
    add("--leave-one-out", action="store_true", help="each row in turn")
    add("--test", metavar="FILE", help="those of another file")
    add("--training", action="store_true", help="those that grew the tree, which flatters it")
    add = parser.add_argument
    add("--working", action="store_true", help="fill in the formula of every score")
    add_report_arguments(parser)
    add_output_argument(parser)
    add_model_arguments(parser)


def run(args: argparse.Namespace) -> None:
    from dtree_core.analysis.evaluation.report import evaluate, report
    from dtree_core.analysis.evaluation.results import Evaluation
    from dtree_core.text.page import as_document

    settle_format(args)
    source, model = source_and_model(args)
    if args.test is not None:  # the report names unseen values, so no warning is wanted
        evaluation = Evaluation(model, second_table(args.test, source, args))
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
        write(json.dumps(evaluation.to_dict(), ensure_ascii=False), args)
    else:
        blocks = report(evaluation, args.digits, args.working)
        write(as_document(blocks, args.format, source.name), args)


def _show_progress(done: int, total: int) -> None:
    line = _("Tested {done:,} of {total:,} trees").format(done=done, total=total)
    print(line if done < total else " " * 2 * len(line), end="\r", file=sys.stderr)
