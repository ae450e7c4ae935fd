"""`dt.trace`, its sentences, and tables of predictions."""

import csv
import io

import numpy as np
import pandas as pd
import pytest

import dtree_core as dt
from dtree_core.analysis.prediction.predictions import predictions_csv
from dtree_core.analysis.prediction.tracing import MOST_LEAVES, typed_values
from dtree_core.data.read import read


@pytest.fixture(scope="module")
def golf():
    return dt.fit(dt.load_dataset("golf_missing"))


def test_quinlans_sunny_day_of_unknown_humidity(golf):
    """The sunny node holds 5 + 5/13 rows, and 2 of them have a low humidity."""
    trace = dt.trace(golf, {"outlook": "sunny", "temperature": 70, "windy": "false"})
    assert [leaf.share for leaf in trace.leaves] == pytest.approx([26 / 70, 44 / 70])
    assert trace.to_dict()["probabilities"] == pytest.approx(
        {"Play": 31 / 70, "Don't Play": 39 / 70}
    )
    assert trace.label == "Don't Play"
    assert "humidity is unknown. The case divides" in str(trace)
    assert "P(Play) = 0.371 × 1.000 + 0.629 × 0.114 = 0.443" in str(trace)


def test_a_known_case_has_a_sentence_for_each_test_and_a_rule(golf):
    text = str(dt.trace(golf, {"outlook": "sunny", "humidity": 75}))
    assert "- outlook is sunny, so the case takes that branch.\n" in text
    assert "- humidity is 75, which is at most 75.\n" in text
    assert "IF outlook = sunny AND humidity ≤ 75 THEN class = Play" in text


def test_an_unseen_value_counts_as_unknown(golf):
    unseen, unknown = (dt.trace(golf, {"outlook": value}) for value in ("foggy", None))
    assert unseen.to_dict() == unknown.to_dict()
    assert "“foggy”, which was never seen in training" in str(unseen)


@pytest.mark.parametrize(
    "options", [{"algorithm": a} for a in ("id3", "c45", "cart")] + [{"fractional_missing": False}]
)
def test_the_leaves_add_up_to_the_prediction(options):
    frame = dt.load_dataset("credit-g").head(150)
    model, random = dt.fit(frame, **options), np.random.default_rng(0)
    cases = frame.head(12).mask(random.random((12, 21)) < np.linspace(0, 1, 12)[:, None])
    expected, labels = model.predict_proba(cases), model.predict(cases)
    for row, case in cases.iterrows():
        trace = dt.trace(model, case)
        assert sum(leaf.share for leaf in trace.leaves) + trace.unfollowed == pytest.approx(1)
        assert trace.remainder.sum() == pytest.approx(trace.unfollowed, abs=1e-12)
        assert trace.probabilities == pytest.approx(expected.loc[row].to_numpy())
        assert len(trace.leaves) <= MOST_LEAVES
        assert f"class = {labels[row]}," in str(trace)


def test_without_fractions_the_heaviest_branch_is_named():
    model = dt.fit(dt.load_dataset("golf"), fractional_missing=False)
    assert "heaviest branch, > 75." in str(dt.trace(model, {"outlook": "sunny"}))


def test_a_sentence_never_contradicts_a_shortened_threshold():
    frame = pd.DataFrame({"x": [0, 2 / 3], "y": ["a", "b"]})
    model = dt.fit(frame, algorithm="id3")
    assert "x is 0.5, which is more than 0.333333." in str(dt.trace(model, {"x": 0.5}))
    assert "is at most 0.3333333333333333." in str(dt.trace(model, {"x": 0.3333332}))


def test_a_cut_between_two_days_shows_a_time_only_where_it_matters():
    days = pd.DataFrame({"day": pd.to_datetime(["2024-01-01", "2024-01-02"]), "y": ["a", "b"]})
    model = dt.fit(days, algorithm="id3")
    assert model.to_dict() == {"day": {"<= 2024-01-01": "a", "> 2024-01-01": "b"}}
    told = str(dt.trace(model, {"day": "2024-01-01 15:00"}))
    assert "2024-01-01 15:00:00, which is after 2024-01-01 12:00:00." in told
    days["day"] += pd.Timedelta(hours=1)
    assert "<= 2024-01-01 13:00:00" in str(dt.fit(days, algorithm="id3"))


