"""Players: their size, the time to write them, to their first screen and for a step. The site."""

import os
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

_FIRST_SCREEN = """addEventListener("DOMContentLoaded", () => requestAnimationFrame(() =>
  setTimeout(() => (window.shownAt = performance.now()))))"""
_STEPS = """() => {
  const press = (name) => document.querySelector(`.bar [name=${name}]`).click();
  press("start");
  return Array.from({ length: Math.min(25, document.querySelector(".bar input").max) }, () => {
    const start = performance.now();
    press("next");
    document.body.offsetHeight;
    return performance.now() - start;
  });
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
        header("Player", "KB", "To write, CPU s", "First screen, ms", "A step, ms")
        for name, make in players.items():
            start, path = time.process_time(), Path(folder, "player.html")
            size = path.write_bytes(str(make()).encode())
            row(name, f"{size // 1000:,}", time.process_time() - start, *_shown(browser, path))
        browser.close()

        header("`dtree site`", "Pages", "MB", "Seconds", "CPU s")
        for name, cache in ("With compiled kernels", {}), ("Without", {"NUMBA_CACHE_DIR": folder}):
            row(name, *_site(Path(folder, "site"), cache))


def _shown(browser: Browser, path: Path) -> tuple[int, float]:
    """Medians: from asking for the file to the first paint, and of script and layout for a step."""
    page, times = browser.new_page(viewport={"width": 1366, "height": 768}, offline=True), []
    page.add_init_script(_FIRST_SCREEN)
    for _load in range(5):
        page.goto(path.as_uri())
        times.append(page.wait_for_function("window.shownAt").json_value())
    steps = page.evaluate(_STEPS)
    page.close()
    return round(median(times)), median(steps)


def _site(folder: Path, environment: dict[str, str]) -> tuple[int, int, float, float]:
    code = f"from dtree_core.cli import main; main(['site', '-o', {str(folder)!r}])"
    start, used = time.perf_counter(), psutil.Process().cpu_times().children_user
    command = [sys.executable, "-c", code]
    subprocess.run(command, env=os.environ | environment, check=True, capture_output=True)
    seconds, cpu = time.perf_counter() - start, psutil.Process().cpu_times().children_user - used
    sizes = [path.stat().st_size for path in folder.rglob("*.html")]
    return len(sizes), sum(sizes) // 10**6, seconds, cpu
