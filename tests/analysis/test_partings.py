"""Partings and their causes. A cause is proved here by growing whole trees again."""

from collections import Counter

import numpy as np
import pandas as pd
import pytest

import dtree_core as dt
from dtree_core.analysis.comparison.causes import (
    LEFT,
    PRUNING_RULES,
    RIGHT,
    differing_rules,
    switched,
)
from dtree_core.analysis.comparison.pairing import counterpart_in, difference
from dtree_core.analysis.comparison.partings import Comparison
from dtree_core.analysis.comparison.reasons import reasons, verdict
from dtree_core.analysis.comparison.slopes import slopes
from dtree_core.data.source import from_dataset
from dtree_core.engine.codes import Kind
from dtree_core.options import PRESETS, Options, options_for
from dtree_core.text.document import to_html, to_text
from dtree_core.tree.edits import Edit

NAMES = "A", "B"
CHANGES = [
    {},
    {"criterion": "gain_ratio"},
    {"criterion": "error"},
    {"categorical_split": "one_vs_rest"},
    {"fractional_missing": False},
    {"max_depth": 2},
    {"min_leaf": 4},
    {"min_gain": 0.15},
    {"pruning": "none"},
    {"pruning": "error_based", "confidence": 0.05},
    {"pruning": "error_based", "subtree_raising": False},
    {"pruning": "cost_complexity", "alpha": 0.03},
    {"pruning": "reduced_error"},
    {"pruning": "reduced_error", "seed": 1},
    {"validation_pre_pruning": True},
]


def compared(dataset, left="id3", right="c45"):
    source = from_dataset(dataset)
    return dt.compare(source.frame, None, left, right, source.ignore, folds=None).comparison


def random_comparison(seed):
    random = np.random.default_rng(seed)
    frame = pd.DataFrame(
        {
            "a": random.choice(list("pq"), 40),
            "b": random.choice(list("rstu"), 40),
            "x": random.integers(0, 12, 40).astype(float),
            "y": random.normal(size=40).round(1),
        }
    )
    signal = (frame.a == "p") + frame.x / 8 + frame.y / 2 + random.normal(size=40) / 2
    frame = frame.mask(random.random(frame.shape) < 0.08 * (seed % 2))
    frame["class"] = np.where(signal > 1.2, "yes", "no")
    left, right = (
        options_for(str(random.choice(list(PRESETS))), **random.choice(CHANGES)) for _ in range(2)
    )
    model = dt.fit(frame, max_depth=0)
    return Comparison(model.refit(options=left), model.refit(options=right))


@pytest.fixture(scope="module")
def comparisons():
    tables = "golf_missing", "watermelon_2", "watermelon_3", "lenses", "labor", "iris", "restaurant"
    return [*map(compared, tables), *map(random_comparison, range(80))]


def regrown(pair, side, rules):
    """The node, in a tree grown with these rules switched and the tests above it forced."""
    node, edits = pair.explanations[side].node, []
    for above in node.nodes_from_root[:-1]:
        test = above.test
        value = test.operand if test.kind == Kind.ONE_VS_REST else None
        values = test.values if test.kind == Kind.SUBSET else None
        edits.append(Edit(above.route, test.feature, test.threshold, value, values))
    model = pair.comparison.models[side]
    if model.validation is not None:  # keep to the rows that it grew on
        model = model.refit(frame=model.table.frame, validation=model.validation)
    options = pair.comparison.options_with(side, rules)
    on_categories = any(test.kind != Kind.THRESHOLD for test, _branch in node.tests_above)
    if "categorical_split" in rules and on_categories:
        return None  # the tests above are of a kind that these rules cannot make
    found = model.refit(options=options, edits=tuple(edits)).grown.find(node.path)
    if "fractional_missing" not in rules:
        np.testing.assert_allclose(found.weights, node.weights, atol=1e-9)
    return found if np.allclose(found.weights, node.weights) else None


def division(node):
    """Its test, whichever way that is written."""
    sizes = sorted(round(child.weight, 6) for child in node.children)
    return node.test and (node.test.feature, sizes)


def test_switching_a_rule_of_growth_gives_the_other_choice(comparisons):
    proved = Counter()
    for pair in (pair for each in comparisons for pair in each.partings):
        cause = pair.cause
        if cause.stage != "growing" or "fractional_missing" in pair.comparison.rules:
            continue
        for side in cause.sides:
            if (found := regrown(pair, side, cause.rules)) is None:
                continue
            ours, theirs = pair.explanations[side].node, pair.explanations[1 - side].node
            assert division(found) == division(theirs)
            assert difference(found, ours)
            proved.update(cause.rules)
    assert proved.total() > 80
    assert proved.keys() >= {"criterion", "min_leaf", "threshold_penalty", "threshold_at_value"}


def test_where_several_rules_are_named_none_does_it_alone(comparisons):
    several = [
        pair
        for each in comparisons
        for pair in each.partings
        if pair.cause.stage == "growing" and len(pair.cause.rules) > 1
    ]
    tried = 0
    for pair in several:
        assert "no single rule" in verdict(pair, NAMES)
        for rule in set(pair.comparison.rules) - PRUNING_RULES:
            for side in (LEFT, RIGHT):
                if found := regrown(pair, side, (rule,)):
                    assert difference(found, pair.explanations[1 - side].node)
                    tried += 1
    assert tried > len(several)


