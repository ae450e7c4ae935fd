from pathlib import Path

import pytest
from PIL import Image
from playwright.sync_api import expect

from dtree_core.base.colours import class_colour


def test_a_slide_with_renamed_classes_keeps_the_tree(visit):
    page = visit("/?dataset=fish&max_depth=1&slide=1&figures=percent")
    page.get_by_role("button", name="Download").click()
    page.get_by_text("Rename the classes").click()
    page.get_by_role("textbox", name="fish = yes").fill("A fish")
    page.get_by_role("button", name="Rename", exact=True).click()
    expect(page.get_by_role("treeitem", name="A fish").first).to_be_visible()
    expect(page.get_by_role("treeitem")).to_have_count(3)
    page.get_by_role("textbox", name="Title").fill("Our secret")
    with page.expect_download() as download:
        page.get_by_role("button", name="SVG").click()
    svg = Path(download.value.path()).read_text("utf-8")
    assert all(words in svg for words in ("Our secret", "A fish", "40% : 60%"))
    assert "secret" not in page.url


@pytest.mark.parametrize(
    ("path", "chart"),
    [
        ("/entropy", ".lab:has(.bag)"),
        ("/?dataset=iris&panel=regions", ".js-plotly-plot:has(.point)"),
        ("/ensembles?method=bagging&trees=2", ".sketch"),
    ],
)
def test_a_chart_saves_as_a_picture(visit, path, chart):
    page = visit(path)
    page.locator("html.holds-downloads").wait_for(state="attached")  # its script has the button
    page.locator(chart).first.hover()
    with page.expect_download() as download:
        page.get_by_role("button", name="Save as a picture").click()
    with Image.open(download.value.path()) as image:
        colours = {colour for _count, colour in image.convert("RGB").getcolors(2**24)}
    orange = bytes.fromhex(class_colour(0)[1:])
    assert any(max(abs(a - b) for a, b in zip(c, orange, strict=True)) < 40 for c in colours)
