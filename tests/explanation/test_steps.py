import re

import pytest

from dtree_core import fit
from dtree_core.data.catalogue import DATASETS
from dtree_core.data.source import from_dataset
from dtree_core.explanation.steps import Steps


def model_of(name, algorithm):
    source = from_dataset(name)
    return fit(source.frame, algorithm=algorithm, ignore=source.ignore)


def test_the_weather_root_takes_six_steps():
    model = model_of("play_tennis", "id3")
    steps = Steps(model.tree, model.grown)
    assert [step.stage for step in steps][:7] == ["rows", *["candidate"] * 4, "verdict", "rows"]
    assert steps[2].features == ("Outlook", "Temperature")
    assert steps[10].node.path == ("Sunny",)
    assert steps[10].features == ("Temperature", "Humidity", "Wind")
    assert len(steps) == 6 + 2 * 5 + 5 * 2


@pytest.mark.parametrize(
    ("name", "algorithm"),
    [("watermelon_3", "id3"), ("xor", "id3"), ("labor", "c45"), ("lenses", "cart")],
)
def test_every_node_steps_through_the_candidates_of_its_explanation(name, algorithm):
    model = model_of(name, algorithm)
    for tree in (model.tree, model.grown):
        steps = Steps(tree, model.grown)
        assert [step for node in tree.walk() for step in steps.of(node)] == list(range(len(steps)))
        for node in tree.walk():
            candidates = model.explain(node).candidates
            expected = [c.feature for c in candidates if c.verdict != "already_used"]
            assert [steps[step].features[-1] for step in steps.of(node)[1:-1]] == expected
            assert steps[steps.of(node)[-1]].stage == "verdict"


def test_asking_first_puts_a_question_before_every_step():
    model = model_of("play_tennis", "id3")
    plain, asking = Steps(model.tree, model.grown), Steps(model.tree, model.grown, ask_first=True)
    assert list(asking)[1::2] == list(plain)
    assert list(asking)[::2] == [step._replace(is_question=True) for step in plain]
    assert (asking.same_idea(7, plain), plain.same_idea(14, asking)) == (15, 7)


def test_a_step_in_a_pruned_subtree_becomes_the_verdict_of_its_leaf():
    model = model_of("lenses", "c45")
    grown, pruned = Steps(model.grown, model.grown), Steps(model.tree, model.grown)
    lost = next(node for node in model.grown.walk() if node.id not in model.tree)
    step = pruned[pruned.same_idea(grown.of(lost)[0], grown)]
    assert (step.node.id, step.stage) == (lost.parent.id, "verdict")


def test_a_node_at_a_time_is_the_verdicts_alone():
    model = model_of("labor", "c45")
    each = Steps(model.tree, model.grown)
    nodes = Steps(model.tree, model.grown, each_column=False)
    assert list(nodes) == [step for step in each if step.stage == "verdict"]
    assert nodes[nodes.same_idea(3, each)].node == each[3].node
    assert each[each.same_idea(2, nodes)] == nodes[2]


@pytest.mark.parametrize("name", DATASETS)
def test_no_table_is_introduced_by_naming_its_first_test(name):
    root = model_of(name, None).grown.root
    assert root.is_leaf or not re.search(rf"\b{root.test.feature}\b", DATASETS[name].lesson, re.I)
