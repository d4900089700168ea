"""The tape measure, against the referee's slower geometry."""

from itertools import combinations
from math import cos, dist, inf, radians, sin
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.battles import referee
from warwright.tabletop.geometry.measure import (
    clearance,
    disc_meets,
    gap,
    in_the_way,
    overlap,
    shared_front,
    span,
    within,
)
from warwright.tabletop.geometry.shapes import Bases, Box
from warwright.tabletop.skirmish.coherency import Coherency

places, sizes, angles = st.floats(0, 14), st.floats(0.5, 6), st.floats(0, 360)
boxes = st.tuples(places, places, angles, sizes, sizes).map(lambda box: {"box": box})
discs = st.tuples(places, places, st.floats(0.3, 1.5))
screens = st.lists(discs, min_size=1, max_size=8).map(lambda bases: {"bases": bases})
units = boxes | screens


def way(degrees):
    return cos(radians(degrees)), sin(radians(degrees))


def shape_of(unit):
    if "bases" in unit:
        return Bases(unit["bases"])
    x, y, heading, width, depth = unit["box"]
    return Box(x, y, *way(heading), width, depth)


def moved(unit, dx, dy):
    if "bases" in unit:
        return {"bases": [(x + dx, y + dy, r) for x, y, r in unit["bases"]]}
    x, y, *rest = unit["box"]
    return {"box": (x + dx, y + dy, *rest)}


@settings(max_examples=200)
@given(units, units)
def test_gaps_and_overlaps(a, b):
    expected = referee.gap(a, b)
    if expected > 0:
        assert gap(shape_of(a), shape_of(b)) == pytest.approx(expected, abs=1e-6)
    if abs(expected) > 1e-4:
        assert overlap(shape_of(a), shape_of(b)) == (expected < 0)


@settings(max_examples=60)
@given(units, units, st.floats(0, 8))
def test_the_short_cuts_of_within_agree_with_the_gap(a, b, inches):
    expected = referee.gap(a, b)
    if abs(expected - inches) > 1e-4:
        assert within(shape_of(a), shape_of(b), inches) == (expected < inches)


def test_the_gap_between_crowds_is_that_of_their_nearest_bases():
    ring = {"bases": [(6 * way(n * 30)[0], 6 * way(n * 30)[1], 0.5) for n in range(12)]}
    for x in range(0, 20, 2):
        line = {"bases": [(x + n / 3, n - 4.3, 0.4) for n in range(9)]}
        assert gap(shape_of(ring), shape_of(line)) == pytest.approx(referee.gap(ring, line))


@settings(max_examples=40)
@given(discs, units, angles, st.floats(0, 20))
def test_one_base_meets_what_its_span_begins_at(disc, b, heading, inches):
    meets = span(Bases([disc]), *way(heading), shape_of(b))[0]
    if abs(meets - inches) > 1e-4:
        assert disc_meets(disc, *way(heading), inches, shape_of(b)) == (meets < inches)


@settings(max_examples=150)
@given(units, units, angles)
def test_a_move_is_clear_until_it_meets_and_touches_when_it_does(a, b, heading):
    b = moved(b, 12, 0)
    if referee.gap(a, b) < 1e-3:
        return
    dx, dy = way(heading / 4 - 45)
    meets = span(shape_of(a), dx, dy, shape_of(b))[0]
    for step in range(1, 21):
        inches = min(meets, 35) * step / 20
        assert referee.gap(moved(a, dx * inches, dy * inches), b) > -1e-4
    if meets < inf:
        assert referee.gap(moved(a, dx * meets, dy * meets), b) < 1e-3
        assert in_the_way(shape_of(a), dx, dy, meets + 0.01, shape_of(b))


@pytest.mark.parametrize(
    ("x", "y", "arc"),
    [(0, 3, "front"), (4.4, 4, "front"), (4.6, 4, "flank"), (-3, 0, "flank"), (4.4, -4, "rear")],
)
def test_arcs_leave_the_corners_at_45_degrees(x, y, arc):
    assert Box(0, 0, 0, 1, 5, 4).arc_of(x, y) == arc


def test_blocks_share_only_the_front_that_is_opposite():
    ours = Box(0, 0, 0, 1, 5, 4)
    assert shared_front(ours, Box(3, 3, 0, -1, 6, 2)) == pytest.approx(2.5)
    assert shared_front(ours, Box(3.5, 0, -1, 0, 6, 2)) == pytest.approx(4)


def crowd(random, count, x, across):
    places = [(x + random.uniform(0, across), random.uniform(0, across)) for _ in range(count)]
    return [(*place, random.choice([0.4, 0.6])) for place in places]


def test_the_clearance_between_crowds_is_where_their_span_begins():
    random, met = Random(1), 0
    for _ in range(100):
        a, b = (Bases(crowd(random, 10, x, 6)) for x in (0, random.uniform(0, 12)))
        heading, most = way(random.uniform(-90, 90)), random.uniform(0, 8)
        enters, found = span(a, *heading, b)[0], clearance(a, *heading, b, most)
        assert found == pytest.approx(enters) if enters <= most else found > most
        met += enters <= most
    assert 20 < met < 80


def is_coherent(bases):
    """One group, with two neighbours each from six models up, and else one."""
    pairs = [{a, b} for a, b in combinations(bases, 2) if dist(a[:2], b[:2]) - a[2] - b[2] <= 1]
    group = {bases[0]}
    for _ in bases:
        group = group.union(*(pair for pair in pairs if pair & group))
    fewest = min(sum(base in pair for pair in pairs) for base in bases)
    return len(group) == len(bases) and (len(bases) < 6 or fewest >= 2)


def test_strays_are_found_and_trimmed_as_the_rule_of_coherency_says():
    random, rule, together = Random(2), Coherency(1, 6), 0
    for _ in range(150):
        bases = crowd(random, random.randint(1, 10), 0, 4)
        assert (not rule.strays(bases)) == is_coherent(bases)
        gone = rule.trimmed(bases)
        assert is_coherent([base for n, base in enumerate(bases) if n not in gone])
        together += not gone
    assert 30 < together < 120
