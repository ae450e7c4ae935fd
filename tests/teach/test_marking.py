"""Each slip is tested with an answer that was worked out in that wrong way."""

from math import log, log2, log10

import pandas as pd
import pytest

import dtree_core as dt
from dtree_core.teach.marking import check
from dtree_core.teach.questions import questions_at
from dtree_core.teach.slips import SLIPS
from tests.teach.test_regression_exercises import CASES as REGRESSION_CASES


def ask(asked, feature=None, path=(), algorithm="id3", dataset="play_tennis", **options):
    frame = dt.load_dataset(dataset) if isinstance(dataset, str) else dataset
    frame = frame.drop(columns="Day", errors="ignore")
    model = dt.fit(frame, algorithm=algorithm, keep_identifiers=True, **options)
    return next(
        question
        for question in questions_at(model.explain(path))
        if question.asked == asked and feature == (question.column and question.column.feature)
    )


def h(*counts, log=log2):
    return -sum(n / sum(counts) * log(n / sum(counts)) for n in counts if n)


def gini(*counts):
    return 1 - sum((n / sum(counts)) ** 2 for n in counts)


def weighted(measure, *branches, **how):
    return sum(sum(b) * measure(*b, **how) for b in branches) / sum(map(sum, branches))


OUTLOOK, WIND = [(2, 3), (4, 0), (3, 2)], [(6, 2), (3, 3)]
GAIN, SPREAD = h(9, 5) - weighted(h, *OUTLOOK), h(5, 4, 5)
ENTROPY, SUNNY = ("impurity",), ("impurity", None, ["Sunny"])
SCORE, RATIO = ("score", "Outlook"), ("score", "Outlook", (), "c45")
GINI, INDEX = ("impurity", None, (), "cart"), ("score", "Humidity", (), "cart")

CASES = [
    ("natural_log", ENTROPY, h(9, 5, log=log)),
    ("natural_log", SCORE, h(9, 5, log=log) - weighted(h, *OUTLOOK, log=log)),
    ("natural_log", SCORE, h(9, 5) - weighted(h, *OUTLOOK, log=log)),
    ("natural_log", RATIO, GAIN / h(5, 4, 5, log=log)),
    ("log_ten", ENTROPY, h(9, 5, log=log10)),
    ("log_ten", SCORE, h(9, 5, log=log10) - weighted(h, *OUTLOOK, log=log10)),
    ("minus_sign", ENTROPY, 9 / 14 * log2(9 / 14) + 5 / 14 * log2(5 / 14)),
    ("minus_sign", SCORE, h(9, 5) + weighted(h, *OUTLOOK)),
    ("unweighted", SCORE, h(9, 5) - (h(2, 3) + h(4, 0) + h(3, 2)) / 3),
    ("unweighted", SCORE, h(9, 5) - h(2, 3) - h(4, 0) - h(3, 2)),
    ("unweighted", RATIO, (h(9, 5) - (h(2, 3) + h(4, 0) + h(3, 2)) / 3) / SPREAD),
    ("unweighted", INDEX, gini(3, 4) + gini(6, 1)),
    ("remainder", SCORE, weighted(h, *OUTLOOK)),
    ("whole_table", SUNNY, h(9, 5)),
    ("whole_table", ("score", "Wind", ["Sunny"]), h(9, 5) - weighted(h, *WIND)),
    ("whole_table", ("score", "Humidity", ["Sunny"]), h(9, 5) - weighted(h, (0, 3), (2, 0))),
    ("gain_for_ratio", RATIO, GAIN),
    ("ratio_for_gain", SCORE, GAIN / SPREAD),
    ("split_info", RATIO, SPREAD),
    ("upside_down", RATIO, SPREAD / GAIN),
    ("gini_for_entropy", ENTROPY, gini(9, 5)),
    ("entropy_for_gini", GINI, h(9, 5)),
    ("squares", GINI, (9 / 14) ** 2 + (5 / 14) ** 2),
    ("decrease_for_index", INDEX, gini(9, 5) - weighted(gini, (3, 4), (6, 1))),
]
GAPS = pd.DataFrame({"x": [*"aaaabbb", None, None], "class": [*"yyyynnyyn"]})
STEPS = pd.DataFrame({"x": range(8), "class": [*"nnnyyyyy"]})
CASES += [
    ("unscaled", ("score", "x", (), "id3", GAPS), h(5, 2) - weighted(h, (4, 0), (1, 2))),
    ("no_penalty", ("score", "x", (), "c45", STEPS), h(3, 5) / h(3, 5)),
    ("backwards", ("score", "x", (), "cart", GAPS), 7 / 9 * (3 / 7 * gini(1, 2) - gini(5, 2))),
]


@pytest.mark.parametrize(("slip", "question", "value"), CASES)
def test_a_slip_is_named(slip, question, value):
    mark = check(ask(*question), f"{value:.3f}")
    assert (mark.result, mark.slips) == ("wrong", (slip,))
    assert mark.message.startswith(SLIPS[slip].name)


