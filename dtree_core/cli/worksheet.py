"""`dtree worksheet`: question sheets and their key."""

import argparse
from pathlib import Path

from dtree_core.base.errors import DataError
from dtree_core.base.i18n import _
from dtree_core.cli.lessons import add_model_arguments, source_and_model
from dtree_core.teach.spec import ROWS, ExerciseSpec
from dtree_core.teach.stories import STORIES

_MADE_UP = {"variants", "rows", "with_numeric", "with_missing", "story"}
_ALWAYS = {"file", "algorithm", "seed", "format", "output", "overwrite", "lang"}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--format", choices=("html", "latex", "markdown", "text"), default="html")
    add("-o", "--output", type=Path, default=Path(), metavar="FOLDER", help="for the two files")
    add("--overwrite", action="store_true", help="replace the files of another worksheet")

    seed = "The same --seed gives the same sheets (default: 0)."
    add = parser.add_argument_group("made-up tables, when there is no FILE", seed).add_argument
    add("-n", "--variants", type=int, default=1, metavar="N", help="each with a table of its own")
    add("--rows", type=int, default=ExerciseSpec.rows, metavar="N", help=f"{ROWS[0]} to {ROWS[-1]}")
    add("--with-numeric", action="store_true", help="make one column numeric")
    add("--with-missing", action="store_true", help="leave two cells empty")
    add("--story", choices=STORIES, help="default: each in turn")

    add_model_arguments(parser, "id3", optional=True)
    parser.set_defaults(default_of=parser.get_default)


def run(args: argparse.Namespace) -> None:
    from dtree_core.teach.exercise import title_of
    from dtree_core.teach.worksheet import worksheet, worksheet_for

    suffix = args.output.suffix[1:]
    if suffix.isascii() and suffix.isalpha() and not args.output.is_dir():
        message = _("Worksheets are two files, so -o names a folder, not {name}.")
        raise DataError(message.format(name=args.output))
    given = {name for name, value in vars(args).items() if value != args.default_of(name)}
    if args.file is None:
        _refuse(given - _MADE_UP - _ALWAYS, _("{flag} goes with a FILE of your own."))
        sheets = worksheet(
            args.variants,
            args.seed or 0,
            args.algorithm or args.usual_algorithm,
            rows=args.rows,
            numeric=args.with_numeric,
            missing=args.with_missing,
            story=args.story,
        )
    else:
        _refuse(given & _MADE_UP, _("{flag} is for made-up tables, so it cannot go with a FILE."))
        source, model = source_and_model(args)
        sheets = worksheet_for(model, title_of(source))
    print(*sheets.save(args.output, args.format, args.overwrite), sep="\n")


def _refuse(names: set[str], message: str) -> None:
    if names:
        flag = "--" + min(names).removesuffix("_columns").replace("_", "-")
        raise DataError(message.format(flag=flag))
