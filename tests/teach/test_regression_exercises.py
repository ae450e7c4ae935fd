"""Practice and worksheets on regression tables, and the limits on growth for both tasks."""

import re
from random import Random
from statistics import mean

import numpy as np
import pandas as pd
import pytest

import dtree_core as dt
from dtree_core.cli import main
from dtree_core.teach import prompts
from dtree_core.teach.exercise import own_exercise
from dtree_core.teach.house_rules import house_rules
from dtree_core.teach.marking import check
from dtree_core.teach.practice import Practice
from dtree_core.teach.questions import questions_at
from dtree_core.text.document import to_text
from tests.reference import random_table

CURVE = dt.load_dataset("curve_lihang")
GAPPY = pd.DataFrame({"x": [1, 2, 3, 4, 5, 6, None], "y": [1.0, 2, 6, 20, 23, 29, 10]})


def sse(values):
    return sum((value - mean(values)) ** 2 for value in values)


def ask(asked, path=(), frame=CURVE):
    model = dt.fit(frame, "y", task="regression", max_depth=2)
    return next(each for each in questions_at(model.explain(path)) if each.asked == asked)


def table(seed, unit=1.0, origin=0.0, gaps=False):
    chance = np.random.default_rng(seed)
    x, site = chance.integers(0, 9, 12).astype(float), chance.choice([*"abc"], 12)
    y = (x + 3 * (site == "a") + chance.normal(size=12)).round(2) * unit + origin
    x[:2] = np.nan if gaps else x[:2]
    return pd.DataFrame({"x": x, "site": site, "y": y})


def right_answer(question):
    here = question.explanation
    if question.asked == "cut":
        return question.candidate.split.operand
    if question.asked == "winner":
        return here.chosen and here.chosen.feature
    return here.node.label if question.asked == "label" else question.value_text


@pytest.mark.parametrize("seed", range(16))
def test_the_answers_shown_are_right_in_any_unit(seed):
    unit, origin = [(1, 0), (1e-6, 0), (1e6, 0), (1, 1e9)][seed % 4]
    options = [{"max_depth": 2}, {"max_leaves": 3}, {"min_split": 6}][seed % 3]
    options["categorical_split"] = "multiway" if seed % 5 == 0 else "subset"
    model = dt.fit(table(seed, unit, origin, gaps=seed > 7), "y", task="regression", **options)
    practice = Practice(model)
    while not practice.is_finished:
        question = practice.question
        assert prompts.prompt(question) and to_text(prompts.hint(question))
        working = to_text(prompts.worked_answer(question))
        if question.asked not in ("cut", "winner"):
            assert question.value_text in working, prompts.prompt(question)
            off = question.explanation.node.tree.root.spread if question.asks_mean else 0
            wrong = question.value + (off or 0.2 * question.explanation.impurity)
            assert check(question, f"{wrong:.15g}").result == "wrong"
        assert practice.answer(right_answer(question)).result == "right", prompts.prompt(question)
        practice.move_on()
    assert practice.place == model.grown.n_nodes and not practice.model.edits
    again = Practice(model)
    again.replay(practice.moves)
    assert again.is_finished and again.outcomes == practice.outcomes


@pytest.mark.parametrize("places", [2, 3, 4])
@pytest.mark.parametrize("seed", range(8))
def test_rounding_by_hand_is_never_a_mistake(seed, places):
    frame = table(seed, gaps=seed > 4)

    def by_terms(values):
        centre = round(mean(values), places)
        return sum(round((value - centre) ** 2, places) for value in values)

    def by_shortcut(values):
        return sum(value**2 for value in values) - len(values) * round(mean(values), places) ** 2

    model = dt.fit(frame, "y", task="regression", max_depth=2)
    for node in model.grown.walk():
        here = model.explain(node)
        if (here.row_weights < 1).any():
            continue
        rows = frame.iloc[here.rows]
        for question in questions_at(here):
            if question.asks_mean:
                assert check(question, f"{rows.y.mean():.{places}f}").result == "right"
            if question.asked not in ("impurity", "score"):
                continue
            for error, allowed in (by_terms, ["right"]), (by_shortcut, ["right", "close"]):
                value = error([*rows.y])
                if question.column:
                    split = question.candidate.split
                    ways = split.branches_for(model.table.values(split.position, here.rows))
                    value = sum(error([*rows.y[ways == way]]) for way in (0, 1))
                    if question.score == "decrease":
                        value = error([*rows.y[ways >= 0]]) - value
                mark = check(question, f"{value:.{places}f}")
                assert mark.result in allowed


