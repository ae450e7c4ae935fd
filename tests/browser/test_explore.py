import re

from playwright.sync_api import expect

TABLE = (
    "shape,size,<b>kind</b>\nround,small,>50K\nround,large,>50K\nflat,small,$x$\nflat,large,$x$\n"
)


def working(page):
    return page.locator(".working")


def titles(page):
    return page.locator(".node:not(.gone) .title")


def test_stepping_through_the_weather_table(visit):
    page = visit("/")
    expect(working(page)).to_contain_text("Outlook wins with the highest information gain, 0.247")
    expect(titles(page)).to_have_count(8)
    assert page.evaluate("document.querySelector('.stMain').scrollHeight") <= 768
    scripts = page.evaluate("performance.getEntriesByType('resource').map(entry => entry.name)")
    assert not [name for name in scripts if "plotly" in name.lower()]
    place = page.locator("#n0 .box").bounding_box()

    page.get_by_role("button", name="Start over").click()
    expect(titles(page)).to_have_text(["?"])
    expect(working(page)).not_to_contain_text("Outlook")
    expect(working(page)).to_contain_text("0.940 bits")
    page.keyboard.press("ArrowRight")
    expect(working(page)).to_contain_text("0.9403 − 0.6935 = 0.247")
    page.get_by_role("button", name="Next node").click()
    expect(titles(page)).to_have_text(["Outlook", "?", "?", "?"])
    expect(page.locator(".rows .here")).to_have_count(5)
    now = page.locator("#n0 .box").bounding_box()
    assert abs(now["x"] - place["x"]) < 2 and abs(now["y"] - place["y"]) < 2

    for _ in range(15):  # faster than Python answers
        page.keyboard.press("PageDown")
    expect(page).to_have_url(re.compile("step=21$"))
    expect(page.locator(".steps output")).to_have_text("22 / 26")
    page.get_by_role("treeitem", name="Sunny").click()
    expect(working(page)).to_contain_text("Humidity wins")
    expect(titles(page)).to_have_count(8)  # looking back loses no progress
    page.go_back()
    expect(working(page)).to_contain_text("Wind wins")
    expect(page.locator(".steps output")).to_have_text("22 / 26")

    page.get_by_role("link", name="As a bag").click()
    expect(page).to_have_url(re.compile("/entropy.*bag=(2%2C3|3%2C2)"))
    page.get_by_role("link", name="Explore", exact=True).click()
    expect(page.locator(".steps output")).to_have_text("22 / 26")


def test_a_deep_link_in_chinese_and_an_edit(visit):
    page = visit("/?dataset=watermelon_2&lang=zh&step=14")
    expect(page.locator(".node.current .title")).to_have_text("根蒂")
    page.get_by_role("button", name="改用“脐部”").click()
    expect(page.locator(".node.current .title")).to_have_text("脐部")
    spills = """nodes => nodes.filter(node => [...node.querySelectorAll('.title, .counts')].some(
        text => text.getBBox().width > node.querySelector('.box').getBBox().width)).length"""
    assert page.locator(".node").evaluate_all(spills) == 0
    tree, canvas = (page.locator(part).bounding_box() for part in (".graph", ".canvas"))
    assert tree["y"] + tree["height"] <= canvas["y"] + canvas["height"]

    expect(page).to_have_url(re.compile("edits="))
    again = visit("/?" + page.url.partition("?")[2])
    expect(again.locator(".node.current .badge")).to_have_text("已修改")
    again.get_by_role("button", name="撤销").click()
    expect(again.locator(".node.current .title")).to_have_text("根蒂")


def test_an_upload_stays_text_and_stays_private(visit):
    page = visit("/")
    page.get_by_role("button", name="Upload").click()
    file = {"name": "shapes.csv", "mimeType": "text/csv", "buffer": TABLE.encode()}
    page.locator("input[type=file]").set_input_files(file)
    expect(titles(page)).to_have_text(["shape", ">50K", "$x$"])
    expect(page.locator(".rows th").last).to_have_text("<b>kind</b>")
    page.get_by_role("button", name="Download").click()
    with page.expect_download() as download:
        page.get_by_role("button", name="SVG").click()
    assert "&gt;50K" in download.value.path().read_text()

    stranger = visit("/?" + page.url.partition("?")[2])
    expect(stranger.get_by_text("does not travel with a link")).to_be_visible()
    expect(titles(stranger).first).to_have_text("Outlook")


def test_a_large_tree_opens_fold_by_fold_from_the_keyboard(visit):
    page = visit("/?dataset=credit-g&algorithm=c45")
    fold = page.locator(".node.folded").first
    name = fold.get_attribute("id")
    assert fold.locator(".counts").evaluate("text => 13 * text.getScreenCTM().a") > 10.99
    fold.press("Enter")
    expect(page.locator(f"#{name}")).to_have_class(re.compile("open.*current"))
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    expect(page.locator(f"#{name}")).not_to_have_class(re.compile("current"))
    page.locator(".crumbs button").first.click()
    expect(page.locator("#n0")).to_have_class(re.compile("current"))


def test_the_lit_line_of_code_is_kept_in_view(visit):
    page = visit("/?panel=code&step=4", height=480)
    lit = page.locator(".listing [aria-current]")
    expect(lit).to_contain_text("information_gain")
    page.wait_for_selector(".node.current")  # the viewer, which hears the keys, may come later
    for line in ("best =", "if entropy"):
        page.keyboard.press("ArrowRight")
        expect(lit).to_contain_text(line)
        expect(lit).to_be_in_viewport()


def test_an_update_that_comes_late_does_not_bring_back_the_old_step(visit):
    page = visit("/?step=3")
    viewer, place = page.locator(".viewer"), page.locator(".steps output")
    expect(place).to_have_text("4 / 26")
    old = viewer.evaluate("root => root.viewer.data")
    page.get_by_role("radio", name="CART").click()
    expect(place).not_to_have_text("4 / 26")
    viewer.evaluate("({ viewer }, old) => viewer.update(old, viewer.send)", old)
    assert place.inner_text() != "4 / 26"
