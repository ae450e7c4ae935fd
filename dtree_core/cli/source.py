"""The arguments that name a table and say how to read it, shared by every command."""

import argparse
import sys
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from dtree_core.data.source import Source


def add_source_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="a table's path, or a built-in dataset's name")
    table = parser.add_argument_group("the table")
    table.add_argument("--target", metavar="COLUMN", help="the class (default: the last column)")
    table.add_argument(
        "--ignore", metavar="COLUMN", action="append", default=[], help="leave a column out"
    )
    table.add_argument(
        "--keep-identifiers", action="store_true", help="use ID columns too, as ordinary columns"
    )
    table.add_argument("--encoding", help="such as utf-8, gbk or cp1252")
    table.add_argument("--delimiter")
    table.add_argument("--sheet", help="a workbook's sheet")


def source_from(args: argparse.Namespace) -> "Source":
    """Read the table, and print its notices to standard error."""
    from dtree_core.data.source import from_name_or_path

    source = from_name_or_path(
        args.file, encoding=args.encoding, delimiter=args.delimiter, sheet=args.sheet
    )
    if args.target is not None:
        source = source.with_target(args.target)
    source = source.with_ignore([*(() if args.keep_identifiers else source.ignore), *args.ignore])
    for notice in source.notices:
        print(notice, file=sys.stderr)
    return source
