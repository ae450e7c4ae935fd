"""The Evaluate and Predict pages, without a browser."""

import json

import pytest

from pages.common import cache


def text_of(app):
    return " ".join(element.proto.body for element in app.get("html"))


def upload(app, text):
    app.file_uploader[-1].set_value(("more.csv", text.encode(), "text/csv")).run()
    assert not app.exception


@pytest.mark.parametrize(
    ("link", "expected"),
    [
        ({}, "Precision: of the rows that the tree calls Yes"),
        ({"of": "macro", "score": "f1"}, "Some books take"),
        ({"method": "holdout", "panel": "folds", "shuffle": 3}, "With seed 3, 5 rows were held"),
        ({"method": "leave_one_out", "panel": "path", "row": 2}, "Row 2 is really No."),
        ({"method": "training", "panel": "path"}, "Training score"),
        ({"panel": "roc", "dataset": "lenses", "algorithm": "cart"}, "(AUC) is"),
        ({"panel": "importance", "max_depth": 0}, "no column matters"),
        ({"edits": '[[[],"Wind"]]'}, "all of them in 10 of 10"),
        ({"method": "test", "dataset": "watermelon_2_train"}, "of 7 right"),
        ({"dataset": "xor", "lang": "zh", "cell": "0-0"}, "留一法"),
        ({"cell": "0-9", "of": 7, "row": 99, "folds": 1, "panel": "x"}, "10-fold"),
    ],
)
def test_evaluate_links(open_page, link, expected):
    app = open_page("evaluate", **link)
    assert not app.error
    assert expected in text_of(app)


def test_a_test_file_is_scored_and_stays_out_of_the_shared_cache(open_page, monkeypatch):
    asked, get = [], cache.Recent.get
    monkeypatch.setattr(cache.Recent, "get", lambda *call: asked.append(call[:2]) or get(*call))
    open_page("evaluate", method="training")
    others = {store for store, _key in asked}  # the stores that another visitor can reach
    app = open_page("evaluate", method="test")
    before = set(asked)
    upload(app, "Wind,Outlook,Humidity,Temperature,PlayTennis\nWeak,Rain,High,Hot,No\n")
    assert "Test rows: 0 of 1 right" in text_of(app)
    added = {store for store, key in set(asked) - before if "model" not in str(key)}
    assert added and not added & others

    upload(app, "Outlook,Humidity,Temperature,PlayTennis\nRain,High,Hot,No\n")
    assert "There is no column Wind" in app.error[0].value


@pytest.mark.parametrize(
    ("link", "expected"),
    [
        ({"row": 3}, "IF Outlook = Overcast THEN PlayTennis = Yes"),
        ({"case": json.dumps({"Outlook": "<i>Fog"})}, "“&lt;i&gt;Fog”, which was never seen"),
        ({"case": "[1]", "row": 0}, "Row 1 is really No."),
        ({"case": json.dumps({"Sky": "blue"})}, "Row 1 is really No."),
        ({"max_depth": 0}, "The tree is a single leaf"),
        ({"dataset": "labor", "algorithm": "cart", "lang": "zh"}, "这棵树预测"),
    ],
)
def test_predict_links(open_page, link, expected):
    app = open_page("predict", **link)
    assert not app.error
    assert expected in text_of(app)


def test_a_refused_value_can_be_put_right(open_page):
    app = open_page("predict", dataset="golf", algorithm="c45")
    app.text_input[0].set_value("damp").run()
    assert "humidity holds numbers" in app.error[0].value
    app.text_input[0].set_value("60").run()
    assert "humidity is 60, which is at most 75." in text_of(app)


@pytest.mark.parametrize(
    ("page", "link", "role"),
    [("predict", {"mode": "file"}, "cases"), ("evaluate", {"method": "test"}, "test")],
)
def test_a_file_that_needs_a_setting_gets_its_control(open_page, page, link, role):
    rows = "".join(f"2023-0{n}-15,{'early' if n < 5 else 'late'}\n" for n in range(1, 9))
    app = open_page(page, table=f"day,y\n{rows}", **link)
    upload(app, "day,y\n01/09/2023,late\n")
    assert "day or the month" in app.error[0].value
    for day_first, answer in [(True, "late"), (False, "early")]:
        app.selectbox(f"{role}-day_first-en").set_value(day_first).run()
        assert not app.error and not app.exception
        said = f"1 {answer}" if page == "predict" else f"{int(day_first)} of 1 right"
        assert said in text_of(app) + " ".join(text.value for text in app.text)


