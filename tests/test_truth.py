"""Every built-in table and preset: what is said must be true of the tree that is drawn.

Rows and nodes are sampled. `DTREE_SWEEP=all` takes them all, at each setting of the digits.
"""

import os
import random
import re
from functools import cache
from itertools import permutations

import numpy as np
import pytest

import dtree_core as dt
from dtree_core.analysis.comparison.lessons import COMPARE_LESSONS
from dtree_core.analysis.comparison.pairing import counterpart_in, difference
from dtree_core.analysis.comparison.partings import Comparison
from dtree_core.analysis.comparison.reasons import reasons
from dtree_core.analysis.entropy import bits, chord, measures, surprise
from dtree_core.analysis.entropy.bag import Bag, Division
from dtree_core.analysis.entropy.guessing import Game
from dtree_core.analysis.evaluation.report import report
from dtree_core.analysis.prediction.journey import journey
from dtree_core.analysis.pruning.bound import bound_working
from dtree_core.analysis.pruning.decisions import PruningDecision, all_steps
from dtree_core.analysis.pruning.working import decision_working
from dtree_core.data.catalogue import DATASETS
from dtree_core.data.source import from_dataset
from dtree_core.explanation.working import full_working
from dtree_core.options import PRESETS
from dtree_core.teach.prompts import worked_answer
from dtree_core.teach.questions import questions_at
from dtree_core.text.document import Formula, Paragraph, to_text
from tests.by_hand import NUMBER, equations_in, faults_in, holds

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")
EVERYTHING = os.environ.get("DTREE_SWEEP") == "all"
MOST_ROWS = 60
NAMES = "LEFT", "RIGHT"
MEASURED = [name for name in DATASETS if from_dataset(name).usual_task == "regression"]
each_table = pytest.mark.parametrize("table", [name for name in DATASETS if name not in MEASURED])
each_preset = pytest.mark.parametrize("algorithm", PRESETS)


def some(items, count):
    items = list(items)
    return items if EVERYTHING else random.Random(len(items)).sample(items, min(count, len(items)))


def with_digits(items, count):
    return some([(item, digits) for item in items for digits in (2, 3, 6)], count)


@cache
def fitted(table, algorithm, most_rows=None, **options):
    source = from_dataset(table)
    frame = source.frame.loc[
        source.frame.sample(frac=1, random_state=0).index[:most_rows].sort_values()
    ]
    return dt.fit(frame, source.target, algorithm, source.ignore, **options)


def swept(table, algorithm, **options):
    return fitted(table, algorithm, None if EVERYTHING else MOST_ROWS, **options)


def test_the_calculator_finds_a_wrong_last_digit():
    assert holds("10.0646 × 0.6480090", "6.521951")
    assert not holds("10.06 × 0.6480090", "6.521951")
    assert faults_in([Paragraph("So 0.940 − 0.694 = 0.247.")]) == [("0.940 − 0.694", "0.247")]


@each_table
@each_preset
class TestEquations:
    def test_nodes_and_practice(self, table, algorithm):
        model = swept(table, algorithm)
        for node, digits in with_digits(model.grown.walk(), 3):
            here = model.explain(node)
            blocks = full_working(here, digits)
            assert not faults_in(blocks)
            units = {b.unit for b in blocks if isinstance(b, Formula)} - {"", "rows"}
            assert units <= {here.criterion.unit}
            for question in questions_at(here)[-2:]:
                assert not faults_in(worked_answer(question))

    def test_pruning(self, table, algorithm):
        options = {"pruning": "reduced_error"} if algorithm == "id3" else {}
        model = swept(table, algorithm, **options)
        steps = all_steps(model)
        for index, digits in with_digits(range(len(steps)), 5):
            assert not faults_in(decision_working(PruningDecision(model, steps, index), digits))

    def test_prediction_and_evaluation(self, table, algorithm):
        model = swept(table, algorithm)
        cases = model.table.frame[model.features].sample(20, replace=True, random_state=0)
        cases = cases.mask(np.random.default_rng(0).random(cases.shape) < 0.4)
        for row, digits in with_digits(range(len(cases)), 2):
            assert not faults_in(journey(dt.trace(model, cases.iloc[row]), digits))
        for result, digits in with_digits([dt.evaluate(model, holdout=0.4)], 1):
            assert not faults_in(report(result, digits, working=True))


@pytest.mark.parametrize("table", MEASURED)
@pytest.mark.parametrize(("unit", "origin"), [(1, 0), (1e-8, 0), (1e6, 0), (-1, 7), (1, 1e9)])
@pytest.mark.parametrize("gaps", [0, 0.2])
def test_a_regressions_working(table, unit, origin, gaps):
    source = from_dataset(table)
    frame = source.frame.sample(min(len(source.frame), 30), random_state=0)
    targets = frame.pop(source.target) * unit + origin
    frame = frame.mask(np.random.default_rng(0).random(frame.shape) < gaps)
    model = dt.fit(frame, targets, task="regression", keep_identifiers=True)
    for node, digits in [(model.tree.root, 3), *with_digits(model.tree.walk(), 6)]:
        blocks = full_working(model.explain(node), 3 if origin > 1e6 else digits)
        assert not faults_in(blocks)
        assert not re.search(r"class|vote|\bnan\b|bits", to_text(blocks))


@pytest.mark.parametrize("table", MEASURED)
@pytest.mark.parametrize("method", ["cost_complexity", "reduced_error", "none"])
def test_pruning_a_regression_tree(table, method):
    model = swept(table, "cart", pruning=method, validation_pre_pruning=method == "none")
    steps = all_steps(model)
    assert steps
    for index, digits in with_digits(range(len(steps)), 8):
        assert not faults_in(decision_working(PruningDecision(model, steps, index), digits))


