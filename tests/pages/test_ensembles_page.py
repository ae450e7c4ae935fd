"""The books' rounds come out on the page, and a tree opened in Explore is that very tree."""

import html
import io
import json
import re
from base64 import b64decode
from urllib.parse import parse_qsl

import numpy as np
import pandas as pd
import pytest
from PIL import Image

import dtree_core as dt
from dtree_core.base.colours import class_colour
from dtree_core.draw.shades import mean_scale
from dtree_core.ensemble.shown.charts import Charts
from dtree_core.ensemble.shown.replay import Replay
from dtree_core.ensemble.shown.working import votes, why_many, working
from dtree_core.text.calculator import calculate
from dtree_core.text.document import Formula
from dtree_core.text.numbers import percent


def said(app):
    bodies = (each.proto.body for each in app.get("html") if "<style>" not in each.proto.body)
    return html.unescape(re.sub("<[^>]*>", "", " ".join(bodies)))


def drawn(app):
    data = (json.loads(each.proto.json) for each in app.get("bidi_component") if each.proto.json)
    nodes = next(each["nodes"] for each in data if "nodes" in each)
    return {node["id"]: (node["title"], node["condition"], node["counts"]) for node in nodes}


def link_to(app, page):
    found = [each.proto for each in app.get("page_link") if page in each.proto.label]
    return dict(parse_qsl(found[0].query_string))


def example(open_page, dataset):
    app = open_page("ensembles", depth=1)
    app.button(key=f"example-{dataset}").click().run()
    return {name: "".join(value) for name, value in app.query_params.items()}


def test_li_hang_8_1(open_page):
    link = example(open_page, "adaboost_lihang")
    rounds = [("2.5", "0.3000", "0.4236"), ("8.5", "0.2143", "0.6496"), ("5.5", "0.1818", "0.7520")]
    for step, (cut, error, alpha) in enumerate(rounds):
        app = open_page("ensembles", **link, step=step)
        assert drawn(app)[1][1] == f"≤ {cut}"
        assert f"= {error}" in said(app) and f"= {alpha}" in said(app)
    assert "3 trees gets 0.0% wrong" in said(app)


def test_li_hang_8_2(open_page):
    link = example(open_page, "boosting_lihang")
    errors = ["1.9300", "0.8007", "0.4780", "0.3056", "0.2289", "0.1722"]
    for step, cut in enumerate([6.5, 3.5, 6.5, 4.5, 6.5, 2.5]):
        app = open_page("ensembles", **link, step=step)
        assert drawn(app)[1][1] == f"≤ {cut}"
        assert f"= {errors[step]}" in said(app)


@pytest.mark.parametrize(
    "link",
    [
        {"dataset": "labor", "method": "forest", "sample": 4},
        {"dataset": "iris", "method": "adaboost", "depth": 2, "rate": 0.5, "by": "gain"},
        {"dataset": "iris", "method": "bagging", "class_weights": "1,5,0.5"},
        {"dataset": "auto_mpg", "method": "gradient_boosting"},
        {"dataset": "golf", "method": "bagging", "target": "humidity", "task": "regression"},
    ],
    ids=lambda link: link["method"],
)
def test_a_member_opens_in_explore_and_leads_back(open_page, link):
    page = open_page("ensembles", **link, trees=4, step=2)
    explore = open_page("explore", **link_to(page, "Explore"))  # a new visitor, as after a reload
    assert not explore.toast and not explore.error
    here, there = drawn(page), drawn(explore)
    shared = here.keys() & there.keys()
    assert len(shared) >= 3 and all(here[id] == there[id] for id in shared)
    assert ("not drawn" in said(explore).lower()) == (link["method"] == "forest")
    assert drawn(open_page("ensembles", app=explore, **link_to(explore, "Back"))) == here


@pytest.mark.parametrize(
    "member", ["x", "forest,classes,0", "adaboost,number,1", "bagging,number,1"]
)
def test_a_bad_member_gives_way_to_the_table(open_page, member):
    app = open_page("explore", member=member)
    assert app.toast and drawn(app)[0][0] == "Outlook"


def test_a_member_never_takes_the_place_of_its_table(open_page):
    table = dt.load_dataset("iris")[::10].to_csv(index=False)
    page = open_page("ensembles", table=table, method="bagging", trees=2)
    whole = drawn(open_page("explore", app=page, dataset="file"))
    page = open_page("ensembles", app=page, dataset="file", method="bagging", trees=2)
    app = open_page("explore", app=page, **link_to(page, "Explore"), panel="regions")
    next(each for each in app.button if "two columns" in each.label).click().run()
    assert "member" not in app.query_params and not app.exception
    assert drawn(open_page("explore", app=app, dataset="file")) == whole


