"""The `dtree` command. A subcommand has its flags in `arguments.py`, and a module with `run`."""

import argparse
import atexit
import gc
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import Any, NoReturn

from dtree_core.base.errors import DataError
from dtree_core.base.i18n import LANGUAGES, language
from dtree_core.cli.arguments import COMMANDS
from dtree_core.cli.serve import add_arguments as add_serve_arguments
from dtree_core.text import escape


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise DataError(f"{message} (see {self.prog} --help)")


class _ShortUsage(argparse.HelpFormatter):
    """Fifty options in the usage line would hide the arguments that matter."""

    def add_usage(self, usage: Any, actions: Any, groups: Any, prefix: Any = None) -> None:
        positional = [action for action in actions if not action.option_strings]
        options = argparse.Action([], "options", nargs="?")
        super().add_usage(usage, [*positional, options], [], prefix)


def _start_and_end_quickly() -> None:
    """A command needs neither threads for linear algebra, nor its garbage collected as it ends."""
    if "numpy" not in sys.modules:  # or else we are a guest in someone's program
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
        atexit.register(gc.freeze)


def main(argv: Sequence[str] | None = None) -> int:
    argv = list(sys.argv[1:] if argv is None else argv)
    if argv and argv[0] in COMMANDS:
        summary, add_arguments = COMMANDS[name := argv.pop(0)]
        parser = _Parser(f"dtree {name}", description=summary, formatter_class=_ShortUsage)
        parser.add_argument("--lang", choices=LANGUAGES, default="en", help="of the output")
        add_arguments(parser)
        _start_and_end_quickly()
    else:
        name, listing = "serve", (f"  {key:<11}{entry[0]}" for key, entry in COMMANDS.items())
        parser = _Parser(
            prog="dtree",
            description="Open the Decision Tree Explorer in the browser.",
            epilog="\n".join(["commands (see dtree COMMAND --help):", *listing]),
            formatter_class=argparse.RawDescriptionHelpFormatter,
        )
        add_serve_arguments(parser)
    try:
        args = parser.parse_args(argv)
        with language(getattr(args, "lang", "en")):
            import_module(f"{__name__}.{name}").run(args)
    except BrokenPipeError:  # the reader, such as `head`, has seen enough
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except (DataError, OSError) as error:
        print("dtree:", *str(error).splitlines(), file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    for notice in getattr(args, "notices", ()):  # last, so that a refusal is a single line
        print(escape.line(notice), file=sys.stderr)
    return 0
