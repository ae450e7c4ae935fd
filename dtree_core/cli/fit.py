"""`dtree fit`: grow a tree and write it out."""

import argparse
from dataclasses import replace
from itertools import starmap

from dtree_core.analysis.evaluation.rare import advice
from dtree_core.base.errors import DataError
from dtree_core.base.files import LESSON_ENDING
from dtree_core.base.i18n import _
from dtree_core.cli.case import one_case
from dtree_core.cli.learning import source_and_model
from dtree_core.cli.output import settle_format, write
from dtree_core.explanation.one_leaf import one_leaf
from dtree_core.export.formats import ENDINGS, PICTURES, PLAYERS
from dtree_core.lesson import Lesson


def run(args: argparse.Namespace) -> None:
    settle_format(args, ENDINGS | {"lesson": LESSON_ENDING})
    choices = {name: getattr(args, name) for name in ("title", "show", "direction", "depth")}
    picture = {name: choice for name, choice in choices.items() if choice is not None}
    has_case = args.row is not None or bool(args.value)
    if args.format in PLAYERS:  # it has a title too
        picture.pop("title", None)
    if (picture or has_case) and args.format not in PICTURES:
        problem = _("Those choices are for a picture ({pictures}), not for {format}.")
        raise DataError(problem.format(pictures=", ".join(PICTURES), format=args.format))
    source, model = source_and_model(args)
    picture |= {"case": one_case(model, source.frame, args)} if has_case else {}
    if leaf := one_leaf(model):
        flags = " ".join(starmap(_flag, leaf.changes.items()))
        args.notices += (f"{leaf} ({flags})" if flags else str(leaf),)
    if lost := advice(model):
        args.notices += (f"{lost} (--class-weights balanced, --cutoff)",)
    if args.format == "lesson":
        if model.options.needs_validation:
            source = replace(source, validation=model.recipe.validation)
        write(Lesson(source, model.algorithm, model.options, model.edits).to_json(), args)
    elif args.format in PLAYERS:
        size = {} if args.max_nodes is None else {"max_nodes": args.max_nodes}
        player = model.show(args.format, title=args.title or source.title, rows=args.rows, **size)
        args.notices += tuple(f"{note} (--max-nodes)" for note in player.deck.left_out)
        write(str(player), args)
    else:
        write(model.export(args.format, **picture), args)


def _flag(option: str, value: object) -> str:
    name = option.replace("_", "-")
    return f"--no-{name}" if value is False else f"--{name} {value}"
