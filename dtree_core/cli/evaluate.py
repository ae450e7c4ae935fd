"""`dtree evaluate`: how well a tree does on rows that it has not seen."""

import argparse
import sys

from dtree_core.analysis.evaluation.cutoff_report import suggested
from dtree_core.analysis.evaluation.report import evaluate, report
from dtree_core.analysis.evaluation.results import ClassEvaluation, evaluation_of
from dtree_core.base.errors import DataError
from dtree_core.base.i18n import _
from dtree_core.cli.learning import source_and_model
from dtree_core.cli.output import settle_format, write, write_json
from dtree_core.cli.source import second_table
from dtree_core.text.document import Heading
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
    found, blocks = evaluation.to_dict(), report(evaluation, args.digits, args.working)
    asked = {"miss": args.miss_cost, "false_alarm": args.false_alarm_cost}
    if costs := {name: cost for name, cost in asked.items() if cost is not None}:
        if not isinstance(evaluation, ClassEvaluation):
            raise DataError(_("A regression tree has no classes, so it takes no cut-off."))
        best = evaluation.suggest_cutoff(**costs)
        found["suggested"] = {"positive": best.positive, "cutoff": best.cutoff, "cost": best.cost}
        blocks += [Heading(_("Cut-off")), *suggested(evaluation, best)]
    if args.format == "json":
        write_json(found, args, indent=None)
    else:
        write(as_document(blocks, args.format, source.name), args)


def _show_progress(done: int, total: int) -> None:
    line = _("Tested {done:,} of {total:,} trees").format(done=done, total=total)
    print(line if done < total else " " * 2 * len(line), end="\r", file=sys.stderr)
