"""Make the README's pictures: `python -m docs.screenshot`, with Chromium and the bench extra."""

import shutil
from pathlib import Path

from playwright.sync_api import sync_playwright

from benchmarks.browser import settle
from benchmarks.server import serving

VIEWS = {"explore.png": "/", "explore.zh.png": "/?dataset=watermelon_2&lang=zh"}

with serving() as server, sync_playwright() as playwright:
    browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
    for name, path in VIEWS.items():
        page = browser.new_page(viewport={"width": 1366, "height": 768})
        page.goto(f"http://{server.address}{path}")
        page.wait_for_selector(".dt-verdict")
        page.wait_for_load_state("networkidle")
        settle(page)
        page.screenshot(path=Path(__file__).with_name(name))