LEFT, RIGHT = [4.5, 4.75, 4.91, 5.34, 5.8], [7.05, 7.9, 8.23, 8.7, 9]


CASES = [
    (("mean",), (5.8 + 7.05) / 2, "median"),
    (("mean",), 66.18, "sum"),
    (("mean", ["<="]), 6.618, "whole_table"),
    (("prediction", ["<=", "<="]), 5.06, "parents_prediction"),
    (("prediction", ["<=", "<="]), 4.75, "median"),
    (("impurity",), 27.63236 / 10, "variance"),
    (("impurity",), 27.63236 / 9, "sample_variance"),
    (("impurity",), 2.763236**0.5, "deviation"),
    (("impurity",), sum(abs(y - 6.618) for y in LEFT + RIGHT), "absolute"),
    (("impurity",), sum(y * y for y in LEFT + RIGHT), "uncentred"),
    (("impurity", ["<="]), sum((y - 6.618) ** 2 for y in LEFT), "parents_mean"),
    (("score",), 27.63236, "parents_mean"),
    (("score",), (sse(LEFT) + sse(RIGHT)) / 10, "variance"),
    (("score",), sse(LEFT) / 4 + sse(RIGHT) / 4, "sample_variance"),
    (("score",), 27.63236 - 3.35872, "decrease_for_left"),
    (("score",), sse(RIGHT), "one_branch"),
    (("score", [">"]), (sse(RIGHT[:2]) + sse(RIGHT[2:])) / 2, "averaged"),
    (("score", [">"]), 0.4 * sse(RIGHT[:2]) + 0.6 * sse(RIGHT[2:]), "weighted"),
    (("score", [], GAPPY), 14 + 42, "left_for_decrease"),
    (("score", [], GAPPY), -661.5, "backwards"),
    (("score", [], GAPPY), 661.5 * 6 / 7, "scaled"),
    (("score", [], GAPPY), sse([*GAPPY.y]) - 56, "unknown_rows"),
    (("mean", ["<="], GAPPY), 19 / 4, "whole_rows"),
    (("cut",), 1.5, "highest_error"),
]


@pytest.mark.parametrize(("question", "answer", "slip"), CASES)
def test_each_slip_is_named(question, answer, slip):
    mark = check(ask(*question), f"{answer:.3f}")
    assert mark.result == "wrong" and slip in mark.slips


def test_no_slip_is_named_for_a_number_that_none_gives():
    for asked in ("mean", "impurity", "score"):
        mark = check(ask(asked), "12.345")
        assert (mark.result, mark.slips) == ("wrong", ())
    assert check(ask("mean"), "6.6").result == "close"
    assert check(ask("cut"), "4.5").message.startswith("That cut leaves a squared error of 7.379")


def test_the_highest_error_chosen_is_named():
    frame = CURVE.assign(site=[*"ab"] * 5)[["x", "site", "y"]]
    assert check(ask("winner", frame=frame), "site").slips == ("highest_error",)


@pytest.mark.parametrize("typed", ["6,618,000", "6618000", "6.618e6", "6.618×10⁶", "6.618 x 10^6"])
def test_large_numbers_are_read_as_people_write_them(typed):
    assert check(ask("mean", frame=CURVE.assign(y=CURVE.y * 1e6)), typed).result == "right"


@pytest.mark.parametrize(
    ("options", "rule", "leaves"),
    [
        ({}, "No path may have more than 2 tests.", 4),
        ({"max_leaves": 3}, "at most 3 leaves", 3),
        ({"min_split": 6}, "Do not split a node of fewer than 6 rows.", 2),
        ({"min_gain": 0.1}, "removes less than 1", 3),
    ],
)
def test_a_regression_exercise_always_states_where_to_stop(options, rule, leaves):
    exercise = own_exercise(dt.fit(CURVE, **options), "")
    assert rule in house_rules(exercise.nodes) and exercise.model.grown.n_leaves == leaves


