"""Columns that say nothing about the class, added to see whether a criterion falls for them."""

from collections.abc import Callable, Container, Iterable
from dataclasses import replace
from numbers import Integral

import numpy as np
import pandas as pd

from dtree_core.base.errors import DataError
from dtree_core.base.i18n import _
from dtree_core.criteria import Impurity
from dtree_core.data.columns import kind_of
from dtree_core.data.source import Source
from dtree_core.engine import impurity
from dtree_core.explanation.explain import Explanation
from dtree_core.model import Model
from dtree_core.tree.candidates import Candidate

MAX_VALUES = 1_000
SHUFFLES, SMALL_TABLE = 20, 30  # a small table is noisier and quicker, so it gets ten times as many
Codes = Callable[[int], np.ndarray]  # for so many rows


def most_values(n_rows: int) -> int:
    return max(2, min(n_rows, MAX_VALUES))


def with_id(source: Source, name: str = "ID") -> Source:
    """A value for each row: the table's own, if it has one in words. No tree knows a new row's."""
    if own := [name for name in source.identifiers if kind_of(source.frame[name]) == "categorical"]:
        return source.with_ignore(set(source.ignore) - {own[0]})
    return _with_column(source, name, len(source.frame), np.arange, lambda n: np.full(n, -1))


def with_random(source: Source, n_values: int, name: str = "Random") -> Source:
    """The values are dealt out evenly, so with one for each row the column is an ID."""
    most = most_values(len(source.frame))
    if not isinstance(n_values, Integral) or not 2 <= n_values <= most:
        problem = _("A random column here can have from 2 to {most:,} values, not {value}.")
        raise DataError(problem.format(most=most, value=repr(n_values)))
    return _with_column(
        source, name, n_values, lambda n: _deck(n, 0) % n_values, lambda n: _deck(n, 1) % n_values
    )


def random_column_scores(model: Model, sizes: Iterable[int] = ()) -> pd.DataFrame:
    """By number of values: a random column's gain and ratio at the root.

    `gain` and `gain_ratio` are those of `with_random`; the means are over many such columns.
    """
    table, labels = model.table, model.table.labels
    rows, n_classes = table.labelled_rows, len(model.classes)
    most, weights = most_values(len(labels)), table.weights[rows]
    n_decks = SHUFFLES * (10 if most <= SMALL_TABLE else 1)
    decks = [_deck(len(labels), seed)[rows] for seed in range(n_decks)]

    def scores(deck: np.ndarray, k: int) -> tuple[float, float]:
        counts = np.bincount(deck % k * n_classes + labels[rows], weights, k * n_classes)
        branches = counts.reshape(k, n_classes).astype(float)
        gain = impurity.gain(Impurity.ENTROPY, branches.sum(axis=0), branches, 0.0)
        return gain, impurity.gain_ratio(gain, impurity.split_information(branches.sum(axis=1)))

    usual = range(2, most + 1) if most <= SMALL_TABLE else np.geomspace(2, most, 20).round()
    found = {}
    for k in sorted({*sizes} or {*map(int, usual)}):
        each = np.array([scores(deck, k) for deck in decks])
        found[k] = [*each[0], *each.mean(axis=0)]
    names = ["gain", "gain_ratio", "mean_gain", "mean_gain_ratio"]
    return pd.DataFrame.from_dict(found, orient="index", columns=names)


def best_columns(id3: Model, identifiers: Container[str] = ()) -> dict[str, Candidate]:
    """What a noise column has to beat at ID3's root, by plain gain and by plain gain ratio.

    An identifier is noise itself, so it never sets the bar.
    """
    tests = [c for c in Explanation(id3, id3.grown.root).ranking if c.feature not in identifiers]
    if not tests:
        return {}
    return {"gain": tests[0], "gain_ratio": max(tests, key=lambda test: test.gain_ratio)}


def _deck(n_rows: int, seed: int) -> np.ndarray:
    return np.random.RandomState(seed).permutation(n_rows)  # the same in every NumPy


def _with_column(
    source: Source, name: str, n_values: int, training: Codes, validation: Codes
) -> Source:
    while name in source.frame.columns:
        name += "′"

    def widened(frame: pd.DataFrame, codes: Codes) -> pd.DataFrame:
        """The column goes after the real ones, so that it never wins by a tie."""
        wider, values = frame.copy(deep=False), pd.RangeIndex(1, n_values + 1)
        at = frame.shape[1] - (frame.columns[-1] == source.target)
        cells = pd.Categorical.from_codes(codes(len(frame)), values)
        wider.insert(at, name, pd.Series(cells, index=frame.index))
        return wider

    aside = None if source.validation is None else widened(source.validation, validation)
    frame = widened(source.frame, training)
    return replace(source, frame=frame, validation=aside, origin=None, reading=None)
