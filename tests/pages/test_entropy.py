import pytest


def said(app):
    return " ".join(element.proto.body for element in app.get("html"))


@pytest.mark.parametrize(
    ("link", "expected"),
    [
        ({}, "entropy: 0.940 bits"),
        ({"scene": "bits", "bag": "8,4,2,2"}, "exactly the entropy: 1.750"),
        ({"scene": "bits", "draws": 2}, "take 0.972 a ball"),
        ({"scene": "bits", "bag": "1,1,1,1,1,1", "draws": 6}, "2.585"),
        ({"scene": "measures", "unit": "nats"}, "<b>0.652</b> nats"),
        ({"scene": "split", "left": "6,2"}, "<b>0.048</b> bits"),
        ({"scene": "split", "bag": "6,0"}, "only one class"),
        ({"bag": "2.5,0.5", "names": '["<b>", "no"]'}, "&lt;b&gt;"),
        ({"bag": "1,1,1,1,1,1,1,1"}, "log₂8 = 3.000"),
        ({"bag": "70000,30000", "digits": 5}, "0.88129"),
        ({"lang": "zh"}, "信息熵：0.940 比特"),
    ],
)
def test_a_link_opens_its_scene(open_page, link, expected):
    app = open_page("entropy", **link)
    assert expected in said(app) and not app.toast


@pytest.mark.parametrize(
    "link", [{"bag": "-1,2"}, {"bag": "nan,1"}, {"names": "7"}, {"scene": "split", "left": "10,0"}]
)
def test_a_bad_link_says_so_and_opens_the_usual_bag(open_page, link):
    app = open_page("entropy", **link)
    assert "cannot be used" in app.toast[0].value and "0.940" in said(app)


def test_changing_the_bag(open_page):
    app = open_page("entropy", left="9,0")
    app.slider(key="count-0-en").set_value(5).run()
    assert "log₂2 = 1.000" in said(app) and "left" not in app.query_params
    app.slider(key="count-0-en").set_value(0).run()
    app.slider(key="count-1-en").set_value(0).run()
    assert not app.exception and "empty" in app.info[0].value


def test_the_bag_can_be_doubled_and_changed_in_the_last_scene(open_page):
    app = open_page("entropy", scene="split", bag="19,1")
    for doubled in ("38,2", "76,4"):
        next(button for button in app.button if button.label == "Double every count").click().run()
        assert app.query_params["bag"] == doubled
    app = open_page("entropy", scene="split", bag="19,1")
    assert app.slider(key="count-0-en").set_value(38).run().query_params["bag"] == "38,1"
