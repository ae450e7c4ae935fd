"""A real server on loopback, and Chromium.

def test_something(visit):
    page = visit("/prune?dataset=labor")  # a Playwright page: a new visitor, at 1366×768
"""

import os
import shutil
from pathlib import Path

import pytest

from benchmarks.server import PATIENCE, serving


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
def server():
    """The address of a fresh server."""
    with serving() as server:
        yield f"http://{server.address}"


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


@pytest.fixture
def offline(browser):
    """Opens files with the network off. The test fails on a script's error or any request."""
    pages, faults = [], []

    def offline(path, place="", width=1366, height=768, **settings):
        size = {"width": width, "height": height}
        page = browser.new_page(viewport=size, offline=True, reduced_motion="reduce", **settings)
        page.on("pageerror", faults.append)
        page.on("request", lambda r: r.url.startswith(("file:", "data:")) or faults.append(r.url))
        pages.append(page)
        page.goto(path.as_uri() + place)
        return page

    yield offline
    for page in pages:
        page.close()
    assert faults == []
