"""What the Prune page shows must add up to the numbers that did the pruning."""

import re
from itertools import pairwise

import pytest

import dtree_core as dt
from dtree_core.analysis.evaluation.folds import Plan, make_folds, out_of_fold
from dtree_core.analysis.overfitting import overfitting_curve
from dtree_core.analysis.overfitting.curve import UNLIMITED
from dtree_core.analysis.pruning import bound
from dtree_core.analysis.pruning.decisions import PruningDecision, all_steps
from dtree_core.analysis.pruning.working import decision_working
from dtree_core.data.source import from_dataset
from dtree_core.text.document import to_text


def fitted(name, algorithm="c45", **options):
    source = from_dataset(name)
    return dt.fit(source.frame, source.target, algorithm, source.ignore, **options)


def comparisons(model):
    steps = all_steps(model)
    assert steps
    return [PruningDecision(model, steps, index) for index in range(len(steps))]


def zhou(**options):
    validation = dt.load_dataset("watermelon_2_validation")
    model = fitted("watermelon_2_train", "id3", validation=validation, **options)
    return comparisons(model.with_split([], "脐部"))


def estimate(node, level):
    leaves = map(node.tree.node, node.leaves)
    return sum(leaf.weight * bound.bound(leaf.errors, leaf.weight, level) for leaf in leaves)


@pytest.mark.parametrize(("name", "level"), [("labor", 0.25), ("labor", 0.05), ("vote", 0.25)])
def test_the_leaves_add_up_to_each_estimate(name, level):
    model = fitted(name, confidence=level)
    for each in comparisons(model):
        step, id = each.step, each.step.node
        if step.method == "error_based":
            trees = each.as_leaf, each.before, each.as_raised
            found = [estimate(tree.node(id), level) for tree in trees]
            assert found == pytest.approx([step.as_leaf, step.as_subtree, step.as_raised])
    assert [node.id for node in each.after.walk()] == [node.id for node in model.tree.walk()]


@pytest.mark.parametrize(
    "options", [{"pruning": "reduced_error"}, {"validation_pre_pruning": True}]
)
@pytest.mark.parametrize("name", ["labor", "penguins"])
def test_the_validation_rows_shown_are_those_that_were_judged(name, options):
    judged = list(comparisons(fitted(name, "id3", **options)))
    assert judged
    for each in judged:
        rows, actual, as_subtree, as_leaf = each.validation_rows
        leaf, subtree = as_leaf == actual, as_subtree == actual
        assert rows[leaf & ~subtree].tolist() == sorted(each.step.right_as_leaf)
        assert rows[subtree & ~leaf].tolist() == sorted(each.step.right_as_subtree)


def test_each_link_is_the_weakest_of_its_tree_and_the_path_goes_on_past_alpha():
    links = comparisons(fitted("iris", "cart", alpha=0.02))
    for each in links:
        alphas = [alpha for _node, alpha in each.links(100)]
        assert alphas[0] == pytest.approx(each.step.alpha) == min(alphas)
    assert [each.is_made for each in links] == [True] * 3 + [False] * 3
    assert links[-1].after.n_leaves == 1


def test_zhous_pruning_reads_as_in_the_book():
    first, second, *_others = (to_text(decision_working(c)) for c in zhou(pruning="reduced_error"))
    assert "validation accuracy rises from 42.9% to 57.1%" in first
    assert re.search(r"^8 +清晰 +是 +✓ 是 +✗ 否$", first, re.MULTILINE)
    assert "Kept: validation accuracy would stay at 57.1%" in second
    root, sunken, _slight = (
        to_text(decision_working(c)) for c in zhou(validation_pre_pruning=True)
    )
    assert "The split is made: validation accuracy rises from 42.9% to 71.4%" in root
    assert "would fall from 71.4% to 57.1%" in sunken


def test_quinlans_bounds():
    assert bound.bound_formula(0, 6, 0.25).text() == "U₂₅%(0, 6) = 1 − 0.25^(1/6) = 0.206"
    assert [bound.bound_formula(0, n, 0.25).result for n in (9, 1)] == ["0.143", "0.750"]


@pytest.mark.parametrize("option", UNLIMITED)
def test_each_point_of_a_curve_is_that_trees_own_score(option):
    model, plan = fitted("iris", "cart", max_depth=4, pruning="reduced_error"), Plan(folds=3)
    curve = overfitting_curve(model, option, plan)
    assert len(curve.points) > 1
    for point in curve.points[1::3]:
        alone = dt.fit(model.recipe.frame, algorithm="cart", **vars(point.options))
        assert getattr(alone.options, option) == point.value
        assert (alone.tree.n_leaves, alone.accuracy()) == (point.n_leaves, point.training)
        assert out_of_fold(alone, make_folds(alone, plan)).accuracy == point.held_out


def test_the_alpha_curve_has_each_tree_of_the_path_once():
    model = fitted("iris", "cart")
    curve = overfitting_curve(model, "alpha", Plan("holdout"))
    assert [point.n_leaves for point in curve.points] == [9, 7, 5, 4, 3, 2, 1]
    assert all(a.value < b.value for a, b in pairwise(curve.points))


def test_a_deep_tree_gives_a_few_points_from_a_leaf_to_the_whole_tree():
    model = fitted("credit-g", "cart")
    depths = [point.value for point in overfitting_curve(model, plan=Plan("holdout")).points]
    assert depths == sorted(set(depths))
    assert (len(depths), depths[0], depths[-1]) == (13, 0, model.tree.depth)