@pytest.mark.parametrize("text", ["[" * 3000, "[" * 900 + "]" * 900, '["\\ud800"]', "[1e999]", "7"])
@pytest.mark.parametrize(
    ("page", "name"),
    [("explore", "ignore"), ("explore", "edits"), ("predict", "case"), ("entropy", "names")],
)
def test_no_json_in_a_link_breaks_the_page(open_page, page, name, text):
    app = open_page(page, **{name: text})
    is_a_name = name == "names" and text in ("[1e999]", "[" * 900 + "]" * 900)
    assert is_a_name or "cannot be used" in app.toast[0].value


@pytest.mark.parametrize(
    ("page", "link", "expected"),
    [
        ("evaluate", {"method": "training", "max_depth": 1}, "an RMSE of 0.580"),
        ("evaluate", {"of": 1, "score": "r2"}, "the baseline predicts the mean"),
        ("evaluate", {"method": "holdout", "panel": "folds"}, "3 rows were held out."),
        ("evaluate", {"panel": "path", "row": 2}, "Row 2 is really 4.75."),
        ("evaluate", {"panel": "importance"}, "squared error removed"),
        ("evaluate", {"panel": "roc", "score": "f1", "of": "macro", "lang": "zh"}, "均方根误差"),
        ("predict", {"max_depth": 2}, "The tree says y = 4.72."),
        ("predict", {"case": '{"x": ""}'}, "times its mean"),
    ],
)
def test_regression_links(open_page, page, link, expected):
    app = open_page(page, dataset="curve_lihang", **link)
    assert not app.error
    assert expected in text_of(app)


def test_files_for_a_regression_tree(open_page):
    app = open_page("predict", dataset="curve_lihang", max_depth=1, mode="file")
    upload(app, "x,y\n1,5\n9,8\n")
    assert "run from 5.06 to 8.176" in app.text[0].value
    app = open_page("evaluate", dataset="curve_lihang", max_depth=1, method="test")
    upload(app, "x,y\n1,5\n9,8\n")
    assert "an MAE of 0.118;" in text_of(app)


BUYERS = "age,buys\n" + "1,other\n" * 80 + "1,buyer\n" + "7,other\n" * 28 + "7,buyer\n" * 12


def test_a_suggested_cutoff_reaches_the_matrix_the_link_and_predict(open_page):
    app = open_page("evaluate", table=BUYERS, algorithm="cart", panel="roc", folds=3, miss=10)
    assert "It finds 0 of the 13 that are buyer" in text_of(app)
    app.button(key="use-cutoff").click().run()
    assert "It finds 12 of the 13 that are buyer" in text_of(app)
    assert "buyer" not in str(app.query_params)
    app.switch_page("pages/predict/page.py").run()
    app.number_input(key="row-en").set_value(100).run()
    assert "reaches the cut-off" in text_of(app)


@pytest.mark.parametrize("page", ["explore", "evaluate", "predict"])
def test_one_click_finds_a_class_that_is_never_predicted(open_page, page):
    app = open_page(page, table=BUYERS, **({"method": "training"} if page == "evaluate" else {}))
    app.button(key="remedy").click().run()
    assert not app.exception and "balanced" in app.query_params["class_weights"]
    assert "remedy" not in [button.key for button in app.button]


def test_segments_say_which_rows_are_held_out(open_page):
    app = open_page("evaluate", table=BUYERS, algorithm="cart", panel="segments", folds=2)
    assert "No rows were held out" in text_of(app)
    app.button(key="hold-out").click().run()
    assert "the 85 rows that grew this tree. Held out: 36 rows" in text_of(app)
    assert "Held-out rows: 32 of 36 right" in text_of(app)
    app.button(key="all-rows").click().run()
    assert "the 121 rows that grew this tree" in text_of(app)


def test_a_case_typed_for_an_own_table_stays_out_of_the_link(open_page):
    app = open_page()
    table = "Salary,Left\n" + "".join(f"{10 * n + 0.5},{'ny'[n > 4]}\n" for n in range(10))
    app.file_uploader[0].set_value(("staff.csv", table.encode(), "text/csv")).run()
    app = open_page("predict", app=app, **app.query_params)
    next(field for field in app.text_input if field.label == "Salary").set_value("77.25").run()
    link = dict(app.query_params)
    assert link["case"] and "Salary" not in str(link) and "77.25" not in str(link)
    app = open_page("predict", app=app, **link)
    assert [field.value for field in app.text_input if field.label == "Salary"] == ["77.25"]
