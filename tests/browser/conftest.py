"""A real server on loopback, and Chromium.

def test_something(visit):
    page = visit("/prune?dataset=labor")  # a Playwright page: a new visitor, at 1366×768
"""

import os
import shutil
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import pytest

from dtree_core.locations import APP_FOLDER

PATIENCE = 60  # seconds; generous, as other tests may be compiling on the same cores


@pytest.fixture(scope="session")
def browser():
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=PATIENCE * 1000)
    with sync_playwright() as playwright:
        names = ("chromium", "chromium-browser", "google-chrome")
        paths = [*map(shutil.which, names), playwright.chromium.executable_path]
        path = next((path for path in paths if path and Path(path).exists()), None)
        if path is None:
            reason = "Chromium is not installed; `playwright install chromium` fetches it"
            (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture(scope="session")
def serve(browser, tmp_path_factory):
    """`with serve(*arguments) as address:` runs Python on them, in an empty folder, with a port."""

    @contextmanager
    def serve(*arguments, **settings):
        with socket.socket() as probe:
            probe.bind(("127.0.0.1", 0))
            port = probe.getsockname()[1]
        folder = tmp_path_factory.mktemp("server")
        command = [sys.executable, *arguments, str(port)]
        with (folder / "log").open("w") as log:
            process = subprocess.Popen(command, cwd=folder, stdout=log, stderr=log, **settings)
        try:
            deadline = time.monotonic() + PATIENCE
            while not _is_listening(port):
                assert process.poll() is None, (folder / "log").read_text()
                assert time.monotonic() < deadline, "the server did not start"
                time.sleep(0.1)
            yield f"http://127.0.0.1:{port}"
        finally:
            process.kill()
            process.wait()

    return serve


@pytest.fixture(scope="session")
def server(serve):
    """The address of a fresh server."""
    run = "-m", "streamlit", "run", APP_FOLDER / "app.py"
    with serve(*run, "--server.headless=true", "--server.port") as address:
        yield address


def _is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@pytest.fixture
def visit(browser, server):
    """Opens pages. The test fails if one ends on a traceback or asks another host for anything."""
    pages, faults = [], []

    def check_request(request):
        if request.url.startswith("http") and not request.url.startswith(server):
            faults.append(request.url)

    def visit(path="/", width=1366, height=768, **settings):
        page = browser.new_page(viewport={"width": width, "height": height}, **settings)
        page.set_default_timeout(PATIENCE * 1000)
        page.on("pageerror", faults.append)
        page.on("request", check_request)
        pages.append(page)
        page.goto(server + path)
        return page

    yield visit
    for page in pages:
        faults += page.get_by_test_id("stException").all_inner_texts()
        page.close()
    assert faults == []
