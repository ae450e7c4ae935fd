"""What is kept for a browser: through a reload, Back and a restart, and from nobody else."""

import re
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

import dtree_core as dt
from benchmarks.server import serving
from tests.browser.retracing import at_rest

PETS = b"fur,size,pet\nsoft,small,cat\nsoft,big,cat\nrough,big,dog\nrough,small,dog\n"
MARKS = "hours\tpassed\n" + "".join(f"{n % 7}\t{'yes' if n % 7 > 3 else 'no'}\n" for n in range(30))


@pytest.fixture
def tab(browser, server):
    """Opens tabs of one browser."""
    with tabs_of(browser, server) as tab:
        yield tab


@contextmanager
def tabs_of(browser, server):
    faults = []

    def tab(path):
        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(error))
        page.goto(server + path)
        return page

    with browser.new_context(viewport={"width": 1366, "height": 768}) as context:
        yield tab
    assert faults == []


def press(page, name):
    page.get_by_role("button", name=name).click()


def upload(page, name="pets.csv", data=PETS):
    file = {"name": name, "mimeType": "text/plain", "buffer": data}
    page.locator(".st-key-intake input[type=file]").set_input_files(file)
    expect(picker(page)).to_have_value(f"Your table: {name}")


def paste(page, text=MARKS):
    press(page, "Paste")
    page.locator("textarea").fill(text)
    press(page, "Use this table")
    expect(page.locator("#n0")).to_contain_text("hours")


def picker(page):
    return page.get_by_role("combobox", name="Dataset")


def expect_own_tables(page, *names):
    picker(page).click()
    expect(page.get_by_role("option").first).to_be_visible()
    own = page.get_by_role("option").filter(has_text="Your table")
    expect(own).to_have_text([f"Your table: {name}" for name in names])
    page.keyboard.press("Escape")


def cell(page, row, column):
    return page.locator(f".st-key-cells #glide-cell-{column + 1}-{row}")


def select_cell(page, row, across):
    grid = page.locator(".st-key-cells canvas").first
    expect(cell(page, 0, 0)).to_be_attached()
    at_rest(page)  # or the grid may yet move, or be the last table's
    box = grid.bounding_box()
    page.mouse.click(box["x"] + across * box["width"], box["y"] + 35 + 27 * (row + 0.5))
    expect(page.locator('.st-key-cells td[aria-selected="true"]')).to_be_attached()


def type_in_cell(page, text):
    page.keyboard.press("Enter")
    page.locator(".gdg-input").fill(text)


def answer_first_question(page):
    expect(page.get_by_role("button", name="Check")).to_be_visible()  # or Enter does nothing
    page.get_by_label("Your answer").fill("0.94")
    page.keyboard.press("Enter")
    press(page, "Next question")
    expect(page.locator(".prompt")).to_contain_text("gain of Outlook")


def wait_for_copy(page, words):
    page.wait_for_function("words => localStorage.dtree?.includes(words)", arg=words)


def test_tables_outlast_a_reload_and_back_and_are_in_a_new_tab(tab):
    page = tab("/data")
    upload(page)
    page.get_by_role("combobox", name="What should the tree predict?").click()
    page.get_by_role("option", name="fur").click()
    expect(page.locator(".balance .name")).to_have_text(["soft", "rough"])
    pets = page.url
    paste(page)
    expect(page).not_to_have_url(pets)
    page.reload()
    expect(page.locator("#n0")).to_contain_text("hours")
    page.go_back()
    expect(page.locator(".balance .name")).to_have_text(["soft", "rough"])
    expect(page.get_by_test_id("stToast")).to_have_count(0)
    other = tab("/")
    expect(other.locator("#n0")).to_be_attached()
    expect_own_tables(other, "pets.csv", "pasted")
    assert "rough" not in page.evaluate("localStorage.dtree")  # an upload is on no disk


def test_a_link_shows_nothing_of_one_visitor_to_another(tab, visit, server):
    page = tab("/data")
    upload(page)
    expect(page).to_have_url(re.compile("dataset=own"))
    stranger = visit(page.url.removeprefix(server))
    expect(stranger.get_by_test_id("stToast")).to_contain_text("does not travel with a link")
    expect(stranger.locator("#n0")).to_contain_text("Outlook")
    expect_own_tables(stranger)
    assert "pets" not in stranger.content() + page.url
    (name,) = (each for each in page.context.cookies() if "visitor" in each["name"])
    assert name["httpOnly"] and name["value"] not in page.url


