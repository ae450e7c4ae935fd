import html
import json
import re

import pytest


def text(app):
    markup = " ".join(element.proto.body for element in app.get("html"))
    return html.unescape(re.sub(r"<[^>]*>", "", markup))


def viewer_of(app):
    components = (element.proto for element in app.get("bidi_component"))
    return json.loads(next(c.json for c in components if c.component_name == "tree_viewer"))


def run(widget):
    app = widget.run()
    assert not app.exception, app.exception[0].stack_trace
    return app


def test_no_step_before_the_verdict_names_a_winner(open_page):
    shown = [text(open_page(step=step)) for step in range(6)]
    assert ["wins" in working for working in shown] == [False] * 5 + [True]
    assert ["0.152" in working for working in shown] == [False] * 3 + [True] * 3


@pytest.mark.parametrize(
    ("step", "answer"), [(0, "0.940"), (2, "0.971"), (2, "0.247"), (10, "Outlook wins")]
)
def test_asking_first_holds_each_result_back(open_page, step, answer):
    assert answer not in text(open_page(present=1, ask=1, step=step))
    assert answer in text(open_page(present=1, ask=1, step=step + 1))


def test_the_humidity_cut_by_hand_and_in_c45(open_page):
    app = open_page(dataset="weather_numeric", algorithm="c45", step=10, panel="thresholds")
    assert "best cut is at 77.5" in text(app) and "C4.5 writes it as 75" in text(app)
    run(app.select_slider(key="cut-en").set_value(92.5))
    assert "humidity ≤ 92.5" in text(app) and "ruled out" in text(app)
    run(app.button(key="force-cut").click())
    assert json.loads(app.query_params["edits"]) == [[[["outlook", 0]], "humidity", 92.5]]


def test_undo_restores_edits_that_a_later_one_wiped_out(open_page):
    app = open_page(panel="what_if", step=10)
    run(app.button(key="force-leaf").click())
    assert "leaves 5 → 4" in app.text[0].value and "100.0% → 85.7%" in app.text[0].value
    leaf = app.query_params["edits"]
    open_page(app=open_page("entropy", app=app), panel="what_if", step=5)
    run(app.selectbox(key="rival-en").select("Wind"))
    run(app.button(key="force").click())
    assert json.loads(app.query_params["edits"]) == [[[], "Wind"]]
    assert run(app.button(key="undo").click()).query_params["edits"] == leaf
    assert "edits" not in run(app.button(key="undo").click()).query_params


def test_a_pruned_leaf_keeps_its_place_in_the_grown_tree(open_page):
    app = open_page(dataset="vote", algorithm="c45", step=34)
    assert "democrat (253.41/3.75)" in text(app) and "Pruning then made" in text(app)
    run(app.toggle(key="unpruned-en").set_value(True))
    assert "253.41 rows" in text(app) and "Pruning then made" in text(app)


@pytest.mark.parametrize("panel", ["working", "thresholds", "regions", "what_if"])
def test_every_panel_copes_with_empty_pure_and_fractional_nodes(open_page, panel):
    link = {"dataset": "labor", "algorithm": "c45", "unpruned": 1, "panel": panel}
    app = open_page(**link)
    viewer = viewer_of(app)
    assert any(node["counts"] == "No rows" for node in viewer["nodes"])
    for node in viewer["nodes"][::2] + [n for n in viewer["nodes"] if n["counts"] == "No rows"]:
        assert not open_page(**link, step=node["steps"][1] - 1).error


def test_growing_on_two_columns_goes_into_the_link(open_page):
    app = open_page(dataset="iris", panel="regions")
    run(next(button for button in app.button if "two columns" in button.label).click())
    assert app.query_params["dataset"] == "iris"
    assert len(json.loads(app.query_params["ignore"])) == 2


def lit_lines(app):
    markup = " ".join(element.proto.body for element in app.get("html"))
    lines = re.findall(r"<code aria-current.*?</code>", markup)
    return [re.sub(r"<[^>]*>", "", line).strip() for line in lines]


@pytest.mark.parametrize(
    ("step", "answer", "asking", "told"),
    [
        (0, "0.940", ["if entropy(rows) == 0:"], "if entropy"),
        (2, "0.247", ["gain[column] = information_gain(rows, column)"], "gain[column]"),
        (10, "Outlook gains most", [], "best ="),
    ],
)
def test_the_code_holds_each_result_back(open_page, step, answer, asking, told):
    before, after = (open_page(panel="code", present=1, ask=1, step=n) for n in (step, step + 1))
    assert answer not in text(before) and lit_lines(before) == asking
    assert answer in text(after) and lit_lines(after)[0].startswith(told)


@pytest.mark.parametrize(
    ("link", "cause"),
    [
        ({"dataset": "iris"}, "has numbers"),
        ({"dataset": "vote"}, "has gaps"),
        ({"algorithm": "c45"}, "Choose ID3"),
        ({"max_depth": 1}, "no option changed"),
        ({"edits": '[[[], "Wind"]]'}, "your edits"),
    ],
)
def test_the_code_says_why_no_line_is_lit(open_page, link, cause):
    app = open_page(panel="code", **{"algorithm": "id3"} | link)
    assert cause in text(app) and "def id3(" in text(app) and not lit_lines(app)
    assert "没有高亮的行" in text(run(app.segmented_control(key="lang-en").set_value("zh")))


def test_a_wide_table_steps_by_node_unless_each_column_is_asked_for(open_page):
    app = open_page(dataset="vote", algorithm="c45", node=1)
    assert viewer_of(app)["stepper"]["count"] == 11 and "democrat (253.41/3.75)" in text(app)
    run(app.toggle(key="columns-en").set_value(True))
    assert app.query_params["step"] == "34" and "democrat (253.41/3.75)" in text(app)
    app = open_page(dataset="vote", algorithm="c45", step=2)
    assert "The gain ratio of water-project-cost-sharing is 0.000." in text(app)
    run(app.toggle(key="columns-en").set_value(False))
    assert viewer_of(app)["stepper"]["count"] == 11 and "physician-fee-freeze wins" in text(app)


def test_an_own_table_opens_finished_and_tells_long_classes_apart(open_page):
    start = "Approved after a second review by the"
    viewer = viewer_of(open_page(table="x,y\n" + f"a,{start} board\nb,{start} manager\n" * 2))
    assert viewer["stepper"]["reach"] == viewer["stepper"]["count"] - 1
    assert [name for name, _colour in viewer["legend"]] == ["Approved…board", "Approved…manager"]
    assert "Approved…board" in viewer["svg"] and "Approved…manager" in viewer["svg"]


def test_a_curve_of_thresholds_waits_for_its_answer(open_page):
    link = {"dataset": "iris", "present": 1, "ask": 1, "panel": "thresholds"}
    charts = [len(open_page(**link, step=step).get("plotly_chart")) for step in range(5)]
    assert charts == [0, 0, 0, 1, 0]
    assert len(open_page(**link, step=5).selectbox(key="column-en").options) == 2
