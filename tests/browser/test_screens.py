"""The phone and the projector, judged by what is in view."""

import random

import pytest
from playwright.sync_api import expect

from dtree_core.data.catalogue import DATASETS
from dtree_core.options import PRESETS

PHONE = {"width": 390, "height": 844, "has_touch": True, "is_mobile": True}
ANSWER = "[class*=st-key-sheet] .dt-verdict"


def in_view(page, *selectors):
    """Whole, and not cut off by the window or by anything that scrolls."""
    for selector in selectors:
        expect(page.locator(selector).first, page.url).to_be_in_viewport(ratio=0.99)


def follow(page, query):
    """As a link would, but without loading the app again."""
    go = "query => (history.pushState({}, '', query), dispatchEvent(new PopStateEvent('popstate')))"
    page.evaluate(go, query)


def scrub(page, step):
    page.locator("[name=scrubber]").fill(str(step))


def n_steps(page):
    return int(page.locator("[name=scrubber]").get_attribute("max")) + 1


def scale(page):
    return page.locator(".canvas > svg").evaluate("svg => svg.getScreenCTM().a")


def test_a_clicker_reaches_each_question_and_answer(visit):
    page, chance = visit("/?present=1&ask=1&step=1"), random.Random(0)
    in_view(page, ".st-key-sheet-1 .lead", ".node.current .box")
    for dataset in DATASETS:
        for algorithm in PRESETS:
            follow(page, f"?dataset={dataset}&algorithm={algorithm}&present=1&ask=1&columns=1")
            in_view(page, ".st-key-sheet-0 .lead")
            expect(page.locator("[name=scrubber]")).to_have_value("0")
            question = chance.randrange(0, n_steps(page), 2)
            scrub(page, question)
            in_view(page, f".st-key-sheet-{question} .working")
            page.keyboard.press("PageDown")
            in_view(page, f".st-key-sheet-{question + 1} .working", ".node.current .box")


def test_a_long_working_shrinks_to_fit_a_slide(visit):
    page = visit("/?dataset=vote&algorithm=c45&present=1&ask=1&step=5")
    expect(page.locator(".lead")).to_contain_text("What is the gain ratio of water-project")
    expect(page.locator(ANSWER).first).to_contain_text("is 0.000")
    in_view(page, ".working")


@pytest.mark.parametrize(
    "link",
    [
        "/",
        "/?dataset=labor&algorithm=c45&unpruned=1&columns=1&lang=zh",
        "/?dataset=credit-g&algorithm=cart",
        "/prune?dataset=labor&algorithm=c45",
    ],
)
def test_a_phone_shows_the_buttons_the_node_and_its_reason(visit, link):
    page = visit(link, **PHONE)
    in_view(page, ".steps", ANSWER)
    for step in random.Random(0).sample(range(1, n_steps(page) - 1), 4):
        scrub(page, step)
        page.wait_for_url(lambda url, step=step: url.endswith(f"={step}"))
        page.wait_for_selector("[data-test-script-state=notRunning]")
        in_view(page, ".steps", ".node.current .box", ANSWER)
    assert page.evaluate("document.querySelector('.stMain').scrollWidth") <= PHONE["width"]


def test_a_phone_shows_practice_whole_and_its_table_at_a_tap(visit):
    page = visit("/practice?exercise=1", **PHONE)
    page.get_by_role("textbox", name="Your answer").fill("7")
    page.get_by_role("button", name="Check").tap()
    in_view(page, ".mark.wrong", ".st-key-submit", ".prompt", ".node.current .box")
    expect(page.locator(".rows")).to_be_hidden()
    page.get_by_role("button", name="Show the table").tap()
    in_view(page, ".rows")
    page.get_by_role("button", name="Hide the table").tap()
    expect(page.locator(".rows")).to_be_hidden()


def test_a_phone_fits_and_pinches_the_tree_and_closes_its_menu(visit):
    page = visit("/?dataset=vote&algorithm=c45", **PHONE)
    page.get_by_role("button", name="Fit the tree").tap()
    in_view(page, ".graph")

    fitted, box = scale(page), page.locator(".canvas").bounding_box()
    screen, y = page.context.new_cdp_session(page), box["y"] + box["height"] / 2
    for kind, reach in [("Start", 30), ("Move", 60), ("Move", 90), ("End", 0)]:
        fingers = [{"x": 195 + side * reach, "y": y} for side in (-1, 1) if reach]
        screen.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": fingers})
    assert scale(page) == pytest.approx(3 * fitted, rel=0.05)

    page.get_by_test_id("stExpandSidebarButton").tap()
    in_view(page, "[data-testid=stSidebarNavLink]")
    page.get_by_test_id("stSidebarCollapseButton").get_by_role("button").tap()
    expect(page.get_by_test_id("stSidebar")).to_have_attribute("data-collapsed", "true")


def test_a_first_visitor_finds_the_lesson(visit):
    page = visit("/")
    expect(page.get_by_role("heading", name="Decision Tree Explorer")).to_be_in_viewport()
    page.get_by_role("link", name="50-minute lesson").click()
    page.get_by_role("link", name="Which column comes first?").click()
    expect(page.locator(ANSWER)).to_have_text("What is the entropy of the rows at this node?")


@pytest.mark.parametrize(
    ("link", "part", "count"),
    [
        ("/?dataset=credit-g&algorithm=c45", ".badge", 7),
        ("/prune?dataset=credit-g&algorithm=cart&panel=overfitting&at=3", ".node.leaf", 8),
    ],
)
def test_credit_g_is_drawn_whole_and_readable(visit, link, part, count):
    page = visit(link)
    expect(page.locator(part)).to_have_count(count)
    in_view(page, ".graph")
    expect(page.locator(".node").last).to_have_css("opacity", "1")
    assert 13 * scale(page) > 10.99


def test_the_arrow_climbs_the_ladder_after_a_click_on_its_tab(visit):
    page = visit("/compare")
    page.get_by_role("radio", name="One rule at a time").click()
    expect(page.locator("[name=scrubber]:visible")).to_have_value("0")
    page.keyboard.press("ArrowRight")
    expect(page.get_by_text("Tree 1 (left) to Tree 2 (right)")).to_be_visible()


def test_asking_first_hides_a_spread_until_the_error_is_answered(visit):
    page = visit("/?dataset=curve_lihang&present=1&ask=1")
    expect(page.locator("#n0")).to_have_attribute("aria-label", "Not decided yet\nn = 10")
    page.get_by_role("button", name="Next step").click()
    expect(page.locator("#n0").get_by_text("6.62 ± 1.66")).to_be_visible()
