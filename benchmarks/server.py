"""A server on loopback that lasts as long as a `with` block: for tests, benchmarks and pictures."""

import os
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

import psutil

from dtree_core.base.locations import APP_FOLDER

PATIENCE = 60  # seconds; generous, as other work may be compiling on the same cores


class Server(NamedTuple):
    address: str
    process: psutil.Process


def streamlit_run(script: Path = APP_FOLDER / "app.py") -> list[str]:
    flags = "--server.address=127.0.0.1 --server.headless=true --browser.gatherUsageStats=false"
    return ["-m", "streamlit", "run", str(script), *flags.split(), "--server.port"]


@contextmanager
def serving(
    arguments: Sequence[str] = (), env: dict[str, str] | None = None, port: int = 0, **settings: Any
) -> Iterator[Server]:
    """Run Python in an empty folder, on `arguments` (by default, the app) and then a port."""
    if not port:
        with socket.socket() as probe:
            probe.bind(("127.0.0.1", 0))
            port = probe.getsockname()[1]
    command = [sys.executable, *(arguments or streamlit_run()), str(port)]
    settings |= {"env": os.environ | (env or {}), "stderr": subprocess.STDOUT}
    with tempfile.TemporaryDirectory() as folder, (log := Path(folder, "log")).open("w") as output:
        process = psutil.Popen(command, cwd=folder, stdout=output, **settings)
        try:
            deadline = time.monotonic() + PATIENCE
            while not _is_listening(port):
                if process.poll() is not None or time.monotonic() > deadline:
                    raise RuntimeError(f"The server did not start:\n{log.read_text()}")
                time.sleep(0.01)
            yield Server(f"127.0.0.1:{port}", process)
        finally:
            if process.poll() is None:
                for each in [*process.children(recursive=True), process]:
                    each.kill()
            process.wait()


def _is_listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
