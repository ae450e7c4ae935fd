"""What docs/architecture.md promises, and the import contract cannot check."""

import ast
from copy import copy
from dataclasses import replace

import numpy as np
import pytest

import dtree_core as dt
from dtree_core.base.locations import APP_FOLDER
from dtree_core.criteria import Impurity
from dtree_core.engine.codes import Reason, Verdict
from dtree_core.engine.impurity import impurity
from dtree_core.explanation import verdicts

SOURCE = [path for name in ("dtree_core", "pages") for path in (APP_FOLDER / name).rglob("*.py")]
LEARNING = "dtree_core/engine/", "dtree_core/tree/", "dtree_core/prune/", "dtree_core/data/table.py"


def test_only_learning_reads_the_flat_arrays():
    readers = {
        path.relative_to(APP_FOLDER).as_posix()
        for path in SOURCE
        for node in ast.walk(ast.parse(path.read_text("utf-8")))
        if isinstance(node, ast.Attribute) and node.attr in ("flat", "encoded")
    }
    assert "dtree_core/tree/nodes.py" in readers
    assert [name for name in readers if not name.startswith(LEARNING)] == []


@pytest.fixture(scope="module")
def root():
    return dt.fit(dt.load_dataset("golf"), algorithm="id3").explain()


@pytest.mark.parametrize("reason", sorted({*Reason} - {Reason.BEST_SCORE, Reason.FORCED}), ids=repr)
def test_every_reason_for_a_leaf_has_a_sentence(root, reason):
    leaf = copy(root)
    leaf.node, leaf.reason = root.model.grown.find(["overcast"]), reason.name.lower()
    assert "leaf" in verdicts.decision(leaf)


def test_a_reason_without_a_sentence_fails_loudly(root):
    leaf = copy(root)
    leaf.node, leaf.reason = root.model.grown.find(["overcast"]), "new_rule"
    with pytest.raises(NotImplementedError, match="new_rule"):
        verdicts.decision(leaf)


@pytest.mark.parametrize("verdict", sorted({*Verdict} - {Verdict.OFFERED}), ids=repr)
def test_every_verdict_has_words(root, verdict):
    """OFFERED is no verdict yet: the ranking replaces it."""
    assert verdicts.verdict(root, replace(root.ranking[-1], verdict=verdict.name.lower()))


def test_an_impurity_without_a_formula_fails_loudly():
    with pytest.raises(NotImplementedError, match="no formula"):
        impurity(max(Impurity) + 1, np.array([9.0, 5.0]))
