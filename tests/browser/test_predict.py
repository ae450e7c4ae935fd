"""The Predict page in a browser: a case that divides, and a file of cases."""

import io
import zipfile
from pathlib import Path

from playwright.sync_api import expect

from dtree_core import read_table


def test_a_case_divides_and_a_file_comes_back_with_answers(visit):
    page = visit("/predict?dataset=golf_missing&algorithm=c45")
    told, leaves = page.locator(".st-key-told"), page.locator(".node.leaf.lit")
    expect(leaves).to_have_count(1)
    page.get_by_role("button", name="What if humidity were unknown?").click()
    expect(leaves).to_have_count(2)
    expect(told.locator(".dt-bar b")).to_have_text(["55.7%", "44.3%"])
    expect(told.locator(".dt-formula").last).to_be_in_viewport()

    page.get_by_role("combobox", name="outlook").fill("foggy")
    page.keyboard.press("Enter")
    expect(told).to_contain_text("“foggy”, which was never seen in training")

    page.get_by_text("A file of cases").click()
    text = "名字,windy,outlook,humidity,temperature\n<b>甲,false,sunny,?,70\n=乙,true,rain,80,65\n"
    file = {"name": "days.csv", "mimeType": "text/csv", "buffer": text.encode()}
    page.locator(".stMain input[type=file]").set_input_files(file)
    expect(page.locator(".cases tbody tr").first).to_contain_text("55.7%2<b>甲")
    page.get_by_role("gridcell", name="=乙").click()
    expect(told).to_contain_text("outlook is rain")

    with page.expect_download() as download:
        page.get_by_role("button", name="As CSV").click()
    saved = Path(download.value.path()).read_text("utf-8").splitlines()
    assert saved[0].startswith("\ufeff名字,windy,outlook,humidity,temperature,Predicted class")
    assert saved[1].startswith("<b>甲,false,sunny,?,70,Don't Play,0.557143")
    assert saved[2].startswith("'=乙,")

    with page.expect_download() as download:
        page.get_by_role("button", name="Download with predictions").click()
    assert download.value.suggested_filename == "days-predictions.xlsx"
    assert read_table(download.value.path())["名字"].tolist() == ["<b>甲", "=乙"]


def test_a_word_file_is_refused_in_words(visit):
    with zipfile.ZipFile(letter := io.BytesIO(), "w") as archive:
        archive.writestr("word/document.xml", "<document/>")
    page = visit("/data?dataset=golf")
    file = {"name": "letter.docx", "mimeType": "application/zip", "buffer": letter.getvalue()}
    page.locator(".stMain input[type=file]").set_input_files(file)
    expect(page.get_by_test_id("stAlert")).to_contain_text("letter.docx: ")
    expect(page.locator("#n0")).to_contain_text("outlook")