def test_no_single_rule_is_said_of_pruning_only_when_no_rule_of_growth_does_it(comparisons):
    partings = [pair for each in (*comparisons, compared("wine")) for pair in each.partings]
    several = [
        p for p in partings if p.cause.stage == "pruning" and "no single" in verdict(p, NAMES)
    ]
    assert several
    for pair in several:
        for rule in set(pair.comparison.rules) - PRUNING_RULES:
            for side in (LEFT, RIGHT):
                other, tree = pair.nodes[1 - side], pair.comparison.tree_with(side, (rule,))
                found = counterpart_in(tree, other)
                assert found is None or difference(found, other)


def test_the_watermelons_part_from_weka_by_the_ratio_and_the_minimum_rows():
    clear, blurred = compared("watermelon_2").partings
    assert (clear.cause.rules, blurred.cause.rules) == (("criterion",), ("min_leaf",))
    assert reasons(blurred, NAMES)[1].words.startswith("B rules out 触感: fewer than two branches")


def test_switching_any_other_cause_changes_the_finished_tree_there(comparisons):
    stages = Counter()
    for pair in (pair for each in comparisons for pair in each.partings):
        cause = pair.cause
        stages[cause.stage] += 1
        for side in cause.sides if cause.stage != "growing" else ():
            options = pair.comparison.options_with(side, cause.rules)
            tree = pair.comparison.models[side].refit(options=options).tree
            found = counterpart_in(tree, pair.nodes[side])
            found = found or counterpart_in(tree, pair.nodes[1 - side])
            assert difference(found, pair.nodes[side])
    assert min(stages["pruning"], stages["whole"]) > 10


def test_same_means_the_same_predictions(comparisons):
    same = [each for each in comparisons if each.is_same]
    assert same
    for left, right in (each.models for each in same):
        assert left.predict(left.recipe.frame).equals(right.predict(left.recipe.frame))


@pytest.mark.parametrize("language", ["en", "zh"])
def test_every_shared_node_and_parting_has_words(comparisons, language):
    with dt.language(language):
        for each in comparisons[:50]:
            for id in each.counterparts[LEFT]:
                pair = each.pair_at(LEFT, id)
                blocks = reasons(pair, NAMES)
                assert all(block.words for block in blocks)
                if chart := slopes(pair, NAMES):
                    winners = sum(grown.chosen is not None for grown in pair.explanations)
                    assert to_html([chart]).count("dt-accent") == winners


def test_switching_every_rule_gives_the_other_side():
    every = [options_for(name, **changes) for name in PRESETS for changes in CHANGES]
    for ours in every:
        for theirs in every:
            result = switched(ours, theirs, differing_rules(ours, theirs))
            assert differing_rules(result, theirs) == ()
    assert differing_rules(Options(), Options(seed=3)) == ()


def test_a_moved_threshold_does_not_hide_what_is_below():
    comparison = compared("golf_missing")
    assert [(pair.nodes[LEFT].path, pair.difference) for pair in comparison.partings] == [
        (("sunny", ">"), "leaf"),
        (("rain", "true"), "leaf"),
        (("sunny",), "threshold"),
    ]
    assert "moves the midpoint, 77.5, down to 75" in to_text(reasons(comparison.partings[2], NAMES))


def test_a_test_on_two_values_is_the_same_however_it_is_written():
    assert compared("loan_lihang", "id3", "cart").is_same


def test_counterparts_follow_the_values_not_the_order_of_branches():
    frame = pd.DataFrame({"a": pd.Categorical(list("qqpp"), ["p", "q"]), "class": list("yynn")})
    model = dt.fit(frame, algorithm="id3")
    flipped = model.refit(edits=(Edit((), "a", value="q"),))
    comparison = Comparison(model, flipped)
    assert comparison.is_same
    assert comparison.pair_at(LEFT, model.locate(["q"]).id).nodes[RIGHT].path == ("=",)


def test_a_node_below_a_parting_leads_to_that_parting():
    comparison = compared("watermelon_2")
    below = comparison.models[LEFT].locate(["清晰", "稍蜷", "乌黑"])
    pair = comparison.pair_at(LEFT, below.id)
    assert [node.test.feature for node in pair.nodes] == ["根蒂", "触感"]
    assert pair.cause == ("growing", ("criterion",), (LEFT, RIGHT), ())


def test_collapsing_and_pruning_can_each_stand_in_for_the_other():
    (pair,) = (p for p in compared("wine").partings if p.nodes[LEFT].path == ("<=", ">"))
    assert verdict(pair, NAMES).endswith(
        "no single rule does it: it takes collapsing and pruning together."
    )


def test_iris_parts_at_the_root_by_the_threshold_penalty():
    (pair,) = compared("iris").partings
    assert [node.test.feature for node in pair.nodes] == ["petal length", "petal width"]
    assert pair.cause.rules == ("threshold_penalty",)


def test_a_moved_threshold_is_not_blamed_on_rows_kept_aside():
    root = random_comparison(22).pair_at(LEFT, 0)
    assert not root.grown_on_same_rows
    assert (root.difference, root.cause.rules) == ("threshold", ("threshold_at_value",))


def test_raising_is_not_blamed_on_a_threshold_that_only_moved(comparisons):
    raised = [
        pair
        for each in comparisons
        for pair in each.partings
        if pair.cause.stage == "pruning" and pair.difference == "test"
    ]
    in_turn = {pair.grown_difference for pair in raised if ": first " in verdict(pair, NAMES)}
    assert in_turn == {"test"}
