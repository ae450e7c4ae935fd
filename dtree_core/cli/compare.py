"""`dtree compare`: two trees of one table, and why they differ."""

import argparse
from typing import Any

from dtree_core.analysis.comparison.partings import SIDE_NAMES
from dtree_core.analysis.comparison.report import compare
from dtree_core.analysis.comparison.sides import USUAL_SIDES, settle_sides, task_of_sides
from dtree_core.cli.arguments import REPORTS
from dtree_core.cli.learning import source_and_lesson
from dtree_core.cli.output import settle_format, write
from dtree_core.cli.source import second_table
from dtree_core.lesson import Lesson
from dtree_core.options import PRESETS, TASKS, without_unused


def run(args: argparse.Namespace) -> None:
    settle_format(args, {"player": ".html"} | REPORTS)
    source, lesson = source_and_lesson(args)
    target, task = source.frame[source.target], args.task
    if lesson and source.target == lesson.source.target:
        task = task or TASKS[lesson.options.is_regression]
    asked = [_asked(name, args, lesson) for name in SIDE_NAMES]
    task, notice = task_of_sides(target, asked[0], asked[1], task)
    args.notices += (f"{notice} (--task)",) if notice else ()
    left, right = (
        {"algorithm": usual["algorithm"], **side} if side else usual
        for side, usual in zip(asked, USUAL_SIDES[task], strict=True)
    )
    validation = None
    if args.validation:
        validation = second_table(args.validation, source, args)
    elif any(side[1].needs_validation for side in settle_sides(target, left, right, task)[:2]):
        validation = source.validation
    report = compare(
        source.frame,
        source.target,
        left,
        right,
        source.ignore,
        task=task,
        keep_identifiers=True,  # the source has left them out, unless asked not to
        weights=source.weights,
        add_id=args.add_id,
        add_random=args.add_random,
        validation=validation,
        folds=args.folds or None,
        seed=args.seed,
        explained=args.partings,
    )
    if args.format == "player":
        rows = args.rows or bool(source.dataset)
        return write(str(report.show(title=source.title, rows=rows, digits=args.digits)), args)
    is_json = args.format == "json"
    write(report.to_json() if is_json else report.to_document(args.format, args.digits), args)


def _asked(name: str, args: argparse.Namespace, lesson: Lesson | None) -> dict[str, Any]:
    """A lesson's options stand on the left if it is ID3 or regression, else on the right."""
    preset, changes = getattr(args, name), dict(getattr(args, f"{name}_option"))
    is_left = lesson and (lesson.algorithm == "id3" or lesson.options.is_regression)
    if lesson and not preset and is_left == (name == "left"):
        preset, saved = lesson.algorithm, lesson.options.changes_from(PRESETS[lesson.algorithm])
        changes = without_unused(preset, saved | changes) | changes
    return {"algorithm": preset, **changes} if preset else changes
