from playwright.sync_api import expect


def working(page):
    return page.locator(".dt-doc").first


def nodes(page):
    return page.locator(".node:not(.gone)")


def test_zhous_tree_shrinks_in_place(visit):
    page = visit("/prune?dataset=play_tennis")
    expect(working(page)).to_contain_text("Nothing is pruned")
    page.get_by_role("button", name="Zhou's watermelons: reduced-error pruning").click()
    expect(working(page)).to_contain_text("from 11 leaves to 7")
    expect(nodes(page)).to_have_count(16)
    assert page.evaluate("document.querySelector('.stMain').scrollHeight") <= 768

    page.get_by_role("button", name="Next step").click()
    expect(working(page)).to_contain_text("rises from 42.9% to 57.1%")
    expect(page.locator(".node.subtree")).to_have_count(4)
    place = page.locator("#n0 .box").bounding_box()
    page.keyboard.press("ArrowRight")
    expect(nodes(page)).to_have_count(13)
    now = page.locator("#n0 .box").bounding_box()
    assert abs(now["x"] - place["x"]) < 2 and abs(now["y"] - place["y"]) < 2

    page.locator("#n1").click()
    expect(working(page)).to_contain_text("rises from 57.1% to 71.4%")
    page.get_by_role("button", name="Go to the end").click()
    expect(working(page)).to_contain_text("from 11 leaves to 7")
    expect(nodes(page)).to_have_count(10)


def test_a_click_on_the_curve_shows_that_tree(visit):
    page = visit("/prune?dataset=iris&algorithm=cart&panel=overfitting")
    expect(page.get_by_text("10-fold cross-validation")).to_be_visible()
    points = page.locator(".scatterlayer .trace").last.locator(".point")
    for depth, count in [(1, 3), (2, 5)]:
        points.nth(depth).hover(force=True)
        points.nth(depth).click(force=True)
        expect(nodes(page)).to_have_count(count)
    expect(page.get_by_text("Training 96.0%")).to_be_visible()


def test_a_saved_lesson_reopens_the_same_step_for_another_visitor(visit, tmp_path):
    page = visit("/prune?dataset=labor&algorithm=c45&confidence=0.1")
    page.get_by_role("button", name="Next step").click()
    expect(working(page)).to_contain_text("the test on pension")
    page.get_by_role("button", name="Download").click()
    with page.expect_download() as download:
        page.get_by_role("button", name="Lesson file").click()
    download.value.save_as(tmp_path / "labor.lesson.json")

    other = visit("/")
    other.get_by_role("button", name="Upload").click()
    other.locator("input[type=file]").set_input_files(tmp_path / "labor.lesson.json")
    expect(working(other)).to_contain_text("the test on pension")
    expect(working(other)).to_contain_text("U₁₀%")
