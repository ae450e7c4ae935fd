"""`dtree fit`: grow a tree and write it out."""

import argparse
from dataclasses import replace

from dtree_core.cli.lessons import add_model_arguments, source_and_model
from dtree_core.cli.output import add_output_argument, write
from dtree_core.render.export.formats import FORMATS, format_of


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--format", choices=[*FORMATS, "lesson"], help="default: as OUT is named, or else text"
    )
    add_output_argument(parser)
    add_model_arguments(parser)


def run(args: argparse.Namespace) -> None:
    from dtree_core.lesson import ENDING, Lesson

    source, model = source_and_model(args)
    name = str(args.output)
    format = args.format or ("lesson" if name.endswith(ENDING) else format_of(name))
    if format == "lesson":
        if model.options.needs_validation:
            source = replace(source, validation=model.recipe.validation)
        write(Lesson(source, model.algorithm, model.options, model.edits).to_json(), args)
    else:
        write(model.export(format), args)
