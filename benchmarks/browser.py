"""What a visitor waits for, in Chromium. Medians, in milliseconds."""

import shutil
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from statistics import median

from playwright.sync_api import Browser, Page, sync_playwright

from benchmarks import tables
from benchmarks.server import serving, streamlit_run
from benchmarks.timing import header, row

# Clicks, and times the first frame drawn after the tree and after the working have changed.
_CLICK = """async (target) => {
  const viewer = [...document.querySelectorAll("*")]
    .find((element) => element.shadowRoot?.querySelector(".viewer"));
  const readers = [() => viewer.shadowRoot.querySelector(".canvas").innerHTML
                         + viewer.shadowRoot.querySelector("output").textContent,
                   () => document.querySelector(".st-key-side").textContent];
  const before = readers.map((read) => read()), times = [], start = performance.now();
  target.dispatchEvent(new MouseEvent("click", { bubbles: true }));
  while (!(times[0] && times[1]) && performance.now() - start < 20000) {
    await new Promise(requestAnimationFrame);
    readers.forEach((read, at) => {
      if (read() !== before[at]) times[at] ??= performance.now() - start;
    });
  }
  return times;
}"""


# Playwright's own waits look only every half second once they have waited a while.
_SHOWS = """([selector, text]) =>
  [document, ...[...document.querySelectorAll("*")].map((element) => element.shadowRoot)]
    .some((root) => root?.querySelector(selector)?.textContent.includes(text))"""


def wait_for(page: Page, selector: str, text: str) -> None:
    page.wait_for_function(_SHOWS, arg=[selector, text], polling=20)


def settle(page: Page) -> None:
    page.wait_for_timeout(100)
    page.wait_for_selector("[data-test-script-state=notRunning]")
    page.wait_for_timeout(200)


def click(page: Page, selector: str) -> list[float]:
    times = page.locator(selector).first.evaluate(_CLICK)
    settle(page)
    return times


def medians(times: list[list[float]]) -> list[int]:
    return [round(median(column)) for column in zip(*times, strict=True)]


def stepping(page: Page, table: str) -> None:
    row(f"Next step, {table}", *medians([click(page, "[name=next]") for _ in range(15)]))
    click(page, "[name=end]")
    page.locator("[name=start]").click()
    settle(page)
    for _ in range(2):
        click(page, "[name=skip]")
    nodes = [f".viewer g.node:visible >> nth={place}" for place in (0, 1) * 4]
    row(f"Click on a node, {table}", *medians([click(page, node) for node in nodes]))


def choose_dataset(page: Page, title: str) -> list[float]:
    page.get_by_role("combobox").first.fill(title)
    return click(page, "[role=option]")


def milliseconds(work: Callable[[], object]) -> int:
    start = time.perf_counter()
    work()
    return round(1000 * (time.perf_counter() - start))


def upload(page: Page, path: Path) -> int:
    page.get_by_role("button", name="Upload").first.click()
    field = page.locator("input[type=file]")
    field.wait_for(state="attached")
    return milliseconds(lambda: (field.set_input_files(path), wait_for(page, "#n0", "x0")))


def launch(browser: Browser, selector: str, text: str, *script: Path) -> int:
    """From starting the server, with the browser open already."""
    page, start = browser.new_page(), time.perf_counter()
    with serving(streamlit_run(*script)) as server:
        page.goto(f"http://{server.address}")
        wait_for(page, selector, text)
        waited = time.perf_counter() - start
        page.close()
    return round(1000 * waited)


def run(quick: bool) -> None:
    with sync_playwright() as playwright, tempfile.TemporaryDirectory() as folder:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        (one_line := Path(folder, "one_line.py")).write_text(
            'import streamlit as st; st.write("Hi")'
        )
        pairs = [
            [launch(browser, "#n0", "Outlook"), launch(browser, "p", "Hi", one_line)]
            for _ in range(5)
        ]
        ours, theirs = medians(pairs)
        header("Command to first screen", "dtree", "One-line Streamlit app")
        row("First launch", f"{ours} ({ours / theirs:.2f}×)", theirs)

        tables.continuous(100_000).round(6).to_csv(large := Path(folder, "large.csv"), index=False)
        with serving() as server:

            def visit() -> Page:
                page = browser.new_page(viewport={"width": 1366, "height": 768})
                page.set_default_timeout(120_000)
                page.goto(f"http://{server.address}")
                page.wait_for_selector("#n0")
                settle(page)
                return page

            page = visit()
            page.wait_for_timeout(5000)  # the compiled kernels load meanwhile
            header("Action", "Tree", "Working")
            stepping(page, "play_tennis")
            titles = (
                "Iris",
                "Penguins",
                "German credit",
                "Wine",
                "Votes",
                "Labour",
                "Waiting",
            )
            row("Change dataset", *medians([choose_dataset(page, title) for title in titles]))
            choose_dataset(page, "German credit")
            names = ("C4.5", "CART", "ID3")
            row(
                "Change algorithm",
                *medians([click(page, f"button:has-text('{n}')") for n in names]),
            )
            uploads = []
            for _ in range(3):
                page.close()
                uploads.append(upload(page := visit(), large))
            settle(page)
            stepping(page, "100,000 rows")

            header("100,000 × 20", "Until the page is complete")
            row("Upload to first tree", median(uploads))
            for name in ("Compare", "Prune", "Evaluate", "Predict", "Data"):
                link = page.get_by_role("link", name=name, exact=True).first
                row(name, milliseconds(lambda link=link: (link.click(), settle(page))) - 200)
