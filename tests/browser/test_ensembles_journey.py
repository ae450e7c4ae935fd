"""From an example to one of its trees in Explore, and back."""

from playwright.sync_api import expect


def test_a_member_survives_reload_and_back(visit):
    page = visit("/ensembles")
    page.get_by_role("button", name="Li Hang 8.1").click()
    expect(page.locator(".st-key-sheet")).to_contain_text("0.4236")
    page.get_by_role("button", name="Next step").click()
    expect(page.locator(".st-key-sheet")).to_contain_text("0.6496")
    page.locator(".gallery td").nth(2).click()
    expect(page.locator(".st-key-sheet")).to_contain_text("0.7520")
    page.locator('.sketch [data-row="8"]').first.click()
    expect(page.locator(".st-key-sheet")).to_contain_text("x = 7")
    page.locator(".cases tbody tr").nth(4).click()
    expect(page.locator(".st-key-sheet")).to_contain_text("x = 4")

    page.get_by_role("link", name="Open tree 3 in Explore").click()
    cut = page.get_by_role("treeitem", name="≤ 5.5")
    expect(page.get_by_text("AdaBoost, tree 3, with its own rows")).to_be_visible()
    page.reload()
    expect(page.get_by_text("AdaBoost, tree 3, with its own rows")).to_be_visible()
    expect(cut).to_be_visible()
    page.go_back()
    expect(page.locator(".st-key-sheet")).to_contain_text("x = 4")
    expect(cut).to_be_visible()
