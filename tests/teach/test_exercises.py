"""Made-up tables, judged by the brute-force reference and not by the engine that made them."""

import json
from itertools import product

import pytest

import dtree_core as dt
from dtree_core.base.i18n import _
from dtree_core.teach.exercise import make_exercise
from dtree_core.teach.spec import ROWS, ExerciseSpec
from dtree_core.teach.stories import STORIES
from tests.reference import Learner, assert_same_tree, grow

KINDS = list(product(("id3", "c45", "cart"), (False, True), (False, True)))


def exercises(algorithm, numeric, missing):
    """One of each size, each from another seed."""
    return [
        make_exercise(ExerciseSpec(algorithm, rows, numeric, missing), seed=rows * 7)
        for rows in ROWS
    ]


def table(exercise):
    return exercise.model.table.frame.drop(columns="ID")


def offers(exercise, here):
    learner = Learner(table(exercise), exercise.model.options)
    rows = list(zip(here.rows.tolist(), here.row_weights.tolist(), strict=True))
    return {name: offer for name in learner.features if (offer := learner.offer(name, rows))}


@pytest.mark.parametrize(("algorithm", "numeric", "missing"), KINDS)
def test_every_table_is_hand_sized_and_every_choice_clear(algorithm, numeric, missing):
    for rows, exercise in zip(ROWS, exercises(algorithm, numeric, missing), strict=True):
        model, frame = exercise.model, table(exercise)
        assert_same_tree(json.loads(model.to_json())["tree"], grow(frame, model.options))
        assert (len(frame), frame.isna().sum().sum()) == (rows, 2 * missing)
        assert model.tree.depth in (2, 3)
        assert any(n.test and n.test.threshold is not None for n in model.tree.walk()) == numeric
        assert any((node.weights % 1).any() for node in model.tree.walk()) == missing
        for here in exercise.nodes:
            assert here.node.weight >= 2 and (here.chosen or not here.tied_classes)
            if here.chosen:
                scores = {name: offer["score"] for name, offer in offers(exercise, here).items()}
                assert scores == pytest.approx({n: here.candidate(n).score for n in scores})
                best = scores.pop(here.chosen.feature)
                assert best - max(scores.values(), default=0) >= 0.03 - 1e-9


@pytest.mark.parametrize("story", STORIES)
def test_a_better_value_never_turns_a_yes_into_a_no(story):
    for seed in range(3):
        model = make_exercise(ExerciseSpec(story=story), seed).model
        for node in model.tree.walk():
            labels = [child.label for child in node.children if child.is_leaf]
            assert labels == sorted(labels)  # No before Yes, as values go from bad to good


def test_a_seed_gives_one_table_in_every_language():
    spec = ExerciseSpec("c45", numeric=True, missing=True)
    english = make_exercise(spec, 5, 3)
    with dt.language("zh"):
        chinese = make_exercise(spec, 5, 3)
    assert chinese.model.classes == ("是", "否")
    assert (chinese.model.table.encoded.codes == english.model.table.encoded.codes).all()
    assert table(english).equals(table(make_exercise(spec, 5, 3)))
    assert not table(english).equals(table(make_exercise(spec, 5, 9)))  # of the same story


@pytest.mark.parametrize("language", ["en", "zh"])
def test_no_two_names_in_a_story_are_alike(language):
    with dt.language(language):
        for story in STORIES.values():
            names = [story.target, story.numeric.name, *(each.name for each in story.categorical)]
            for words in [names, *(each.values for each in story.categorical)]:
                assert len(set(map(_, words))) == len(words)


def test_a_seed_in_an_old_link_still_gives_its_table():
    model = make_exercise(ExerciseSpec(), 7).model
    cells = ["".join(map(str, column)) for column in model.table.encoded.codes]
    assert cells == ["21122211200100", "12021210100021", "01000001001101", "10011001010111"]
