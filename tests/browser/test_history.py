"""One action is one history entry, and Back, Forward and a reload show what was seen."""

import re
from dataclasses import replace

import pytest
from playwright.sync_api import expect

from dtree_core import fit, load_dataset
from dtree_core.lesson import Lesson
from tests.browser.retracing import at_rest, entries, expect_shown, retrace


def press(name):
    return lambda page: page.get_by_role("button", name=name).first.click()


def choose(name):
    return lambda page: page.locator(".stMain").get_by_text(name, exact=True).first.click()


def follow(name):
    return lambda page: page.get_by_role("link", name=name, exact=True).click()


def key(name):
    return lambda page: page.keyboard.press(name)


def table(title):
    def pick(page):
        page.get_by_role("combobox", name="Dataset").fill(title)
        page.get_by_role("option", name=title).first.click()

    return pick


def example(title):
    return lambda page: (press("Examples")(page), press(title)(page))


def node(name):
    return lambda page: page.get_by_role("treeitem", name=name).first.click()


JOURNEYS = {
    "lesson": ("/lesson", lambda page: page.get_by_test_id("stPageLink-NavLink").nth(1).click()),
    "explore": (
        "/",
        press("Start over"),
        key("ArrowRight"),
        choose("C4.5"),
        choose("What if?"),
        press("Split on this"),
        table("Iris"),
    ),
    "leaving": ("/?dataset=lenses&step=3", follow("As a bag"), follow("Explore"), follow("Prune")),
    "presenting": (
        "/?step=2",
        choose("Present"),
        key("PageDown"),
        lambda page: page.get_by_role("link", name="As a bag").dispatch_event("click"),
    ),
    "compare": (
        "/compare",
        node("Humidity"),
        choose("Missing values"),
        choose("One rule at a time"),
        key("PageDown"),
    ),
    "prune": ("/prune?dataset=vote&algorithm=c45", key("ArrowRight"), example("reduced-error")),
    "first pruning": ("/?step=4", follow("Prune")),
    "evaluate": ("/evaluate?dataset=lenses", choose("CART"), follow("Predict")),
    "predict": ("/predict?row=3", table("Iris"), choose("C4.5")),
    "entropy": ("/entropy", lambda page: page.get_by_test_id("stBaseButton-primary").click()),
    "practice": ("/practice?exercise=7", choose("CART"), follow("Data")),
    "data": ("/data", choose("Columns"), table("Iris")),
}


@pytest.mark.parametrize("name", JOURNEYS)
def test_each_action_is_one_entry_that_shows_what_was_seen(visit, name):
    link, *actions = JOURNEYS[name]
    page = visit(link)
    retrace(page, *actions)
    assert entries(page) == 2 + len(actions)  # with the blank tab, and the link


def upload(name, text):
    def drop(page):
        press("Upload")(page)
        file = {"name": name, "mimeType": "text/plain", "buffer": text.encode()}
        page.locator("input[type=file]").set_input_files(file)

    return drop


def test_an_own_table_and_its_target_are_retraced(visit):
    def predict_size(page):
        page.get_by_role("combobox", name="What should the tree predict?").fill("size")
        page.get_by_role("option", name="size").click()

    text = "size,hue,kind\n" + "big,red,a\nsmall,red,b\nsmall,blue,b\n" * 4
    retrace(visit("/"), upload("things.csv", text), predict_size, choose("CART"))


def test_a_lesson_file_for_another_page_is_one_entry(visit):
    lesson = replace(Lesson.of(fit(load_dataset("labor")), step=2), page="prune")
    retrace(page := visit("/?step=3"), upload("labor.lesson.json", lesson.to_json()))
    expect(page).to_have_url(re.compile("/prune.*step=2"))


@pytest.mark.parametrize(
    "link", ["/?step=999&min_leaf=-1", "/compare?lesson=missing", "/?dataset=own&lang=zh"]
)
def test_correcting_a_link_adds_no_entry(visit, link):
    page = visit(link)
    assert at_rest(page, lambda shown: shown[0] != link)[0] != link
    assert entries(page) == 2
    page.go_back()
    assert page.url == "about:blank"


def test_a_drag_along_the_scrubber_is_one_entry(visit):
    def drag(page):
        box = page.locator(".steps input").bounding_box()
        for tenth in range(1, 9):
            page.mouse.move(box["x"] + box["width"] * tenth / 10, box["y"] + box["height"] / 2)
            if tenth == 1:
                page.mouse.down()
            page.wait_for_timeout(120)
        page.mouse.up()

    retrace(visit("/?step=25"), drag, key("PageUp"))


def test_the_language_outlasts_back_and_takes_no_entry(visit):
    page = visit("/?step=1")
    press("Next step")(page)
    expect(page).to_have_url(re.compile("step=2"))
    choose("中文")(page)
    expect(page).to_have_url(re.compile("lang=zh"))
    assert entries(page) == 3
    page.go_back()
    expect(page.locator(".steps output")).to_have_text("2 / 26")
    expect(page).to_have_url(re.compile("step=1.*lang=zh"))


def test_the_menu_adds_no_entry_for_the_page_that_is_open(visit):
    page = visit("/?dataset=lenses&step=3")
    view = at_rest(page)
    follow("Explore")(page)
    expect_shown(page, view)
    assert entries(page) == 2


@pytest.mark.parametrize("link", ["/", "/compare"])
def test_the_options_menu_stays_open_as_options_change(visit, link):
    page = visit(link)
    press("Options")(page)
    menu = page.get_by_test_id("stPopoverBody")
    for depth in "21":
        menu.get_by_role("spinbutton", name="Maximum depth").fill(depth)
        page.keyboard.press("Enter")
        at_rest(page, lambda shown, depth=depth: f"max_depth={depth}" in shown[0])
        expect(menu.get_by_role("spinbutton", name="Maximum depth")).to_be_focused()
    page.keyboard.press("Escape")
    expect(page.get_by_role("button", name=re.compile(r"Options \(1\)|depth"))).to_be_visible()
