"""`textbook.py` grows the engine's trees, and the Code panel lights the lines that it runs."""

import copy
import random
import sys

import pandas as pd
import pytest

import dtree_core as dt
from dtree_core import textbook
from dtree_core.explanation.code import MOMENTS, departure, line_of, narrate
from dtree_core.explanation.steps import Steps


def random_tables(count):
    """Small, so that ties, empty branches, contradictions and zero gains are common."""
    for rng in map(random.Random, range(count)):
        alphabets = ["abcd"[: rng.randint(1, 4)] for _ in range(rng.randint(1, 4))] + ["xyz"]
        rows = [[rng.choice(letters) for letters in alphabets] for _ in range(rng.randint(1, 30))]
        names = list("ABCD"[: len(alphabets) - 1])
        frame = pd.DataFrame(rows, columns=[*names, "class"])
        yield rows, names, dt.fit(frame, algorithm="id3")


def test_it_agrees_with_the_engine():
    for rows, names, model in random_tables(300):
        before = copy.deepcopy((rows, names))
        assert repr(textbook.id3(rows, names)) == repr(model.to_dict())  # branch order too
        assert (rows, names) == before
        root = model.explain([])
        assert textbook.entropy(rows) == pytest.approx(root.entropy)
        gains = [textbook.information_gain(rows, column) for column in range(len(names))]
        assert gains == pytest.approx([root.candidate(name).gain for name in names])


@pytest.mark.parametrize(("rows", "cause"), [([], "no rows"), ([["a"]], "then its class")])
def test_a_bad_table_is_named(rows, cause):
    with pytest.raises(ValueError, match=cause):
        textbook.id3(rows, ["A"])


def lines_run(rows, names):
    ran, earlier = [], sys.gettrace()

    def trace(frame, event, _argument):
        # Every node asks whether it is empty, but only an empty one spends a step on that.
        passes = frame.f_lineno == line_of("no_rows") and frame.f_locals["rows"]
        if event == "line" and not passes:
            ran.append(frame.f_lineno)
        return trace

    sys.settrace(lambda frame, *_: trace if frame.f_code.co_name == "grow" else None)
    try:
        textbook.id3(rows, names)
    finally:
        sys.settrace(earlier)
    return ran


def test_the_lit_lines_are_those_that_run():
    lines, seen = set(map(line_of, MOMENTS)), set()
    for rows, names, model in random_tables(40):
        assert departure(model.explain([])) is None
        steps = Steps(model.tree, model.grown)
        lit = [narrate(step, model.explain(step.node), 3)[0] for step in steps]
        assert lit == [line for line in lines_run(rows, names) if line in lines]
        seen.update(lit)
    assert seen == lines
