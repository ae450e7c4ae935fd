"""The Data page in a browser: an upload, its privacy, and the editor."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from benchmarks.server import serving
from dtree_core import fit, load_dataset
from dtree_core.data.catalogue import FOLDER
from dtree_core.lesson import Lesson


def upload(page, name, data):
    file = {"name": name, "mimeType": "text/plain", "buffer": data}
    page.locator(".st-key-intake input[type=file]").set_input_files(file)


def test_an_upload_outlasts_a_bad_file_and_a_page_switch_but_stays_private(visit):
    page = visit("/data")
    melons = (FOLDER / "watermelon_3.csv").read_text("utf-8").replace(",", ";").replace(".", ",")
    upload(page, "melons.csv", f"西瓜数据\n{melons}".encode("gbk"))
    expect(page.locator("#n0")).to_contain_text("纹理")
    expect(page.get_by_text("Lines above the table were skipped")).to_be_visible()

    upload(page, "nothing.csv", b"\n")
    expect(page.get_by_text("The file is empty.")).to_be_visible()
    expect(page.locator("#n0")).to_contain_text("纹理")

    link = page.url[page.url.index("/data") :]
    page.get_by_role("link", name="Explore").click()
    expect(page.locator(".st-key-intake")).to_have_count(0)
    expect(page.locator("#n0")).to_contain_text("纹理")
    expect(visit(link).locator("#n0")).to_contain_text("Outlook")


def test_an_upload_is_never_written_to_disk(browser):
    """The server may write no file half as large as the upload."""
    resource = pytest.importorskip("resource")
    table = b"colour,notes,class\n" + b"red,%s,yes\nblue,-,no\n" % (b"x" * 40_000) * 100

    def limit_files():
        resource.setrlimit(resource.RLIMIT_FSIZE, (len(table) // 2,) * 2)

    with serving(preexec_fn=limit_files) as server, browser.new_page() as page:
        page.goto(f"http://{server.address}/data")
        upload(page, "large.csv", table)
        expect(page.locator("#n0")).to_contain_text("100 yes, 100 no")


def test_one_click_finds_a_small_tree(visit):
    page = visit("/data")
    upload(page, "credit.csv", (FOLDER / "credit-g.csv").read_bytes())
    page.get_by_role("button", name="Find a small tree").click()
    expect(page.locator(".node")).to_have_count(7)
    expect(page.get_by_role("button", name="Find a small tree")).to_have_count(0)


def test_drop_zones_speak_chinese(visit):
    zone = visit("/predict?mode=file&lang=zh").get_by_test_id("stFileUploaderDropzone")
    expect(zone.get_by_role("button", name="选择文件")).to_be_visible()
    assert "MB" not in zone.inner_text()


def test_typing_in_a_cell_changes_the_tree(visit):
    page = visit("/data?dataset=fish")
    expect(page.locator("#n0")).to_contain_text("2 yes, 3 no")
    grid = page.locator(".st-key-cells canvas").first.bounding_box()
    last_column, third_row = grid["x"] + grid["width"] - 40, grid["y"] + 35 + 27 * 2.5
    page.mouse.click(last_column, third_row)
    expect(page.locator('.st-key-cells td[aria-selected="true"]')).to_have_text("no")
    page.keyboard.press("Enter")
    page.locator(".gdg-input").fill("yes")
    page.keyboard.press("Enter")
    expect(page.locator("#n0")).to_contain_text("3 yes, 2 no")
    page.get_by_role("button", name="Undo").click()
    expect(page.locator("#n0")).to_contain_text("2 yes, 3 no")


def test_a_lesson_file_reopens_its_tree(visit):
    model = fit(load_dataset("golf"), algorithm="cart").with_split([], "windy")
    lesson = Lesson.of(model, page="data").to_json().encode()
    page = visit("/data")
    upload(page, "golf.lesson.json", lesson[:-40])
    expect(page.get_by_text("damaged or cut off")).to_be_visible()
    upload(page, "golf.lesson.json", lesson)
    expect(page.locator("#n0")).to_contain_text("windy")


def test_users_text_stays_text(visit):
    page = visit("/data")
    table = "![i](/x.png),<b>\n**b**,>50K\n**B**.,>50K\n=1+1,<b>$x$\n=1+1,\n"
    upload(page, "odd.csv", table.encode())
    expect(page.locator(".balance .name")).to_have_text([">50K", "<b>$x$"])
    notices = page.get_by_test_id("stAlert")
    expect(notices).to_contain_text(["“![i](/x.png)”", "“<b>”"])
    expect(notices.locator("img, b, strong")).to_have_count(0)
    with page.expect_download() as download:
        page.get_by_role("button", name="As CSV").click()
    assert Path(download.value.path()).read_text("utf-8-sig").splitlines()[3] == "'=1+1,<b>$x$"
