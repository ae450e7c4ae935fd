"""The Evaluate page in a browser: from a score to its cells, its rows and a row's path."""

from playwright.sync_api import expect

LIT = "cells => cells.map(cell => getComputedStyle(cell).boxShadow !== 'none')"


def test_from_the_matrix_to_a_rows_path(visit):
    page = visit("/evaluate?dataset=play_tennis&method=leave_one_out")
    cells = page.locator(".matrix td")
    expect(cells).to_have_text(["3", "2", "1", "8"])
    expect(page.locator(".dt-verdict")).to_contain_text("11 of 14 right")
    expect(page.locator(".formulas")).to_be_in_viewport(ratio=1)
    assert cells.evaluate_all(LIT) == [False, True, False, True]  # Yes's precision: its column

    page.locator(".scores tbody td").nth(2).click()
    expect(page.locator(".formulas")).to_contain_text("Recall: of the rows that really are No")
    expect(cells.first).not_to_have_css("box-shadow", "none")
    assert cells.evaluate_all(LIT) == [True, True, False, False]

    cells.first.focus()
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    expect(page.locator(".listing")).to_contain_text("Really Yes, called No: 1")
    expect(page.locator(".cases tbody tr")).to_have_count(1)

    page.locator(".cases td").first.click()
    expect(page.locator(".st-key-told")).to_contain_text("The tree says PlayTennis = No")
    expect(page.locator(".st-key-told")).to_contain_text("is really Yes")
    expect(page.locator(".node.leaf.lit")).to_contain_text("No")


def test_from_a_point_to_its_rows_path(visit):
    page = visit("/evaluate?dataset=curve_lihang&method=training&max_depth=1")
    expect(page.locator(".formulas")).to_contain_text("= 0.580")
    box = page.locator(".scatterlayer .point").nth(4).bounding_box()
    page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2, delay=50)
    expect(page.locator(".st-key-told")).to_contain_text("Row 5 is really 5.8.")
    expect(page.locator(".node.leaf.lit")).to_contain_text("5.06")

    page.locator(".cases td").first.click()  # the largest error
    expect(page.locator(".st-key-told")).to_contain_text("Row 6 is really 7.05.")


def test_a_cutoff_moves_the_matrix_and_segments_sort(visit):
    page = visit("/evaluate?dataset=play_tennis&max_depth=1&method=training&panel=roc")
    cells = page.locator(".matrix td")
    expect(cells).to_have_text(["3", "2", "2", "7"])
    box = page.locator(".scatterlayer .point").nth(1).bounding_box()
    page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2, delay=50)
    expect(cells).to_have_text(["5", "0", "5", "4"])  # only Overcast is still Yes

    page.get_by_text("Segments", exact=True).click()
    rules = page.locator(".segments tbody th:nth-child(2)")
    expect(rules).to_have_text(["Outlook is Overcast", "Outlook is Rain", "Outlook is Sunny"])
    page.get_by_role("columnheader", name="Lift").click()
    expect(rules.first).to_have_text("Outlook is Sunny")
