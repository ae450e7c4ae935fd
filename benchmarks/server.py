"""A server on loopback that lasts as long as a `with` block."""

import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

import psutil

from dtree_core.locations import APP_FOLDER


class Server(NamedTuple):
    address: str
    process: psutil.Process


@contextmanager
def serving(script: Path = APP_FOLDER / "app.py", **environment: str) -> Iterator[Server]:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    flags = [
        f"--server.port={port}",
        "--server.address=127.0.0.1",
        "--server.headless=true",
        "--browser.gatherUsageStats=false",
    ]
    command = [sys.executable, "-m", "streamlit", "run", script, *flags]
    environment = psutil.Process().environ() | environment
    process = psutil.Popen(command, stdout=subprocess.DEVNULL, env=environment)
    try:
        while process.poll() is None and not _is_listening(port):
            time.sleep(0.01)
        yield Server(f"127.0.0.1:{port}", process)
    finally:
        for each in [*process.children(recursive=True), process]:
            each.kill()
        process.wait()


def _is_listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
