"""The arguments that name a table and say how to read it, shared by every command."""

import argparse
import sys
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

from dtree_core.base.errors import DataError

if TYPE_CHECKING:
    import pandas as pd

    from dtree_core.data.notices import Notice
    from dtree_core.data.read import Reading
    from dtree_core.data.source import Source

# Where the flags for a reading setting are not simply its name.
_FLAGS = {
    "day_first": "--day-first or --month-first",
    "header": "--header or --no-header",
    "kinds": "--numeric, --categorical or --date",
    "merge_spellings": "--merge-spellings or --no-merge-spellings",
}
_KINDS = ("numeric", "categorical", "date")
# How cells are written holds for a second file too; where the table stands in it does not.
_SPELLING = ("encoding", "decimal", "day_first", "merge_spellings", "missing")
_LAYOUT = ("delimiter", "sheet", "skip_rows", "skip_footer", "header")


def add_source_arguments(parser: argparse.ArgumentParser, optional: bool = False) -> None:
    parser.set_defaults(notices=())
    what = "a path, a built-in dataset, or - for stdin"
    parser.add_argument("file", metavar="FILE", nargs="?" if optional else None, help=what)
    columns: dict[str, Any] = {"metavar": "COLUMN", "action": "append", "default": []}
    either = argparse.BooleanOptionalAction

    add = parser.add_argument_group("the table").add_argument
    add("--target", metavar="COLUMN", help="the class (default: one named so, or the last column)")
    add("--ignore", **columns, help="leave a column out")
    add("--keep-identifiers", action="store_true", help="learn from ID columns too")
    for kind in _KINDS:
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


def source_from(args: argparse.Namespace) -> "Source":
    """Read the table, and print its notices to standard error."""
    from dtree_core.data.defaults import guess_notice, require_features
    from dtree_core.data.source import from_bytes, from_name_or_path

    settings = {name: getattr(args, name) for name in (*_SPELLING, *_LAYOUT)}
    settings["kinds"] = {name: kind for kind in _KINDS for name in getattr(args, f"{kind}_columns")}
    with _flags_in_errors():
        if args.file == "-":
            source = from_bytes(sys.stdin.buffer.read(), "stdin", **settings)
        else:
            source = from_name_or_path(args.file, **settings)
    if args.target is not None:
        source = source.with_target(args.target)
    source = source.with_ignore([*(() if args.keep_identifiers else source.ignore), *args.ignore])
    left_out = [name for name in source.identifiers if not args.keep_identifiers]
    require_features([source.target, *source.features], left_out, "--keep-identifiers")
    is_declared = source.frame.attrs.get("target") == source.target
    if args.target is None and not source.is_settled and not is_declared:
        args.notices += _lines([guess_notice(source.target)])
    args.notices += _lines(source.notices)
    return source


def second_table(path: str, source: "Source", args: argparse.Namespace) -> "pd.DataFrame":
    return second_reading(path, source, args).frame


def second_reading(path: str, source: "Source", args: argparse.Namespace) -> "Reading":
    """Cases, test rows or validation rows, read with the training table's kinds and spellings."""
    from dtree_core.data.source import read_like

    with _flags_in_errors(without=_LAYOUT):
        reading = read_like(source, path, **{name: getattr(args, name) for name in _SPELLING})
    args.notices += _lines(reading.notices, prefix=f"{path}: ", without=_LAYOUT)
    return reading


def _lines(
    notices: Iterable["Notice"], prefix: str = "", without: Collection[str] = ()
) -> tuple[str, ...]:
    return tuple(f"{prefix}{notice}{_hint(notice.setting, without)}" for notice in notices)


def _hint(setting: str, without: Collection[str]) -> str:
    """The flags that would change it, unless they do not apply to this file."""
    if not setting or setting in without:
        return ""
    return f" ({_FLAGS.get(setting, '--' + setting.replace('_', '-'))})"


@contextmanager
def _flags_in_errors(without: Collection[str] = ()) -> Iterator[None]:
    from dtree_core.data.reading.settings import SettingError

    try:
        yield
    except SettingError as error:
        raise DataError(f"{error}{_hint(error.setting, without)}") from None
