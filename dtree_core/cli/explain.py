"""`dtree explain`: the working at one node."""

import argparse

from dtree_core.cli.learning import source_and_model
from dtree_core.cli.output import settle_format, write, write_json
from dtree_core.explanation.working import full_working
from dtree_core.teach.handout import explanations, handout
from dtree_core.text.page import as_document


def run(args: argparse.Namespace) -> None:
    settle_format(args)
    source, model = source_and_model(args)
    explanation = model.explain(args.path)
    if args.format == "json":
        found = [e.to_dict() for e in explanations(model)] if args.all else explanation.to_dict()
        write_json(found, args)
    elif args.all:
        write(handout(model, args.format, source.name, args.digits), args)
    else:
        write(as_document(full_working(explanation, args.digits), args.format, source.name), args)
