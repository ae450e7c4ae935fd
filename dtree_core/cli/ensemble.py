"""`dtree ensemble`: many trees, round by round; or their answers for a file of cases."""

import argparse
import sys
from dataclasses import replace
from functools import partial

from dtree_core.analysis.evaluation.folds import Plan
from dtree_core.base.errors import DataError
from dtree_core.base.files import LESSON_ENDING
from dtree_core.base.i18n import _
from dtree_core.base.threads import at_most
from dtree_core.cli.arguments import REPORTS
from dtree_core.cli.learning import options_given, source_and_lesson
from dtree_core.cli.output import settle_format, write, write_json
from dtree_core.cli.predict import write_table
from dtree_core.cli.source import second_reading
from dtree_core.data.source import Source
from dtree_core.ensemble import report
from dtree_core.ensemble.fitting import grow_ensemble, recipe_and_spec
from dtree_core.ensemble.members import Ensemble
from dtree_core.ensemble.scoreboard import Scoreboard
from dtree_core.export.formats import TABLE_ENDINGS
from dtree_core.lesson import Lesson
from dtree_core.model import Model
from dtree_core.options import TASKS, options_for, require_one_of
from dtree_core.recipe import Recipe
from dtree_core.text.page import as_document


def run(args: argparse.Namespace) -> None:
    if sum(each is not None for each in (args.cases, args.tree, args.folds)) > 1:
        raise DataError(_("Choose one of CASES, --tree and --folds."))
    endings, usual = REPORTS, "text"
    if args.cases:
        endings, usual = TABLE_ENDINGS, "csv"
    elif args.tree is not None:
        endings, usual = {"lesson": LESSON_ENDING}, "lesson"
    require_one_of("--format", args.format or usual, endings)
    settle_format(args, endings, usual)

    source, lesson = source_and_lesson(args)  # of a lesson, only the table
    if lesson and source.target == lesson.source.target:
        args.task = args.task or TASKS[lesson.options.is_regression]
    args.algorithm = args.algorithm or args.usual_algorithm
    reading = second_reading(args.cases, source, args) if args.cases else None
    own = {name: vars(args)[name] for name in ("n_trees", "learning_rate", "start")}
    table = source.frame, source.target, source.ignore
    settings = options_given(args, source) | own
    recipe, spec, notice = recipe_and_spec(
        *table, args.method, args.algorithm, args.task, **settings
    )
    args.notices += (f"{notice} (--task)",) if notice else ()

    with at_most(args.threads):
        if args.folds is not None:
            plan = Plan(folds=args.folds, seed=spec.seed)
            board = Scoreboard(_one_tree(recipe), [spec], plan, _show_progress)
            found, blocks = board.to_dict, partial(board.blocks, args.digits)
        else:
            ensemble = grow_ensemble(recipe, spec, _show_progress)
            if reading:
                return write_table(ensemble, reading, args)
            if args.tree is not None:
                return write(_member(ensemble, args.tree, source).to_json(), args)
            found = partial(report.to_dict, ensemble)
            blocks = partial(report.report, ensemble, args.digits)
    if args.format == "json":
        return write_json(found(), args)
    write(as_document(blocks(), args.format, source.name), args)


def _one_tree(recipe: Recipe) -> Model:
    """The algorithm's own, as the members' limits would make it a straw man."""
    asked = recipe.options
    options = options_for(
        recipe.algorithm, criterion=asked.criterion, class_weights=asked.class_weights
    )
    return Model(replace(recipe, options=options))


def _member(ensemble: Ensemble, number: int, source: Source) -> Lesson:
    if not 1 <= number <= len(ensemble.trees):
        raise DataError(
            _("Give --tree a number from 1 to {count:,}.").format(count=len(ensemble.trees))
        )
    return Lesson.of(ensemble.trees[number - 1], source.name)


def _show_progress(done: int, total: int) -> None:
    """On a terminal only. The cursor goes back, so that the next line takes its place."""
    if sys.stderr.isatty():
        line = f"{done:,} / {total:,}"
        print(line if done < total else " " * len(line), end="\r", file=sys.stderr, flush=True)
