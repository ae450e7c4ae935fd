import re

from playwright.sync_api import expect

import dtree_core as dt


def test_answering_with_the_keyboard_alone(visit):
    page = visit("/practice")
    mark, prompt = page.locator(".mark"), page.locator(".prompt")
    expect(page.get_by_role("button", name="Check")).to_be_visible()  # or Enter does nothing
    page.get_by_label("Your answer").fill("0,94")
    page.keyboard.press("Enter")
    expect(mark).to_contain_text("Right: 0.940")
    expect(page.locator(".node:not(.gone)")).to_have_count(1)
    page.keyboard.press("Enter")
    expect(prompt).to_contain_text("gain of Outlook")
    expect(page.get_by_label("Your answer")).to_have_value("")
    page.keyboard.type("0.694")
    page.keyboard.press("Enter")
    expect(mark).to_contain_text("What remains, taken for the gain")
    expect(page.get_by_text("The classic first tree")).to_be_hidden()


def test_the_downloads_are_the_librarys_and_print_a_page_each(visit):
    page = visit("/practice?view=worksheets&exercise=7&variants=3&lang=zh&algorithm=c45&numeric=1")
    files = []
    for label in ("习题卷", "参考答案"):
        with page.expect_download() as download:
            page.get_by_test_id("stDownloadButton").get_by_text(label).click()
        files.append(download.value.path().read_text("utf-8"))
    with dt.language("zh"):
        seed = int(re.search(r"种子\D*(\d{8,})", files[1])[1])  # and not the link's
        assert str(seed) not in page.url
        sheets = dt.worksheet(3, seed, "c45", numeric=True)
        assert files == [sheets.questions(), sheets.key()]
    paper = visit("/_stcore/health")
    paper.set_content(files[0])
    assert paper.pdf(prefer_css_page_size=True).count(b"/Type /Page\n") == 3


def test_a_regression_attempt_outlasts_a_reload(visit):
    page = visit("/practice?dataset=curve_lihang")
    expect(page.locator("#n0")).to_have_attribute("aria-label", "Not decided yet\nn = 10")
    expect(page.locator("#n0").get_by_text("6.62")).to_be_hidden()
    page.get_by_label("Your answer").fill("6.62")
    page.keyboard.press("Enter")
    expect(page.locator(".mark")).to_contain_text("Right: 6.618")
    page.keyboard.press("Enter")
    expect(page.locator(".prompt")).to_contain_text("squared error of the rows")
    page.wait_for_function("localStorage.dtree?.includes('move on')")
    page.reload()
    expect(page.locator(".prompt")).to_contain_text("squared error of the rows")
