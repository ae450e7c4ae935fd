from playwright.sync_api import expect


def test_compare(visit):
    page = visit("/")
    expect(page.locator(".node").first).to_be_visible()
    page.get_by_role("link", name="Compare").click()
    left, right = page.locator(".st-key-left"), page.locator(".st-key-right")
    verdict = page.locator(".dt-verdict").first

    # The first screen gives the answer, with both trees whole.
    expect(verdict).to_contain_text("ID3 tests Day but C4.5 tests Outlook")
    expect(left.locator(".node")).to_have_count(15)
    expect(right.locator(".node")).to_have_count(8)
    for part in (verdict, page.locator(".dt-slopes"), left, right):
        expect(part).to_be_in_viewport(ratio=1)

    page.get_by_text("Many values").click()
    expect(verdict).to_contain_text("ID3 tests Random but ID3 (gain ratio) tests tearRate")

    page.get_by_text("No extra column").click()
    expect(page.locator(".where")).to_contain_text("They are the same tree.")
    page.get_by_role("button", name="See where two trees part").click()
    expect(verdict).to_contain_text("ID3 tests Day")

    page.get_by_text("One rule at a time").click()
    expect(verdict).to_contain_text("the tree is changed by: minimum rows")
    for step in (2, 3, 4):
        page.get_by_role("button", name="Next step").click()
        expect(page.locator(".lead")).to_contain_text(f"Tree {step} (right)")
    expect(verdict).to_contain_text("Tree 3 tests Day but Tree 4 tests Outlook")

    with page.expect_download() as download:
        page.get_by_role("button", name="Download").click()
        page.get_by_role("button", name="Report").click()
    assert "because of one rule: minimum rows" in download.value.path().read_text("utf-8")

    # On trees of hundreds of nodes, a click selects the counterpart, and a link keeps it.
    page = visit("/compare?dataset=credit-g")
    left, right = page.locator(".st-key-left"), page.locator(".st-key-right")
    expect(left.locator(".node.muted")).to_contain_text("checking_status")
    expect(right.locator(".node.marked")).to_have_count(4)
    right.locator(".node", has_text="foreign_worker").click()
    expect(left.locator(".node.current")).to_contain_text("credit_history")
    page.wait_for_url("**node=right-1*")
    expect(visit("/compare?" + page.url.split("?")[1]).locator(".dt-verdict")).to_contain_text(
        "ID3 tests credit_history but C4.5 tests foreign_worker"
    )


def test_your_tree(visit):
    page = visit("/compare?view=yours&dataset=play_tennis")
    headline, right = page.locator(".st-key-headline"), page.locator(".st-key-right")
    page.get_by_role("textbox").fill(
        "{'Outlook': {'Sunny': 'Yes', 'Overcast': 'Yes', 'Rain': 'Yes'}}"
    )
    page.get_by_role("button", name="Check my tree").click()
    expect(headline).to_contain_text("a leaf that is not the majority")
    expect(right.locator(".node.marked")).to_have_count(2)
    right.locator(".node.marked", has_text="2 No").click()
    expect(page.locator(".where")).to_contain_text("a depth limit")
    page.wait_for_url("**finding=1*")
    link = page.url

    page.get_by_role("button", name="Open in Explore").click()
    page.wait_for_url("**dataset=own-*")
    expect(page.get_by_role("button", name="Close your tree")).to_be_visible()
    expect(page.locator(".node")).to_have_count(4)
    assert "Outlook" not in link + page.url
    page.go_back()
    expect(page.locator(".where")).to_contain_text("a depth limit")
    page.reload()
    expect(page.locator(".where")).to_contain_text("a depth limit")

    page.get_by_role("button", name="Upload").first.click()
    page.get_by_role("button", name="Forget my data").click()
    with page.expect_navigation():
        page.get_by_role("button", name="Forget everything").click()
    page.goto(link)
    expect(page.get_by_text("This link names a tree that is not here")).to_be_visible()
    assert "Outlook" not in page.evaluate("JSON.stringify(localStorage)")