@pytest.mark.parametrize("table", MEASURED)
def test_predicted_numbers_and_their_scores(table):
    TestEquations().test_prediction_and_evaluation(table, "cart")


@pytest.mark.parametrize("seed", range(300 if EVERYTHING else 30))
def test_the_entropy_lab_and_the_bound(seed):
    pick, digits = np.random.default_rng(seed), 1 + seed % 6
    counts = pick.integers(1, 20, 2 + seed % 3) * (pick.random() if seed % 4 == 0 else 1.0)
    bag = Bag(counts, tuple("abcd"[: len(counts)]))
    left = Bag(np.floor(counts * pick.random(len(counts))), bag.names)
    blocks = [
        *surprise.working(bag, digits),
        *measures.working(bag, "nats", digits),
        *chord.working(Division(bag, left), digits),
        *bits.working(Game(bag, 1 + seed % 2), digits),
        *bound_working(counts[0] * (seed % 5) / 8, bag.total, pick.uniform(0.01, 0.6), digits),
    ]
    assert sum(len(equations_in(block)) for block in blocks) > 10
    assert not faults_in(blocks)
    areas = [row[-1] for row in blocks[0].rows]
    assert holds(" + ".join(areas), blocks[2].result)


@pytest.mark.parametrize("lesson", COMPARE_LESSONS.values(), ids=COMPARE_LESSONS)
def test_the_lessons_sums(lesson):
    source = from_dataset(lesson.dataset)
    sides = source.frame, source.target, lesson.left, lesson.right, source.ignore
    extra = {"add_id": lesson.with_id, "add_random": lesson.random_values}
    comparison = dt.compare(*sides, folds=None, **extra).comparison
    assert not faults_in([Paragraph(lesson.moral(comparison, digits)) for digits in range(1, 7)])


@each_table
@each_preset
def test_the_counts_in_a_sentence_are_the_drawn_nodes(table, algorithm):
    model = swept(table, algorithm)
    refilled = [node for node in model.tree.walk() if model.explain(node).is_refilled]
    for node in [*some(model.tree.walk(), 3), *some(refilled, 6), *some(model.grown.walk(), 1)]:
        said = to_text(b for b in full_working(model.explain(node)) if isinstance(b, Paragraph))
        drawn = dict(zip(model.classes, node.weights, strict=True))
        claims = [
            *(
                (n, node.weight)
                for n in re.findall(rf"[Tt]his (?:node|leaf) holds ({NUMBER})", said)
            ),
            *((n, node.errors) for n in re.findall(rf"with ({NUMBER}) not of class", said)),
            *(("0", node.errors) for _ in re.findall("Every row here is|, all of class", said)),
            *(("0", node.weight) for _ in re.findall("No training row comes here", said)),
        ]
        for label, votes, rows in re.findall(rf"gives (.+?), with ({NUMBER}) of ({NUMBER})", said):
            claims += [(votes, drawn[label]), (rows, node.weight)]
        for counts in re.findall(r"This node holds [^:]+: (.+?)\.(?: |$)", said, re.MULTILINE):
            for part in re.split(", | and ", counts):
                count, label = re.fullmatch(rf"({NUMBER}) (?:with .+ = )?(.+)", part).groups()
                claims.append((count, drawn[label]))
        assert claims
        assert [float(n) for n, _ in claims] == pytest.approx([n for _, n in claims], abs=0.00501)
        if "majority class" in said:
            voter = node.parent if node.is_empty else node
            assert (voter.weights > voter.weights.max() - 1e-9).sum() == 1


@each_table
def test_each_switch_does_what_compare_promises(table):
    is_large = len(from_dataset(table).frame) > 30
    for algorithms in some(permutations(PRESETS, 2), 1 if is_large else 3):
        comparison = Comparison(*(swept(table, algorithm) for algorithm in algorithms))
        for pair in some(comparison.partings, 3):
            promise = re.match(
                r"Checked: .*? in (.+?), and (.+?)\.", reasons(pair, NAMES)[-1].words
            )
            for side in [s for s in (0, 1) if promise and promise[1] in (NAMES[s], "either tree")]:
                options = comparison.options_with(side, pair.cause.rules)
                tree = comparison.models[side].refit(options=options).tree
                if "comes back" in promise[2]:
                    place, wanted = pair.nodes[side], pair.explanations[side].node
                else:
                    place = wanted = pair.nodes[1 - side]
                found = counterpart_in(tree, place)
                assert difference(found, pair.nodes[side])
                assert difference(found, wanted) in (None, "threshold")


@pytest.mark.parametrize("table", ["labor", "golf_missing"])
@pytest.mark.parametrize("algorithms", [*permutations(PRESETS, 2)])
def test_a_gain_is_scaled_in_its_own_unit(table, algorithms):
    left, right = (
        swept(table, algorithms[0], fractional_missing=False),
        swept(table, algorithms[1]),
    )
    scaling = rf"only ({NUMBER}) of ({NUMBER}) rows?, .*? is ({NUMBER})\. .*? leaves ({NUMBER})"
    for pair in some(Comparison(left, right).partings, 3):
        for found in re.findall(scaling, to_text(reasons(pair, NAMES, 6))):
            known, total, gain, scaled = map(float, found)
            assert gain * known / total == pytest.approx(scaled, rel=0.01)