def test_a_point_is_drawn_over_the_class_that_it_is_given():
    ensemble = dt.fit_ensemble(dt.load_dataset("moons"), method="adaboost", n_trees=5)
    chart = Charts(replay := Replay(ensemble)).all_trees(4)
    image = Image.open(io.BytesIO(b64decode(re.search('base64,([^"]*)', chart)[1]))).convert("RGB")
    places = np.array(re.findall(r"translate:(\S+)% (\S+)%", chart), dtype=float) / 100
    behind = ["#" + bytes(image.getpixel(tuple(map(int, x * image.size)))).hex() for x in places]
    said = [class_colour(label).lower() for label in replay.together[4]]
    assert np.mean(np.array(behind) == said) > 0.98  # a cut can run through a cell


def test_class_weights_apply_and_are_mentioned(open_page):
    link = {"dataset": "play_tennis", "class_weights": "balanced", "trees": 3}
    app = open_page("ensembles", **link, method="adaboost")
    assert "With class weights" in [each.value for each in app.caption]
    assert "0.1000" in said(app) and "0.05556" in said(app)  # ½ ÷ 5 rows, and ½ ÷ 9
    model = dt.fit(dt.load_dataset("play_tennis"), algorithm="cart", class_weights="balanced")
    shares = dt.scoreboard(model, n_trees=3).importances.to_numpy().ravel()
    app = open_page("ensembles", **link, method="scores")
    assert all(percent(share) in said(app) for share in shares)


def test_the_out_of_bag_error_can_be_counted_by_hand():
    wine = dt.load_dataset("wine")
    forest = dt.fit_ensemble(wine, n_trees=1)
    out = wine.iloc[forest.left_out(0)]
    wrong = (forest.trees[0].predict(out) != out[forest.target]).sum()
    assert f"= {wrong}/{len(out)} =" in working(Replay(forest), 0, 3)[-2].text()


def test_the_trees_disagreement_is_counted_on_the_whole_of_a_long_table():
    table = pd.concat([dt.load_dataset("moons")] * 6, ignore_index=True)
    bag = dt.fit_ensemble(table.round(1), method="bagging", n_trees=3)
    disputed = (bag.votes(table.round(1)).nunique(axis="columns") > 1).sum()
    assert f"on {disputed} of 1,800 rows" in why_many(Replay(bag), 3)[0].text()


def test_a_shaded_chart_has_the_colour_scale_of_its_tree():
    boost = dt.fit_ensemble(dt.load_dataset("hitters"), method="gradient_boosting", n_trees=2)
    charts, key = Charts(Replay(boost)), r'<span>([^<]*)<i class="scale"[^>]*></i>([^<]*)'
    assert re.findall(key, charts.one_tree(1)) == [mean_scale(boost.rounds[1].tree).ends]
    assert re.findall(key, charts.all_trees(1)) == [("4.21", "7.81")]


def test_boosting_points_to_the_kind_that_suits(open_page):
    app = open_page("ensembles", dataset="iris", method="gradient_boosting")
    assert "use AdaBoost" in app.info[0].value
    assert "Its error e" in said(app.button(key="other").click().run())


AWKWARD = {
    "one cut": "x,y\n1,a\n2,a\n3,b\n4,b\n",
    "one class": "x,y\n1,a\n2,a\n3,a\n",
    "nothing to learn": "x,y\n1,a\n1,b\n1,a\n1,b\n",
    "gaps and markup": "<b>,when,y\n1,2020-01-01,<i>\n,2020-02-01,\n3,,$b$\n4,2020-05-01,<i>\n",
    "huge numbers": "x,y\n" + "".join(f"{x % 5},{1e9 + x * x / 8}\n" for x in range(12)),
}


@pytest.mark.parametrize("table", AWKWARD)
def test_awkward_tables(open_page, table):
    for method in ("forest", "gradient_boosting" if "numbers" in table else "adaboost"):
        app = open_page("ensembles", table=AWKWARD[table], method=method, trees=2, panel="votes")
        assert not app.toast and not app.error
        assert not any("<i>" in each.proto.body for each in app.get("html"))


@pytest.mark.parametrize(
    ("dataset", "method", "more"),
    [
        ("iris", "adaboost", {"learning_rate": 0.5}),
        ("golf_missing", "adaboost", {}),
        ("hitters", "gradient_boosting", {}),
        ("curve_lihang", "forest", {}),
    ],
)
def test_the_formulas_hold_on_a_calculator(dataset, method, more):
    ensemble = dt.fit_ensemble(dt.load_dataset(dataset), method=method, n_trees=5, **more)
    replay, checked = Replay(ensemble), 0
    for round in range(5):
        for block in [*working(replay, round, 3), *votes(replay, round, 2, 3)]:
            assert not isinstance(block, Formula) or block.source.isascii()  # for pdflatex
            if (
                isinstance(block, Formula)
                and block.steps
                and block.steps[-1].text[0] in "(0123456789"
            ):
                result = calculate(block.result)
                assert calculate(block.steps[-1].text) == pytest.approx(result, abs=5.1e-4)
                checked += 1
    assert checked >= 5
    if method == "adaboost":
        assert np.allclose(replay.weights[4] * replay.n_rows, ensemble.weights(4))
