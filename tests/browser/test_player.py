"""Players from a file, with the network off."""

import re

import pandas as pd
import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

import dtree_core as dt


@pytest.fixture
def play(offline, tmp_path):
    def play(html, *place, **settings):
        (tmp_path / "player.html").write_text(str(html), "utf-8")
        return offline(tmp_path / "player.html", *place, **settings)

    return play


@pytest.fixture(scope="module")
def tennis():
    return dt.fit(dt.load_dataset("play_tennis"), algorithm="id3", ignore="Day").show()


def test_steps_clicks_candidates_and_a_reload(play, tennis):
    page = play(tennis)
    lead, nodes = page.locator(".lead"), page.locator(".node:not(.gone)")
    expect(lead).to_contain_text("Outlook wins with the highest information gain, 0.247")
    expect(nodes).to_have_count(8)
    page.get_by_label("The arithmetic for").select_option("Wind")
    expect(page.locator(".candidates")).to_contain_text("0.048")
    page.get_by_role("treeitem", name="Rain").click()
    expect(lead).to_contain_text("Wind wins")
    expect(page.locator("tr.here")).to_have_count(5)
    page.keyboard.press("Home")
    expect(nodes).to_have_count(1)
    page.get_by_role("button", name="Next step").click()
    page.keyboard.press("ArrowRight")
    page.reload()
    expect(lead).to_contain_text("Temperature is 0.029")
    expect(page.locator("th.topic").first).to_have_text("Temperature")
    faults = Axe().run(page, options={}).response["violations"]
    assert [x["id"] for x in faults if x["impact"] in ("serious", "critical")] == []


def test_asking_first_gives_nothing_away(play, tennis):
    page = play(tennis)
    for name in ("Present", "Ask first"):
        page.get_by_role("button", name=name).click()
    sheet = page.locator(".sheet")
    for answer in ("0.940", "0.247", "0.029", "0.152", "0.048", "Outlook wins"):
        expect(sheet).not_to_contain_text(answer, use_inner_text=True)
        expect(page.locator(".node:not(.gone) .title")).to_have_text("?")
        page.keyboard.press("PageDown")
        expect(sheet).to_contain_text(answer)
        page.keyboard.press("PageDown")


def test_each_step_prints_on_a_landscape_page(play, tennis):
    pdf = play(tennis).pdf(prefer_css_page_size=True)
    sizes = re.findall(rb"/MediaBox \[0 0 ([\d.]+) ([\d.]+)\]", pdf)
    assert len(sizes) == 26 and all(float(width) > float(height) for width, height in sizes)


def test_pruning_on_a_phone(play):
    page = play(dt.fit(dt.load_dataset("labor")).show("pruning"), width=390, has_touch=True)
    expect(page.locator(".caption")).to_have_text("13 leaves")
    page.get_by_role("button", name="Next step").tap()
    expect(page.locator(".lead")).to_contain_text("3.379")
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    page.get_by_role("button", name="Go to the end").tap()
    expect(page.locator(".node.leaf")).to_have_count(3)


def test_a_comparison_in_a_frame_that_starts_hidden(play):
    report = dt.compare(dt.load_dataset("play_tennis"), add_id=True, folds=2)
    page = play('<meta charset="utf-8"><body hidden>' + report.show()._repr_html_())
    page.evaluate("document.body.hidden = false")
    frame = page.frame_locator("iframe")
    expect(page.locator(".dt-still")).to_be_hidden()
    assert frame.locator(".box").first.bounding_box()["width"] > 40
    frame.get_by_role("treeitem", name="Sunny").click()
    expect(frame.locator(".sheet")).to_contain_text("no counterpart")
    frame.get_by_role("button", name="Next step").click()
    expect(frame.locator(".lead")).to_have_text("Scoreboard")


def test_users_text_stays_text(play):
    text = "</script><!--<b id=x>$y"
    frame = pd.DataFrame({text: [text, text, "v", "v"], "y": [text, text, "w", "w"]})
    page = play(dt.fit(frame, algorithm="id3").show(title=text, rows=True))
    for part in ("h1", ".lead", ".table", ".legend", ".candidates"):
        expect(page.locator(part)).to_contain_text(text)
    expect(page.locator("#x")).to_have_count(0)
