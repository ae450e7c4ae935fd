"""Players: their size, the time to write them, to their first screen and for a step. The site."""

import shutil
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import psutil
from playwright.sync_api import Browser, sync_playwright

import dtree_core as dt
from benchmarks.tables import continuous
from benchmarks.timing import header, row

_FIRST_SCREEN = """(function wait() {
  const shown = () => setTimeout(() => (window.shownAt = performance.now()));
  requestAnimationFrame(() => (document.querySelector(".lead > *") ? shown() : wait()));
})()"""
_STEPS = """() => {
  const count = Math.min(25, document.querySelector(".bar input").max);
  for (let step = 0; step < count; step++) {
    document.querySelector(".bar [name=next]").click();
    document.body.offsetHeight;
  }
  return count;
}"""


def run(_quick: bool) -> None:
    tennis, credit = dt.load_dataset("play_tennis"), dt.load_dataset("credit-g")
    players: dict[str, Callable[[], object]] = {
        "Play tennis, ID3": dt.fit(tennis, algorithm="id3", ignore="Day").show,
        "Play tennis, compared": dt.compare(tennis, ignore="Day", add_id=True).show,
        "Labour contracts, pruning": lambda: dt.fit(dt.load_dataset("labor")).show("pruning"),
        "German credit, C4.5": dt.fit(credit).show,
        "100,000 × 20, C4.5": dt.fit(continuous(100_000)).show,
    }
    with TemporaryDirectory() as folder, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        header("Player", "KB", "To write, CPU s", "First screen, ms", "A step, CPU ms")
        for name, make in players.items():
            start, path = time.process_time(), Path(folder, "player.html")
            size = path.write_bytes(str(make()).encode())
            row(name, f"{size // 1000:,}", time.process_time() - start, *_shown(browser, path))
        browser.close()

        header("Pages of `dtree site`", "MB", "Seconds", "CPU s")
        row(*_site(Path(folder, "site")))


def _shown(browser: Browser, path: Path) -> tuple[int, float]:
    """From asking for the file to its first paint; and the script and layout of a mean step."""
    page, times = browser.new_page(viewport={"width": 1366, "height": 768}, offline=True), []
    page.add_init_script(_FIRST_SCREEN)
    for _load in range(5):
        page.goto(path.as_uri())
        times.append(page.wait_for_function("window.shownAt").json_value())
    page.keyboard.press("Home")
    tools = page.context.new_cdp_session(page)
    tools.send("Performance.enable", {"timeDomain": "threadTicks"})
    count = page.evaluate(_STEPS)
    metrics = {x["name"]: x["value"] for x in tools.send("Performance.getMetrics")["metrics"]}
    page.close()
    return round(median(times)), 1000 * metrics["TaskDuration"] / count


def _site(folder: Path) -> tuple[int, int, float, float]:
    code = f"from dtree_core.cli import main; main(['site', '-o', {str(folder)!r}])"
    start, used = time.perf_counter(), psutil.Process().cpu_times().children_user
    command = [sys.executable, "-c", code]
    subprocess.run(command, check=True, capture_output=True)
    seconds, cpu = time.perf_counter() - start, psutil.Process().cpu_times().children_user - used
    sizes = [path.stat().st_size for path in folder.rglob("*.html")]
    return len(sizes), sum(sizes) // 10**6, seconds, cpu