def test_every_slip_has_a_case():
    tested = {slip for slip, *_ in CASES} | {slip for *_, slip in REGRESSION_CASES}
    assert tested | {"highest_index"} == set(SLIPS)


@pytest.mark.parametrize(
    ("result", "answers"),
    [
        ("right", "0.246|0.247|0,247|.247|0.25|0.24675| 0.247 bits|０．２４７|24.7%|37/150|=0.247"),
        ("close", "0.2|0.24|0.244|1/4"),
        ("wrong", "0.5|0.21|0|1|0.333|247"),
        ("unreadable", "|abc|1/0|0.2.4|nan|inf|1e999|<b>|" + "9" * 99),
    ],
)
def test_ways_to_write_the_gain_of_outlook(result, answers):
    question = ask(*SCORE)
    marks = {answer: check(question, answer) for answer in answers.split("|")}
    assert {answer: (mark.result, mark.slips) for answer, mark in marks.items()} == dict.fromkeys(
        marks, (result, ())
    )


def test_short_exact_answers_and_fractions_are_right():
    assert check(ask(*GINI), "45/98").result == "right"
    assert check(ask("score", "x", dataset=STEPS, algorithm="cart"), "0").result == "right"
    assert check(ask("impurity", dataset="xor"), "1").result == "right"


def test_working_to_three_places_throughout_is_always_accepted():
    def by_hand(*counts):
        return sum(round(-n / sum(counts) * log2(n / sum(counts)), 3) for n in counts if n)

    nodes = [here for each in dt.worksheet(30, 0, algorithm="c45").exercises for here in each.nodes]
    questions = [q for here in nodes for q in questions_at(here) if q.asked == "score"]
    assert len(questions) > 30
    for question in questions:
        branches = question.candidate.branch_weights
        gain = by_hand(*branches.sum(axis=0)) - round(weighted(by_hand, *branches), 3)
        ratio = gain / by_hand(*branches.sum(axis=1))
        assert check(question, f"{ratio:.3f}").result == "right"


def test_two_slips_that_give_one_number_are_both_named():
    # With pure branches, the node's entropy is all gain, and the split information equals it.
    mark = check(ask("score", "Humidity", ["Sunny"], "c45"), f"{h(2, 3):.3f}")
    assert mark.slips == ("gain_for_ratio", "split_info")
    assert mark.message.startswith("More than one slip")


def test_any_threshold_that_makes_the_best_cut_is_right():
    question = ask("cut", "humidity", ["sunny"], dataset="weather_numeric")
    results = [check(question, cut).result for cut in ("77.5", "77,5", "≤ 70", "85", "200", "x")]
    assert results == ["right", "right", "right", "wrong", "wrong", "unreadable"]
    assert "gains 0.420" in check(question, "87.5").message


def test_a_tied_cut_is_right_and_a_forbidden_one_is_not():
    frame = pd.DataFrame({"x": [1000, 2000, 3000, 4000, 5000, 6000], "class": [*"nnyynn"]})
    assert "ties" in check(ask("cut", "x", dataset=frame), "4,500").message
    assert "rules" in check(ask("cut", "x", dataset=frame, min_leaf=2), "1500").message


def test_a_date_is_cut_at_a_date():
    frame = STEPS.assign(x=pd.date_range("2024-01-01", periods=8, freq="10D"))
    question = ask("cut", "x", dataset=frame)
    results = [check(question, cut).result for cut in ("2024-01-25", "2024-02-15", "soon", "")]
    assert results == ["right", "wrong", "unreadable", "unreadable"]


def test_choosing_the_column():
    question = ask("winner")
    assert [check(question, c).result for c in question.choices] == ["right", *["wrong"] * 4]
    assert check(ask("winner", algorithm="cart"), "Temperature").slips == ("highest_index",)
    frame = dt.load_dataset("play_tennis").rename(columns={"Day": "Date"})
    assert "ruled out" in check(ask("winner", dataset=frame, algorithm="c45"), "Date").message


def test_the_highest_gain_is_not_the_highest_ratio():
    frame = pd.DataFrame({"many": [*"aabbccdd"], "two": [*"pppqqqqq"], "class": [*"yyyynnnn"]})
    mark = check(ask("winner", dataset=frame, criterion="gain_ratio"), "many")
    assert mark.slips == ("gain_for_ratio",)


def test_any_tied_winner_and_any_tied_class_is_right():
    twins = pd.DataFrame({"a": [*"ppqq"], "b": [*"rrss"], "class": [*"yynn"]})
    assert [check(ask("winner", dataset=twins), name).result for name in "ab"] == ["right"] * 2
    vote = ask("label", dataset="xor")
    assert [check(vote, label).result for label in vote.choices] == ["right"] * 2
    assert check(ask("winner", dataset="xor"), None).result == "right"
    assert check(ask("label", path=["Overcast"]), "No").result == "wrong"
