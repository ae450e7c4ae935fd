"""`dtree compare`: two trees of one table, and why they differ."""

import argparse
from typing import Any

from dtree_core.analysis.comparison.report import compare
from dtree_core.cli.arguments import USUAL_SIDES
from dtree_core.cli.learning import source_and_lesson
from dtree_core.cli.output import settle_format, write
from dtree_core.cli.source import second_table
from dtree_core.lesson import Lesson
from dtree_core.options import PRESETS, options_for, without_unused


def run(args: argparse.Namespace) -> None:
    settle_format(args)
    source, lesson = source_and_lesson(args)
    left, right = (_side(name, args, lesson) for name in USUAL_SIDES)
    validation = None
    if args.validation:
        validation = second_table(args.validation, source, args)
    elif any(options_for(**side).needs_validation for side in (left, right)):
        validation = source.validation
    report = compare(
        source.frame,
        source.target,
        left,
        right,
        source.ignore,
        keep_identifiers=True,  # the source has left them out, unless asked not to
        add_id=args.add_id,
        add_random=args.add_random,
        validation=validation,
        folds=args.folds or None,
        seed=args.seed,
        explained=args.partings,
    )
    is_json = args.format == "json"
    write(report.to_json() if is_json else report.to_document(args.format, args.digits), args)


def _side(name: str, args: argparse.Namespace, lesson: Lesson | None) -> dict[str, Any]:
    """A lesson's options stand on the left if it is ID3, and otherwise on the right."""
    preset, changes = getattr(args, name), dict(getattr(args, f"{name}_option"))
    if lesson and not preset and (lesson.algorithm == USUAL_SIDES["left"]) == (name == "left"):
        preset, saved = lesson.algorithm, lesson.options.changes_from(PRESETS[lesson.algorithm])
        changes = without_unused(preset, saved | changes) | changes
    return {"algorithm": preset or USUAL_SIDES[name], **changes}
