"""Where a command's result goes: standard output, or the file named by `-o`."""

import argparse
import sys
from pathlib import Path

from dtree_core.errors import DataError
from dtree_core.i18n import _
from dtree_core.render.numbers import DIGITS


def add_output_argument(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("-o", "--output", type=Path, metavar="OUT", help="write to this file")


def add_report_arguments(parser: argparse.ArgumentParser, default: str | None = "text") -> None:
    formats = ("text", "json", "markdown", "latex", "html")
    parser.add_argument("--format", choices=formats, default=default, help="default: text")
    parser.add_argument("--digits", type=int, choices=range(1, 13), default=DIGITS, metavar="N")


def write(result: str | bytes, args: argparse.Namespace) -> None:
    """Text is always UTF-8, so that Chinese survives a redirect on Windows."""
    if isinstance(result, bytes) and args.output is None and sys.stdout.isatty():
        raise DataError(_("This format is not text. Name a file for it with -o."))
    data = result if isinstance(result, bytes) else (result.rstrip("\n") + "\n").encode()
    if args.output is None:
        sys.stdout.buffer.write(data)
        sys.stdout.flush()
        return
    inputs = [Path(value) for name in _INPUTS if (value := getattr(args, name, None))]
    if args.output.exists() and any(p.exists() and p.samefile(args.output) for p in inputs):
        raise DataError(
            _("{name} is an input, so it is not written over.").format(name=args.output)
        )
    try:
        args.output.write_bytes(data)
    except OSError as error:
        message = _("{path} cannot be opened: {cause}.")
        raise DataError(message.format(path=args.output, cause=error.strerror)) from None


_INPUTS = ("file", "validation", "test", "cases")
