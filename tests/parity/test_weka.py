"""Our trees equal Weka's, node for node."""

import json
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import dtree_core as dt
from tests.reference import assert_same_tree

FOLDER = Path(__file__).parent / "weka"
RUNS = {
    "j48": {},
    "j48-unpruned": {"pruning": "none"},
    "j48-no-raising": {"subtree_raising": False},
    "j48-c10-m5": {"confidence": 0.1, "min_leaf": 5},
    "j48-binary": {"categorical_split": "one_vs_rest"},
    "id3": {"algorithm": "id3"},
}
REFERENCES = sorted(path for path in FOLDER.rglob("*.json") if path.stem in RUNS)


def table_in(folder):
    text = pd.read_csv(folder / "data.csv", dtype=str, keep_default_na=False, na_values=[""])
    for column in json.loads((folder / "schema.json").read_text())["columns"]:
        kind = pd.CategoricalDtype(column["values"]) if "values" in column else float
        text[column["name"]] = text[column["name"]].astype(kind)
    return text


@pytest.mark.parametrize("path", REFERENCES, ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_tree_and_probabilities(path):
    frame, reference = table_in(path.parent), json.loads(path.read_text())
    model = dt.fit(frame, frame.columns[-1], keep_identifiers=True, **RUNS[path.stem])
    assert_same_tree(json.loads(model.to_json())["tree"], reference["tree"])
    if "probabilities" in reference:
        expected = pd.DataFrame(reference["probabilities"])
        found = model.predict_proba(frame.head(len(expected)))
        np.testing.assert_allclose(found[expected.columns], expected, atol=1e-9, rtol=0)
