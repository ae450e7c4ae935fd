"""An imported tree predicts as its original does, on the table and on awkward new cases."""

import json
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from sklearn.compose import make_column_selector, make_column_transformer
from sklearn.decomposition import PCA
from sklearn.ensemble import RandomForestClassifier
from sklearn.impute import SimpleImputer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler, OneHotEncoder, OrdinalEncoder, StandardScaler
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor, export_text

import dtree_core as dt
from tests.parity.test_weka import FOLDER, table_in

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")
PRINTED = Path(__file__).parents[1] / "parity" / "weka_printed"
TENNIS = {
    "Outlook": {
        "Sunny": {"Humidity": {"High": "No", "Normal": "Yes"}},
        "Overcast": "Yes",
        "Rain": {"Wind": {"Weak": "Yes", "Strong": "No"}},
    }
}


def plain(name):
    """As pd.read_csv gives it, with the features and the target apart."""
    frame = dt.load_dataset(name)
    model = dt.fit(frame, max_depth=1)
    frame = frame[[*model.features, model.target]]
    frame = frame.astype(dict.fromkeys(frame.select_dtypes("category"), object))
    frame.attrs = {}
    return frame, frame[model.features], frame[model.target]


def awkward(features, model, gaps=True, unseen=False, count=600):
    """Rows of shuffled cells, with numbers on and beside each threshold."""
    random, cases = np.random.default_rng(0), {}
    for name, cells in features.items():
        pool = cells.dropna().tolist()
        if cells.dtype.kind in "if":
            cuts = model.tree.thresholds(model.table.position(name))
            cuts = cuts[np.abs(cuts) < 1e30]
            edges = [*cuts, *np.nextafter(cuts, np.inf), *cuts.round(5)]
            pool += edges * (len(pool) // (len(edges) + 1) + 1)
        else:
            pool += ["never seen"] * (len(pool) // 8 * unseen)
        pool += [np.nan] * (len(pool) // 8 * gaps)
        kind = float if cells.dtype.kind in "if" else object
        cases[name] = (
            pd.Series(pool, dtype=kind).sample(count, replace=True, random_state=random).array
        )
    return pd.DataFrame(cases)


def assert_predicts(model, cases, expected):
    """Also after each way of saving it."""
    lesson = dt.read_lesson(dt.Lesson.of(model).to_json().encode()).fit()
    frame = model.recipe.frame
    again = dt.import_tree(model, frame), dt.import_tree(model.to_json(), frame)
    for each in model, lesson, *again:
        assert each.predict(cases).tolist() == list(expected)
    exec(model.to_python(), function := {})
    assert [function["predict"](case) for case in cases.to_dict("records")] == list(expected)


@pytest.mark.parametrize(
    "text",
    [
        repr(TENNIS),
        json.dumps(TENNIS, indent=2),
        f"My tree:\n```python\ntree = {TENNIS}\n```",
        repr(TENNIS).replace("'No'", "np.str_('No')"),
    ],
)
def test_the_text_of_a_dict(text):
    assert dt.import_tree(text, dt.load_dataset("play_tennis")).to_dict() == TENNIS


@pytest.mark.parametrize(
    "tree",
    [
        {"x": {"<=2": "a", ">2": "b"}},
        {"x": {"> 2": "b", "≤ 2": "a"}},
        {"x": {"x <= 2.0": "a", "x > 2.0": "b"}},
        {"x": {"小于等于2": "a", "大于2": "b"}},
        {"x": {("<=", 2): "a", (">", 2): "b"}},
        {"x": {"<3": "a", ">=3": "b"}},
        {"x<=2": {"yes": "a", "no": "b"}},
        {"x <= 2?": {False: "b", True: "a"}},
        {"x≤2": {"是": "a", "否": "b"}},
        {"x>2": {0: "a", np.int64(1): "b"}},
        {"x": {1: "a", 2.0: "a", "3": "b", 4: "b"}},
        {0: {"<=2": "a", ">2": "b"}},
    ],
    ids=str,
)
def test_spellings_of_a_numeric_test(tree):
    frame = pd.DataFrame({"x": [1, 2, 3, 4], "y": list("aabb")})
    for given in tree, repr(tree):
        assert dt.import_tree(given, frame).predict(frame).tolist() == list("aabb")


def test_a_strict_threshold_is_not_shown_as_if_it_took_its_own_value():
    frame = pd.DataFrame({"x": [1, 2, 3, 4], "y": list("aabb")})
    model = dt.import_tree({"x": {"<3": "a", ">=3": "b"}}, frame)
    assert 2.99 < float(model.tree.root.test.operand) < 3


def test_leaves_predict_as_told_and_absent_ones_as_their_parent():
    frame = dt.load_dataset("play_tennis")
    tree = {"Outlook": {"Overcast": "No", "Sunny": None}}
    model = dt.import_tree(tree, frame)
    assert model.to_dict() == {"Outlook": {"Sunny": "Yes", "Overcast": "No", "Rain": "Yes"}}
    assert model.locate(["Overcast"]).errors == 4
    assert_predicts(model, frame, np.where(frame["Outlook"] == "Overcast", "No", "Yes"))


def test_a_tied_leaf_keeps_its_class_and_a_useless_test_stays():
    frame = pd.DataFrame({"x": [1, 1, 2, 2], "y": list("abab")})
    model = dt.import_tree({"x": {"<=9": {"x": {"<=1": "a", ">1": "b"}}, ">9": "a"}}, frame)
    assert_predicts(model, pd.DataFrame({"x": [1, 2, 10]}), "aba")
    np.testing.assert_allclose(model.predict_proba(frame), 0.5, atol=1e-6)


def test_a_branch_for_the_gaps():
    frame = pd.DataFrame({"vote": ["y", "n", "?", "?", "y"], "party": list("aabba")})
    model = dt.import_tree({"vote": {"y": "a", "n": "a", "?": "b"}}, frame)
    assert_predicts(model, frame, "aabba")


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("all_electronics", {"algorithm": "id3"}),
        ("watermelon_3", {"algorithm": "id3"}),
        ("labor", {}),
        ("labor", {"algorithm": "cart", "fractional_missing": False}),
        ("golf_missing", {"algorithm": "cart", "categorical_split": "one_vs_rest"}),
        ("penguins", {"pruning": "reduced_error"}),
        ("auto_mpg", {"max_depth": 3}),
    ],
)
def test_our_own_trees(name, options):
    frame = dt.load_dataset(name)
    model = dt.fit(frame, **options)
    model = model.with_leaf(model.tree.root.children[0])
    cases = awkward(frame[model.features], model, unseen=True, count=100)
    for given in model, model.to_json():
        assert_predicts(dt.import_tree(given, frame), cases, model.predict(cases))
    for given in model.to_dict(), model.export("dict"), str(model):
        found, whole = dt.import_tree(given, frame), frame.dropna()
        assert found.tree.n_nodes == model.tree.n_nodes
        assert found.predict(whole).tolist() == pytest.approx(model.predict(whole).tolist())


@pytest.mark.parametrize("name", ["penguins", "labor", "auto_mpg"])
@pytest.mark.parametrize("has_names", [True, False])
def test_a_tree_on_dummies(name, has_names):
    frame, features, target = plain(name)
    learner = DecisionTreeRegressor if name == "auto_mpg" else DecisionTreeClassifier
    dummies = pd.get_dummies(features)
    tree = learner(max_depth=5, random_state=0)
    tree.fit(dummies if has_names else dummies.to_numpy(float), target)
    model = dt.import_tree(tree, frame)
    cases = awkward(features, model, unseen=True)
    coded = pd.get_dummies(cases).reindex(columns=dummies.columns, fill_value=0)
    assert_predicts(model, cases, tree.predict(coded))
    assert all(len(n.test.operand) < 12 for n in model.tree.walk() if n.test and n.test.threshold)
    text = export_text(tree, feature_names=list(dummies) if has_names else None)
    printed = dt.import_tree(text, frame, target.name)
    assert printed.predict(frame).tolist() == pytest.approx(tree.predict(dummies).tolist())


def test_export_text_gets_back_the_thresholds_that_it_rounded():
    frame, features, target = plain("wine")
    frame[features.columns] = features = features / 7
    tree = DecisionTreeClassifier(criterion="entropy", random_state=0).fit(features, target)
    exact, printed = dt.import_tree(tree, frame), dt.import_tree(export_text(tree), frame)
    cases = awkward(features, exact)
    assert printed.predict(cases).tolist() == tree.predict(cases).tolist()


@pytest.mark.parametrize(
    "code", [lambda x: x.astype("category").cat.codes, lambda x: pd.Series(pd.factorize(x)[0])]
)
def test_a_tree_on_integer_codes(code):
    frame, _features, target = plain("watermelon_2_alpha")
    coded = frame.apply(code)
    tree = DecisionTreeClassifier(random_state=0).fit(coded.iloc[:, :-1], coded.iloc[:, -1])
    classes = dict(zip(coded.iloc[:, -1], target, strict=True))
    expected = [classes[label] for label in tree.predict(coded.iloc[:, :-1])]
    for given in tree, export_text(tree):
        assert dt.import_tree(given, frame).predict(frame).tolist() == expected


def test_codes_that_cannot_be_told_are_refused():
    frame = pd.DataFrame({"size": list("abcdabcd"), "y": list("xyxyxyxy")})
    codes = frame[["size"]].map({"a": 0, "c": 1, "b": 2, "d": 3}.get)
    with pytest.raises(dt.DataError, match="no usual numbering"):
        dt.import_tree(DecisionTreeClassifier().fit(codes, frame["y"]), frame)


NUMBERS, TEXTS = (make_column_selector(**{k: "number"}) for k in ("dtype_include", "dtype_exclude"))
PREPARATIONS = {
    "one-hot": ([], [OneHotEncoder(handle_unknown="ignore")]),
    "filled": (
        [SimpleImputer(add_indicator=True), StandardScaler()],
        [
            SimpleImputer(strategy="most_frequent"),
            OneHotEncoder(handle_unknown="ignore", drop="first"),
        ],
    ),
    "ordinal": (
        [MinMaxScaler()],
        [OrdinalEncoder(handle_unknown="use_encoded_value", unknown_value=-1)],
    ),
}


@pytest.mark.parametrize("name", ["labor", "penguins", "vote", "auto_mpg"])
@pytest.mark.parametrize("kind", PREPARATIONS)
def test_pipelines(name, kind):
    frame, features, target = plain(name)
    numbers, texts = (make_pipeline(*steps or ["passthrough"]) for steps in PREPARATIONS[kind])
    learner = DecisionTreeRegressor(max_depth=5, random_state=0)
    if name != "auto_mpg":
        learner = DecisionTreeClassifier(max_depth=6, class_weight="balanced", random_state=0)
    pipeline = make_pipeline(make_column_transformer((numbers, NUMBERS), (texts, TEXTS)), learner)
    model = dt.import_tree(pipeline.fit(features, target), frame)
    cases = awkward(features, model, unseen=True, count=300)
    assert_predicts(model, cases, pipeline.predict(cases))
    sizes = sorted(node.weight for node in model.tree.walk())
    assert sizes == pytest.approx(sorted(learner.tree_.weighted_n_node_samples))
    if not model.is_regression:
        found = model.predict_proba(cases)[pipeline.classes_]
        np.testing.assert_allclose(found, pipeline.predict_proba(cases), atol=1e-8)
    for case in cases.head(10).to_dict("records"):
        assert str(dt.trace(model, case))
    for node in list(model.tree.walk())[:8]:
        assert "our tree" in str(model.explain(node))


def test_what_cannot_be_undone_is_refused():
    frame, features, target = plain("iris")
    refusals = {
        "because of PCA": make_pipeline(PCA(), DecisionTreeClassifier()),
        "RandomForestClassifier cannot": RandomForestClassifier(2),
    }
    for message, learner in refusals.items():
        with pytest.raises(dt.DataError, match=message):
            dt.import_tree(learner.fit(features, target), frame)
    with pytest.raises(dt.DataError, match="must be fitted"):
        dt.import_tree(DecisionTreeClassifier(), frame)


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("labor.j48", {}),
        ("labor.j48-binary-unpruned", {"categorical_split": "one_vs_rest", "pruning": "none"}),
        ("glass.j48", {}),
        ("contact-lenses.id3", {"algorithm": "id3"}),
    ],
)
def test_wekas_printed_trees(name, options):
    frame = table_in(FOLDER / name.split(".")[0])
    ours = dt.fit(frame, frame.columns[-1], keep_identifiers=True, **options)  # held to Weka's
    model = dt.import_tree((PRINTED / f"{name}.txt").read_text(), frame)
    assert model.to_dict() == ours.to_dict()
    cases = awkward(frame[ours.features], ours)
    np.testing.assert_allclose(model.predict_proba(cases), ours.predict_proba(cases))


