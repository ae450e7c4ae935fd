"""`dtree worksheet`: question sheets and their key."""

import argparse

from dtree_core.base.errors import DataError
from dtree_core.base.i18n import _
from dtree_core.cli.learning import source_and_model
from dtree_core.teach.spec import QUIZZES, SECRET_SEEDS
from dtree_core.teach.worksheet import worksheet, worksheet_for

_MADE_UP = {"variants", "rows", "with_numeric", "with_missing", "story"}
_ALWAYS = {"file", "algorithm", "task", "seed", "format", "output", "overwrite", "lang"}
_ALWAYS |= {"roster", "working"}


def run(args: argparse.Namespace) -> None:
    suffix = args.output.suffix[1:]
    if suffix.isascii() and suffix.isalpha() and not args.output.is_dir():
        message = _("Worksheets are several files, so -o names a folder, not {name}.")
        raise DataError(message.format(name=args.output))
    given = {name for name, value in vars(args).items() if value != args.default_of(name)}
    if args.file is None:
        _refuse(given - _MADE_UP - _ALWAYS, _("{flag} goes with a FILE of your own."))
        sheets = worksheet(
            args.variants,
            args.seed,
            args.algorithm,
            task=args.task or "classification",
            rows=args.rows,
            numeric=args.with_numeric,
            missing=args.with_missing,
            story=args.story,
            roster=args.roster,
        )
    else:
        _refuse(given & _MADE_UP, _("{flag} is for made-up tables, so it cannot go with a FILE."))
        source, model = source_and_model(args)
        sheets = worksheet_for(model, source.title, args.roster)
    *handed_out, key = sheets.save(args.output, args.format, args.overwrite, args.working)
    print(*handed_out, key, sep="\n")
    advice = (
        _("Import {questions}. Students must not be sent it, or {key}: both hold the answers.")
        if args.format in QUIZZES
        else _("Hand out {questions}, and keep {key} to yourself.")
    )
    questions = handed_out[0].parent if sheets.students else handed_out[0]
    args.notices = [*args.notices, advice.format(questions=questions, key=key)]
    if sheets.seed is not None and sheets.seed not in SECRET_SEEDS:
        args.notices.append(_("A short seed can be guessed, and whoever has it can make the key."))


def _refuse(names: set[str], message: str) -> None:
    if names:
        flag = "--" + min(names).removesuffix("_columns").replace("_", "-")
        raise DataError(message.format(flag=flag))
