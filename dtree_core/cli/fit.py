"""`dtree fit`: grow a tree and write it out."""

import argparse
from dataclasses import replace
from itertools import starmap

from dtree_core.base.files import LESSON_ENDING
from dtree_core.cli.learning import source_and_model
from dtree_core.cli.output import settle_format, write
from dtree_core.explanation.one_leaf import one_leaf
from dtree_core.export.formats import ENDINGS, PLAYERS
from dtree_core.lesson import Lesson


def run(args: argparse.Namespace) -> None:
    settle_format(args, ENDINGS | {"lesson": LESSON_ENDING})
    source, model = source_and_model(args)
    if leaf := one_leaf(model):
        flags = " ".join(starmap(_flag, leaf.changes.items()))
        args.notices += (f"{leaf} ({flags})" if flags else str(leaf),)
    if args.format == "lesson":
        if model.options.needs_validation:
            source = replace(source, validation=model.recipe.validation)
        write(Lesson(source, model.algorithm, model.options, model.edits).to_json(), args)
    elif args.format in PLAYERS:
        size = {} if args.max_nodes is None else {"max_nodes": args.max_nodes}
        player = model.show(args.format, title=source.title, rows=args.rows, **size)
        args.notices += tuple(f"{note} (--max-nodes)" for note in player.deck.left_out)
        write(str(player), args)
    else:
        write(model.export(args.format), args)


def _flag(option: str, value: object) -> str:
    name = option.replace("_", "-")
    return f"--no-{name}" if value is False else f"--{name} {value}"
