"""`dtree compare`: two trees of one table, and why they differ."""

import argparse
from typing import TYPE_CHECKING, Any

from dtree_core.cli.learning import one_of
from dtree_core.cli.lessons import source_and_lesson
from dtree_core.cli.output import add_output_argument, add_report_arguments, settle_format, write
from dtree_core.cli.source import add_source_arguments, second_table
from dtree_core.options import PRESETS, options_for, without_unused

if TYPE_CHECKING:
    from dtree_core.lesson import Lesson

_USUAL = {"left": "id3", "right": "c45"}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    for side, default in _USUAL.items():
        add(f"--{side}", **one_of(PRESETS), help=f"default: {default}")
        add(
            f"--{side}-option",
            type=_option,
            action="append",
            default=[],
            metavar="NAME=VALUE",
            help="change that preset, as in min-leaf=5 or collapse=false",
        )
    add("--add-id", action="store_true", help="add a column that numbers the rows")
    add("--add-random", type=int, metavar="K", help="add a random column with K values")
    add("--validation", metavar="FILE", help="the rows for a side that prunes by validation")
    add("--folds", type=int, default=10, metavar="N", help="default: 10; 0 for no cross-validation")
    add("--seed", type=int, default=0, metavar="N", help="decides the folds")
    add("--partings", type=int, default=10, metavar="N", help="how many to explain (default: 10)")
    add_report_arguments(parser)
    add_output_argument(parser)
    add_source_arguments(parser)


def run(args: argparse.Namespace) -> None:
    from dtree_core.analysis.comparison.report import compare

    settle_format(args)
    source, lesson = source_and_lesson(args)
    left, right = (_side(name, args, lesson) for name in _USUAL)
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


def _side(name: str, args: argparse.Namespace, lesson: "Lesson | None") -> dict[str, Any]:
    """A lesson's options stand on the left if it is ID3, and otherwise on the right."""
    preset, changes = getattr(args, name), dict(getattr(args, f"{name}_option"))
    if lesson and not preset and (lesson.algorithm == _USUAL["left"]) == (name == "left"):
        preset, saved = lesson.algorithm, lesson.options.changes_from(PRESETS[lesson.algorithm])
        changes = without_unused(preset, saved | changes) | changes
    return {"algorithm": preset or _USUAL[name], **changes}


def _option(text: str) -> tuple[str, Any]:
    name, equals, value = text.partition("=")
    if not equals:
        raise argparse.ArgumentTypeError(f"{text!r} is not NAME=VALUE")
    name = name.replace("-", "_")
    if value.lower() in ("true", "false"):
        return name, value.lower() == "true"
    try:
        return name, float(value)
    except ValueError:
        return name, value
