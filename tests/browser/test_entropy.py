import re

from playwright.sync_api import expect


def test_from_a_node_through_the_scenes_and_back(visit):
    page = visit("/?dataset=play_tennis")
    page.get_by_role("link", name="As a bag").click()
    picture = page.locator(".lab svg")
    expect(picture).to_contain_text("H = 0.940")
    expect(page.locator('.ball[title="Yes"]')).to_have_count(9)

    page.get_by_role("button", name="Next: Why bits").click()
    expect(picture).to_contain_text("Is it Yes?")
    page.get_by_role("button", name="Next: Three measures").click()
    expect(picture).to_contain_text("Gini 0.459")
    page.get_by_role("button", name="Next: Split the bag").click()
    expect(picture).to_contain_text("Gain 0.152")

    page.locator(".bag").last.locator('.ball[title="No"]').click()
    expect(picture).to_contain_text("Gain 0.395")
    expect(page).to_have_url(re.compile("left=5%2C3"))
    assert page.evaluate("document.querySelector('.stMain').scrollHeight") <= 768

    page.get_by_role("link", name="Watch a tree grow").click()
    expect(page.locator("#n0")).to_be_visible()
