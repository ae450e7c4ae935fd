"""ID3 and CART as students write them, sharing no code with the engine. Trees are nested dicts."""

import math
import random
from collections import Counter
from itertools import pairwise

import numpy as np
import pandas as pd


def impurity(labels, measure):
    if measure == "squared_error":
        return float(np.var(labels))
    shares = [count / len(labels) for count in Counter(labels).values()]
    if measure == "gini":
        return 1 - sum(p * p for p in shares)
    return -sum(p * math.log2(p) for p in shares)


class Student:
    """With `seed`, ties and tied votes are broken at random. `slip` is one mistake."""

    def __init__(
        self,
        frame,
        *,
        slip=None,
        seed=None,
        measure="entropy",
        categories="multiway",
        absent="parent",
        threshold="midpoint",
        once=False,
        max_depth=None,
        min_split=0,
        zero_gain="stop",
    ):
        vars(self).update(locals())
        self.rows, (*self.columns, self.target) = frame.to_dict("records"), frame.columns
        self.numeric = {name for name in self.columns if frame[name].dtype.kind == "f"}
        self.tiny = 1e-11 * impurity(self.labels(self.rows), measure)
        self.random = random.Random(seed)

    def tree(self):
        return self.grow(self.rows, self.columns, 0)

    def pick(self, equals):
        return equals[0] if self.seed is None else self.random.choice(equals)

    def labels(self, rows):
        return [row[self.target] for row in rows]

    def vote(self, rows):
        if self.measure == "squared_error":
            return float(np.mean(self.labels(rows)))
        counts = Counter(self.labels(rows))
        if self.slip == "not_majority":
            return min(counts, key=counts.get)
        return self.pick(sorted(name for name, n in counts.items() if n == max(counts.values())))

    def tests(self, rows, name):
        """Each as its branches' labels with their rows."""
        values = sorted({row[name] for row in rows})

        def two_way(yes, no, holds):
            return {
                yes: [row for row in rows if holds(row[name])],
                no: [row for row in rows if not holds(row[name])],
            }

        if name in self.numeric:
            for low, high in pairwise(values):
                cut = low if self.threshold == "value" else (low + high) / 2
                yield two_way(f"<={cut}", f">{cut}", lambda value, cut=cut: value <= cut)
        elif self.categories == "multiway":
            yield {value: [row for row in rows if row[name] == value] for value in values}
        elif len(values) > 1:
            for one in values:
                yield two_way(f"={one}", f"!={one}", lambda value, one=one: value == one)

    def gain(self, rows, branches):
        after = [impurity(self.labels(part), self.measure) for part in branches.values()]
        shares = [len(part) / len(rows) for part in branches.values()]
        weights = [1 / len(after)] * len(after) if self.slip == "unweighted" else shares
        weights = [1] * len(after) if self.slip == "unweighted_sum" else weights
        return impurity(self.labels(rows), self.measure) - float(np.dot(weights, after))

    def score(self, rows, name, branches):
        if self.slip == "whole_table":
            return max(self.gain(self.rows, test) for test in self.tests(self.rows, name))
        if self.slip == "first_column":
            return -self.columns.index(name)
        gain = self.gain(rows, branches)
        if self.slip == "ratio_for_gain":
            spread = impurity([key for key, part in branches.items() for _ in part], "entropy")
            return gain / spread if spread else 0
        return -gain if self.slip == "lowest_gain" else gain

    def best(self, items, score):
        scores = [score(item) for item in items]
        return self.pick(
            [x for x, s in zip(items, scores, strict=True) if s > max(scores) - self.tiny]
        )

    def grow(self, rows, columns, depth):
        if len(set(self.labels(rows))) == 1:
            return rows[0][self.target]
        offers = [
            (name, self.best(tests, lambda test: self.gain(rows, test)))
            for name in columns
            if (tests := list(self.tests(rows, name)))
        ]
        if not offers or depth == self.max_depth or len(rows) < self.min_split:
            return self.vote(rows)
        name, branches = self.best(offers, lambda offer: self.score(rows, *offer))
        if self.zero_gain == "stop" and not self.slip and self.gain(rows, branches) < self.tiny:
            return self.vote(rows)
        is_multiway = name not in self.numeric and self.categories == "multiway"
        left = [other for other in columns if other != name or not (is_multiway or self.once)]
        below = {key: self.grow(part, left, depth + 1) for key, part in branches.items()}
        if is_multiway and self.absent == "parent":
            absent = sorted({row[name] for row in self.rows} - set(below))
            below |= dict.fromkeys(absent, self.vote(rows))
        return {name: below}


def shifted_labels(frame, way):
    """ID3 on lists, which cuts the used column out of the rows and mishandles the labels."""

    def grow(rows, labels):
        classes = [row[-1] for row in rows]
        if len(set(classes)) == 1 or len(rows[0]) == 1:
            return Counter(classes).most_common(1)[0][0]

        def parts(at):
            values = sorted({row[at] for row in rows})
            return {v: [r[:at] + r[at + 1 :] for r in rows if r[at] == v] for v in values}

        def remainder(at):
            each = parts(at).values()
            return sum(len(part) * impurity([row[-1] for row in part], "entropy") for part in each)

        best = min(range(len(rows[0]) - 1), key=remainder)
        name = labels[best]
        if way != "never removed":
            del labels[best]
        own = (lambda: labels[:]) if way == "right" else (lambda: labels)
        return {name: {value: grow(part, own()) for value, part in parts(best).items()}}

    return grow(frame.to_numpy().tolist(), list(frame.columns[:-1]))


def random_table(seed, *, numeric=0, categorical=4, rows=None, same_values=False, noise=0.2):
    """Classes that depend on the columns, with some noise."""
    rng = np.random.default_rng(seed)
    n = rows or int(rng.integers(12, 60))
    cells, signal = {}, np.zeros(n)
    for name in "ABCDEFGH"[:categorical]:
        size = 2 if same_values else int(rng.integers(2, 5))
        codes = rng.integers(size, size=n)
        cells[name] = [("" if same_values else name.lower()) + "pqrs"[code] for code in codes]
        signal += rng.normal(size=size)[codes]
    for at in range(numeric):
        cells[f"x{at}"] = rng.normal(size=n).round(1)
        signal += rng.normal() * cells[f"x{at}"]
    names = np.array(["no", "yes", "maybe"])[: 2 + seed % 2]
    classes = pd.qcut(pd.Series(signal).rank(method="first"), len(names), labels=False)
    classes = np.where(rng.random(n) < noise, rng.integers(len(names), size=n), classes)
    return pd.DataFrame(cells | {"class": names[classes]})
