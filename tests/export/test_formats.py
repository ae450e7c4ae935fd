import ast
import json
import runpy

import numpy as np
import pandas as pd
import pytest

import dtree_core as dt
from dtree_core.export.formats import FORMATS
from dtree_core.teach.handout import handout
from dtree_core.tree.conditions import Between, conditions_of

SETTINGS = [
    {"algorithm": "id3"},
    {"algorithm": "c45"},
    {"algorithm": "cart"},
    {"algorithm": "cart", "categorical_split": "one_vs_rest", "fractional_missing": False},
]


def test_text_is_as_weka_prints_it(built_in):
    assert str(built_in("golf_missing")).splitlines() == [
        "outlook = sunny",
        "|   humidity <= 75: Play (2)",
        "|   humidity > 75: Don't Play (3.38/0.38)",
        "outlook = overcast: Play (3.23)",
        "outlook = rain",
        "|   windy = false: Play (3)",
        "|   windy = true: Don't Play (2.38/0.38)",
        "",
        "Leaves: 5",
        "Nodes: 8",
    ]


def test_a_lone_leaf_has_every_format(built_in):
    model = built_in("play_tennis", max_depth=0)
    assert str(model).startswith(": Yes (14/5)")
    assert str(model.rules()) == "ALWAYS PlayTennis = Yes  (support 14 of 14 rows, accuracy 64.3%)"
    assert model.export("dict") == "'Yes'"
    assert all(model.export(format) for format in FORMATS)


def test_rules_merge_the_tests_on_one_column(built_in):
    rule = built_in("iris").rules()[3]
    assert rule.conditions == ("1.5 < petal width ≤ 1.7", "petal length > 4.9")
    assert (rule.label, rule.support, rule.accuracy) == ("versicolor", 3, pytest.approx(2 / 3))
    assert str(rule).endswith("THEN species = versicolor  (support 3 of 150 rows, accuracy 66.7%)")


def test_rules_merge_categories():
    frame = pd.DataFrame({"x": list("aaabbcde"), "y": list("pppqqrss")})
    model = dt.fit(frame, algorithm="cart", categorical_split="one_vs_rest")
    found = {rule.label: rule.conditions for rule in model.rules()}
    assert found == {"p": ("x = a",), "q": ("x = b",), "r": ("x = c",), "s": ("x ∉ {a, b, c}",)}


def test_an_empty_leaf_claims_no_accuracy(built_in):
    (rule,) = (rule for rule in built_in("watermelon_2", "id3").rules() if rule.support == 0)
    assert rule.accuracy is None
    assert "no training row" in str(rule)


@pytest.mark.parametrize("settings", SETTINGS)
def test_each_complete_case_meets_one_rule_which_predicts_it(mixed_table, settings):
    model, cases = dt.fit(mixed_table(1), **settings), mixed_table(2).dropna()
    met = np.zeros(len(cases), dtype=int)
    for rule in model.rules():
        assert model.rule(rule.leaf) == rule
        meets = np.ones(len(cases), dtype=bool)
        for condition in conditions_of(rule.leaf):
            numbers = condition.column.numbers(cases[condition.column.name])
            if isinstance(condition, Between):
                meets &= numbers > (condition.low.threshold if condition.low else -np.inf)
                meets &= numbers <= (condition.high.threshold if condition.high else np.inf)
            else:
                meets &= np.isin(numbers, list(condition.codes)) != condition.negated
        assert (model.predict(cases)[meets] == rule.label).all()
        met += meets
    assert (met == 1).all()


def standalone(model, folder):
    model.save(folder / "tree.py")
    return runpy.run_path(str(folder / "tree.py"))


def assert_agrees(model, cases, folder):
    code, records = standalone(model, folder), cases.to_dict("records")
    assert [code["predict"](case) for case in records] == model.predict(cases).tolist()
    shares = [list(code["predict_proba"](case).values()) for case in records]
    np.testing.assert_allclose(shares, model.predict_proba(cases), atol=1e-12)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("settings", SETTINGS)
