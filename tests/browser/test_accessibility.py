"""axe-core finds nothing serious in our own elements, and the tree reads as text."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.retracing import at_rest

OURS = ["[data-testid=stHtml]", "[data-testid^=stBidiComponent]"]
VIEWS = {
    "/?dataset=golf_missing&algorithm=c45": ".dt-verdict",
    "/compare": ".dt-verdict",
    "/prune?dataset=labor&algorithm=c45&step=1": ".dt-verdict",
    "/evaluate?dataset=iris": ".dt-verdict",
    "/evaluate?dataset=iris&panel=segments&test_share=0.3": ".segments",
    "/ensembles?dataset=golf&method=forest&trees=5&step=2": ".dt-verdict",
    "/predict": ".dt-verdict",
    "/entropy": ".dt-verdict",
    "/practice": ".node",
    "/data": ".node",
}


@pytest.mark.parametrize("theme", ["light", "dark"])
@pytest.mark.parametrize("path", VIEWS)
def test_nothing_serious(visit, path, theme):
    page = visit(path, color_scheme=theme, reduced_motion="reduce")
    page.wait_for_selector(VIEWS[path])
    for viewer in page.locator(".viewer").all():  # its script names its buttons
        viewer.locator(".node").first.wait_for()
    at_rest(page)
    report = Axe().run(page, context={"include": OURS}, options={}).response
    assert report["passes"]
    serious = [
        (rule["id"], node["html"][:150], node["failureSummary"][:200])
        for rule in report["violations"]
        for node in rule["nodes"][:3]
        if rule["impact"] in ("serious", "critical")
    ]
    assert serious == []


def test_a_screen_reader_hears_every_node(visit):
    nodes = visit("/").get_by_role("tree").get_by_role("treeitem")
    expect(nodes).to_have_count(8)
    expect(nodes.first).to_have_accessible_name("Outlook 5 No, 9 Yes")
    expect(nodes.nth(1)).to_have_attribute("aria-level", "2")
