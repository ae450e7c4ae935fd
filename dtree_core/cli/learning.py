"""A table and a model from the arguments, where FILE may also be a lesson file."""

import argparse
from dataclasses import fields, replace
from typing import Any

from dtree_core.base.errors import DataError
from dtree_core.base.i18n import _
from dtree_core.cli.source import second_table, source_from
from dtree_core.criteria import CRITERIA
from dtree_core.data.class_names import new_names, options_renamed
from dtree_core.data.editing import with_class_names
from dtree_core.data.source import Source
from dtree_core.data.table import encode_target
from dtree_core.data.task import could_be_either, learner_for, usual_task
from dtree_core.lesson import Lesson, is_lesson, read_lesson
from dtree_core.model import Model, fit_as_told
from dtree_core.options import PRESETS, TASKS, Options, options_for, without_unused


def source_and_lesson(args: argparse.Namespace) -> tuple[Source, Lesson | None]:
    source, lesson = _as_given(args)
    if not args.class_names:
        return source, lesson
    classes = [*encode_target(source.frame[source.target])[0].names]
    asked = dict(_renaming(text, classes) for text in args.class_names)
    changed = new_names(source.frame, source.target, asked)
    if lesson:
        edits = tuple(edit.with_class_names(changed) for edit in lesson.edits)
        lesson = replace(lesson, options=options_renamed(lesson.options, changed), edits=edits)
    return with_class_names(source, changed), lesson


def _renaming(text: str, classes: list[str]) -> tuple[str, str]:
    """Either name may have an equals sign of its own, as in `<=50K=Low`."""
    if "=" not in text:
        raise DataError(_("Write --class-names as OLD=NEW, not {text}.").format(text=text))
    fitting = (name for name in classes if text.startswith(f"{name}="))
    old = max(fitting, key=len, default=text.partition("=")[0])
    return old, text[len(old) + 1 :]


def _as_given(args: argparse.Namespace) -> tuple[Source, Lesson | None]:
    if not is_lesson(args.file):
        return source_from(args), None
    if args.numeric_columns or args.categorical_columns or args.date_columns:
        raise DataError(_("The kinds of a lesson's columns cannot be changed here."))
    lesson = read_lesson(args.file)
    source = lesson.source.with_target(args.target or lesson.source.target)
    source = source.with_weights(args.weights or source.weights)
    kept = source.identifiers if args.keep_identifiers else ()
    return source.with_ignore([*(n for n in source.ignore if n not in kept), *args.ignore]), lesson


def source_and_model(args: argparse.Namespace) -> tuple[Source, Model]:
    """A lesson's options apply unless a flag changes them. `--algorithm` starts afresh, and so
    does a change from classes to a number or back."""
    source, lesson = source_and_lesson(args)
    if lesson:
        args.task = args.task or _task(args, source, lesson)
        if args.algorithm is None and args.task == TASKS[lesson.options.is_regression]:
            args.algorithm = lesson.algorithm
            _fill_in(args, lesson)
    target = source.frame[source.target]
    learner = learner_for(target, args.algorithm, args.task, criterion=args.criterion)
    args.criterion = learner.changes["criterion"]
    args.notices += (f"{learner.notice} (--task)",) if learner.notice else ()
    if args.algorithm is None:
        args.algorithm = "cart" if learner.algorithm == "cart" else args.usual_algorithm
    edits = [e for e in lesson.edits if e.feature in (None, *source.features)] if lesson else []
    table = source.frame, source.target, args.algorithm, source.ignore
    model = fit_as_told(*table, edits, **options_given(args, source))
    return source, _small(model) if args.small else model


def _small(model: Model) -> Model:
    from dtree_core.analysis.overfitting.small_tree import small_tree

    small, asked = small_tree(model), model.options
    return small if asked.cutoff is None else small.with_cutoff(asked.cutoff)


def source_and_options(args: argparse.Namespace) -> tuple[Source, dict[str, Any]]:
    """For a command that fits by itself. It sets `args.algorithm`."""
    source, lesson = source_and_lesson(args)
    if lesson and args.algorithm is None:
        args.algorithm = lesson.algorithm
        _fill_in(args, lesson)
    args.algorithm = args.algorithm or args.usual_algorithm
    return source, options_given(args, source)


def _task(args: argparse.Namespace, source: Source, lesson: Lesson) -> str:
    """The lesson's, unless a flag or another target asks for the other."""
    target, saved = source.frame[source.target], lesson.options.is_regression
    if args.criterion and CRITERIA[args.criterion].is_regression:
        return "regression"
    if could_be_either(target) and (args.criterion or args.algorithm in ("id3", "c45")):
        return "classification"
    if source.target == lesson.source.target or could_be_either(target):
        return TASKS[saved]
    return usual_task(target)


def _fill_in(args: argparse.Namespace, lesson: Lesson) -> None:
    """Leave out the settings of a pruning method that a flag replaces."""
    changes = lesson.options.changes_from(PRESETS[args.algorithm])
    if (share := changes.pop("validation", None)) and lesson.source.validation is None:
        changes["validation"] = str(share)  # as the flag would give it
    given = {name: value for name, value in vars(args).items() if value is not None}
    vars(args).update(without_unused(args.algorithm, changes | given))


def options_given(args: argparse.Namespace, source: Source) -> dict[str, Any]:
    """The options that were given, as `fit` takes them."""
    given = {field.name: getattr(args, field.name) for field in fields(Options)}
    validation = given.pop("validation")
    options = {name: value for name, value in given.items() if value is not None}
    if validation is not None:
        try:
            options["validation"] = float(validation)
        except ValueError:
            options["validation"] = second_table(validation, source, args)
    elif options_for(args.algorithm, **options | {"max_features": None}).needs_validation:
        options["validation"] = source.validation
    return options | {"weights": source.weights}
