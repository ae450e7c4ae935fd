"""The main journey in an ordinary Firefox. Playwright needs its own build, so this speaks
WebDriver BiDi."""

import itertools
import json
import os
import re
import shutil
import subprocess
import time

import pytest
from websockets.sync.client import connect

from benchmarks.server import PATIENCE
from tests.browser.retracing import at_rest, retrace

RIGHT_ARROW = "\ue014"
TABLE = "size,kind\n" + "".join(f"{size % 7}.5,{'ab'[size % 7 > 2]}\n" for size in range(21))
OFFLINE = 'user_pref("network.proxy.type", 0); user_pref("network.dns.disabled", true);'


class Tab:
    """As much of a Playwright page as `retrace` uses."""

    def __init__(self, socket):
        self.socket, self.ids = socket, itertools.count()
        self.ask("session.new", capabilities={})
        self.context = self.ask("browsingContext.create", type="tab")["context"]
        self.tell("browsingContext.setViewport", viewport={"width": 1366, "height": 768})

    def ask(self, method, **params):
        self.socket.send(json.dumps({"id": next(self.ids), "method": method, "params": params}))
        answer = json.loads(self.socket.recv(PATIENCE))
        assert answer["type"] == "success", answer
        return answer["result"]

    def tell(self, method, **params):
        return self.ask(method, context=self.context, **params)

    def run(self, script):
        target = {"context": self.context}
        answer = self.ask("script.evaluate", expression=script, target=target, awaitPromise=False)
        assert answer["type"] == "success", answer
        return answer["result"]

    def evaluate(self, script):
        return json.loads(self.run(f"JSON.stringify(({script}) ?? null)")["value"])

    def find(self, selector, words=""):
        elements = f"[...document.querySelectorAll({json.dumps(selector)})]"
        script = f"{elements}.find((each) => each.innerText.includes({json.dumps(words)}))"
        at_rest(self, lambda _: "sharedId" in self.run(script))
        return {"sharedId": self.run(script)["sharedId"]}

    def click(self, selector, words):
        origin = {"type": "element", "element": self.find(selector, words)}
        move = {"type": "pointerMove", "x": 0, "y": 0, "origin": origin}
        self.perform(
            "pointer", move, *({"type": f"pointer{w}", "button": 0} for w in ("Down", "Up"))
        )

    def press(self, key):
        self.perform("key", *({"type": f"key{way}", "value": key} for way in ("Down", "Up")))

    def perform(self, device, *actions):
        self.tell(
            "input.performActions", actions=[{"type": device, "id": device, "actions": actions}]
        )

    def goto(self, link):
        self.tell("browsingContext.navigate", url=link, wait="complete")

    def reload(self):
        self.tell("browsingContext.reload", wait="complete")

    def go_back(self):
        self.run("history.back()")

    def go_forward(self):
        self.run("history.forward()")

    def wait_for_timeout(self, milliseconds):
        time.sleep(milliseconds / 1000)


@pytest.fixture
def firefox(tmp_path):
    if not (path := shutil.which("firefox-esr") or shutil.which("firefox")):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Firefox is not installed")
    (profile := tmp_path / "profile").mkdir()
    (profile / "user.js").write_text(OFFLINE)
    command = [path, "--headless", "--no-remote", "--profile", profile, "--remote-debugging-port=0"]
    with (log := tmp_path / "log").open("w") as output:
        process = subprocess.Popen(command, stdout=output, stderr=output)
    try:
        deadline = time.monotonic() + PATIENCE
        while not (found := re.search(r"listening on (ws://\S+)\s", log.read_text())):
            assert process.poll() is None and time.monotonic() < deadline, log.read_text()
            time.sleep(0.1)
        with connect(f"{found[1]}/session", proxy=None, open_timeout=PATIENCE) as socket:
            yield Tab(socket)
    finally:
        process.terminate()
        process.wait()


def test_the_main_journey(firefox, server, tmp_path):
    (table := tmp_path / "sizes.csv").write_text(TABLE)

    def reading(words, action):
        def act(tab):
            action(tab)
            assert words in str(at_rest(tab, lambda shown: words in str(shown)))

        return act

    def upload(tab):
        tab.click("button", "Upload")
        tab.tell("input.setFiles", element=tab.find("input[type=file]"), files=[str(table)])

    firefox.goto(f"{server}/?dataset=play_tennis&step=0")
    retrace(
        firefox,
        reading("= 0.247 bits", lambda tab: tab.press(RIGHT_ARROW)),
        reading("gain ratio", lambda tab: tab.click(".stButtonGroup button", "C4.5")),
        reading("Step by step", lambda tab: tab.click("header a", "Prune")),
        reading("sizes", upload),
        reading("size ≤ 2.5", lambda tab: tab.click("header a", "Explore")),
    )
