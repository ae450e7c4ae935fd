"""Make the README's animations: `python -m docs.animation`, with Chromium and the bench extra."""

import io
import shutil
from collections.abc import Iterator
from pathlib import Path

from PIL import Image
from playwright.sync_api import Page, sync_playwright

from benchmarks.browser import settle
from benchmarks.server import serving

VIEWS = {"explore.gif": "/", "explore.zh.gif": "/?dataset=watermelon_2&lang=zh"}
CLICKS = ("start", *["next"] * 10)
MILLISECONDS = 1400


def frames(page: Page) -> Iterator[Image.Image]:
    """The finished tree, and then the first steps of its growth."""
    for button in (None, *CLICKS):
        if button:
            page.locator(f"[name={button}]").click()
            page.mouse.move(0, 0)
        settle(page)
        page.wait_for_timeout(600)  # for the tree to come to rest
        yield Image.open(io.BytesIO(page.screenshot())).convert("RGB").quantize(128, dither=0)


with serving() as server, sync_playwright() as playwright:
    browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
    for name, path in VIEWS.items():
        page = browser.new_page(viewport={"width": 1366, "height": 768})
        page.goto(f"http://{server.address}{path}")
        page.wait_for_selector(".dt-verdict")
        first, *others = frames(page)
        file = Path(__file__).with_name(name)
        first.save(file, save_all=True, append_images=others, duration=MILLISECONDS, loop=0)
