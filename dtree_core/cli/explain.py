"""`dtree explain`: the working at one node."""

import argparse
import json

from dtree_core.cli.lessons import add_model_arguments, source_and_model
from dtree_core.cli.output import add_output_argument, add_report_arguments, settle_format, write


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--path", action="append", default=[], metavar="BRANCH", help="once for each branch down")
    add("--all", action="store_true", help="the working of the whole tree, as a handout")
    add_report_arguments(parser)
    add_output_argument(parser)
    add_model_arguments(parser)


def run(args: argparse.Namespace) -> None:
    from dtree_core.explanation.working import full_working
    from dtree_core.teach.handout import explanations, handout
    from dtree_core.text.page import as_document

    settle_format(args)
    source, model = source_and_model(args)
    explanation = model.explain(args.path)
    if args.format == "json":
        found = [e.to_dict() for e in explanations(model)] if args.all else explanation.to_dict()
        write(json.dumps(found, ensure_ascii=False, indent=2), args)
    elif args.all:
        write(handout(model, args.format, source.name, args.digits), args)
    else:
        write(as_document(full_working(explanation, args.digits), args.format, source.name), args)
