"""Pages of the static site, from a folder and with the network off."""

import math

import pytest
from playwright.sync_api import expect

import dtree_core as dt
from dtree_core.player.page import ASSETS
from dtree_core.site.contents import Site
from dtree_core.teach.exercise import make_exercise
from dtree_core.teach.marking import check
from dtree_core.teach.questions import questions_at
from dtree_core.teach.spec import ExerciseSpec

PAGES = {
    "en": ["lesson.html", "lesson-3.html", "lesson-4.html", "practice-id3-1.html"],
    "zh": ["lesson-3.html"],
}


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    (folder / "index.html").write_text(Site().home(""), "utf-8")
    for code, names in PAGES.items():
        (folder / code).mkdir()
        for name, text in ASSETS.items():
            (folder / code / name).write_text(text, "utf-8")
        with dt.language(code):
            site = Site()
            for name in names:
                (folder / code / name).write_text(site.page(name), "utf-8")
    return folder / "index.html"


def test_the_lesson(offline, home):
    page = offline(home, width=390)
    for name in ("A 50-minute lesson", "Split the bag"):
        page.get_by_role("link", name=name).click()
    expect(page.locator(".panel")).to_contain_text("0.152 bits")
    page.get_by_label("Orange").first.fill("9")
    page.get_by_label("Blue").first.fill("1")
    page.locator(".ball[title=Blue]").first.click()
    expect(page.locator(".dt-formula").last).to_contain_text("0.940 bits")
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    page.get_by_role("link", name="中文").click()
    expect(page.locator(".panel")).to_contain_text("比特")
    page.go_back()
    page.get_by_role("link", name="Next part").click()
    expect(page.locator(".lead")).to_contain_text("What is the entropy")


def test_practice_says_what_the_app_says(offline, home):
    page = offline(home)
    page.get_by_role("link", name="Set 1").first.click()
    first, *others, winner = questions_at(make_exercise(ExerciseSpec("id3"), 1).root)
    field, said = page.get_by_label("Your answer"), page.locator("dt-question [role=status]")

    def answer(question, text):
        field.fill(text)
        field.press("Enter")
        expect(said).to_contain_text(check(question, text).message)

    in_nats = f"{first.value * math.log(2):.3f}"
    assert check(first, in_nats).slips == ("natural_log",)
    for text in (in_nats, "?", "1/0", "1/8", "０，９８５ bits"):
        answer(first, text)
    page.reload()
    expect(said).to_contain_text("Right")
    for question in others:
        page.get_by_role("button", name="Next question").click()
        answer(question, question.value_text)
    page.get_by_role("button", name="Next question").click()
    expect(page.locator(".node:not(.gone)")).to_have_count(1)
    page.get_by_role("button", name=winner.explanation.chosen.feature).click()
    page.get_by_role("button", name="Go to the end").click()
    expect(page.locator("dt-tally")).to_have_text(str(len(others) + 2))
