import pytest

from dtree_core.base.i18n import language


def said(app):
    return " ".join(element.proto.body for element in app.get("html"))


def press(app, label):
    next(button for button in app.button if button.label == label).click().run()
    assert not app.exception


def choose(app, label):
    app.radio[0].set_value(app.radio[0].options.index(label))
    press(app, "Check")


def test_a_slip_then_a_hint_then_the_working(open_page):
    app = open_page("practice")
    app.text_input[0].set_value("0.283")
    press(app, "Check")
    assert "Base-10 logarithm" in said(app)
    press(app, "Hint")
    assert "9 Yes" in said(app) and "0.940" not in said(app)
    press(app, "Show the working")
    assert "0.940" in said(app)
    press(app, "Next question")
    assert "information gain of Outlook" in said(app) and app.text_input[0].value == ""


def test_the_end_sets_the_students_tree_beside_the_algorithms(open_page):
    app = open_page("practice")
    press(app, "Skip the arithmetic here")
    choose(app, "None: make a leaf")
    press(app, "Keep my choice and see what happens")
    choose(app, "Yes")
    press(app, "Next question")
    for words in ("your own choice", "1 leaf, depth 0 · 64.3%", "5 leaves, depth 2 · 100.0%"):
        assert words in said(app)
    press(app, "Start over")
    assert "What is the entropy" in said(app)


def test_work_outlasts_a_change_of_language_but_not_of_table(open_page):
    app = open_page("practice", exercise=7)
    press(app, "Skip the arithmetic here")
    app.get("button_group")[0].set_value("zh").run()
    assert "这个结点用哪个属性划分" in said(app)
    with language("zh"):  # the test itself asks the widgets for their labels
        app.number_input(key="exercise-zh").set_value(8).run()
    assert "信息熵是多少" in said(app) and "信用记录" in said(app)


@pytest.mark.parametrize(
    ("link", "expected"),
    [
        ({"exercise": 1, "algorithm": "cart", "story": "flat", "numeric": 1}, "Minutes away"),
        ({"dataset": "watermelon_2", "algorithm": "cart"}, "Gini impurity"),
        ({"view": "worksheets", "exercise": 1, "missing": 1, "rows": 20}, "No path may"),
        ({"view": "worksheets", "dataset": "lenses", "algorithm": "c45"}, "gain ratio of each"),
    ],
)
def test_a_link_sets_the_exercise(open_page, link, expected):
    assert expected in said(open_page("practice", **link))


def test_a_large_table_gives_way_to_a_fresh_one(open_page):
    app = open_page("practice", dataset="iris")
    assert "too large to work by hand" in app.info[0].value
    press(app, "Try a fresh table")
    assert "What is the entropy" in said(app) and "exercise" in app.query_params


def test_an_attempt_waits_while_another_algorithm_is_tried(open_page):
    app = open_page("practice")
    press(app, "Skip the arithmetic here")
    choose(app, "Wind")
    before = said(app)
    assert "What is the Gini" in said(open_page("practice", app=app, algorithm="cart"))
    assert said(open_page("practice", app=app, algorithm="id3")) == before


def test_the_choice_that_is_kept_is_the_one_on_show(open_page):
    app = open_page("practice")
    press(app, "Skip the arithmetic here")
    choose(app, "Wind")
    app.radio[0].set_value(app.radio[0].options.index("Humidity"))
    press(app, "Keep my choice and see what happens")
    assert "Humidity = " in said(app) and "Wind = " not in said(app)


def test_a_regression_tree_is_practised_down_to_its_predictions(open_page):
    app = open_page("practice", dataset="curve_lihang", max_leaves=2)
    assert "at most 2 leaves" in app.caption[-1].value
    for answer, reply in ("6.618", "Right: 6.618"), ("2.763", "The variance in place of the sum"):
        app.text_input[0].set_value(answer)
        press(app, "Check")
        assert reply in said(app)
        press(app, "Next question" if "Right" in reply else "Skip the arithmetic here")
    choose(app, "x")
    for prediction in ("5.06", "8.176"):
        press(app, "Next question")
        press(app, "Skip the arithmetic here")
        choose(app, "x")
        assert "it is not made" in said(app)
        press(app, "Next question")
        app.text_input[0].set_value(prediction)
        press(app, "Check")
    press(app, "Next question")
    assert "2 leaves, depth 1 · squared error 3.359" in said(app)


def test_a_large_regression_table_gives_way_to_a_fresh_one_of_its_kind(open_page):
    app = open_page("practice", dataset="hitters")
    press(app, "Try a fresh table")
    assert "What is the mean of" in said(app)


def test_the_entropy_lab_says_why_it_is_not_for_a_regression_tree(open_page):
    for dataset, is_said in ("curve_lihang", True), ("play_tennis", False):
        captions = open_page("entropy", dataset=dataset).caption
        assert any("no classes to put in a bag" in each.value for each in captions) == is_said
