"""Classes or a number: the app's algorithm, criterion and options follow the target."""

import pytest

RATINGS = "x,stars\n" + "".join(f"{x % 7},{x % 5 + 1}\n" for x in range(30))


def criteria(app):
    assert not app.exception
    return app.selectbox(key="criterion-en").options


def test_a_measurement_opens_under_plain_cart(open_page):
    app = open_page(dataset="golf", algorithm="cart", criterion="error", alpha=0.1)
    assert "Squared error" not in criteria(app)
    app.selectbox(key="dataset-en").set_value("curve_lihang").run()
    assert criteria(app) == ["Squared error"]
    assert not app.query_params.keys() & {"criterion", "alpha", "algorithm"}
    app.selectbox(key="dataset-en").set_value("golf").run()
    assert app.selectbox(key="criterion-en").value == "gain"


def test_id3_on_a_measurement_says_why_not(open_page):
    app = open_page(dataset="hitters", algorithm="id3", criterion="gini")
    assert "ID3 only tells classes apart" in app.info[0].value
    assert criteria(app) == ["Squared error"] and "criterion" not in app.query_params
    app.button(key="use-cart").click().run()
    assert not app.info


def test_a_few_whole_numbers_can_be_either(open_page):
    app = open_page(table=RATINGS)
    assert any("is taken as classes" in caption.value for caption in app.caption)
    app.button_group(key="task-en").set_value("regression").run()
    assert criteria(app) == ["Squared error"] and app.query_params["task"] == "regression"
    app.button_group(key="algorithm-en").set_value("id3").run()
    assert "Gini index" in criteria(app) and app.query_params["task"] == "classification"
    app.selectbox(key="target-en").set_value("x").run()
    assert "task" not in app.query_params


@pytest.mark.parametrize("dataset", ["curve_lihang", "auto_mpg"])
def test_every_panel_works_on_a_measurement(open_page, dataset):
    for panel in ("thresholds", "regions", "code", "what_if"):
        app = open_page(dataset=dataset, max_depth=2, panel=panel)
        assert not app.error
    app.button(key="force-leaf").click().run()
    assert "leaves 4 → 1, depth 2 → 0, training MSE" in app.text[0].value


def test_bands_stay_on_offer(open_page):
    app = open_page("data", dataset="hitters", algorithm="id3")
    assert any("mean 5.927" in caption.value for caption in app.caption)
    app.button_group(key="show-en").set_value("bands").run()
    next(b for b in app.button if b.label == "Use these groups as the classes").click().run()
    assert app.selectbox(key="criterion-en").value == "gain"


def test_the_options_are_those_that_apply(open_page):
    app = open_page(dataset="hitters")
    app.session_state["options-menu"] = True
    app.run()
    assert "Error-based" not in app.selectbox(key="pruning-en").options
    assert "Collapsing" not in [toggle.label for toggle in app.toggle]
    assert app.button(key="reset").disabled
