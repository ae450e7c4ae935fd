"""A table and a model from the arguments, where FILE may also be a lesson file."""

import argparse
from typing import TYPE_CHECKING

from dtree_core.base.errors import DataError
from dtree_core.base.i18n import _
from dtree_core.cli.learning import add_learning_arguments, model_from
from dtree_core.cli.source import add_source_arguments, source_from
from dtree_core.options import PRESETS, without_unused

if TYPE_CHECKING:
    from dtree_core.data.source import Source
    from dtree_core.lesson import Lesson
    from dtree_core.model import Model


def add_model_arguments(
    parser: argparse.ArgumentParser, algorithm: str = "c45", optional: bool = False
) -> None:
    add_source_arguments(parser, optional)
    add_learning_arguments(parser, algorithm)
    parser.set_defaults(algorithm=None, usual_algorithm=algorithm)


def source_and_lesson(args: argparse.Namespace) -> tuple["Source", "Lesson | None"]:
    from dtree_core.lesson import is_lesson, read_lesson

    if not is_lesson(args.file):
        return source_from(args), None
    if args.numeric_columns or args.categorical_columns or args.date_columns:
        raise DataError(_("The kinds of a lesson's columns cannot be changed here."))
    lesson = read_lesson(args.file)
    source = lesson.source.with_target(args.target or lesson.source.target)
    kept = source.identifiers if args.keep_identifiers else ()
    return source.with_ignore([*(n for n in source.ignore if n not in kept), *args.ignore]), lesson


def source_and_model(args: argparse.Namespace) -> tuple["Source", "Model"]:
    """A lesson's options apply unless a flag changes them. `--algorithm` starts afresh."""
    source, lesson = source_and_lesson(args)
    if lesson is None:
        args.algorithm = args.algorithm or args.usual_algorithm
        return source, model_from(args, source)
    if args.algorithm is None:
        args.algorithm = lesson.algorithm
        _fill_in(args, lesson)
    model = model_from(args, source)
    edits = tuple(edit for edit in lesson.edits if edit.feature in (None, *source.features))
    return source, model.refit(edits=edits) if edits else model


def _fill_in(args: argparse.Namespace, lesson: "Lesson") -> None:
    """Leave out the settings of a pruning method that a flag replaces."""
    changes = lesson.options.changes_from(PRESETS[args.algorithm])
    if (share := changes.pop("validation", None)) and lesson.source.validation is None:
        changes["validation"] = str(share)  # as the flag would give it
    given = {name: value for name, value in vars(args).items() if value is not None}
    vars(args).update(without_unused(args.algorithm, changes | given))