def test_dates_subsets_ties_and_empty_leaves():
    days = pd.DataFrame({"day": pd.to_datetime(["2024-01-01", "2024-01-03"]), "y": ["a", "b"]})
    model = dt.fit(days, algorithm="id3")
    assert "2024-02-01, which is after 2024-01-02." in str(dt.trace(model, {"day": "2024-02-01"}))
    assert "tied between a and b" in str(dt.trace(model, {}))

    model = dt.fit(dt.load_dataset("play_tennis"), algorithm="cart", ignore=["Day"])
    assert "Outlook is Overcast, so the case takes the branch" in str(
        dt.trace(model, {"Outlook": "Overcast"})
    )
    model = dt.fit(dt.load_dataset("watermelon_2"), algorithm="id3", ignore=["编号"])
    case = {"纹理": "清晰", "根蒂": "稍蜷", "色泽": "浅白"}
    assert "No training row reached this leaf" in str(dt.trace(model, case))


def test_a_very_deep_path_is_shortened():
    frame = pd.DataFrame({"x": range(100), "y": list("ab") * 50})
    trace = dt.trace(dt.fit(frame, algorithm="id3"), {"x": 99})
    assert len(trace.visits) == 100
    assert "… and 40 more …" in str(trace)


def test_typed_values(golf):
    typed = {"outlook": " SUNNY", "humidity": "?", "windy": "", "temperature": "70"}
    values = {"outlook": "sunny", "humidity": None, "windy": None, "temperature": "70"}
    assert typed_values(golf, typed) == values


@pytest.mark.parametrize(
    ("case", "message"),
    [
        ({"outlok": "sunny"}, "no column outlok"),
        (dt.load_dataset("golf"), "One case is"),
        (["sunny"], "One case is"),
    ],
)
def test_a_bad_case_is_refused(golf, case, message):
    with pytest.raises(dt.DataError, match=message):
        dt.trace(golf, case)


def test_predictions_are_added_without_touching_the_cases(golf):
    cases = dt.load_dataset("golf").assign(Probability=1).set_axis([5] * 14)
    table = dt.with_predictions(golf, cases)
    added = ["Predicted class", "Probability_", "P(Don't Play)", "P(Play)", "Leaf"]
    assert list(table.columns) == [*cases.columns, *added]
    assert table[cases.columns].equals(cases)
    assert table["Predicted class"].tolist() == golf.predict(cases).tolist()
    assert table["Probability_"].tolist() == golf.predict_proba(cases).max(axis=1).tolist()
    assert dt.with_predictions(golf, cases.head(0)).shape == (0, table.shape[1])


def csv_for(model, text):
    return predictions_csv(model, read(text.encode(), like=model.recipe.frame))


def test_the_file_keeps_its_cells_and_runs_no_formula(golf):
    lines = [
        "id,WINDY,humidity,Outlook,temperature,=note",
        "007,FALSE,n/a,Sunny,-7.50,=1+1",
        '008,true,,overcast,1e2,"好, 瓜"',
    ]
    assert list(csv.reader(io.StringIO(csv_for(golf, "\n".join(lines))))) == [
        [
            *["id", "WINDY", "humidity", "Outlook", "temperature", "'=note"],
            *["Predicted class", "Probability", "P(Don't Play)", "P(Play)", "Leaf"],
        ],
        [
            *["007", "FALSE", "n/a", "Sunny", "-7.50", "'=1+1"],
            *["Don't Play", "0.557143", "0.557143", "0.442857", "2"],
        ],
        ["008", "true", "", "overcast", "1e2", "好, 瓜", "Play", "1.0", "0.0", "1.0", "3"],
    ]


def test_a_class_runs_no_formula_and_semicolons_stay():
    model = dt.fit(pd.DataFrame({"x": [1.0, 2.0], "y": ["=a", "b"]}), algorithm="id3")
    assert csv_for(model, "x;z\n1,25;p\n?;q\n").splitlines()[1:] == [
        "1,25;p;'=a;1,0;1,0;0,0;1",
        "?;q;'=a;0,5;0,5;0,5;1",
    ]
