"""Compare what Back, Forward and a reload show with what was seen, in any browser."""

import time

from benchmarks.server import PATIENCE

# The words on the page, the fields and the switches, and the trees, which are in shadow roots.
SHOWN = """(() => {
  const main = document.querySelector(".stMain");
  const all = (root) => [...root.querySelectorAll("*")].flatMap(
    (element) => element.shadowRoot ? all(element.shadowRoot) : [element]);
  const told = (element) =>
    element.matches(".node:not(.gone), .steps output")
      ? [element.getAttribute("class"), element.textContent]
      : element.matches("input[type=checkbox]") ? [element.checked]
      : element.matches("input:not([type=file])") ? [element.value]
      : element.matches("[aria-checked=true]") ? [element.textContent] : [];
  return [location.pathname + location.search, main.innerText, ...all(main).flatMap(told)];
})()"""
IS_IDLE = """!!document.querySelector("[data-test-script-state=notRunning] .stButtonGroup")
  && !document.querySelector("[data-stale=true], [data-testid=stSkeleton]")"""


def at_rest(page, is_awaited=lambda shown: True):
    """What is shown, once it is as awaited and has stopped changing."""
    deadline, last = time.monotonic() + PATIENCE, None
    while time.monotonic() < deadline:
        shown = page.evaluate(IS_IDLE) and page.evaluate(SHOWN)
        if shown and shown == last and is_awaited(shown):
            break
        last = shown
        page.wait_for_timeout(400)
    return shown


def entries(page):
    return page.evaluate("history.length")


def expect_shown(page, view):
    assert at_rest(page, lambda shown: shown == view) == view


def retrace(page, *actions):
    """Act, go all the way back, all the way forward, and reload."""
    seen, before = [at_rest(page)], entries(page)
    for action in actions:
        action(page)
        seen.append(at_rest(page, lambda shown: shown[0] != seen[-1][0]))
        assert entries(page) == before + len(seen) - 1, seen[-1][0]
    for view in seen[-2::-1]:
        page.go_back()
        expect_shown(page, view)
    for view in seen[1:]:
        page.go_forward()
        expect_shown(page, view)
    page.reload()
    expect_shown(page, seen[-1])
    assert entries(page) == before + len(actions)
    assert not page.evaluate("document.querySelector('[data-testid=stToast]')?.innerText")
