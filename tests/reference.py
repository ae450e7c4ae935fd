"""A slow, plain tree learner that shares no code with the engine, and random tables to try it on.

`grow(frame, options)` gives the tree before pruning, in the form of `Model.to_json`'s NODE.
Every test is tried and scored straight from the textbook's definitions.
"""

from decimal import Decimal
from itertools import combinations, pairwise
from math import log2

import numpy as np
import pandas as pd


def entropy(counts):
    return -sum(n / sum(counts) * log2(n / sum(counts)) for n in counts if n > 0)


def gini(counts):
    return 1 - sum((n / sum(counts)) ** 2 for n in counts)


def error(counts):
    return 1 - max(counts) / sum(counts)


def squared_error(targets, rows):
    """The mean of the rows, and the sum of their squared errors about it."""
    mean = sum(targets[row] * weight for row, weight in rows) / size(rows)
    return mean, sum(weight * (targets[row] - mean) ** 2 for row, weight in rows)


IMPURITIES = {"gain": entropy, "gain_ratio": entropy, "gini": gini, "error": error}


def grow(frame, options):
    """The last column is the class; every other one is a feature."""
    learner = Learner(frame, options)
    while True:
        tree = learner.grow([(row, 1.0) for row in range(len(frame))], 0, None)
        if options.split_fractions or leaves_with_rows(tree) <= len(frame):
            return tree
        learner.fraction_limit *= 2


def leaves_with_rows(node):
    if "children" in node:
        return sum(map(leaves_with_rows, node["children"].values()))
    return int(node["weight"] > 0 if "weight" in node else any(node["weights"].values()))


def declared(cells):
    is_category = isinstance(cells.dtype, pd.CategoricalDtype)
    return list(cells.cat.categories if is_category else cells.dropna().unique())


def size(rows):
    return sum(weight for _, weight in rows)


class Learner:
    def __init__(self, frame, options):
        self.options, self.frame = options, frame
        self.fraction_limit = 1
        self.epsilon = 1e-6 if options.weka_tolerance else 1e-9
        self.cells = {name: [None if pd.isna(x) else x for x in frame[name]] for name in frame}
        *self.features, target = frame.columns
        self.labels, self.classes = self.cells[target], declared(frame[target])

    def is_numeric(self, name):
        return pd.api.types.is_any_real_numeric_dtype(self.frame[name])

    def counts(self, rows):
        return [size([r for r in rows if self.labels[r[0]] == label]) for label in self.classes]

    def scan(self, items, key, record=0.0):
        winner = None
        for item in items:
            if key(item) - record > self.epsilon:
                winner, record = item, key(item)
        return winner

    def contents(self, rows, parent):
        """The node as a leaf, and whether it is pure."""
        if self.options.is_regression:
            mean, error = squared_error(self.labels, rows) if rows else (parent["mean"], 0)
            node = {"weight": size(rows), "mean": mean, "squared_error": error}
            return node, len({self.labels[row] for row, _ in rows}) < 2
        counts = dict(zip(map(str, self.classes), self.counts(rows), strict=True))
        label = self.scan(counts, counts.get) or parent["label"]
        return {"weights": counts, "label": label}, size(rows) - counts[label] < self.epsilon

    def grow(self, rows, depth, parent):
        (node, is_pure), options = self.contents(rows, parent), self.options
        if is_pure or depth == options.max_depth or options.min_split - size(rows) > self.epsilon:
            return node
        has_fractions = any(weight != 1 for _, weight in rows) and not options.split_fractions
        if has_fractions and size(rows) - self.fraction_limit < self.epsilon:
            return node
        offers = [offer for name in self.features if (offer := self.offer(name, rows))]
        if options.average_gain_filter:
            offers = self.above_average(offers)
        best = self.scan(offers, lambda o: o["score"], -1 if options.split_on_zero_gain else 0)
        least = options.min_gain
        if options.is_regression:
            least *= len(self.frame) / node["squared_error"]
        if not best or least - best["gain"] >= self.epsilon:
            return node
        known = sum(map(size, best["branches"].values()))
        heaviest = self.scan(best["branches"], lambda name: size(best["branches"][name]))
        children = {}
        for name, part in best["branches"].items():
            share = size(part) / known if options.fractional_missing else name == heaviest
            shared = [(row, w * share) for row, w in best["missing"] if share > self.epsilon]
            children[name] = self.grow(part + shared, depth + 1, node)
        return {**node, **best["test"], "children": children}

    def above_average(self, offers):
        many = [
            name
            for name in self.features
            if not self.is_numeric(name)
            and 0.3 * len(self.frame) - len(declared(self.frame[name])) < self.epsilon
        ]
        left_out = [] if many == self.features else many
        gains = [offer["gain"] for offer in offers if offer["test"]["feature"] not in left_out]
        return [offer for offer in offers if gains and offer["gain"] >= np.mean(gains) - 0.001]

    def offer(self, name, rows):
        options, cells = self.options, self.cells[name]
        known = [row for row in rows if cells[row[0]] is not None]
        missing = [row for row in rows if cells[row[0]] is None]
        minimum, numeric = options.min_leaf, self.is_numeric(name)
        tenth = 0.1 * size(known) / len(self.classes)
        if numeric and options.threshold_min_side and tenth - minimum >= self.epsilon:
            minimum = min(tenth, 25)
        tests = [
            self.scored({"feature": name, **test}, branches, known, missing)
            for test, branches in self.tests(name, known)
            if sum(bool(b) and minimum - size(b) < self.epsilon for b in branches.values()) >= 2
        ]
        one_class = len({self.labels[row] for row, _ in known}) == 1
        if not tests or (one_class and options.split_on_zero_gain):
            return None
        key = "score" if not numeric and options.categorical_split == "one_vs_rest" else "gain"
        best = self.scan(tests, lambda test: test[key]) or tests[0]
        if numeric and options.threshold_penalty:
            total = size(known) + size(missing) * options.fractional_missing
            best = self.scored(
                best["test"], best["branches"], known, missing, log2(len(tests)) / total
            )
            if best["gain"] < self.epsilon:
                return None
        if numeric and options.threshold_at_value:
            below = [x for x in cells if x is not None and x <= best["test"]["threshold"]]
            best["test"]["threshold"] = max(below)
        return best

    def tests(self, name, known):
        cells = self.cells[name]

        def two_way(yes, no, goes_first):
            first = [row for row in known if goes_first(cells[row[0]])]
            return {yes: first, no: [row for row in known if not goes_first(cells[row[0]])]}

        here = {cells[row] for row, _ in known}
        if self.is_numeric(name):
            for low, high in pairwise(sorted(here)):
                if low + 1e-5 * self.options.weka_tolerance < high:
                    yield (
                        {"threshold": self.midpoint(low, high)},
                        two_way("<=", ">", lambda x, t=low: x <= t),
                    )
            return
        values = declared(self.frame[name])
        present = [value for value in values if value in here]
        if self.options.categorical_split == "multiway":
            yield {}, {str(v): [row for row in known if cells[row[0]] == v] for v in values}
        elif self.options.categorical_split == "one_vs_rest":
            for value in present:
                yield {"value": str(value)}, two_way("=", "!=", {value}.__contains__)
        else:
            for count in range(len(present) - 1):
                for others in combinations(present[1:], count):
                    subset = [present[0], *others]
                    yield (
                        {"values": [*map(str, subset)]},
                        two_way("in", "not in", subset.__contains__),
                    )

    def midpoint(self, low, high):
        """In decimals, as by hand; but J48 looks for a training value below the binary one."""
        by_hand = float((Decimal(str(low)) + Decimal(str(high))) / 2)
        return (low + high) / 2 if self.options.threshold_at_value else by_hand

    def scored(self, test, branches, known, missing, penalty=0.0):
        parts = [branch for branch in branches.values() if branch]
        unknown = size(missing) * self.options.fractional_missing
        if self.options.is_regression:  # as a share of the node's error, for the sake of ties
            before, *after = (squared_error(self.labels, rows)[1] for rows in (known, *parts))
            gain = (before - sum(after)) / squared_error(self.labels, known + missing)[1]
        else:
            impurity = IMPURITIES[self.options.criterion]
            after = sum(size(part) / size(known) * impurity(self.counts(part)) for part in parts)
            share = size(known) / (size(known) + unknown)
            gain = share * (impurity(self.counts(known)) - after) - penalty
        split_info = entropy([*map(size, parts), unknown])
        score = gain / split_info if self.options.criterion == "gain_ratio" else gain
        return {
            "test": test,
            "branches": branches,
            "missing": missing,
            "gain": gain,
            "score": score,
        }