@pytest.mark.parametrize(
    ("tree", "message"),
    [
        ({"Outlok": {"Sunny": "No"}}, "At the root of the tree: There is no column Outlok"),
        ({"Outlook": {"Rain": {"Wind": {"Gale": "No"}}}}, "At Outlook: Rain: .* no value Gale"),
        ({"Outlook": {"Rain": "Maybe"}}, "At Outlook: Rain: .* no value Maybe"),
        ({"Outlook": {"Rain": {"Wind": "No"}}}, "At Outlook: Rain: A test is written"),
        ({"Outlook": {"= Rain": "No", "!= Sunny": "Yes"}}, "do not make one test on Outlook"),
        ("{'Outlook':\n {'Rain': 'No' 3}}", "line 2"),
        ("{'Outlook': {'Rain': print('No')}}", "line 1, character 22"),
        ("Outlook = Rain\n|  |  Wind = Weak: Yes", "Line 2"),
        ("Outlook = Rain: No\nOutlook = Sunny", "Line 2"),
        (
            "|--- a <= 1\n|   |--- truncated branch of depth 2\n|--- a > 1\n|   |--- class: 1",
            "max_depth",
        ),
        ('{"format": 1, "tree": {"weights": 3}}', "JSON is damaged"),
        ("{'Wind': {'Weak': " * 150 + "'No'" + "}}" * 150, "at most 99 levels"),
        ('{"Wind": {"Weak": ' * 5000 + '"No"' + "}}" * 5000, "at most 400 levels"),
        ([1, 2], "A list cannot be imported"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_misfit_names_the_place(tree, message):
    with pytest.raises(dt.DataError, match=message):
        dt.import_tree(tree, dt.load_dataset("play_tennis"))


def test_a_dict_that_holds_itself_is_refused():
    tree = {"Wind": {}}
    tree["Wind"]["Weak"] = tree
    with pytest.raises(dt.DataError, match="at most 400 levels"):
        dt.import_tree(tree, dt.load_dataset("play_tennis"))


def test_cross_validation_does_not_vouch_for_a_fixed_tree():
    frame = dt.load_dataset("iris")
    report = str(dt.evaluate(dt.import_tree(dt.fit(frame).to_dict(), frame), folds=3))
    assert "Your tree is fixed" in report
    assert "beats the baseline" not in report
