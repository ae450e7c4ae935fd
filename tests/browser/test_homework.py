import json
import re
import zipfile

import pandas as pd
from playwright.sync_api import expect

from benchmarks.homework import filled_in
from dtree_core.teach.homework.register import read_register


def downloaded(page, label):
    with page.expect_download() as download:
        page.get_by_role("button", name=label).click()
    return download.value.path()


def upload(page, files):
    page.locator("input[type=file]").set_input_files(
        [{"name": name, "mimeType": "text/plain", "buffer": data} for name, data in files.items()]
    )


def test_from_a_class_list_to_the_marks(visit, browser, tmp_path):
    page = visit("/practice?view=worksheets&exercise=1&format=roster&algorithm=cart&numeric=1")
    upload(page, {"list.csv": b"Name,ID\nAnn,007\nBo,008\n"})
    zipfile.ZipFile(downloaded(page, "Question sheets")).extractall(tmp_path)
    assert sorted(path.name for path in tmp_path.iterdir()) == [
        "001-Ann-007.html",
        "002-Bo-008.html",
    ]
    page.reload()  # the key still belongs to those sheets
    key = downloaded(page, "Answer key").read_bytes()
    exercise = next(iter(read_register(key).entries.values())).exercise
    answers = filled_in(exercise, exercise.model) | {"impurity": "7"}

    sheet = browser.new_page(offline=True)
    sheet.goto((tmp_path / "001-Ann-007.html").as_uri())
    for name, text in answers.items():
        field = sheet.locator(f'[name="{name}"]')
        if name.endswith("/group"):
            for code in text.split(","):
                field.nth(int(code)).check()
        elif name == "case" or ":" in text:
            field.select_option(text)
        else:
            field.fill(text)
    sheet.reload()
    saved = downloaded(sheet, "Save my answers").read_bytes()
    expect(sheet.get_by_role("status")).to_have_text("Saved. Answers left empty: 0.")
    sheet.close()
    assert json.loads(saved)["answers"] == answers

    page.get_by_text("Mark homework", exact=True).click()
    expect(page.get_by_text("Make the sheets under")).to_be_visible()
    upload(page, {"ann.json": saved, "cut.json": saved[:50], "key.html": key})
    expect(page.locator(".class-marks")).to_contain_text("Marked: 1 of 2.")
    expect(page.locator(".class-marks")).to_contain_text("cut.jsonDamaged")
    total = pd.read_csv(downloaded(page, re.compile(r"^As CSV$")))["Total"][0]
    assert total == 9