def random_table(seed, rows=None, missing=None, regression=False):
    """Categorical, few-valued and continuous columns, with a class that depends on some of them."""
    random = np.random.default_rng(seed)
    rows = rows or int(random.integers(4, 45))
    missing = random.choice([0, 0, 0.15]) if missing is None else missing
    columns, signal = {}, random.normal(size=rows)
    for index in range(random.integers(1, 6)):
        numbers, kind = random.normal(size=rows), random.integers(3)
        signal += numbers * random.integers(3)
        if kind == 0:
            cells = pd.Series([f"v{int(x * 1.3) % 5}" for x in numbers])
        else:
            cells = pd.Series((numbers * 1.5).round(0 if kind == 1 else 3))
        columns[f"c{index}"] = cells.mask(random.random(rows) < missing)
    if regression:
        return pd.DataFrame({**columns, "y": signal.round(seed % 3)})
    bounds = np.quantile(signal, np.linspace(0, 1, random.integers(3, 6))[1:-1])
    return pd.DataFrame({**columns, "class": [f"k{k}" for k in np.digitize(signal, bounds)]})


def assert_same_tree(ours, theirs, path=()):
    """Compare two trees in the form of `to_json`."""
    for key in ("feature", "threshold", "value", "values"):
        assert ours.get(key) == theirs.get(key), (path, key, ours.get(key), theirs.get(key))
    if "mean" in theirs:
        for key in ("weight", "mean", "squared_error"):
            assert abs(ours[key] - theirs[key]) < 1e-9, (path, key)
    else:
        assert list(ours["weights"]) == list(theirs["weights"]), path
        gaps = np.subtract([*ours["weights"].values()], [*theirs["weights"].values()])
        assert np.abs(gaps).max() < 1e-9, path
        # Weka's Id3 leaves an empty branch without a class.
        assert theirs["label"] in (None, ours["label"]), path
    assert list(ours.get("children", {})) == list(theirs.get("children", {})), path
    for name, child in theirs.get("children", {}).items():
        assert_same_tree(ours["children"][name], child, (*path, name))
