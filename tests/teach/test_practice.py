from random import Random

import pandas as pd
import pytest

import dtree_core as dt
from dtree_core.teach import prompts
from dtree_core.teach.practice import Practice
from dtree_core.text.document import to_text
from dtree_core.text.numbers import number
from tests.reference import random_table


def right_answer(question):
    here = question.explanation
    if question.asked == "cut":
        return question.candidate.split.operand
    if question.asked == "winner":
        return here.chosen and here.chosen.feature
    return here.node.label if question.asked == "label" else number(question.value)


def finish(practice):
    while not practice.is_finished:
        question = practice.question
        assert prompts.prompt(question) and to_text(prompts.hint(question))
        if question.asked in ("impurity", "score"):
            assert number(question.value) in to_text(prompts.worked_answer(question))
        else:
            assert to_text(prompts.worked_answer(question))
        assert practice.answer(right_answer(question)).result == "right", prompts.prompt(question)
        practice.move_on()


def tennis():
    return Practice(dt.fit(dt.load_dataset("play_tennis"), algorithm="id3", ignore="Day"))


@pytest.mark.parametrize("seed", range(24))
def test_the_engines_own_answers_grow_its_own_tree(seed):
    algorithm = ("id3", "c45", "cart")[seed % 3]
    options = [{}, {}, {"criterion": "error"}, {"categorical_split": "one_vs_rest"}][seed % 4]
    model = dt.fit(random_table(seed, rows=12), algorithm=algorithm, **options)
    practice = Practice(model)
    finish(practice)
    assert practice.model.grown.n_nodes == practice.place == model.grown.n_nodes
    assert set(practice.outcomes) == {"first_try"} and not practice.model.edits


@pytest.mark.parametrize("seed", range(12))
def test_a_student_can_insist_on_any_choice(seed):
    chance = Random(seed)
    practice = Practice(
        dt.fit(random_table(seed, rows=14), algorithm=("id3", "c45", "cart")[seed % 3])
    )
    picked = []
    while not practice.is_finished:
        practice.skip_to_winner()
        choice = chance.choice(practice.question.choices)
        practice.answer(choice)
        if practice.question.asked == "winner" and choice:
            picked.append(choice)
        practice.move_on(insist=True)
    assert [node.test.feature for node in practice.model.grown.walk() if node.test] == picked


def test_the_tree_follows_a_tied_choice():
    twins = pd.DataFrame({"a": [*"ppqq"], "b": [*"rrss"], "class": [*"yynn"]})
    practice = Practice(dt.fit(twins, algorithm="id3"))
    practice.skip_to_winner()
    assert practice.answer("b").result == "right"
    practice.move_on()
    finish(practice)
    assert practice.model.to_dict() == {"b": {"r": "y", "s": "n"}}
    assert practice.algorithms.to_dict() == {"a": {"p": "y", "q": "n"}}


def test_mistakes_are_counted_once_and_typing_errors_not_at_all():
    practice = tennis()
    for answer in ("0.652", "0.652", "oops", "0.9", "0.94"):
        practice.answer(answer)
    assert (practice.mistakes, practice.slips) == (1, {"natural_log": 1})
    practice.move_on()
    finish(practice)
    assert practice.outcomes == {"later": 1, "first_try": 20}


def test_a_hint_does_not_hold_the_answer():
    practice = tennis()
    while practice.question.asked != "winner":
        assert number(practice.question.value) not in to_text(prompts.hint(practice.question))
        practice.move_on()


@pytest.mark.parametrize("seed", range(5))
def test_saved_moves_lead_to_the_same_place(seed):
    chance, model = Random(seed), dt.fit(dt.load_dataset("golf"), algorithm="cart")
    practice = Practice(model)
    while not practice.is_finished and len(practice.moves) < 8 * (seed + 1):
        question = practice.question
        is_choice = question.asked in ("winner", "label")
        practice.answer(chance.choice(question.choices) if is_choice else "0.5")
        chance.choice([practice.hint, practice.show_working])()
        practice.move_on(insist=question.asked == "winner")
    again = Practice(model)
    again.replay([*practice.moves, ["answer", 7], ["hint"]])
    for name in ("moves", "place", "outcomes", "slips", "is_hinted"):
        assert getattr(again, name) == getattr(practice, name)
    assert again.model.edits == practice.model.edits
