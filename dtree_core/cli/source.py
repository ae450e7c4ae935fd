"""The arguments that name a table and say how to read it, shared by every command."""

import argparse
import sys
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager

import pandas as pd

from dtree_core.base.errors import DataError
from dtree_core.cli.arguments import KINDS
from dtree_core.data.defaults import default_roles, guess_notice, require_features
from dtree_core.data.notices import Notice
from dtree_core.data.read import Reading
from dtree_core.data.reading.settings import SettingError
from dtree_core.data.source import Source, from_bytes, from_name_or_path, read_like
from dtree_core.data.task import task_asked

# Where the flags for a reading setting are not simply its name.
_FLAGS = {
    "day_first": "--day-first or --month-first",
    "header": "--header or --no-header",
    "kinds": "--numeric, --categorical or --date",
    "merge_spellings": "--merge-spellings or --no-merge-spellings",
}
# How cells are written holds for a second file too; where the table stands in it does not.
_SPELLING = ("encoding", "decimal", "day_first", "merge_spellings", "missing")
_LAYOUT = ("delimiter", "sheet", "skip_rows", "skip_footer", "header")


def source_from(args: argparse.Namespace) -> Source:
    """Read the table, and print its notices to standard error."""

    settings = {name: getattr(args, name) for name in (*_SPELLING, *_LAYOUT)}
    settings["kinds"] = {name: kind for kind in KINDS for name in getattr(args, f"{kind}_columns")}
    with _flags_in_errors():
        if args.file == "-":
            source = from_bytes(sys.stdin.buffer.read(), "stdin", **settings)
        else:
            source = from_name_or_path(args.file, **settings)
    task = task_asked(vars(args).get("task"), vars(args).get("criterion"))
    if args.target is not None:
        source = source.with_target(args.target)
    elif (args.ignore or task or args.weights) and not source.is_settled:  # each narrows the guess
        asked = {"ignore": args.ignore, "task": task, "weights": args.weights}
        roles = default_roles(source.frame, keep_identifiers=True, **asked)
        source = source.with_target(roles.target)
    source = source.with_weights(args.weights or source.weights)
    source = source.with_ignore([*(() if args.keep_identifiers else source.ignore), *args.ignore])
    left_out = [name for name in source.identifiers if not args.keep_identifiers]
    require_features([source.target, *source.features], left_out, "--keep-identifiers")
    is_declared = source.frame.attrs.get("target") == source.target
    if args.target is None and not source.is_settled and not is_declared:
        args.notices += _lines([guess_notice(source.target)])
    args.notices += _lines(source.notices)
    return source


def second_table(path: str, source: Source, args: argparse.Namespace) -> pd.DataFrame:
    return second_reading(path, source, args).frame


def second_reading(path: str, source: Source, args: argparse.Namespace) -> Reading:
    """Cases, test rows or validation rows, read with the training table's kinds and spellings."""

    with _flags_in_errors(without=_LAYOUT):
        reading = read_like(source, path, **{name: getattr(args, name) for name in _SPELLING})
    args.notices += _lines(reading.notices, prefix=f"{path}: ", without=_LAYOUT)
    return reading


def _lines(
    notices: Iterable[Notice], prefix: str = "", without: Collection[str] = ()
) -> tuple[str, ...]:
    return tuple(f"{prefix}{notice}{_hint(notice.setting, without)}" for notice in notices)


def _hint(setting: str, without: Collection[str]) -> str:
    """The flags that would change it, unless they do not apply to this file."""
    if not setting or setting in without:
        return ""
    return f" ({_FLAGS.get(setting, '--' + setting.replace('_', '-'))})"


@contextmanager
def _flags_in_errors(without: Collection[str] = ()) -> Iterator[None]:
    try:
        yield
    except SettingError as error:
        raise DataError(f"{error}{_hint(error.setting, without)}") from None
