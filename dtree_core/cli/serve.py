"""Open the app in a browser."""

import argparse
import os
import runpy
import socket
import sys
from functools import cache
from typing import TYPE_CHECKING

from dtree_core.base.errors import DataError
from dtree_core.base.i18n import _
from dtree_core.base.locations import APP_FOLDER
from dtree_core.options import Options

if TYPE_CHECKING:
    from dtree_core.lesson import Lesson

FILE_VARIABLE = "DTREE_FILE"  # tells the app which table to open on
LOOPBACK = ("127.0.0.1", "localhost", "::1")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "file", nargs="?", metavar="FILE", help="a table, a lesson file or a built-in name"
    )
    parser.add_argument("--port", type=int, metavar="N", help="default: 8501, or the next free one")
    parser.add_argument(
        "--host",
        default=LOOPBACK[0],
        metavar="H",
        help="the address to listen on; 0.0.0.0 serves a class (default: this computer only)",
    )
    parser.add_argument("--no-browser", action="store_true", help="do not open a browser")


def run(args: argparse.Namespace) -> None:
    arguments = streamlit_arguments(args)
    if args.file:
        opened(args.file)  # a bad file is reported here, not in the browser
        os.environ[FILE_VARIABLE] = args.file
    if args.host not in LOOPBACK:
        notice = _("Anyone who can reach {host} can use this app, and see FILE if one was given.")
        print(notice.format(host=args.host), file=sys.stderr)
    sys.argv[1:] = arguments
    runpy.run_module("streamlit", run_name="__main__")


@cache
def opened(file: str) -> "Lesson":
    """FILE, read once. A plain table is a lesson with nothing else in it."""
    from dtree_core.data.source import from_name_or_path
    from dtree_core.lesson import Lesson, is_lesson, read_lesson

    return (
        read_lesson(file) if is_lesson(file) else Lesson(from_name_or_path(file), "id3", Options())
    )


def streamlit_arguments(args: argparse.Namespace) -> list[str]:
    """The other settings are in `.streamlit/config.toml`, which Streamlit finds beside the app."""
    arguments = ["run", str(APP_FOLDER / "app.py"), f"--server.address={args.host}"]
    if args.port is not None:
        if not 0 < args.port < 65536:
            raise DataError(
                _("The port must be from 1 to 65535, not {port}.").format(port=args.port)
            )
        arguments.append(f"--server.port={args.port}")
    if args.no_browser:
        arguments.append("--server.headless=true")
    if args.host not in LOOPBACK:
        # A class may know this computer by any name. Given no name to print, Streamlit would ask
        # the internet for its public address.
        name = socket.gethostname() if args.host in ("0.0.0.0", "::") else args.host
        arguments += ["--server.allowedHosts=*", f"--browser.serverAddress={name}"]
    return arguments