def test_the_language_goes_on_to_the_next_link(tab):
    page = tab("/")
    page.get_by_text("中文").click()
    page.wait_for_function("document.cookie.includes('=zh')")
    page = tab("/practice?dataset=lenses")
    expect(page.locator(".prompt")).to_contain_text("信息熵")
    page.get_by_text("English").click()
    page.wait_for_function("!document.cookie.includes('=zh')")
    page.reload()
    expect(page.locator(".prompt")).to_contain_text("entropy")


def test_typed_work_outlasts_a_restart_and_a_lost_upload_is_named(browser):
    with serving() as first:
        port = int(first.address.rpartition(":")[2])
    with tabs_of(browser, f"http://{first.address}") as tab:
        with serving(port=port):
            page = tab("/practice")
            answer_first_question(page)
            wait_for_copy(page, "move on")
            page.close()
            page = tab("/data")
            upload(page)
            paste(page)
            select_cell(page, 1, 0.25)
            type_in_cell(page, "3+")
            page.keyboard.press("Enter")
            wait_for_copy(page, "3+")
        with serving(port=port):  # the open tab finds the new server by itself
            expect(page.get_by_test_id("stToast")).to_contain_text("no longer has “pets.csv”")
            expect(cell(page, 1, 0)).to_have_text("3+")
            expect_own_tables(page, "pasted")
            page.close()
        with serving(port=port):
            page = tab("/practice")
            assert "gain of Outlook" in page.locator(".prompt").inner_text()  # the first one drawn


def test_forgetting_reaches_the_server_the_browser_and_other_tabs(tab, server):
    practice = tab("/practice")
    answer_first_question(practice)
    page = tab("/data")
    upload(page)
    paste(page)
    wait_for_copy(page, "hours")
    link = page.url.removeprefix(server)
    other = tab(link)
    expect(other.locator("#n0")).to_contain_text("hours")
    press(page, "Forget my data")
    press(page, "Forget everything")
    for each in (page, other):
        expect(each.locator("#n0")).to_contain_text("Outlook")
        expect_own_tables(each)
    expect(practice.locator(".prompt")).to_contain_text("What is the entropy")
    assert page.evaluate("[localStorage.dtree, /dtree-/.test(document.cookie)]") == [None, False]
    expect(tab(link).get_by_test_id("stToast")).to_contain_text("is not here")


def test_the_server_lets_go_of_an_uploaded_file_at_once(tab, server):
    page = tab("/data")
    upload(page)
    assert "UploadedFileManager" not in page.request.get(f"{server}/_stcore/metrics").text()


def test_sheets_and_key_come_from_a_seed_just_typed(tab):
    page = tab("/practice?view=worksheets&exercise=7")
    expect(page.locator(".paper")).to_be_visible()
    files = {}
    page.get_by_label("Number of variants").fill("2")
    page.get_by_test_id("stPopoverButton").get_by_text("Seed").click()
    page.get_by_label("type their key's seed").fill("2718")
    for label in "Question sheets", "Answer key":
        with page.expect_download() as download:
            press(page, label)
        files[download.value.suggested_filename] = download.value
    sheets = dt.worksheet(2, 2718)
    assert files["questions.html"].path().read_text("utf-8") == sheets.questions()
    assert files["key.html"].path().read_text("utf-8") == sheets.key()


def test_a_download_has_the_cell_that_is_still_being_typed(tab):
    page = tab("/data")
    paste(page)
    select_cell(page, 1, 0.25)
    type_in_cell(page, "3+")
    with page.expect_download() as download:
        press(page, "As CSV")
    assert download.value.path().read_text("utf-8-sig").splitlines()[2] == "3+,no"


def test_tab_in_the_last_column_goes_on_to_the_next_row(tab):
    page = tab("/data?dataset=fish")
    selected = page.locator('.st-key-cells td[aria-selected="true"]')
    select_cell(page, 0, 0.95)
    page.keyboard.press("Tab")
    expect(selected).to_have_id("glide-cell-1-1")
    type_in_cell(page, "no")
    page.keyboard.press("Tab")
    expect(selected).to_have_id("glide-cell-2-1")
    select_cell(page, 2, 0.95)
    expect(selected).to_have_id(re.compile("-2$"))
    type_in_cell(page, "yes")
    page.keyboard.press("Tab")
    expect(selected).to_have_id("glide-cell-1-3")