def test_the_best_test_is_right_where_there_is_no_room_for_it():
    practice = Practice(dt.fit(dt.load_dataset("play_tennis"), algorithm="id3", max_leaves=4))
    assert "at most 4 leaves" in house_rules([practice.question.explanation])
    refused = 0
    while not practice.is_finished:
        practice.skip_to_winner()
        here, is_winner = practice.question.explanation, practice.question.asked == "winner"
        mark = practice.answer(here.leader.feature if is_winner else here.node.label)
        assert mark.result == "right"
        refused += "it is not made" in mark.message
        practice.move_on()
    assert (refused, practice.model.grown.n_leaves, practice.model.edits) == (1, 4, ())


@pytest.mark.parametrize("seed", range(16))
def test_a_students_own_choices_never_change_a_finished_node(seed):
    chance, frame = Random(seed), table(seed) if seed % 2 else random_table(seed, rows=14)
    practice, picked = Practice(dt.fit(frame, algorithm="cart", max_leaves=4, min_split=3)), []
    while not practice.is_finished:
        practice.skip_to_winner()
        if practice.question.asked == "winner":
            choice = chance.choice(practice.question.choices)
            if "it is not made" not in practice.answer(choice).message and choice:
                picked.append(choice)
        practice.move_on(insist=practice.question.asked == "winner")
    assert [node.test.feature for node in practice.model.grown.walk() if node.test] == picked
    assert practice.place == practice.model.grown.n_nodes


def errors_left(rows, name, target):
    """Of every test on a column, with the rows that it sends left; the best first."""
    values = sorted(set(rows[name]))
    if pd.api.types.is_numeric_dtype(rows[name]):
        tests = [rows[name] <= value for value in values[:-1]]
    else:
        tests = [rows[name] == value for value in values[: len(values) - (len(values) < 3)]]
    left = [(sse([*rows[target][test]]) + sse([*rows[target][~test]]), test) for test in tests]
    return sorted(left, key=lambda pair: pair[0])


@pytest.mark.parametrize("rows", range(8, 21))
def test_made_up_tables_are_small_and_clear_and_their_key_is_true(rows):
    sheets = dt.worksheet(1, rows, task="regression", rows=rows, numeric=rows % 2 == 0)
    frame, key = sheets.exercises[0].model.table.frame, sheets.key("text", working=True)
    _id, *names, target = frame.columns
    assert frame[target].between(1, 20).all() and frame[target].mean() % 1 == 0

    def leaves(here, depth):
        if depth == 2 or len(here) < 5:
            return [here[target].mean()]
        tests = [test for name in names for test in errors_left(here, name, target)]
        (best, left), (second, _left), *_rest = sorted(tests, key=lambda pair: pair[0])
        assert second - best >= 0.03 * sse([*here[target]])
        assert re.search(rf"wins with the lowest squared error, {best:.0f}\b|{best:.3f}", key)
        return leaves(here[left], depth + 1) + leaves(here[~left], depth + 1)

    means = sorted(node.mean for node in sheets.exercises[0].model.tree.walk() if node.is_leaf)
    assert sorted(leaves(frame, 0)) == pytest.approx(means) == [*map(round, means)]


@pytest.mark.parametrize("lang", ["en", "zh"])
@pytest.mark.parametrize("format", ["html", "latex", "markdown", "text"])
def test_the_command_makes_sheets_from_a_file_and_from_a_seed(format, lang, tmp_path):
    made_up = "--task regression -n 2 --with-numeric --with-missing"
    for name, flags in {"own": "curve_lihang", "made": made_up}.items():
        more = ["--format", format, "--lang", lang, "-o", str(tmp_path / name)]
        assert main(["worksheet", *flags.split(), *more]) == 0
        for path in (tmp_path / name).iterdir():
            text = path.read_text("utf-8")
            assert {"en": "squared error", "zh": "平方误差"}[lang] in text
            assert not re.search(r"\bnan\b|majority|entropy|probability|熵|类别|概率", text)
    key, questions = (path.read_text("utf-8") for path in sorted((tmp_path / "own").iterdir()))
    for figure in ("27.632", "3.359", "7.475", "8.643"):
        assert figure in key and figure not in questions


def test_only_cart_does_regression():
    with pytest.raises(dt.DataError, match="ID3 only tells classes apart"):
        dt.worksheet(algorithm="id3", task="regression")
    with pytest.raises(dt.DataError, match="task must be one of"):
        dt.worksheet(task="ranking")