def test_the_python_function_agrees_with_predict(mixed_table, settings, seed, tmp_path):
    model, cases = dt.fit(mixed_table(seed), **settings), mixed_table(seed + 10)
    assert_agrees(model, cases, tmp_path)
    cases = cases.astype(object).assign(day=cases["day"].astype("str"))
    cases.loc[::3, "colour"], cases.loc[1::3, "colour"] = "never seen", None
    cases.loc[::4, "grade"], cases.loc[1::4, "grade"] = 7, "2"
    cases.loc[::5, ["flag", "count", "band"]] = pd.NA
    assert_agrees(model, cases, tmp_path)


def test_the_python_function_takes_cells_as_the_csv_module_gives_them(built_in, tmp_path):
    code = standalone(built_in("golf_missing"), tmp_path)
    assert code["predict"]({"outlook": "sunny", "humidity": "70"}) == "Play"
    shares = code["predict_proba"]({"outlook": "sunny", "humidity": ""})
    assert shares["Play"] == pytest.approx(0.44, abs=0.005)
    with pytest.raises(KeyError, match="humidity"):
        code["predict"]({"outlook": "sunny", "humidty": 70})


def test_a_tree_5000_levels_deep_has_every_text_format(tmp_path):
    frame = pd.DataFrame({"x": np.arange(5001.0), "y": ["a", "b"] * 2500 + ["a"]})
    model = dt.fit(frame, algorithm="cart")
    assert model.tree.depth == 5000
    assert_agrees(model, pd.DataFrame({"x": [0, 2501, 4999.2, 5000, np.nan]}), tmp_path)
    assert {len(rule.conditions) for rule in model.rules()} == {1}
    assert "[4999] x" in str(model)
    assert len(str(model)) < 3_000_000
    assert model.export("dict").count("{") == model.export("dict").count("}") == 10_000
    assert model.to_json().count('"children"') == 5000


@pytest.mark.parametrize("algorithm", ["id3", "cart"])
def test_the_dict_text_is_the_dict(built_in, algorithm):
    model = built_in("fish", algorithm)
    assert model.export("dict") == repr(model.to_dict())
    assert ast.literal_eval(model.export("dict")) == model.to_dict()


def test_save_goes_by_the_name_of_the_file(built_in, tmp_path):
    model = built_in("play_tennis")
    starts = {"t.png": b"\x89PNG", "t.pdf": b"%PDF", "t.dot": b"digraph", "t-rules.txt": b"IF "}
    for name, start in starts.items():
        model.save(tmp_path / name)
        assert (tmp_path / name).read_bytes().startswith(start)
    assert json.loads(model.export("json"))["tree"]["feature"] == "Outlook"
    with pytest.raises(dt.DataError, match="format must be one of"):
        model.export("gif")


def test_a_notebook_shows_the_picture_and_the_formulas(built_in):
    model = built_in("play_tennis", "id3")
    assert "<svg" in model._repr_svg_()
    explanation = model.explain(["Sunny"])
    assert "Humidity wins with the highest information gain, 0.971." in str(explanation)
    assert "dt-formula" in explanation._repr_html_()
    assert r"\frac{2}{5}" in explanation._repr_markdown_()


def test_the_handout_shows_a_small_table_and_the_finished_tree(built_in):
    tennis, iris = built_in("play_tennis", "id3"), built_in("iris")
    assert "| D1 | Sunny | Hot | High | Weak | No |" in handout(tennis, "markdown")
    assert handout(tennis, "text").endswith(f"{tennis}\n")
    assert "<svg" in handout(tennis, "html")
    assert "The table\n" not in handout(iris, "text")


def test_rules_are_lines_of_text():
    rules = dt.fit(dt.load_dataset("fish"), algorithm="id3").rules()
    assert "\n".join(rules) == str(rules)
    assert rules[-1] == "IF no surfacing = 0 THEN fish = no  (support 2 of 5 rows, accuracy 100.0%)"
