import pandas as pd
import pytest

from dtree_core.analysis.comparison.lessons import COMPARE_LESSONS


def text(app):
    assert not app.exception
    return "\n".join(element.proto.body for element in app.get("html"))


def test_opens_on_the_id_lesson_without_touching_other_pages(open_page):
    app = open_page("compare")
    assert "ID3 tests Day but C4.5 tests Outlook, because of one rule: minimum rows." in text(app)
    assert app.query_params == {"dataset": "play_tennis", "add": "id"}
    app.selectbox(key="dataset-en").set_value("lenses").run()
    assert app.query_params == {"dataset": "lenses"}


def test_the_same_tree_points_to_a_lesson(open_page):
    app = open_page("compare", dataset="play_tennis")
    assert "They are the same tree." in text(app)
    app.button(key="suggestion").click().run()
    assert "ID3 tests Day" in text(app)


@pytest.mark.parametrize("lesson", COMPARE_LESSONS)
def test_a_lesson_lasts_as_long_as_its_settings(open_page, lesson):
    link = dict(open_page("compare", lesson=lesson).query_params)
    assert 'class="moral"' in text(open_page("compare", **link))
    assert 'class="moral"' not in text(open_page("compare", **link, right_max_depth=1))


def test_partings_can_be_stepped_through_and_linked(open_page):
    app = open_page("compare", dataset="watermelon_2")
    assert "criterion (information gain or gain ratio)" in text(app)
    app.button(key="chevron_right").click().run()
    assert "C4.5 rules out 触感" in text(app)
    assert "C4.5 rules out 触感" in text(open_page("compare", **app.query_params))


def test_a_link_to_a_lesson_keeps_its_step(open_page):
    assert "Tree 3 tests Day" in text(open_page("compare", lesson="id", view="ladder", step=3))


def test_only_plain_c45_is_called_wekas(open_page):
    def mentions(**link):
        return sum("J48" in caption.value for caption in open_page("compare", **link).caption)

    assert (mentions(dataset="fish"), mentions(dataset="fish", right_min_leaf=1)) == (1, 0)


def test_the_ladder(open_page):
    app = open_page("compare", lesson="id", view="ladder")
    assert "the tree is changed by: minimum rows." in text(app)
    app.button(key="step-1").click().run()
    assert "They are the same tree." in text(app)
    app.button(key="step-3").click().run()
    assert "Tree 3 tests Day but Tree 4 tests Outlook" in text(app)


def test_the_scoreboard_has_maps_and_disputed_rows(open_page):
    app = open_page("compare", dataset="iris", view="scores")
    assert "94.7% ± 4.2" in text(app)
    assert len(app.get("plotly_chart")) == 2
    assert app.dataframe[0].value.index.tolist() == [71, 107, 130]


def test_the_bias_chart_sets_the_random_column(open_page):
    app = open_page("compare", dataset="lenses", view="bias")
    assert "tearRate (0.549) still beats an average random column with 24 values" in text(app)
    app.slider[0].set_value(20).run()
    assert (app.query_params["add"], app.query_params["values"]) == ("random", "20")


@pytest.mark.parametrize("view", ["trees", "ladder", "scores", "bias"])
@pytest.mark.parametrize("classes", [["a"], ["a", "a"], ["a", "b", None]])
def test_tiny_tables(open_page, view, classes):
    frame = pd.DataFrame({"x": [0.5] * len(classes), "class": classes})
    app = open_page("compare", table=frame.to_csv(index=False))
    app.segmented_control(key="add-en").set_value("random").run()
    app.segmented_control(key="view-en").set_value(view).run()
    assert not app.exception and not app.error


def test_a_bad_link_gives_way_to_the_defaults(open_page):
    bad = {"node": "right-999", "values": "1", "add": "x", "view": "y", "lesson": "z"}
    app = open_page("compare", dataset="golf", **bad)
    assert len(app.toast) == len(bad)
    assert "write 1 threshold differently" in text(app)


def test_a_regression_table_compares_two_settings_of_cart(open_page):
    app = open_page("compare", dataset="curve_lihang")
    assert "because of one rule: maximum leaves" in text(app)
    assert "same tree" in text(open_page("compare", dataset="curve_lihang", right_algorithm="cart"))
    assert "Cross-validated RMSE" in text(open_page("compare", dataset="hitters", view="scores"))


@pytest.mark.parametrize("view", ["ladder", "bias"])
def test_a_view_of_classes_says_so_and_offers_a_table(open_page, view):
    app = open_page("compare", dataset="curve_lihang", view=view)
    assert "classes" in app.info[0].value
    (button,) = (button for button in app.button if "table of classes" in button.label)
    assert not button.click().run().exception and not app.info
    assert (app.query_params["dataset"], app.query_params["view"]) == ("play_tennis", view)
