"""The arguments of every command. Nothing here needs pandas, so `--help` answers at once."""

import argparse
from collections.abc import Collection, Iterable
from contextlib import suppress
from dataclasses import fields
from pathlib import Path
from typing import Any

from dtree_core.base.limits import MAX_TREES
from dtree_core.draw.look import DIRECTIONS, FIGURES
from dtree_core.ensemble.spec import METHODS, STARTS, USUAL_TREES
from dtree_core.export.formats import ENDINGS, SUFFIXES, TABLE_ENDINGS
from dtree_core.options import (
    CHOICES,
    DEFAULT_ALGORITHM,
    PRESETS,
    TASKS,
    WHOLE_NUMBERS,
    Options,
    spelt,
)
from dtree_core.teach.spec import QUIZZES, ROWS, ExerciseSpec
from dtree_core.teach.stories import STORIES
from dtree_core.text.numbers import DIGITS
from dtree_core.text.titles import option_help

REPORTS = SUFFIXES | {"json": ".json"}
KINDS = ("numeric", "categorical", "date")
_VALUE: dict[str, Any] = {"action": "append", "default": [], "metavar": "COLUMN=VALUE"}


def fit(parser: argparse.ArgumentParser) -> None:
    _add_output(parser, [*ENDINGS, "lesson"])
    add = parser.add_argument_group("a picture (svg, png, pdf or dot)").add_argument
    add("--title", metavar="TEXT", help='default: it names the target; "" for none')
    add(
        "--show", choices=FIGURES, action="append", help="in each node (default: counts); repeat it"
    )
    add("--direction", choices=DIRECTIONS, help="in which the tree grows (default: down)")
    add("--depth", type=int, metavar="N", help="draw only this many tests down")
    add("--row", type=int, metavar="N", help="light the path of this row, from 1")
    add("--value", **_VALUE, help="or of this case: once for each column that is known")
    add = parser.add_argument_group("a player: one HTML file that steps through it").add_argument
    add("--rows", action=argparse.BooleanOptionalAction, help="default: only a built-in table's")
    add("--max-nodes", type=int, metavar="N", help="those whose working goes in (default: 100)")
    _add_model(parser)


