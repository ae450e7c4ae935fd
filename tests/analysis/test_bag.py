from itertools import product
from xml.etree import ElementTree

import numpy as np
import pytest

from dtree_core.analysis.entropy import balls, bits, chord, measures, surprise
from dtree_core.analysis.entropy.bag import Bag, Division, line_through
from dtree_core.analysis.entropy.guessing import Game, at_once_choices
from dtree_core.criteria import ERROR, GAIN, GINI
from dtree_core.text.document import to_text
from tests.reference import entropy


def bag(*counts):
    return Bag(np.array(counts, dtype=float), balls.colour_names(len(counts)))


def random_division(seed):
    random = np.random.default_rng(seed)
    counts = random.integers(0, 9, random.integers(2, 7))
    counts[seed % len(counts)] += 1
    return Division(bag(*counts), bag(*random.integers(0, counts + 1)))


@pytest.mark.parametrize("seed", range(40))
def test_the_pictures_geometry_is_the_arithmetic(seed):
    division = random_division(seed)
    whole, line = division.bag, division.line
    assert whole.shares @ whole.surprises == pytest.approx(entropy(whole.counts))
    filled = [branch for branch in division.branches if branch.total]
    after = sum(branch.total / whole.total * entropy(branch.counts) for branch in filled)
    assert (division.remainder, division.gain) == pytest.approx((after, whole.entropy - after))
    # The bag and both branches lie on the curve that is drawn.
    for way, mixes in ((line, [whole, *filled]), (line_through(whole), [whole])):
        assert way.mixes.sum(axis=1) == pytest.approx(1)
        for mix in mixes:
            drawn = [np.interp(mix.shares[way.varied], way.shares, part) for part in way.mixes.T]
            assert drawn == pytest.approx(mix.shares, abs=1e-9)
    if division.changes_mix:
        ends = sorted((branch.shares[line.varied], branch.entropy) for branch in filled)
        on_chord = np.interp(whole.shares[line.varied], *zip(*ends, strict=True))
        assert on_chord == pytest.approx(after)


def test_the_curves_peak_where_the_books_say():
    line = line_through(bag(9, 5))
    assert [line.impurities(measure).max() for measure in (GAIN, GINI, ERROR)] == pytest.approx(
        [1, 0.5, 0.5]
    )


@pytest.mark.parametrize(
    "counts", [(9, 5), (19, 1), (5, 3, 2, 1), (3, 3, 3, 3, 3), (1, 1, 2, 3, 5)]
)
def test_no_questions_are_fewer(counts):
    mix = bag(*counts)
    # Kraft: questions can have these numbers exactly when Σ 2^−n ≤ 1.
    possible = (
        lengths
        for lengths in product(range(1, len(counts)), repeat=len(counts))
        if sum(0.5**length for length in lengths) <= 1
    )
    assert Game(mix).questions == pytest.approx(min(mix.shares @ each for each in possible))
    for at_once in at_once_choices(mix):
        assert mix.entropy <= Game(mix, at_once).questions_per_ball < mix.entropy + 1 / at_once


def test_the_weather_table_in_every_scene():
    weather = bag(9, 5)
    assert "Blue        5/14           1.4854  0.5305" in to_text(surprise.working(weather, 3))
    assert "= 0.972 questions" in to_text(bits.working(Game(weather, 2), 3))
    assert "= 0.652 nats" in to_text(measures.working(weather, "nats", 3))
    assert "0.940 − 0.892 = 0.048" in to_text(chord.working(Division(weather, bag(6, 2)), 3))


@pytest.mark.parametrize(
    "counts",
    [(4, 0), (0, 0, 1), (0.25, 3.75), (5e6, 1e-6), tuple(range(250)), 2.0 ** np.arange(20)],
)
def test_any_bag_can_be_drawn(counts):
    whole = Bag(np.array(counts, dtype=float), tuple(f"<{at}&" for at in range(len(counts))))
    pictures = [surprise.picture(whole, 3), measures.picture(whole, "bits", 3)]
    pictures += [bits.picture(Game(whole, n), 3) for n in at_once_choices(whole)]
    for left in (0 * whole.counts, whole.counts / 2, whole.counts * (np.arange(len(counts)) % 2)):
        division = Division(whole, Bag(left, whole.names))
        pictures += [chord.picture(division, 3), balls.division_picture(division)]
    for picture in pictures:
        assert len(ElementTree.fromstring(f"<all>{picture}</all>"))  # so the names are escaped
        assert "nan" not in picture and "inf" not in picture and len(picture) < 200_000
