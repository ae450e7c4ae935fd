"""Where a command's result goes: standard output, or the file named by `-o`."""

import argparse
import json
import os
import sys
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from dtree_core.base.errors import DataError
from dtree_core.base.files import format_for, write_files
from dtree_core.base.i18n import _
from dtree_core.cli.arguments import REPORTS

_INPUTS = ("file", "validation", "test", "cases")


def settle_format(
    args: argparse.Namespace, endings: Mapping[str, str] = REPORTS, usual: str = "text"
) -> None:
    """Set `args.format`. A command does this first, so that a refusal comes before the work."""
    args.format = format_for(args.output, endings, args.format, usual)
    if args.output and args.output.is_file() and _is_input(args.output, args):
        message = _("{name} is an input, so it is not written over.")
        raise DataError(message.format(name=args.output))


def _is_input(path: Path, args: argparse.Namespace) -> bool:
    names = [*(getattr(args, role, None) for role in _INPUTS), *getattr(args, "trees", ())]
    for name in filter(None, names):
        with suppress(OSError, ValueError):  # a built-in dataset or a share is no file
            given = os.fstat(sys.stdin.fileno()) if name == "-" else Path(name).stat()
            if os.path.samestat(given, path.stat()):
                return True
    return False


def write(result: str | bytes, args: argparse.Namespace) -> None:
    """Text is always UTF-8, so that Chinese survives a redirect on Windows."""
    if isinstance(result, bytes) and args.output is None and sys.stdout.isatty():
        raise DataError(_("This format is not text. Name a file for it with -o."))
    data = result if isinstance(result, bytes) else (result.rstrip("\n") + "\n").encode()
    if args.output is None:
        sys.stdout.buffer.write(data)
        sys.stdout.flush()
    else:
        write_files({args.output: data})


def write_json(found: object, args: argparse.Namespace, indent: int | None = 2) -> None:
    write(json.dumps(found, ensure_ascii=False, indent=indent), args)