def explain(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--path", action="append", default=[], metavar="BRANCH", help="once for each branch down")
    add("--all", action="store_true", help="the working of the whole tree, as a handout")
    _add_report(parser)
    _add_model(parser)


def compare(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    defaults = {"left": "id3; for a number, cart", "right": "c45; for a number, cart with 4 leaves"}
    for side, default in defaults.items():
        add(f"--{side}", **_one_of(PRESETS), help=f"default: {default}")
        add(
            f"--{side}-option",
            type=_option,
            action="append",
            default=[],
            metavar="NAME=VALUE",
            help="change that preset, as in min-leaf=5 or collapse=false",
        )
    add("--task", **_one_of(TASKS), help="default: regression for a measurement")
    add("--add-id", action="store_true", help="add a column that numbers the rows")
    add("--add-random", type=int, metavar="K", help="add a random column with K values")
    add("--validation", metavar="FILE", help="the rows for a side that prunes by validation")
    add("--folds", type=int, default=10, metavar="N", help="default: 10; 0 for no cross-validation")
    add("--seed", type=int, default=0, metavar="N", help="decides the folds")
    add("--partings", type=int, default=10, metavar="N", help="how many to explain (default: 10)")
    add("--rows", action="store_true", help="let a player show figures that give a row away")
    _add_report(parser, [*REPORTS, "player"])
    add_source_arguments(parser)


def check(parser: argparse.ArgumentParser) -> None:
    _add_model(parser, "id3")
    add = parser.add_argument
    add("trees", nargs="+", metavar="TREE_FILE", help="a tree as text; several give one table")
    add("--findings", type=int, default=10, metavar="N", help="how many to explain (default: 10)")
    _add_report(parser)


def evaluate(parser: argparse.ArgumentParser) -> None:
    ways = parser.add_argument_group("the rows to test (--seed decides the shuffle)")
    add = ways.add_mutually_exclusive_group().add_argument
    add("--folds", type=int, metavar="K", help="stratified cross-validation (default: 10 folds)")
    add("--holdout", type=float, metavar="SHARE", help="a stratified share of them, such as 0.3")
    add("--leave-one-out", action="store_true", help="each row in turn")
    add("--test", metavar="FILE", help="those of another file")
    add("--training", action="store_true", help="those that grew the tree, which flatters it")
    add = parser.add_argument
    add("--working", action="store_true", help="fill in the formula of every score")
    add("--miss-cost", type=float, metavar="N", help="suggest a cut-off: the cost of a miss")
    add(
        "--false-alarm-cost", type=float, metavar="N", help="and of a false alarm (default: 1 each)"
    )
    _add_report(parser)
    _add_model(parser)


def segments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--test", metavar="FILE", help="held-out rows; or give --test-share 0.3")
    _add_output(parser, [*REPORTS, *TABLE_ENDINGS])
    _add_model(parser)


def predict(parser: argparse.ArgumentParser) -> None:
    _add_model(parser)
    add = parser.add_argument
    add("cases", nargs="?", metavar="CASES", help="a file of cases, given back with answers")
    add = parser.add_argument_group("one case, with its path").add_argument
    add("--row", type=int, metavar="N", help="this row of CASES, or else of FILE, from 1")
    add(
        "--value",
        **_VALUE,
        help="once for each column, or to change the row; ? and the others are unknown",
    )
    _add_report(parser, [*REPORTS, *TABLE_ENDINGS])


def ensemble(parser: argparse.ArgumentParser) -> None:
    parser.set_defaults(method="forest")
    _add_model(parser, "cart")
    add = parser.add_argument
    add("cases", nargs="?", metavar="CASES", help="a file of cases, given back with answers")
    add = parser.add_argument_group("the ensemble (--seed decides what is drawn)").add_argument
    add("--method", **_one_of(METHODS), help="default: forest")
    most = f"default: {USUAL_TREES}; at most {MAX_TREES}"
    add("-n", "--n-trees", type=int, default=USUAL_TREES, metavar="N", help=most)
    add("--learning-rate", type=float, metavar="N", help="default: 1; 0.1 for gradient boosting")
    add("--start", choices=STARTS, help="gradient boosting's first prediction (default: mean)")
    add("--threads", type=int, metavar="N", help="use at most this many")
    add("--folds", type=int, metavar="K", help="cross-validate it beside one tree")
    add("--tree", type=int, metavar="N", help="write this tree as a lesson file, from 1")
    _add_report(parser, [*REPORTS, *TABLE_ENDINGS, "lesson"])


def worksheet(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--format", choices=("html", "latex", "markdown", "text", *QUIZZES), default="html")
    add("-o", "--output", type=Path, default=Path(), metavar="FOLDER", help="for the files")
    add("--roster", metavar="LIST", help="a class list: each student gets a sheet to fill in")
    add("--working", action="store_true", help="put the working at every node in the key")
    add("--overwrite", action="store_true", help="replace the files of another worksheet")

    seed = "The same --seed gives the same sheets (default: a random one, which the key records)."
    add = parser.add_argument_group("made-up tables, when there is no FILE", seed).add_argument
    add("-n", "--variants", type=int, default=1, metavar="N", help="each with a table of its own")
    add("--rows", type=int, default=ExerciseSpec.rows, metavar="N", help=f"{ROWS[0]} to {ROWS[-1]}")
    add("--with-numeric", action="store_true", help="make one column numeric")
    add("--with-missing", action="store_true", help="leave two cells empty")
    add("--story", choices=STORIES, help="default: each in turn")

    _add_model(parser, "id3", optional=True)
    parser.set_defaults(default_of=parser.get_default)


def mark(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("folder", metavar="FOLDER", help="what `dtree worksheet --roster` wrote, or its key.html")
    add("answers", metavar="ANSWERS", nargs="+", help="answers files, or folders or zips of them")
    add("-o", "--output", type=Path, metavar="FILE", help=".csv or .xlsx (default: CSV on stdout)")
    add("--chart", type=Path, metavar="FILE", help="the commonest slips, as .html (default: by -o)")
    add("--details", type=Path, metavar="FILE", help="every answer and its verdict: .csv or .xlsx")


def site(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("lessons", nargs="*", metavar="LESSON_FILE", help="your own, each to become a player")
    add("-o", "--output", type=Path, required=True, metavar="FOLDER", help="new, or a site")
    add("--rows", action="store_true", help="publish the rows of your own tables too")


def _add_model(
    parser: argparse.ArgumentParser, algorithm: str = DEFAULT_ALGORITHM, optional: bool = False
) -> None:
    add_source_arguments(parser, optional)
    _add_learning(parser, algorithm)


def add_source_arguments(parser: argparse.ArgumentParser, optional: bool = False) -> None:
    parser.set_defaults(notices=())
    what = "a path, a built-in dataset, or - for stdin"
    parser.add_argument("file", metavar="FILE", nargs="?" if optional else None, help=what)
    columns: dict[str, Any] = {"metavar": "COLUMN", "action": "append", "default": []}
    either = argparse.BooleanOptionalAction

    add = parser.add_argument_group("the table").add_argument
    add("--target", metavar="COLUMN", help="the column to predict (default: told from the table)")
    add("--ignore", **columns, help="leave a column out")
    add("--weights", metavar="COLUMN", help="count each row as many times as this column says")
    add("--keep-identifiers", action="store_true", help="learn from ID columns too")
    renaming: dict[str, Any] = columns | {
        "metavar": "OLD=NEW",
        "help": "rename a class, as in 1=Survived; repeat it",
    }
    add("--class-names", **renaming)
    for kind in KINDS:
        add(f"--{kind}", **columns, dest=f"{kind}_columns", help=f"make a column's kind {kind}")

    add = parser.add_argument_group("reading (by default, told from the file)").add_argument
    add("--encoding", metavar="NAME", help="such as utf-8, utf-16, gbk or cp1252")
    add("--delimiter", metavar="CHAR", help="a character, or tab, spaces or aligned")
    add("--sheet", metavar="NAME", help="a workbook's sheet")
    add("--skip-rows", type=int, metavar="N", help="lines above the table")
    add("--skip-footer", type=int, metavar="N", help="rows below the table")
    add("--header", action=either, help="whether the first row names the columns")
    add("--decimal", choices=(".", ","), metavar="MARK", help="the decimal mark: . or ,")
    add("--day-first", action="store_true", default=None, help="01/02/2024 is 1 February")
    add("--month-first", action="store_false", default=None, dest="day_first", help="or 2 January")
    add("--merge-spellings", action=either, help="whether Yes and YES are one value")
    add("--missing", metavar="WORD", action="append", help="means missing, in place of ? NA N/A")


def _add_learning(parser: argparse.ArgumentParser, algorithm: str) -> None:
    parser.set_defaults(usual_algorithm=algorithm, small=False)  # unless a lesson has its own
    add = parser.add_argument_group("the algorithm and changes to it").add_argument
    add("--algorithm", **_one_of(PRESETS), help=f"default: {algorithm}; cart for a measurement")
    add("--task", **_one_of(TASKS), help="default: told from the target")
    if algorithm == DEFAULT_ALGORITHM:  # the others are about one algorithm's own tree
        add("--small", action="store_true", help="find a small CART tree, as the app's button does")
    for field in fields(Options):
        name, details = field.name, dict[str, Any](help=option_help(field.name))
        if name in CHOICES:
            details.update(_one_of(CHOICES[name]))
        elif field.type is bool:
            details["action"] = argparse.BooleanOptionalAction
        elif name == "class_weights":
            details["metavar"] = "balanced|CLASS=N,…"
        elif name == "max_features" and parser.get_default("method"):  # an ensemble's
            details.update(type=_number_or_text, metavar="N|SHARE|sqrt|log2|third")
        elif name == "positive":
            details["metavar"] = "CLASS"
        elif name == "validation":
            details.update(metavar="SHARE|FILE", help=f"{details['help']} Or a file of such rows.")
        else:
            details.update(type=int if name in WHOLE_NUMBERS else float, metavar="N")
        add("--" + name.replace("_", "-"), **details)


def _one_of(choices: Collection[str]) -> dict[str, Any]:
    """For an argument whose choices may be spelt as in the books: C4.5, entropy."""
    return {"choices": choices, "type": lambda text: spelt(text, choices)}


def _add_output(parser: argparse.ArgumentParser, formats: Iterable[str]) -> None:
    parser.add_argument("--format", choices=[*formats], help="default: as OUT ends, or else text")
    parser.add_argument("-o", "--output", type=Path, metavar="OUT", help="write to this file")


def _add_report(parser: argparse.ArgumentParser, formats: Iterable[str] = REPORTS) -> None:
    _add_output(parser, formats)
    parser.add_argument("--digits", type=int, choices=range(1, 13), default=DIGITS, metavar="N")


def _number_or_text(text: str) -> int | float | str:
    for kind in int, float:
        with suppress(ValueError):
            return kind(text)
    return text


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


# For each command, what it does and what adds its arguments.
COMMANDS = {
    "fit": ("grow a tree and write it as text, rules, a picture, code or a player", fit),
    "explain": ("show the working at one node", explain),
    "compare": ("grow two trees, and say where and why they differ", compare),
    "check": ("say why your own tree, or each of a class's, is not the algorithm's", check),
    "evaluate": ("score a tree on rows that it has not seen", evaluate),
    "segments": ("list the leaves, each with its rule, size, rate and lift", segments),
    "predict": ("predict for a file of cases, or follow one down the tree", predict),
    "ensemble": ("grow many trees: bagging, a forest, AdaBoost or gradient boosting", ensemble),
    "worksheet": ("make question sheets and their answer key", worksheet),
    "mark": ("mark the answers files that a class handed in", mark),
    "site": ("write the lesson, players and practice sets for any static host", site),
}
