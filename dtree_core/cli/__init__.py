"""The `dtree` command. Each subcommand is a module with `add_arguments(parser)` and `run(args)`.

They import pandas only inside `run`, so that `--help` answers at once.
"""

import argparse
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import Any, NoReturn

from dtree_core.base.errors import DataError
from dtree_core.base.i18n import LANGUAGES, language
from dtree_core.text import escape

COMMANDS = {
    "fit": "grow a tree and write it as text, rules, a picture or code",
    "explain": "show the working at one node",
    "compare": "grow two trees, and say where and why they differ",
    "evaluate": "score a tree on rows that it has not seen",
    "predict": "classify a file of cases, or follow one down the tree",
    "worksheet": "make question sheets and their answer key",
}


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise DataError(f"{message} (see {self.prog} --help)")


class _BriefUsage(argparse.HelpFormatter):
    """Fifty options in the usage line would hide the arguments that matter."""

    def add_usage(self, usage: Any, actions: Any, groups: Any, prefix: Any = None) -> None:
        positional = [action for action in actions if not action.option_strings]
        options = argparse.Action([], "options", nargs="?")
        super().add_usage(usage, [*positional, options], [], prefix)


def main(arguments: Sequence[str] | None = None) -> int:
    arguments = list(sys.argv[1:] if arguments is None else arguments)
    if arguments and arguments[0] in COMMANDS:
        name = arguments.pop(0)
        parser = _Parser(f"dtree {name}", description=COMMANDS[name], formatter_class=_BriefUsage)
        parser.add_argument("--lang", choices=LANGUAGES, default="en", help="of the output")
    else:
        name, listing = "serve", (f"  {key:<11}{summary}" for key, summary in COMMANDS.items())
        parser = _Parser(
            prog="dtree",
            description="Open the Decision Tree Explorer in the browser.",
            epilog="\n".join(["commands (see dtree COMMAND --help):", *listing]),
            formatter_class=argparse.RawDescriptionHelpFormatter,
        )
    command = import_module(f"{__name__}.{name}")
    command.add_arguments(parser)
    try:
        args = parser.parse_args(arguments)
        with language(getattr(args, "lang", "en")):
            command.run(args)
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
